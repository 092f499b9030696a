"""The second edition's first option: one die for the side, and each member's own modifiers."""

from rulescore.engine.step import Rulebook
from rulescore.engine.system import replace
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE, DRINK, MELEE_ACTIONS, TWO_HANDED_GRIP
from rulescore.model.weapons import UNARMED
from rulescore.sources.card import if_used, under
from rulescore.sources.citation import REPORTED, TEXT, ruling
from rulescore.systems.advanced.adnd1.casting import casts
from rulescore.systems.advanced.adnd2 import ADND2, casting, disputes, order, rolls, tables, works
from rulescore.systems.advanced.adnd2.tables import DEVICE, OFF_HAND, SPEEDS, Modifier
from rulescore.systems.advanced.adnd2.works import PHB
from rulescore.systems.advanced.card import (
    COMMON_ARMS,
    COMMON_MISSILES,
    additions,
    in_a_line,
    signed,
)

rule = Rulebook("adnd2-group")

GROUP = PHB.at("Group Initiative", TEXT)
TABLE_56 = PHB.at("Table 56", REPORTED, works.CHARTS)


@rule(
    "Casting time",
    casting.SPELLCASTING,
    GROUP,
    ruling("a scroll is a spell"),
    reads=("casting_time",),
    card=(
        "Add it for a spell or a scroll. For other magic:",
        additions(
            "Using",
            {each.reason: each.amount for each in (*tables.DEVICES.values(), tables.BREATH)},
        ),
    ),
)
def casting_time(table: Table, who: Combatant) -> int:
    """A caster adds the spell's casting time: 1 for *magic missile*, 3 for *fireball*. So does one
    who reads a scroll."""
    return table.spell(who).casting_time


_BY_SIZE = {size: signed(speed) for size, speed in tables.NATURAL_SPEEDS.items()}
_NATURAL_CARD = under(
    disputes.NATURAL_WEAPONS,
    {
        "size": f"Claws, teeth and fists add by size: {in_a_line(_BY_SIZE, _BY_SIZE)}.",
        "nothing": "Claws, teeth and fists add nothing.",
    },
)


@rule(
    "Natural weapons",
    TABLE_56,
    ruling("a fist is a natural weapon"),
    disputes=(disputes.NATURAL_WEAPONS,),
    reads=("size",),
    card=if_used(disputes.WEAPON_SPEED, _NATURAL_CARD),
)
def natural_weapons(table: Table, who: Combatant) -> list[Modifier]:
    """Claws and teeth go by the creature's size: Tiny 0, Small or Medium +3, Large +6, Huge +9 and
    Gargantuan +12."""
    if table.holds(disputes.NATURAL_WEAPONS, "nothing"):
        return []
    return [Modifier(tables.NATURAL_SPEEDS[who.size], f"{who.size} size", natural_weapons)]


_SPEED_CARD = if_used(
    disputes.WEAPON_SPEED,
    "Add your weapon's speed, less 1 for each magical plus (down to 0).",
    under(
        disputes.TWO_WEAPONS,
        {
            "slower": "With two weapons, use the slower.",
            "main-hand": "With two weapons, use the main one.",
        },
    ),
    additions("Weapon", {name: SPEEDS[name] for name in (*COMMON_ARMS, *COMMON_MISSILES)}),
)


@rule(
    "Weapon speed",
    PHB.at("Weapon Speed and Initiative; Magical Weapon Speeds", TEXT),
    PHB.at("", REPORTED, works.ROLL20, note="the speed factors"),
    ruling("a composite bow is a long one; `weapon_bonus` is the main weapon's"),
    parts=(natural_weapons,),
    disputes=(disputes.WEAPON_SPEED, disputes.TWO_WEAPONS),
    reads=("weapon", "weapon_bonus", OFF_HAND, TWO_HANDED_GRIP),
    features={"weapon_speed": "added to the roll"},
    card=_SPEED_CARD,
)
def weapon_speed(table: Table, who: Combatant) -> list[Modifier]:
    """An attacker, monster or not, adds the weapon's speed factor: dagger 2, short sword 3, long
    sword 5, spear or sling 6, short bow 7, halberd 9, two-handed sword 10, awl pike 13. Each
    magical plus takes off 1, down to 0; a weapon with two bonuses uses the lesser."""
    if table.holds(disputes.WEAPON_SPEED, "off"):
        return []
    main, second = _main_weapon(table, who), who.fact(OFF_HAND)
    if (
        second
        and table.action(who) in MELEE_ACTIONS
        and table.weapon(who).name != "natural"
        and table.holds(disputes.TWO_WEAPONS, "slower")
        and SPEEDS[second] > tables.added_up(main)
    ):
        return [Modifier(SPEEDS[second], f"{second}, the slower weapon", weapon_speed)]
    return main


