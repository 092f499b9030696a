"""One trip round the cycle: laid out as it opens, and again from wherever a change finds it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rulescore.engine import conventions
from rulescore.engine.replanning import moved, retargeted
from rulescore.engine.schedulers.cyclic.commitments import change_mind, looking_ahead
from rulescore.engine.schedulers.cyclic.edition import Cycle, Mark, turn_of
from rulescore.engine.schedulers.cyclic.layout import (
    NOBODY_LEFT_OUT,
    Layout,
    NewPlace,
    SlotOf,
    is_count,
    is_delaying,
    resumed_at,
)
from rulescore.engine.schedulers.cyclic.readying import hold_in, without_responses
from rulescore.engine.schedulers.ranked import count_of, drop_the_fallen, kept_order, move_place
from rulescore.engine.state import Act, Beat
from rulescore.engine.table import Table
from rulescore.model.commands import Place
from rulescore.model.encounter import Combatant, Intent
from rulescore.model.timeline import Slot


def _on_its_count(table: Table, who: Combatant) -> Slot:
    return Slot("Count", str(count_of(table, who)))


def round_the_cycle(
    table: Table, cycle: Cycle, admit: Callable[[Table], None], slot_of: SlotOf = _on_its_count
) -> None:
    """Schedules the turn of everyone able to act, in the order that `KEPT_ORDER` holds.

    `admit` gives a place in that order to anyone who turns up in mid-round."""
    drop_the_fallen(table)
    order = kept_order(table)
    if table.narrator:
        table.narrator.keep_order()
    else:
        table.note(NOBODY_LEFT_OUT, len(order) == len(table.combatants))
    trip = _Trip(table, cycle, admit, slot_of)
    with looking_ahead(table):
        trip.planned = {who: table.intent(who) for who in table.able()}
        layout = trip.lay_out([_Due(who) for who in order if who in trip.planned])
    layout.finish()
    table.replanner = trip


@dataclass
class _Due:
    """A turn that has not begun, so that it can be made afresh."""

    who: Combatant
    what: Literal["count", "resumed turn", "turn"] = "count"
    ruled: bool = False
    after: Combatant | None = None
    place: NewPlace = NewPlace()  # noqa: RUF009 - it is a tuple


_Rest = list[Beat | _Due]
"""What is left of the round: the moments of turns under way, and the turns to come."""


class _Trip:
    def __init__(
        self, table: Table, cycle: Cycle, admit: Callable[[Table], None], slot_of: SlotOf
    ) -> None:
        self._table = table
        self._cycle = cycle
        self._admit = admit
        self._slot_of = slot_of
        self.planned: dict[Combatant, Intent] = {}
        self._wanted: dict[Combatant, Intent] = {}
        self._awaited: dict[Combatant, Combatant | None] = {}
        self._counted: set[Combatant] = set()
        self._done: set[Combatant] = set()
        self._ruled: set[Combatant] = set()
        self._anyone_waits = False
        self._present = {who for who in table.combatants if table.status(who).out != "absent"}

    def lay_out(self, rest: Sequence[Beat | _Due]) -> Layout:
        table, due = self._table, [each for each in rest if isinstance(each, _Due)]
        forced = {
            each.who for each in due if each.what == "resumed turn" and each.place == NewPlace()
        }
        layout = Layout(table, self._cycle, self._slot_of, self._awaited, forced)
        self._anyone_waits |= bool(layout.waiting)
        to_come = {each.who for each in due}
        for each in rest:
            if isinstance(each, Beat):
                table.agenda.append(each)
                layout.holds |= {act.actor: hold for act in each.acts if (hold := hold_in(act))}
                continue
            who, layout.ruled = each.who, each.ruled
            if who in layout.done:
                continue
            if each.what == "count":
                layout.count_comes_up(who)
            elif each.what == "turn":
                layout.take_turn(who)
            elif who in layout.waiting and who in forced:
                layout.resume(who, None, each.place)
            elif each.after and layout.waiting.get(who) is each.after and each.after not in to_come:
                layout.resume(who, each.after, each.place)
        layout.ruled = False
        layout.end_delays()
        self._anyone_waits |= bool(layout.holds) or any(self._awaited.values())
        self._counted |= layout.counted
        self._done |= layout.done
        return layout

    def _rest(self) -> _Rest:
        beats = without_responses(self._table.agenda)
        openings = {id(beat): due for beat in beats if (due := _opened_by(beat))}
        unbegun = {each.who for each in openings.values()}
        return [
            openings.get(id(beat), beat)
            for beat in beats
            if id(beat) in openings or turn_of(beat) not in unbegun
        ]

    def intent_of(self, who: Combatant) -> Intent:
        to_come = any(act.actor is who and is_count(act) for act in self._acts())
        planned = self._wanted.get(who) or self.planned.get(who)
        return planned if to_come and planned else self._table.intent(who)

    def _acts(self) -> Iterator[Act]:
        return (act for beat in self._table.agenda for act in beat.acts)

    def redirect(self, who: Combatant, intent: Intent) -> None:
        table, old = self._table, self._table.target(who)
        self._wanted[who] = intent
        change_mind(table, who, intent)
        table.agenda = [
            replace(beat, acts=retargeted(beat.acts, who, old, table.target(who)))
            if turn_of(beat) is who and not _opened_by(beat)
            else beat
            for beat in table.agenda
        ]

    def replan(self, changed: Sequence[Combatant], deeds: Sequence[Act]) -> None:
        table = self._table
        if set(table.standing()) - set(kept_order(table)):
            self._admit(table)
        rest = self._rest()
        for who in filter(table.stands, changed):
            before = self.planned.get(who)
            self.planned[who] = self._wanted.pop(who, before or table.intent(who))
            if before and before.action != self.planned[who].action:
                self._awaited.pop(who, None)
            if before:
                rest = self._with_turn_remade(rest, who, before, deeds)
        self._lay_out_again(rest)

    def _with_turn_remade(
        self, rest: _Rest, who: Combatant, before: Intent, deeds: Sequence[Act]
    ) -> _Rest:
        """A turn under way starts afresh if nothing of it has been told."""
        own = [
            at for at, each in enumerate(rest) if isinstance(each, Beat) and turn_of(each) is who
        ]
        beats = [each for each in rest if isinstance(each, Beat) and turn_of(each) is who]
        acts = [act for beat in beats for act in beat.acts]
        told = any(isinstance(act.detail, Mark) and act.detail.turn is who for act in deeds)
        if all(act.kind == "check" for act in acts):
            return rest
        if not told and all(act.actor is who for act in acts):
            fresh = _Due(who, "turn", beats[0].slot == conventions.RULED)
            return [*rest[: own[0]], fresh, *(each for each in rest[own[0] :] if each not in beats)]
        if before.action.like == self.planned[who].action.like:
            return rest
        return [each for each in rest if each not in beats or each.acts[0].actor is not who]

    def reorder(self, who: Combatant, to: Place) -> bool:
        table = self._table
        if not self._anyone_waits and without_responses(table.agenda) == table.agenda:
            if agenda := moved(table.agenda, [who], to):
                table.agenda = agenda
                self._ruled.add(who)
            return bool(agenda)
        everything = self._rest()
        own = [each for each in everything if _taker(each) is who]
        rest = [each for each in everything if _taker(each) is not who]
        taken: _Rest = [
            replace(each, slot=each.slot and conventions.RULED)
            for each in own
            if isinstance(each, Beat)
        ]
        to_count = any(isinstance(each, _Due) and each.what == "count" for each in own)
        delays = bool(self._awaited.get(who)) if to_count else is_delaying(table, who)
        taken += [_Due(who, ruled=True)] if to_count else []
        taken += [_Due(who, "resumed turn", ruled=True)] if delays else []
        if not taken:
            return False
        self._ruled.add(who)
        self._lay_out_again(taken + rest if to == "next" else rest + taken)
        return True

    def put_ahead(self, movers: Sequence[Combatant], others: Sequence[Combatant]) -> None:
        table, rest = self._table, self._rest()
        if not (first := next((who for who in kept_order(table) if who in others), None)):
            return
        for who in [who for who in kept_order(table) if who in movers]:
            move_place(table, who, first, ahead=True)
        due = [each for each in rest if isinstance(each, _Due) and each.what == "count"]
        if (passed := next((each for each in due if each.who in others), None)) is not None:
            at, own = rest.index(passed), [each for each in due if each.who in movers]
            behind = [each for each in rest[at:] if each not in own]
            self._lay_out_again([*rest[:at], *(e for e in rest[at:] if e in own), *behind])

    def _lay_out_again(self, rest: _Rest) -> None:
        table = self._table
        due = [each for each in rest if isinstance(each, _Due)]
        self._counted -= {each.who for each in due if each.what == "count"}
        self._done -= {each.who for each in due if each.what != "turn"}
        for fallen in (each for each in due if not table.stands(each.who)):
            self.planned.pop(fallen.who, None)
        rest = [each for each in rest if isinstance(each, Beat) or table.stands(each.who)]
        self._add_missing_counts(rest)
        table.agenda = []
        with self._as_planned():
            layout = self.lay_out(rest)
        layout.finish()

    def _add_missing_counts(self, rest: _Rest) -> None:
        """Whoever has had no count this round gets one, unless the order has gone past it."""
        order, gone = kept_order(self._table), self._counted | self._done
        listed = {each.who for each in rest if isinstance(each, _Due) and each.what == "count"}
        reached = max((at for at, who in enumerate(order) if who in gone - self._ruled), default=-1)
        able = set(self._table.able())
        for at, who in enumerate(order):
            if who not in able or who in gone or who in listed or at < reached:
                continue
            if who not in self._present and self._shared_turn_is_over(who, rest):
                continue
            usual = [
                (place, each)
                for place, each in enumerate(rest, 1)
                if not (each.ruled if isinstance(each, _Due) else each.slot == conventions.RULED)
            ]
            slower = (
                place - 1
                for place, each in usual
                if isinstance(each, _Due) and each.what == "count" and each.who in order[at:]
            )
            rest.insert(next(slower, usual[-1][0] if usual else len(rest)), _Due(who))

    def _shared_turn_is_over(self, who: Combatant, rest: _Rest) -> bool:
        """Where a side has one turn, a newcomer is listed last in it, but has no place after it."""
        table, slot = self._table, self._slot_of(self._table, who)
        to_come = set(map(_taker, rest))
        sharing = [
            each for each in self._counted | to_come
            if each and each not in self._ruled and self._slot_of(table, each) == slot
        ]  # fmt: skip
        return slot.count is None and bool(sharing) and to_come.isdisjoint(sharing)

    @contextmanager
    def _as_planned(self) -> Iterator[None]:
        """Within this, everyone has the intent that it will have once its turn has come."""
        table, statuses = self._table, list(self._table.statuses)
        for who, intent in self.planned.items():
            if who not in self._done and intent != table.intent(who):
                table.change(who, intent=intent, spell="ready")
        try:
            yield
        finally:
            table.statuses = statuses


def _taker(step: Beat | _Due) -> Combatant | None:
    return step.who if isinstance(step, _Due) else turn_of(step)


def _opened_by(beat: Beat) -> _Due | None:
    ruled = beat.slot == conventions.RULED
    for act in beat.acts:
        if is_count(act):
            return _Due(act.actor, "count", ruled)
        if (place := resumed_at(act)) is not None:
            return _Due(act.actor, "resumed turn", ruled, act.target, place)
    return None
