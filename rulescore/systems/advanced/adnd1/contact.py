"""Getting to grips: closing, charging and set weapons."""

from fractions import Fraction
from math import ceil

from rulescore.engine.movement import advance
from rulescore.engine.schedulers.pairwise import Verdict
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import QUOTED, REPORTED, ruling
from rulescore.systems.advanced.adnd1.against_casters import aimed_at_caster, race
from rulescore.systems.advanced.adnd1.tables import ARMS, OUTDOORS, QUADRUPED
from rulescore.systems.advanced.adnd1.weapons import face_to_face
from rulescore.systems.advanced.common import (
    ENCUMBRANCE,
    SEGMENTS,
    STRIKING_RANGE,
    WEAPON_LENGTH,
    haste_factor,
    is_encumbered,
)
from rulescore.systems.advanced.works import DMG, OJAI, PHB, TRANSLATION

rule = Rulebook("adnd1")

CHARGE_BONUS = 2
ROUNDS_BETWEEN_CHARGES = 10
FEET_IN_A_YARD = 3
POINTED = {"spear", "halberd"}
"""With all that resembles them, which takes in every lance and pole arm."""

WINDED = Note(Span.FIGHT, 0)
"""Rounds until it may charge again."""


@rule(
    "Closing",
    DMG.at("", QUOTED, OJAI),
    PHB.at("p. 102", REPORTED, TRANSLATION, note="feet in a segment"),
    reads=("move", OUTDOORS),
)
def closing(table: Table, who: Combatant) -> Fraction:
    """Opponents more than 10 feet apart may close at their usual speed, but then neither strikes
    that round. A move of 12 covers 12 feet in a segment, or 12 yards outdoors."""
    return who.move * haste_factor(who) * (FEET_IN_A_YARD if who.has(OUTDOORS) else 1)


@rule(
    "Charging",
    DMG.at("p. 66", QUOTED, OJAI),
    ruling(
        "whoever cannot charge, or could not arrive this round, closes instead; the +2 is for "
        "the first routine; the loss of armour class is not costed; encumbered means a severe load"
    ),
    reads=(ENCUMBRANCE, QUADRUPED),
)
def charging(table: Table, who: Combatant) -> Fraction:
    """A charger moves at double speed indoors; outdoors a third faster, or half on four legs. If it
    ends within 10 feet it strikes that round, at +2. It loses any Dexterity bonus to armour class,
    or else is one class worse, to a limit of 10. Nobody charges when encumbered, or more than once
    in ten rounds."""
    if table.action(who) != "charge" or is_encumbered(who) or table.recall(WINDED, who):
        return Fraction(0)
    if not who.has(OUTDOORS):
        return closing(table, who) * 2
    return closing(table, who) * (Fraction(3, 2) if who.has(QUADRUPED) else Fraction(4, 3))


def catch_breath(table: Table, who: Combatant) -> None:
    # Forgotten once no charge can follow, so that the odds can merge rounds.
    may_charge = table.action(who) == "charge" or len(who.plan) > 1 or table.open_ended
    table.note(WINDED, max(table.recall(WINDED, who) - 1, 0) if may_charge else 0, who)


def arrival(table: Table, who: Combatant, target: Combatant) -> int | None:
    """The segment in which it reaches `target`, if it charges home this round."""
    if not table.is_doing(who, "charge", target) or table.in_reach(who, target):
        return None
    if not (feet := charging(table, who)):
        return None
    if table.target(target) is who:
        feet += charging(table, target)
    segment = ceil((table.distance(who, target) - STRIKING_RANGE) / feet)
    return segment if segment <= SEGMENTS else None


def meet_in_a_charge(table: Table, one: Combatant, other: Combatant) -> bool:
    return bool(arrival(table, one, other) or arrival(table, other, one))


def run_in(table: Table, act: Act) -> None:
    advance(table, act)
    if table.in_melee(act.actor):
        table.note(WINDED, ROUNDS_BETWEEN_CHARGES, act.actor)


def is_set_against(table: Table, who: Combatant, charger: Combatant) -> bool:
    if not (table.is_doing(who, "set", charger) and arrival(table, charger, who)):
        return False
    if POINTED.isdisjoint(like.name for like in table.weapon(who).and_its_likes()):
        table.assume("{} has no spear or pole arm to set, and simply strikes.", who)
        return False
    return True


@rule(
    "Set weapons",
    DMG.at("", REPORTED, TRANSLATION),
    ruling("every spear, lance and pole arm can be set, and only the first blow is doubled"),
)
def set_weapon(table: Table, a: Act, b: Act) -> Verdict | None:
    """A spear or similar weapon, braced against a charge, strikes the charger first and does double
    damage."""
    if a.rule is set_weapon and face_to_face(a, b):
        template = "{a}'s {weapon} is set against the charge, and strikes before {b}."
        return Verdict("before", template, {"weapon": table.weapon(a.actor)})
    return None


def _length(table: Table, who: Combatant) -> float:
    if stated := who.fact(WEAPON_LENGTH):
        return stated
    feet = table.weapon_entry(who, ARMS).feet
    if table.weapon(who).name == "natural":
        table.assume(
            "We found no reach for natural weapons, so {} has a fist's {} feet.", who, feet
        )
    return feet


@rule(
    "Reach in a charge",
    DMG.at("p. 66", QUOTED, OJAI),
    PHB.at("p. 38", REPORTED, TRANSLATION, note="the lengths"),
    ruling(
        "equal lengths are simultaneous; only the first exchange is affected; a range of "
        "lengths counts as its midpoint, and a natural weapon as a fist"
    ),
    reads=("weapon", WEAPON_LENGTH),
)
def reach(table: Table, a: Act, b: Act) -> Verdict | None:
    """At the end of a charge the dice are ignored. The longer weapon or reach strikes first,
    whichever of the two did the charging."""
    if not (a.nth == 1 and face_to_face(a, b) and meet_in_a_charge(table, a.actor, b.actor)):
        return None
    if b.nth > 1:
        return Verdict("before", "{b} strikes again only after the first exchange.", obvious=True)
    mine, theirs = _length(table, a.actor), _length(table, b.actor)
    values: dict[str, object] = {"mine": mine, "theirs": theirs}
    if mine == theirs:
        template = "{a} and {b} meet in a charge with {mine:g} feet of reach each: simultaneous."
        return Verdict("together", template, values)
    template = "In a charge reach beats the dice: {a} has {mine:g} feet, and {b} {theirs:g}."
    return Verdict("before", template, values) if mine > theirs else None


@rule("A charge against a spell", ruling("we found no rule, so the run is timed by its speed"))
def charge_against_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """A charger strikes a caster in the segment in which it comes within 10 feet. Compare that
    segment with the casting time."""
    if not (aimed_at_caster(a, b) and (segment := arrival(table, a.actor, b.actor))):
        return None
    if a.nth > 1:
        return Verdict("after", "{a} strikes again only after {b}'s spell.", obvious=True)
    return race(
        table,
        segment,
        b,
        "{a} has {gap} feet to cover at {feet:g} a segment, and arrives in segment {number}.",
        gap=table.distance(a.actor, b.actor) - STRIKING_RANGE,
        feet=float(charging(table, a.actor)),
    )
