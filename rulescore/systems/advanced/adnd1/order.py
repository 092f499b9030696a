"""The order of a round: which rule settles each pair of acts."""

from functools import partial
from math import ceil

from msgspec.structs import replace

from rulescore.engine.schedulers.pairwise import by_precedence
from rulescore.engine.spell_effects import falls_on
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE
from rulescore.sources.card import under
from rulescore.sources.citation import REPORTED, ruling
from rulescore.systems.advanced.adnd1 import against_casters, contact, pace
from rulescore.systems.advanced.adnd1.actions import acts_of, letter
from rulescore.systems.advanced.adnd1.disputes import LETTERS
from rulescore.systems.advanced.adnd1.engagement import breaking_off
from rulescore.systems.advanced.adnd1.rolls import explain_side_pace, higher_die, ties
from rulescore.systems.advanced.adnd1.routines import Routine, first_and_last, routine_of
from rulescore.systems.advanced.adnd1.weapons import (
    extra_blows,
    face_to_face,
    factor_of,
    formation,
    grappling,
    speed_factor,
)
from rulescore.systems.advanced.common import SEGMENTS
from rulescore.systems.advanced.works import DMG, TRANSLATION

rule = Rulebook("adnd1")

PRECEDENCE = (
    against_casters.unfinished_spell,
    pace.zombies,
    contact.charge_against_spell,
    contact.charge_against_shot,
    pace.weapon_of_speed,
    grappling,
    contact.set_weapon,
    contact.reach,
    pace.haste_and_slow,
    formation,
    first_and_last,
    against_casters.spell_against_spell,
    against_casters.weapon_against_spell,
    against_casters.attack_against_spell,
    higher_die,
    speed_factor,
    ties,
)
# These place an act in the round as a whole, and so hold between allies too.
_AMONG_ALLIES = (
    against_casters.unfinished_spell,
    pace.zombies,
    contact.charge_against_spell,
    pace.weapon_of_speed,
    pace.haste_and_slow,
    first_and_last,
    against_casters.spell_against_spell,
    higher_die,
)
_BEFORE_SPEED = PRECEDENCE[: PRECEDENCE.index(speed_factor)]


_CARD = (
    "For each pair of foes, use the first line that fits: usually **the higher die**. Against a "
    "spell, the earlier segment is first; the same one is simultaneous.",
    under(
        LETTERS,
        {
            "menu": "",
            "sequence": (
                "Allies otherwise level go in order: flight, missiles and magic, movement, blows."
            ),
        },
    ),
)


@rule(
    "Who strikes first",
    ruling("the full ranking"),
    DMG.at(
        "",
        REPORTED,
        TRANSLATION,
        note="that set weapons, reach and routines overrule the dice, and that speed factor "
        "parts only blows that would be simultaneous",
    ),
    parts=PRECEDENCE,
    card=_CARD,
)
def precedence(table: Table) -> None:
    """The book orders pairs of opponents, not one timeline, and most blows have no segment. For
    each pair, use the first of these rules that applies."""
    places = {first: rest for who in table.able() for first, *rest in table.by_heart(acts_of, who)}
    acts = _with_extra_blows(table, list(places))
    if table.holds(LETTERS, "sequence"):
        acts.sort(key=lambda act: letter(table, act))
    by_precedence(
        table,
        acts,
        PRECEDENCE,
        binding=partial(_must_agree, {act: _aimed_at(table, act) for act in acts}),
        among_allies=_AMONG_ALLIES,
        leading=lambda act: _leading_to(table, act),
        trailing=lambda act: places.get(act, ()),
    )
    explain_side_pace(table, pace.haste_and_slow)


def _aimed_at(table: Table, act: Act) -> set[Combatant]:
    """The enemies on whom it may fall."""
    if act.kind == "spell":
        caught = falls_on(table, act)
    elif table.does(act.actor, BREATHE):
        caught = table.area(act.actor)
    else:
        caught = [act.target] if act.target else []
    return {who for who in caught if who.side is not act.actor.side}


def _must_agree(aims: dict[Act, set[Combatant]], a: Act, b: Act) -> bool:
    """An extra blow is a matter between two duellists, and says nothing of anyone else. Nothing
    turns on when a walk ends, so it yields to every other rule."""
    if any(act.kind == "move" and act.rule is contact.closing for act in (a, b)):
        return False
    if extra_blows in (a.rule, b.rule):
        return face_to_face(a, b)
    return b.actor in aims[a] or a.actor in aims[b]


def _with_extra_blows(table: Table, acts: list[Act]) -> list[Act]:
    single = {act.actor: act for act in acts if act.kind == "blow" and routine_of(act).of == 1}
    every = []
    for act in acts:
        every.append(act)
        reply = single.get(act.target) if act.target and act.actor in single else None
        if reply and table.by_heart(_speed_decides, act, reply):
            quick, slow = factor_of(table, act), factor_of(table, reply)
            extra = extra_blows(table, quick, slow) if quick and slow and quick < slow else 0
            struck = act.actor.per_routine
            if extra:
                template = "On a tie {actor}'s weapon is so much the quicker that it strikes again."
                table.explain("allowed", extra_blows, template, act.actor, by=1 + extra)
            every += [
                replace(act, rule=extra_blows, nth=struck + each, detail=Routine(1 + each))
                for each in range(1, extra + 1)
            ]
    return every


def _speed_decides(table: Table, a: Act, b: Act) -> bool:
    return face_to_face(a, b) and not any(
        earlier(table, a, b) or earlier(table, b, a) for earlier in _BEFORE_SPEED
    )


def _leading_to(table: Table, act: Act) -> list[Act]:
    """A move is preceded by any parting blows, and a blow by the run that brings it about."""
    if act.kind == "move":
        return breaking_off(table, act.actor)
    acts = _run(table, act.actor)
    if act.kind == "blow" and act.target and contact.receives(table, act.actor, act.target):
        acts += _run(table, act.target)
    return acts


def _run(table: Table, who: Combatant) -> list[Act]:
    if not (target := contact.charged_by(table, who)):
        return []
    feet = ceil(contact.charging(table, who) * SEGMENTS)
    run = Act(who, "move", contact.charging, contact.run_in, target, feet=feet)
    return [*breaking_off(table, who), run]