def _main_weapon(table: Table, who: Combatant) -> list[Modifier]:
    weapon = table.weapon(who).name
    if weapon in UNARMED:
        return natural_weapons(table, who)
    factor, plus = table.weapon_entry(who, SPEEDS), max(who.weapon_bonus, 0)
    if weapon == "bastard sword" and who.has(TWO_HANDED_GRIP):
        factor = tables.BASTARD_SWORD_IN_BOTH_HANDS
    return [Modifier(max(factor - plus, 0), f"{weapon} +{plus}" if plus else weapon, weapon_speed)]


@rule(
    "Optional modifiers",
    TABLE_56,
    ruling(
        "an item or innate ability cannot be spoiled; `initiative_bonus` is taken off the total; "
        "so is `initiative`, which stands in for a weapon's speed or a creature's size"
    ),
    parts=(weapon_speed, casting_time),
    reads=(DEVICE, BREATHE, DRINK, "initiative", "initiative_bonus"),
)
def optional_modifiers(table: Table, who: Combatant) -> list[Modifier]:
    """What a combatant does adds to its total: a breath weapon or rod +1; a staff +2; a wand, ring,
    other magical item or innate spell ability +3; a potion +4. Weapons and spells have figures of
    their own. Dexterity is not on this list either."""
    bonus = [Modifier(-who.initiative_bonus, "own modifier")] if who.initiative_bonus else []
    if who.initiative is not None:
        bonus.insert(0, Modifier(-who.initiative, "stated initiative"))
    if casts(table, who):
        return [Modifier(casting_time(table, who), "casting time", casting_time), *bonus]
    if table.action(who) == "cast":
        return [tables.DEVICES[who.fact(DEVICE)], *bonus]
    if table.does(who, BREATHE):
        return [tables.BREATH, *bonus]
    if table.does(who, DRINK):
        return [tables.DEVICES["potion"], *bonus]
    if table.action(who) in (*MELEE_ACTIONS, "shoot") and who.initiative is None:
        return [*weapon_speed(table, who), *bonus]
    return bonus


def own_modifiers(table: Table, who: Combatant) -> list[Modifier]:
    return table.by_heart(optional_modifiers, who) + rolls.standard_modifiers(table, who)


@rule(
    "Initiative",
    GROUP,
    parts=(rolls.standard_modifiers, optional_modifiers),
    asks=("initiative",),
    features={
        "die": "d10, low",
        "who_rolls": "side, with individual modifiers",
        "rerolled": "every round",
    },
    card=(
        "Each side rolls one d10: **low is good**. Add your own modifiers to your side's die to "
        "get your total."
    ),
)
def initiative(table: Table) -> None:
    """Every round each side rolls one d10. Each member then adds its own modifiers, from both
    tables, and the lowest total goes first."""
    sides = [side for side in table.sides() if rolls.rolling(table, side)]
    dice = rolls.roll_for_sides(table, initiative, {side: [] for side in sides}, need_numbers=True)
    for who in rolls.rolling(table):
        rolls.add_to_roll(table, who, optional_modifiers, dice[who.side], own_modifiers(table, who))


@rule(
    "Ties",
    ruling("the rule for tied sides is applied to any equal totals"),
    order.PROCEDURE,
    features={"ties": "simultaneous"},
    card="Everyone on one total, friend or foe, acts at the same time: all of it takes effect.",
)
def ties(table: Table, tied: list[Combatant]) -> bool:
    """Everyone with the same total, friend or foe, acts simultaneously: every action is finished
    before any result applies."""
    return True


ADND2_GROUP = ADND2.amended(
    replace(casting.casting_time, by=casting_time),
    replace(rolls.initiative, by=initiative),
    replace(order.ties, by=ties),
    id="adnd2-group",
    name="AD&D 2nd edition, group",
)
