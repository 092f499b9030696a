"""Closing and charging."""

from msgspec.structs import replace

from rulescore.engine.attacks import aim
from rulescore.engine.movement import advance
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.advanced.adnd2.works import DMG
from rulescore.systems.advanced.common import haste_factor

rule = Rulebook("adnd2")

WENT_TOO_FAR = Note(Span.ROUND, False)
"""It has used more than half its move, and so cannot strike."""


def is_charging(table: Table, who: Combatant) -> bool:
    return table.action(who) == "charge" and table.must_close(who)


def is_charged(table: Table, who: Combatant) -> bool:
    return any(is_charging(table, each) and table.target(each) is who for each in table.able())


@rule(
    "Closing",
    DMG.at("Movement in Combat", TEXT),
    ruling("melee begins at 10 feet, as in the first edition; a shooter stands still"),
    reads=("move",),
)
def closing(table: Table, who: Combatant) -> Act:
    """A move is ten feet a round for each point of movement: 120 feet for an unburdened human.
    Whoever covers no more than half of it may still strike."""
    feet = int(who.move * 10 * haste_factor(who))
    if is_charging(table, who):
        return Act(who, "move", charging, advance, table.target(who), feet=feet * 3 // 2)
    return Act(who, "move", closing, _close_in, table.target(who), feet=feet)


def _close_in(table: Table, act: Act) -> None:
    who, target = act.actor, aim(table, act)
    too_far = target and table.distance(who, target) - table.reach > act.feet // 2
    advance(table, act)
    if target and too_far and table.action(who) == "attack":
        table.note(WENT_TOO_FAR, True, who)
        if table.in_reach(who, target):
            template = "That is more than half a move, so {actor} cannot strike this round."
            table.tell("order", closing, template, who)


@rule(
    "Charging",
    DMG.at("Charging an Opponent", TEXT),
    ruling("only the first blow gains; the charger's worse armour class is not costed"),
    reads=("weapon",),
)
def charging(table: Table, blow: Act) -> Act:
    """A charger moves half as far again and strikes at +2, for double damage with a lance. A spear
    or pole arm set against the charge does double damage. Neither is promised the first blow: the
    dice decide, whatever the weapons' lengths."""
    who, weapon = blow.actor, table.weapon(blow.actor)
    if is_charging(table, who):
        return replace(blow, rule=charging, bonus=2, multiplier=2 if "lance" in weapon.name else 1)
    charger = blow.target
    if (
        table.action(who) == "set"
        and charger
        and is_charging(table, charger)
        and table.target(charger) is who
        and (
            weapon.name == "spear" or any(each.name == "halberd" for each in weapon.and_its_likes())
        )
    ):
        return replace(blow, rule=charging, multiplier=2)
    return blow
