"""Getting to grips: closing, charging and set weapons."""

from fractions import Fraction
from math import ceil

from rulescore.engine.barring import give_up
from rulescore.engine.movement import advance, pause
from rulescore.engine.schedulers.pairwise import Verdict, engaged
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.card import under
from rulescore.sources.citation import QUOTED, REPORTED, TEXT, ruling
from rulescore.systems.advanced.adnd1.against_casters import race, timed_at
from rulescore.systems.advanced.adnd1.casting import is_timed
from rulescore.systems.advanced.adnd1.disputes import CHARGE_AT_SHOOTER
from rulescore.systems.advanced.adnd1.rolls import die
from rulescore.systems.advanced.adnd1.routines import routine_of
from rulescore.systems.advanced.adnd1.tables import OUTDOORS, QUADRUPED
from rulescore.systems.advanced.adnd1.weapons import length_of
from rulescore.systems.advanced.common import (
    ENCUMBRANCE,
    SEGMENTS,
    STRIKING_RANGE,
    WEAPON_LENGTH,
    haste_factor,
    is_encumbered,
)
from rulescore.systems.advanced.works import DMG, OJAI, PHB, SIFFERT, TRANSCRIPTION, TRANSLATION

rule = Rulebook("adnd1")

CHARGE_BONUS = 2
ROUNDS_BETWEEN_CHARGES = 10
FEET_IN_A_YARD = 3
POINTED = {"spear", "halberd"}
"""With all that resembles them, which takes in every lance and pole arm."""

WINDED = Note(Span.FIGHT, 0)
"""Rounds until it may charge again."""
JUST_CLOSED = Note(Span.ROUND, False)


@rule(
    "Closing",
    DMG.at("", QUOTED, OJAI),
    PHB.at("p. 102", REPORTED, TRANSLATION, note="feet in a segment"),
    reads=("move", OUTDOORS),
    card=(
        f"Walk in from beyond {STRIKING_RANGE} feet, and neither of you strikes that round. Move "
        "12 is 12 feet a segment (yards outdoors)."
    ),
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
        "the first routine; encumbered means a severe load"
    ),
    reads=("dex", ENCUMBRANCE, QUADRUPED),
    card=(
        "Run at double speed (outdoors, a third faster) and strike, the first routine at "
        f"+{CHARGE_BONUS}. Lose your Dexterity bonus to AC, or 1 point if you have none. Once in "
        f"{ROUNDS_BETWEEN_CHARGES} rounds; never encumbered."
    ),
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


def charged_by(table: Table, who: Combatant) -> Combatant | None:
    """Whom it charges home this round."""
    target = table.target(who) if table.action(who) == "charge" else None
    return target if target and arrival(table, who, target) else None


def is_charging(table: Table, who: Combatant) -> bool:
    """Whether it has charged this round, or is about to."""
    return table.recall(WINDED, who) == ROUNDS_BETWEEN_CHARGES or bool(charged_by(table, who))


def receives(table: Table, who: Combatant, charger: Combatant) -> bool:
    """Whether the charge ends at it, or at an ally beside whom it stands waiting."""
    target = charged_by(table, charger)
    if target is None or target is who:
        return target is who
    if target.side is not who.side or table.in_reach(who, charger) or charged_by(table, who):
        return False
    beyond = table.distance(charger, who) - table.distance(charger, target)
    return abs(beyond) <= STRIKING_RANGE


def met_in_a_charge(table: Table, who: Combatant) -> Combatant | None:
    """For one whose target is out of reach: whom a charge brings to it, or it to them."""
    target = table.target(who)
    if target and (charged_by(table, who) or receives(table, who, target)):
        return target
    return next((foe for foe in table.enemies(who) if charged_by(table, foe) is who), None)


def _meets(table: Table, reply: Act, charge: Act) -> bool:
    """Whether the blow is at that charger, or is by its target at another who comes with it."""
    if not (reply.kind == charge.kind == "blow" and receives(table, reply.actor, charge.actor)):
        return False
    return reply.target is charge.actor or (
        charge.target is reply.actor and _arrives(table, reply) is not None
    )


def _arrives(table: Table, act: Act) -> int | None:
    """For a blow that waits on a charge, its own or its target's: the segment of contact."""
    if act.kind != "blow" or not (target := act.target):
        return None
    if own := arrival(table, act.actor, target):
        return own
    charged = charged_by(table, target)
    return (
        arrival(table, target, charged) if charged and receives(table, act.actor, target) else None
    )


def run_in(table: Table, act: Act) -> None:
    advance(table, act)
    if table.in_melee(act.actor):
        table.note(WINDED, ROUNDS_BETWEEN_CHARGES, act.actor)


