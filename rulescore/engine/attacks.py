"""Blows and shots."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from msgspec.structs import replace

from rulescore.engine import conventions
from rulescore.engine.barring import SPENT
from rulescore.engine.state import Act, Harm, Note, Span, UndrawnHarms, UndrawnHitPoints
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.hitting import from_armour_class, taken_for_granted
from rulescore.model.names import plus
from rulescore.model.notation import D20, Dice
from rulescore.model.terms import BREATHE, GRAPPLE, MELEE_ACTIONS
from rulescore.sources.rule import Rule

ALWAYS, NEVER = 1, 21
SOME_DAMAGE = 1
"""In order-only play, what rules see of a hit. It is taken off nobody."""

HELD_BLOWS = Note[tuple[Act, ...]](Span.ROUND, ())
"""Blows waiting for the charger that the note is about."""
FELL_SHORT = Note(Span.ROUND, False)
"""For narration: it has moved, and has already been told as still far off."""


def this_round(table: Table, rate: Fraction | int, *, extra_last: bool = False) -> int:
    """How many attacks a rate gives now. The odd one comes early in its cycle unless told."""
    if rate.denominator == 1:
        return rate.numerator
    place, whole = table.place_in_cycle(rate.denominator), floor if extra_last else ceil
    return whole(rate * (place + 1)) - whole(rate * place)


def blows(
    table: Table,
    who: Combatant,
    rule: Rule,
    count: int | None = None,
    *,
    bonus: int = 0,
    multiplier: int = 1,
) -> list[Act]:
    """Its melee attacks for the round, if it means to make any."""
    if table.action(who) not in MELEE_ACTIONS:
        return []
    count = this_round(table, who.attacks or 1) if count is None else count
    return [
        Act(who, "blow", rule, strike, table.target_of(who, nth), nth, bonus, multiplier)
        for nth in range(1, count + 1)
    ]


def shots(
    table: Table, who: Combatant, rule: Rule, rate: Fraction | int = 1, *, bonus: int = 0
) -> list[Act]:
    """Its shots for the round, if it means to shoot. A stated `attacks` replaces `rate`."""
    if table.action(who) != "shoot":
        return []
    count = 1 if table.does(who, BREATHE) else this_round(table, who.attacks or rate)
    return [
        Act(who, "shot", rule, shoot, table.target_of(who, nth), nth, bonus)
        for nth in range(1, count + 1)
    ]


def aim(table: Table, act: Act) -> Combatant | None:
    """Whom the act falls on, now that its time has come."""
    if act.target and table.stands(act.target):
        return _met_on_the_way(table, act, act.target) or _split(table, act, act.target)
    return table.target(act.actor) if act.retargets else None


def _split(table: Table, act: Act, meant: Combatant) -> Combatant:
    """Of attacks split among several, one whose target is out of reach goes to another of them."""
    who = act.actor
    if not (table.intent(who).targets and act.kind == "blow" and act.retargets):
        return meant
    return next((foe for foe in (meant, *table.targets(who)) if table.in_reach(who, foe)), meant)


def _met_on_the_way(table: Table, act: Act, meant: Combatant) -> Combatant | None:
    """One who chose no target takes on whoever has come up, rather than pass it by."""
    who = act.actor
    if not (table.encounter.gaps and act.retargets):
        return None
    if act.kind not in ("blow", "move"):
        return table.target(who) if table.spell_falls_short(who, meant) else None
    return (
        None if table.chosen_target(who) or table.in_reach(who, meant) else table.foe_at_hand(who)
    )


def within_reach(table: Table, act: Act) -> Combatant | None:
    """Whom a blow falls on, if anyone. One aimed at a charger on its way waits for contact."""
    target = aim(table, act)
    if target is None or table.in_reach(act.actor, target):
        return target
    if table.is_doing(target, "charge", act.actor):
        table.note(HELD_BLOWS, (*table.recall(HELD_BLOWS, target), act), target)
        template = "{actor} stands and waits for {target} to arrive."
    elif table.recall(FELL_SHORT, act.actor):
        return None
    else:
        template = "{actor} is too far from {target} to strike."
    if act.nth == 1:
        table.tell("wait", conventions.distance, template, act.actor, target)
    return None


def strike(table: Table, act: Act) -> None:
    if target := within_reach(table, act):
        attack(table, act, target)


def shoot(table: Table, act: Act) -> None:
    if target := aim(table, act):
        attack(table, act, target)


def attack(table: Table, act: Act, target: Combatant, verb: str = "") -> Harm:
    """Rolls to hit and for damage, and tells of it, with the usual verb unless given one."""
    who = act.actor
    if act.kind == "shot" and table.does(who, BREATHE):
        return breathe(table, act)[0]
    if (guard_lost := table.system.guard_lost) and from_armour_class(who, target) is not None:
        act = replace(act, bonus=act.bonus + guard_lost(table, act, target))
    number, dice = number_needed(table, who, target), who.damage_of(act.nth)
    needs = number if number in (ALWAYS, NEVER) else number - act.bonus
    harms: object = table.harms
    if isinstance(harms, UndrawnHarms):
        return harms.add_attack(
            target, act, _hit_and_damage, who, needs, dice, target, act.multiplier
        )
    hit = table.hits(who, D20, needs)
    roll = table.last_roll
    damage = roll_damage(table, who, dice, target, act.multiplier) if hit else 0
    if table.narrator:
        dealt = full_damage(table.last_roll, dice, act.multiplier) if hit else None
        bonus = plus(act.bonus) if act.bonus else ""
        times = {1: "", 2: " (doubled)"}.get(act.multiplier, f" (×{act.multiplier})")
        result = f"a hit for {dealt}{times}" if hit else "a miss"
        rolled = f"{roll}{bonus}, needing {number}"
        tell_attack(table, act, target, rolled, result, hit=hit, damage=dealt, verb=verb)
    table.harms.append(Harm(target, act, hit, damage))
    return table.harms[-1]


def _hit_and_damage(
    table: Table, who: Combatant, needs: int, dice: Dice, victim: Combatant, multiplier: int
) -> tuple[bool, int]:
    hit = table.hits(who, D20, needs)
    return hit, roll_damage(table, who, dice, victim, multiplier) if hit else 0


def tell_attack(
    table: Table,
    act: Act,
    target: Combatant,
    rolled: str,
    result: str,
    *,
    hit: bool,
    damage: int | None = None,
    verb: str = "",
) -> None:
    """Of the latest attack roll. `rolled` is left out if no die was, as in "9, needing 12"."""
    if not table.narrator:
        return
    known = not table.order_only or table.source.verdict is not None
    if table.order_only:
        result, damage = "a hit" if hit else "a miss", None
    if not known:
        table.unreported.append((act, target))
    roll = "" if table.source.unrolled else " and rolls {rolled}"
    table.tell(
        "attack", act.rule, "{attacks}" + (roll + ": {result}." if known else "."), act.actor,
        target, hit=hit if known else None, damage=damage,
        attacks=describe_attack(table, act, target, verb), rolled=rolled, result=result,
    )  # fmt: skip


def is_aimed(table: Table, act: Act) -> bool:
    """Whether its target is anyone's choice, or a rule's, and not just our default."""
    return bool(table.chosen_target(act.actor)) or not act.retargets


def leave_unrolled(table: Table, act: Act, victims: list[Combatant]) -> list[Harm]:
    """In order-only play, for what falls on its victims without an attack roll."""
    aimed = is_aimed(table, act)
    table.unreported += [(act, victim) for victim in (victims if aimed else victims[:1])]
    table.harms += (harms := [Harm(victim, act) for victim in victims])
    return harms


def number_needed(table: Table, who: Combatant, target: Combatant) -> int:
    """One worked out from armour class misses on a 1 and hits on a 20."""
    number = from_armour_class(who, target)
    if assumed := taken_for_granted(who, target):
        table.assume("{}", assumed)
    return who.hits_on if number is None else max(2, min(number, 20))


def breathe(table: Table, act: Act) -> list[Harm]:
    """One roll for damage, and a save for half from everyone who is caught."""
    who, caught, breath = act.actor, table.area(act.actor), table.spell(act.actor)
    dice = breath.damage if breath.effect == "damage" else who.damage
    table.note(SPENT, True, who)
    if table.order_only:
        table.tell("attack", act.rule, "{actor} breathes.", who)
        return leave_unrolled(table, act, caught)
    roll, harms = table.roll(who, "damage", dice), []
    for victim in caught:
        saved = table.check(victim, "save", D20, victim.saves_on)
        dealt = full_damage(roll, dice, Fraction(1, 2) if saved else 1)
        table.tell(
            "attack", act.rule,
            "{actor} breathes on {target}, who rolls {roll}, needing {needs}: {damage} damage"
            + (", after halving." if saved else "."),
            who, victim, hit=True, damage=dealt, needs=victim.saves_on,
        )  # fmt: skip
        lost = min(dealt, table.hp(victim))
        harms.append(Harm(victim, act, damage=lost, save="passed" if saved else "failed"))
    table.harms += harms
    return harms


def describe_attack(table: Table, act: Act, target: Combatant, verb: str = "") -> str:
    """Such as "Aldric swings again at the Orc with the halberd"."""
    weapon, shot = table.weapon(act.actor), act.kind == "shot"
    suits = weapon.use != ("melee" if shot else "missile") and weapon.name not in (
        "natural",
        "missile",
    )
    if shot and table.does(act.actor, BREATHE):
        verb, suits = "breathes", False
    elif not shot and table.does(act.actor, GRAPPLE):
        verb, suits = verb or "grabs", False
    verb = verb or (
        ("throws" if weapon.use == "thrown" or weapon.hurled else "shoots") if shot else "strikes"
    )
    again = " again" if act.nth > 1 else ""
    at = f" at {target}" if not table.order_only or is_aimed(table, act) else ""
    return f"{act.actor} {verb}{again}{at}{f' with the {weapon}' if suits else ''}"


def roll_damage(
    table: Table, who: Combatant, dice: Dice, victim: Combatant, multiplier: Fraction | int = 1
) -> int:
    """The hit points that the victim loses."""
    if table.order_only:
        return SOME_DAMAGE
    held: object = table.hit_points
    most = held.at_most(victim.index) if isinstance(held, UndrawnHitPoints) else table.hp(victim)
    return table.roll_loss(who, dice, victim, _loss(dice, multiplier, most))


def full_damage(roll: int, dice: Dice, multiplier: Fraction | int = 1) -> int:
    return int(max(roll + dice.plus, 0) * multiplier)


@lru_cache(maxsize=4096)
def _loss(dice: Dice, multiplier: Fraction | int, hp: int) -> Callable[[int], int]:
    # All overkill is one outcome.
    return lambda roll: min(full_damage(roll, dice, multiplier), hp)
