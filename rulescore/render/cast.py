"""Who is in the fight, in words."""

from collections.abc import Iterator

from rulescore.model.encounter import Combatant, Encounter
from rulescore.model.terms import BASIC_ACTIONS, FIGHTER, MONSTER

_DOING = {
    "attack": "attacks {target}",
    "shoot": "shoots at {target}",
    "breathe": "breathes at {target}",
    "cast": "casts {spell}",
    "charge": "charges {target}",
    "set": "sets against {target}",
    "move": "closes with {target}",
    "parry": "parries",
    "wait": "waits",
    "flee": "flees",
}
_POSITIONS = {"above": "from above", "rear": "from the rear", "left-flank": "from the left flank"}


def doing(encounter: Encounter, who: Combatant, round_: int = 1) -> str:
    intent = who.plan[round_]
    target = (
        next(
            (each for each in encounter.combatants if each.side is not who.side and each.hp),
            "nobody",
        )
        if intent.target is None or not encounter.combatants[intent.target].hp
        else encounter.combatants[intent.target]
    )
    template = _DOING.get(intent.action.key, _DOING[intent.action.like])
    return template.format(target=target, spell=intent.spell)


def facts(who: Combatant) -> list[str]:
    intent = who.plan[1]
    listed = [
        intent.action.key if intent.action.key not in _DOING else None,
        _POSITIONS.get(who.position),
        intent.weapon.name if "weapon" in who.stated and intent.action.like != "cast" else None,
        f"{who.attacks} attacks" if who.attacks and who.attacks != 1 else None,
        *sorted(each.replace("-", " ") for each in who.traits - {MONSTER.key, FIGHTER.key}),
        f"level {who.level}" if "level" in who.stated else None,
        "surprised" if who.surprised else None,
        f"arrives in round {who.arrives}" if who.arrives > 1 else None,
        *(f"{key.replace('_', ' ')} {value}" for key, value in who.facts.items()),
        f"Dex {who.dex}" if "dex" in who.stated else None,
        f"{who.hp} hp",
    ]
    return [each for each in listed if each]


def particulars(encounter: Encounter, who: Combatant) -> Iterator[str]:
    """What the file states beyond the `facts`."""
    intent = who.plan[1]
    spell = intent.spell
    if intent.action.like == "cast" and intent.target is not None:
        yield f"at {encounter.combatants[intent.target]}"
    worded = {
        "cast_from": f"from {intent.cast_from}",
        "casting_time": f"casting time {spell.casting_time}",
        "spell_level": f"spell level {spell.level}",
        "spell_effect": f"spell effect: {spell.effect}",
        "spell_damage": f"spell damage {spell.damage}",
        "spell_save": f"save: {spell.save}",
        "weapon_bonus": f"{who.weapon_bonus:+} weapon",
        "hits_on": {1: "always hits", 21: "never hits"}.get(who.hits_on, f"hits on {who.hits_on}"),
        "damage": f"damage {who.damage}",
        "kills_on": "never kills" if who.kills_on > 12 else f"kills on {who.kills_on}",
        "saves_on": {1: "always saves", 21: "never saves"}.get(
            who.saves_on, f"saves on {who.saves_on}"
        ),
        "move": f"move {who.move}″",
        "armour": f"armour: {who.armour}",
        "size": who.size,
        "position": f"position: {who.position}",
        "initiative_bonus": f"initiative bonus {who.initiative_bonus:+}",
    }
    yield from (words for key, words in worded.items() if key in who.stated)
    if who.attacks == 1:
        yield "1 attack"
    if who.surprised is False:
        yield "not surprised"
    for pair, feet in encounter.distances.items():
        if "distance" in who.stated and who.index in pair:
            yield f"{feet} feet from {encounter.combatants[sum(pair) - who.index]}"
    for number, later in who.plan.items():
        if number > 1:
            manner = f" [{later.action.key}]" if later.action not in BASIC_ACTIONS else ""
            weapon = f" with {later.weapon.name}" if later.weapon != intent.weapon else ""
            yield f"in round {number} {doing(encounter, who, number)}{weapon}{manner}"


def cast_lines(encounter: Encounter) -> list[str]:
    """With the figures that odds rest on. Identical creatures share a line."""
    groups: dict[str, list[Combatant]] = {}
    for who in (who for who in encounter.combatants if who.hp):
        groups.setdefault(who.group, []).append(who)
    lines = []
    for who, *alike in groups.values():
        figures = facts(who)
        if who.initiative_bonus:
            figures.append(f"initiative {who.initiative_bonus:+}")
        if who.plan[1].action.like != "cast":
            figures.append(f"hits on {who.hits_on} for {who.damage}")
        more = f" There are {len(alike) + 1} alike." if alike else ""
        lines.append(f"{who} ({who.side}) {doing(encounter, who)}: {', '.join(figures)}.{more}")
    return lines
