"""The order of a round: which rule settles each pair of acts."""

from math import ceil

from msgspec.structs import replace

from rulescore.engine.schedulers.pairwise import by_precedence, engaged
from rulescore.engine.state import Act, Beat
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import REPORTED, ruling
from rulescore.systems.advanced.adnd1 import against_casters, contact
from rulescore.systems.advanced.adnd1.actions import acts_of, letter
from rulescore.systems.advanced.adnd1.disputes import LETTERS
from rulescore.systems.advanced.adnd1.rolls import higher_die, lead, ties
from rulescore.systems.advanced.adnd1.routines import first_and_last, haste_and_slow, routine_count
from rulescore.systems.advanced.adnd1.weapons import (
    extra_blows,
    face_to_face,
    factor_of,
    speed_factor,
)
from rulescore.systems.advanced.common import SEGMENTS
from rulescore.systems.advanced.works import DMG, TRANSLATION

rule = Rulebook("adnd1")

PRECEDENCE = (
    against_casters.unfinished_spell,
    contact.set_weapon,
    contact.reach,
    contact.charge_against_spell,
    haste_and_slow,
    first_and_last,
    against_casters.weapon_against_spell,
    against_casters.attack_against_spell,
    against_casters.spell_against_spell,
    higher_die,
    speed_factor,
    ties,
)


@rule(
    "Who strikes first",
    ruling("the full ranking; and the rules for casters time only attacks aimed at the caster"),
    DMG.at(
        "",
        REPORTED,
        TRANSLATION,
        note="that set weapons, reach and routines overrule the dice, and that speed factor "
        "parts only blows that would be simultaneous",
    ),
    parts=PRECEDENCE,
)
def precedence(table: Table) -> None:
    """The book orders pairs of opponents, not one timeline, and most blows have no segment. For
    each pair, use the first of these rules that applies."""
    acts = _with_extra_blows(table, [act for who in table.able() for act in acts_of(table, who)])
    if table.holds(LETTERS, "sequence"):
        acts.sort(key=lambda act: letter(table, act))
    by_precedence(
        table, [act for act in acts if not _follows_on(act)], PRECEDENCE, binding=_must_agree
    )
    for act in reversed(acts):
        if _follows_on(act):
            _add_shot(table, act)
    for who in table.able():
        if (target := table.target(who)) and contact.arrival(table, who, target):
            _add_run(table, who, target)


def _must_agree(a: Act, b: Act) -> bool:
    """An extra blow is a matter between two duellists, and says nothing of anyone else."""
    return face_to_face(a, b) if extra_blows in (a.rule, b.rule) else engaged(a, b)


def _with_extra_blows(table: Table, acts: list[Act]) -> list[Act]:
    single = {act.actor: act for act in acts if act.kind == "blow" and routine_count(act) == 1}
    every = []
    for act in acts:
        every.append(act)
        reply = single.get(act.target) if act.target and act.actor in single else None
        if reply and _speed_decides(table, act, reply):
            quick, slow = factor_of(table, act), factor_of(table, reply)
            extra = extra_blows(table, quick, slow) if quick and slow and quick < slow else 0
            every += [replace(act, rule=extra_blows, nth=2 + each) for each in range(extra)]
    return every


def _speed_decides(table: Table, a: Act, b: Act) -> bool:
    return (
        face_to_face(a, b)
        and table.in_reach(a.actor, b.actor)
        and not (haste_and_slow(table, a, b) or haste_and_slow(table, b, a))
        and lead(table, a.actor, b.actor) == 0
    )


def _follows_on(act: Act) -> bool:
    """Whether it is a later shot that shares the place of the first."""
    return act.kind == "shot" and act.nth > 1 and routine_count(act) == 1


def _add_shot(table: Table, shot: Act) -> None:
    first = replace(shot, nth=1)
    at, beat = next((at, beat) for at, beat in enumerate(table.agenda) if first in beat.acts)
    if len(beat.acts) == 1:
        table.agenda.insert(at + 1, Beat((shot,), beat.slot))
    else:
        after = beat.acts.index(first) + 1
        table.agenda[at] = replace(beat, acts=(*beat.acts[:after], shot, *beat.acts[after:]))


def _add_run(table: Table, who: Combatant, target: Combatant) -> None:
    """The run comes just before the first blow that it brings about."""
    at, beat = next(
        (at, beat)
        for at, beat in enumerate(table.agenda)
        for act in beat.acts
        if (act.actor is who and act.kind != "move")
        or (act.kind == "blow" and act.actor is target and act.target is who)
    )
    feet = ceil(contact.charging(table, who) * SEGMENTS)
    run = Act(who, "move", contact.charging, contact.run_in, target, feet=feet)
    table.agenda[at : at + 1] = replace(beat, acts=(run,)), replace(beat, follows="after")
