"""Readied actions: each lies on the agenda behind every cue that could set it off."""

from collections.abc import Callable
from typing import NamedTuple, cast

from rulescore.engine.schedulers.cyclic.commitments import commit, fulfil
from rulescore.engine.schedulers.cyclic.edition import (
    Cycle,
    Hold,
    end_turn,
    mark_of,
    marked,
    strike_off,
    turn_of,
)
from rulescore.engine.schedulers.cyclic.terms import READIES, Trigger
from rulescore.engine.schedulers.ranked import count_of, kept_order, move_place
from rulescore.engine.state import Act, Beat, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.rule import Rule

HELD = Note[Hold | None](Span.FIGHT, None)
_READIED_THIS_ROUND = Note(Span.ROUND, False)

_DOING: dict[Trigger, str] = {
    "acts": "acts",
    "casts": "casts a spell",
    "attacks": "attacks",
    "approaches": "closes in",
}


class _Cue(NamedTuple):
    trigger: Trigger
    happens: Callable[[Table, Combatant], bool]


def cue(
    who: Combatant, rule: Rule, trigger: Trigger, happens: Callable[[Table, Combatant], bool]
) -> Act:
    """A point in a turn where a readied action cuts in, if `happens` (never a closure) agrees.

    Put before an act, it makes the readied action an interruption; after, a reaction.
    """
    return Act(who, "check", rule, _pass_cue, detail=_Cue(trigger, happens))


def is_cue(act: Act) -> bool:
    return act.perform is _pass_cue


def _pass_cue(table: Table, act: Act) -> None:
    """A cue only marks a place."""


def readying(cycle: Cycle, who: Combatant, hold: Hold) -> Act:
    """The turn that it spends on getting ready."""
    return Act(who, "other", cycle.ready, _get_ready, detail=hold)


def hold_in(act: Act) -> Hold | None:
    return cast(Hold, mark_of(act).detail) if act.perform is _get_ready else None


def _get_ready(table: Table, act: Act) -> None:
    who, cycle, hold = act.actor, mark_of(act).cycle, cast(Hold, mark_of(act).detail)
    if not table.stands(hold.watched):
        if not (target := table.target(who)):
            return
        hold = hold._replace(watched=target)
        lie_in_wait(table, cycle, who, hold, range(len(table.agenda)))
    table.note(HELD, hold, who)
    table.note(_READIED_THIS_ROUND, True, who)
    commit(table, who, then=table.intent(who))
    table.tell(
        "ready", act.rule, "{actor} readies {deed} for when {target} {does}.", who, hold.watched,
        deed={"shoot": "a shot", "cast": "a spell"}.get(table.action(who), "a blow"),
        does=_DOING[hold.trigger],
    )  # fmt: skip
    if table.narrator and table.intent(who).action not in READIES:
        template = "{actor} is out of reach, and readies a blow for when {foe} comes up."
        table.explain("moving", act.rule, template, who, foe=hold.watched)


def lie_in_wait(table: Table, cycle: Cycle, who: Combatant, hold: Hold, moments: range) -> None:
    """Puts the readied action behind each cue, among these moments, that could set it off."""
    for moment in reversed(moments):
        for act in table.agenda[moment].acts:
            if not (is_cue(act) and act.actor is hold.watched):
                continue
            found = cast(_Cue, mark_of(act).detail)
            if hold.trigger in ("acts", found.trigger):
                acts = (
                    Act(who, "check", cycle.ready, _spring, detail=found),
                    *(each for each in hold.response if not is_cue(each)),
                    Act(who, "check", cycle.ready, _stand_down),
                )
                beats = [Beat((each,)) for each in marked(cycle, hold.watched, acts)]
                table.agenda[moment + 1 : moment + 1] = beats


def without_responses(agenda: list[Beat]) -> list[Beat]:
    """Less every readied action whose cue is still to come."""
    kept, cued, responding = [], False, False
    for beat in agenda:
        performed = [act.perform for act in beat.acts]
        responding |= cued and _spring in performed
        if not responding:
            kept.append(beat)
        cued |= _pass_cue in performed
        responding &= _stand_down not in performed
    return kept


def _spring(table: Table, act: Act) -> None:
    who, (cycle, watched, detail) = act.actor, mark_of(act)
    found, hold = cast(_Cue, detail), table.recall(HELD, who)
    if not (hold and _can_take(table, who, hold, watched) and found.happens(table, watched)):
        ends = (any(each.perform is _stand_down for each in beat.acts) for beat in table.agenda)
        del table.agenda[: next(at for at, last in enumerate(ends, 1) if last)]
        return
    table.note(HELD, None, who)
    template = "{target} {does}, which sets off {actor}'s readied action."
    if cycle.readying_moves:
        move_place(table, who, watched, ahead=True)
        template += " From now on {actor} acts on {count}, just ahead of {target}."
    if cycle.readying_replaces_turn and not table.recall(_READIED_THIS_ROUND, who):
        end_turn(table, who)
        strike_off(table, lambda each: each.actor is who and mark_of(each).turn is not watched)
        cycle.on_turn(table, who, True)
        template += " This takes the place of {actor}'s turn in this round."
    does = "starts a spell" if table.is_casting(watched) else _DOING[found.trigger]
    table.tell("trigger", act.rule, template, who, watched, does=does, count=count_of(table, who))
    if cycle.readying_moves:
        template = "Since a readied action, {actor} acts just ahead of {other}."
        table.explain("moved", act.rule, template, who, other=watched)


def _can_take(table: Table, who: Combatant, hold: Hold, watched: Combatant) -> bool:
    needs_reach = any(act.kind == "blow" for act in hold.response)
    return (
        hold.watched is watched
        and table.stands(who)
        and table.stands(watched)
        and (table.in_reach(who, watched) or not needs_reach)
    )


def _stand_down(table: Table, act: Act) -> None:
    fulfil(table, act.actor)


def lapse(table: Table, cycle: Cycle, who: Combatant) -> None:
    if table.recall(HELD, who):
        table.note(HELD, None, who)
        table.tell("lapse", cycle.ready, "{actor}'s readied action lapses unused.", who)


def anyone_may_await(table: Table) -> bool:
    """Whether `awaits_arrival` may hold for anyone, in this round or, after surprise, the next."""
    if {"set", "charge"}.isdisjoint(map(table.action, table.combatants)):
        return False
    return table.surprise_round or any(
        _would_wait_for(table, who, target) and not table.in_reach(who, target)
        for who in table.standing()
        if (target := table.target(who))
    )


def _would_wait_for(table: Table, who: Combatant, target: Combatant) -> bool:
    action = table.action(who)
    return action == "set" or (action == "attack" and table.is_doing(target, "charge", who))


def awaits_arrival(
    table: Table, who: Combatant, target: Combatant, covers: Callable[[Table, Combatant], int]
) -> bool:
    """Whether it will be waiting, when its turn comes, for an enemy who `covers` so many feet."""
    if not _would_wait_for(table, who, target):
        return False
    order, gap = kept_order(table), table.distance(who, target) - table.reach
    feet = covers(table, target)
    comes_first = (
        feet > 0
        and order.index(target) < order.index(who)
        and any(turn_of(beat) is target for beat in table.agenda)
        and table.must_close(target)
        and table.target(target) is who
    )
    return gap > (feet if comes_first else 0)
