"""Into melee and out of it: closing, charging, set weapons and flight."""

from fractions import Fraction
from math import ceil

from rulescore.engine.attacks import aim, strike
from rulescore.engine.movement import flee
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.advanced.adnd1.actions import close
from rulescore.systems.advanced.adnd1.contact import POINTED, WINDED
from rulescore.systems.advanced.adnd1.tables import ARMS
from rulescore.systems.advanced.common import (
    ENCUMBRANCE,
    SEGMENTS,
    WEAPON_LENGTH,
    haste_factor,
    is_encumbered,
)
from rulescore.systems.advanced.osric2.clock import Due, Stage, When
from rulescore.systems.advanced.works import OSRIC_2

rule = Rulebook("osric2")

PARTING_BONUS = 4

CLOSED = Note(Span.ROUND, False)
"""Of a pair: one has closed with the other this round."""


def walking(who: Combatant) -> Fraction:
    """Feet in a segment."""
    return who.move * haste_factor(who)


@rule("Movement", ruling("a whole move is made in the mover's segment"), reads=("move",))
def movement(table: Table, segment: int, gap: int, feet: Fraction) -> int:
    """A move of 12 covers 120 feet in a round. It is made when the mover's segment comes."""
    return segment


@rule("Closing", OSRIC_2.at("Closing into Combat", TEXT))
def closing(table: Table, who: Combatant, target: Combatant, when: When) -> Due:
    """From more than 10 feet, a combatant may advance by up to a full move. Neither it nor its
    opponent then strikes the other until the next round."""
    feet = walking(who)
    segment = movement(table, when.segment, table.distance(who, target) - table.reach, feet)
    return Due(When(segment), Act(who, "move", closing, _close, target, feet=ceil(feet * SEGMENTS)))


def _close(table: Table, act: Act) -> None:
    target = aim(table, act)
    apart = target and not table.in_reach(act.actor, target)
    close(table, act)
    if target and apart and table.in_reach(act.actor, target):
        table.note(CLOSED, True, frozenset((act.actor, target)))


def blow(table: Table, act: Act) -> None:
    target = aim(table, act)
    if not (target and table.recall(CLOSED, frozenset((act.actor, target)))):
        strike(table, act)
    elif act.nth == 1:
        template = "{actor} and {target} have only just closed, so there is no blow."
        table.tell("wait", closing, template, act.actor, target)


@rule(
    "Charging",
    OSRIC_2.at("Charge", TEXT),
    ruling(
        "whoever cannot charge, or could not arrive, closes instead; of two who charge each other, "
        "the later stands; the +2 is for the first routine; armour class and mounts are not costed"
    ),
    reads=(ENCUMBRANCE,),
)
def charging(table: Table, who: Combatant) -> Fraction:
    """A charger covers up to twice its move, and strikes in the same round at +2. Nobody charges
    under the heaviest load, or more than once in ten rounds."""
    if table.action(who) != "charge" or is_encumbered(who) or table.recall(WINDED, who):
        return Fraction(0)
    return walking(who) * 2


@rule(
    "Weapon lengths",
    ruling("inherited from AD&D, for we have not seen OSRIC 2's; claws are as long as a fist"),
    reads=("weapon", WEAPON_LENGTH),
)
def weapon_length(table: Table, who: Combatant) -> float:
    """A long sword is 3½ feet, a halberd 5 and a spear about 9."""
    return who.fact(WEAPON_LENGTH) or table.weapon_entry(who, ARMS).feet


@rule(
    "The longer weapon",
    OSRIC_2.at("Charge", TEXT),
    ruling("a defender who waits with no longer a weapon strikes just after the charger arrives"),
    parts=(weapon_length,),
)
def longer_weapon(table: Table, who: Combatant, charger: Combatant) -> bool:
    """A defender with a longer weapon than the charger's strikes first, unless it has already acted
    this round."""
    mine, theirs = weapon_length(table, who), weapon_length(table, charger)
    if mine > theirs:
        template = "{actor} outreaches {target}, {mine:g} feet to {theirs:g}, and meets the charge."
        table.tell("order", longer_weapon, template, who, charger, mine=mine, theirs=theirs)
    return mine > theirs


@rule(
    "Set weapons",
    OSRIC_2.at("Set Weapon Against Charge; Combat", TEXT),
    ruling("every pole arm can be set, and only the first blow is doubled"),
)
def set_weapon(table: Table, who: Combatant) -> bool:
    """A spear, lance, trident or pole arm may be braced. It interrupts a charge, for double damage.
    If nobody charges, its wielder makes no attack."""
    if table.action(who) != "set":
        return False
    if POINTED.isdisjoint(like.name for like in table.weapon(who).and_its_likes()):
        table.assume("{} has no spear or pole arm to set, and simply waits for a charge.", who)
        return False
    return True


@rule(
    "Fleeing",
    OSRIC_2.at("Fleeing from Combat", TEXT),
    ruling("only opponents who meant to strike in melee get the attack"),
)
def fleeing(table: Table, who: Combatant, when: When, alert: list[Combatant]) -> list[Due]:
    """Whoever runs from melee gives each opponent an extra attack at once, at +4."""
    parting = [
        Act(each, "blow", fleeing, blow, who, bonus=PARTING_BONUS, retargets=False)
        for each in alert
        if each.side is not who.side
        and table.action(each) == "attack"
        and table.in_reach(each, who)
    ]
    first = When(when.segment, Stage.INTERRUPTING)
    return [*(Due(first, act) for act in parting), Due(when, Act(who, "move", fleeing, flee))]
