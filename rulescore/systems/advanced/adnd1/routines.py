"""How many attacks each combatant has, and where in the round they fall."""

from fractions import Fraction

from rulescore.engine.schedulers.pairwise import Verdict
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import FIGHTER, HASTED, MONK, RANGER, SLOWED
from rulescore.sources.citation import QUOTED, REPORTED, TEXT, ruling
from rulescore.systems.advanced import works
from rulescore.systems.advanced.adnd1 import disputes, tables
from rulescore.systems.advanced.adnd1.casting import is_timed
from rulescore.systems.advanced.adnd1.tables import rate_at
from rulescore.systems.advanced.common import PALADIN, UNDER_ONE_HIT_DIE, haste_factor, pace
from rulescore.systems.advanced.works import DMG, PHB, TRANSLATION

rule = Rulebook("adnd1")

MIDDLE = Fraction(1, 2)


@rule(
    "Attack routines",
    DMG.at("p. 62", REPORTED, TRANSLATION),
    PHB.at("p. 25", REPORTED, TRANSLATION, note="the fighters' rates"),
    PHB.at("", REPORTED, TRANSLATION, note="the monk's"),
    reads=("attacks", "level", "weapon", FIGHTER, PALADIN, RANGER, MONK, UNDER_ONE_HIT_DIE),
)
def attack_routines(table: Table, who: Combatant) -> Fraction:
    """A routine is a creature's usual set of attacks: one blow, two weapons, or claw, claw and
    bite. Fighters and paladins have three routines in two rounds from level 7, and two a round
    from 13; rangers from 8 and 15. The extra one comes in odd rounds. Against foes of less than
    one hit die they have one for each level. An open-handed monk rises from 5/4 at level 4 to
    four at 16, with the extra blow at the end of the cycle."""
    return (who.attacks or _by_class(table, who)) * haste_factor(who)


def _by_class(table: Table, who: Combatant) -> Fraction:
    if is_open_handed(table, who):
        return rate_at(who.level, tables.MONK_RATES)
    if not (who.has(FIGHTER) or who.has(PALADIN) or who.has(RANGER)):
        return Fraction(1)
    if (target := table.target(who)) and target.has(UNDER_ONE_HIT_DIE):
        return Fraction(max(who.level, 1))
    return rate_at(who.level, tables.RANGER_RATES if who.has(RANGER) else tables.FIGHTER_RATES)


def is_open_handed(table: Table, who: Combatant) -> bool:
    return who.has(MONK) and table.weapon(who).name == "fist"


@rule(
    "Missiles",
    PHB.at("p. 38", REPORTED, TRANSLATION, works.SIFFERT),
    PHB.at("", REPORTED, works.ENWORLD_EXAMPLE, note="that it gives the shots no timing"),
    ruling("a heavy crossbow starts loaded, and an unlisted missile has one shot"),
    disputes=(disputes.RATE_OF_FIRE,),
    reads=("attacks", "weapon"),
)
def missiles(table: Table, who: Combatant) -> Fraction:
    """In a round a thrower has three darts or two daggers, and a bow two arrows. A heavy crossbow
    shoots every other round. Other missiles have one shot."""
    return (who.attacks or tables.SHOTS.get(table.weapon(who).name, 1)) * haste_factor(who)


@rule(
    "Haste and slow",
    PHB.at("p. 105", QUOTED, works.FIRST_STRIKE_PAGE),
    DMG.at("p. 62", REPORTED, TRANSLATION, note="haste as extra routines"),
    works.OSRIC_2.at("", TEXT, note="the doubling and halving"),
    ruling("haste and slow on one creature cancel"),
    disputes=(disputes.HASTE,),
    reads=(HASTED, SLOWED),
)
def haste_and_slow(table: Table, a: Act, b: Act) -> Verdict | None:
    """Haste doubles attacks and movement, but never the speed of casting; slow halves them. A
    slowed creature acts after one that is not. The *Players Handbook* puts a hasted one first,
    where the *Dungeon Masters Guide* lets its extra routines do the work."""
    if pace(a.actor) <= pace(b.actor) or table.holds(disputes.HASTE, "whole-side"):
        return None
    if pace(b.actor) < 0:
        return Verdict("before", "{b} is slowed, and acts after {a}.")
    if not is_timed(a) and table.holds(disputes.HASTE, "hasted-first"):
        return Verdict("before", "{a} is hasted, and acts before {b}.")
    return None


def routine_count(act: Act) -> int:
    """How many routines its actor has this round. Only attacks that are routines say."""
    return act.detail if act.kind in ("blow", "shot") and isinstance(act.detail, int) else 1


def _place(act: Act) -> Fraction:
    count = routine_count(act)
    return Fraction(act.nth - 1, count - 1) if count > 1 else MIDDLE


@rule(
    "First and last",
    DMG.at("p. 62", REPORTED, TRANSLATION),
    ruling(
        "routines are spread evenly through the round; against a caster the first counts as "
        "winning initiative, and the rest follow the spell"
    ),
    disputes=(disputes.UNEQUAL_ROUTINES,),
)
def first_and_last(table: Table, a: Act, b: Act) -> Verdict | None:
    """Whoever has two routines strikes first and last, whatever the dice, and single routines fall
    between. Three come first, in the middle and last. The dice order only those that share a
    place, so two against two go winner, loser, winner, loser."""
    count, other = routine_count(a), routine_count(b)
    if count == 1:
        return None
    counts: dict[str, object] = {"count": count, "other": other}
    if is_timed(b):
        if a.nth > 1:
            return Verdict("after", "{a} attacks again only after {b} has had time to cast.")
        if a.target is b.actor:
            return None
    if _place(a) != _place(b):
        template = "{a} has {count} routines, and so attacks both before and after {b} acts."
        if other > 1:
            template = "{a} has {count} routines and {b} has {other}, spread through the round."
        earlier = _place(a) < _place(b)
        return Verdict("before" if earlier else "after", template, counts, obvious=other > 1)
    at_an_end = _place(a) in (0, 1)
    if at_an_end and count > other and table.holds(disputes.UNEQUAL_ROUTINES, "larger-number"):
        template = "{a} has {count} routines against {other} for {b}, and goes first and last."
        return Verdict("before" if a.nth == 1 else "after", template, counts)
    return None