def is_set_against(table: Table, who: Combatant, charger: Combatant) -> bool:
    if not (table.action(who) == "set" and arrival(table, charger, who)):
        return False
    if POINTED.isdisjoint(like.name for like in table.weapon(who).and_its_likes()):
        table.assume("{} has no spear or pole arm to set, and simply strikes.", who)
        return False
    return True


def stay_set(table: Table, who: Combatant) -> Act:
    """It waits for as long as any enemy is coming."""
    if not any(map(table.must_close, table.enemies(who))):
        give_up(table, who)
    return pause(who, set_weapon, "{actor} stands ready for a charge, and none arrives.")


@rule(
    "Set weapons",
    DMG.at("", TEXT, TRANSCRIPTION),
    DMG.at("", REPORTED, TRANSLATION, note="the doubling"),
    ruling("every spear, lance and pole arm can be set, and only the first blow is doubled"),
    card="A set spear or pole arm strikes a charger first, for double damage.",
)
def set_weapon(table: Table, a: Act, b: Act) -> Verdict | None:
    """A spear or similar weapon, braced against a charge, strikes the charger first and does double
    damage."""
    if a.rule is set_weapon and _meets(table, a, b):
        template = "{a}'s {weapon} is set against the charge, and strikes before {b}."
        return Verdict("before", template, {"weapon": table.weapon(a.actor)})
    return None


@rule(
    "Reach in a charge",
    DMG.at("p. 66", QUOTED, OJAI),
    PHB.at("p. 38", REPORTED, TRANSLATION, note="the lengths"),
    SIFFERT.at("", REPORTED, note="equal lengths, and one who was closing"),
    ruling(
        "only the first exchange is affected; a range of lengths counts as its midpoint, and a "
        "natural weapon as a fist"
    ),
    reads=("weapon", WEAPON_LENGTH),
    card="The longer weapon has the first blow; equal lengths land together.",
)
def reach(table: Table, a: Act, b: Act) -> Verdict | None:
    """At the end of a charge the dice are ignored. The longer weapon or reach strikes first,
    whether its wielder charged, stood or was closing. Equal lengths are simultaneous."""
    if not (_meets(table, a, b) or _meets(table, b, a)) or routine_of(a).number > 1:
        return None
    if routine_of(b).number > 1:
        return Verdict("before", "{b} strikes again only after the first exchange.", obvious=True)
    mine, theirs = length_of(table, a.actor), length_of(table, b.actor)
    values: dict[str, object] = {"mine": mine, "theirs": theirs}
    if mine == theirs:
        template = "{a} and {b} meet in a charge with {mine:g} feet of reach each: simultaneous."
        return Verdict("together", template, values)
    template = "In a charge reach beats the dice: {a} has {mine:g} feet, and {b} {theirs:g}."
    return Verdict("before", template, values) if mine > theirs else None


_RUN = "{a} has {gap} feet to cover at {feet:g} a segment, and arrives in segment {number}"


def _run_figures(table: Table, charge: Act) -> dict[str, object]:
    assert charge.target
    return {
        "gap": table.distance(charge.actor, charge.target) - STRIKING_RANGE,
        "feet": float(charging(table, charge.actor)),
    }


@rule(
    "A charge against a spell",
    ruling("we found no rule, so the run is timed by its speed"),
    card=(
        f"First blows fall in the segment in which the charger comes within {STRIKING_RANGE} feet."
    ),
)
def charge_against_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """A charger strikes, and is struck, in the segment in which it comes within 10 feet. Compare
    that segment with the casting time."""
    if not (is_timed(b) and (segment := _arrives(table, a))):
        return None
    if routine_of(a).number > 1:
        return Verdict("after", "{a} strikes again only after {b}'s spell.", obvious=True)
    if not charged_by(table, a.actor):
        return race(table, a, segment, b, "{a} meets the charge in segment {number}.")
    return race(table, a, segment, b, _RUN + ".", **_run_figures(table, a))


@rule(
    "A charge against a shot",
    SIFFERT.at("", REPORTED),
    disputes=(CHARGE_AT_SHOOTER,),
    card=under(
        CHARGE_AT_SHOOTER,
        {
            "dice": "",
            "timed": (
                "The shot is first if the run takes more segments than the charger's die shows."
            ),
        },
    ),
)
def charge_against_shot(table: Table, a: Act, b: Act) -> Verdict | None:
    """The dice decide between a charger and a shooter."""
    if not (b.kind == "shot" and engaged(a, b) and table.holds(CHARGE_AT_SHOOTER, "timed")):
        return None
    segment, rolled = charged_by(table, a.actor) and _arrives(table, a), die(table, a.actor)
    if not segment or segment <= rolled or routine_of(b).number > 1:
        return None
    values = _run_figures(table, a) | {"number": segment, "die": rolled}
    template = _RUN + ", later than the die of {die}: {b} shoots first."
    timings = timed_at(table, a, segment), timed_at(table, b, rolled)
    return Verdict("after", template, values, timings=timings)
