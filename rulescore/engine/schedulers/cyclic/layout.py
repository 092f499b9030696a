"""Laying turns out on the agenda, one count after another."""

from collections.abc import Callable, Collection
from typing import NamedTuple, cast

from rulescore.engine import conventions
from rulescore.engine.schedulers.cyclic.commitments import fulfil, release
from rulescore.engine.schedulers.cyclic.edition import Cycle, Hold, mark_of, marked, turn_of
from rulescore.engine.schedulers.cyclic.readying import HELD, is_cue, lapse, lie_in_wait, readying
from rulescore.engine.schedulers.cyclic.terms import DELAYS
from rulescore.engine.schedulers.phases import one_by_one
from rulescore.engine.schedulers.ranked import (
    KEPT_ORDER,
    count_of,
    kept_order,
    move_place,
    move_to_count,
)
from rulescore.engine.state import Act, Beat, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.timeline import Slot

_WAITING_FOR = Note[Combatant | None](Span.FIGHT, None)

NOBODY_LEFT_OUT = Note(Span.ROUND, False)
"""Everyone began the round with a place, so the odds need not look for one in the order."""

SlotOf = Callable[[Table, Combatant], Slot]


class NewPlace(NamedTuple):
    """Where a delayed turn leaves its taker: behind someone, on a count, or where it was."""

    behind: Combatant | None = None
    number: int | None = None

    def take(self, table: Table, who: Combatant) -> None:
        if self.behind:
            move_place(table, who, self.behind, ahead=False)
        elif self.number is not None:
            move_to_count(table, who, self.number)


class Layout:
    def __init__(
        self,
        table: Table,
        cycle: Cycle,
        slot_of: SlotOf,
        awaited: dict[Combatant, Combatant | None],
        held_back: Collection[Combatant] = (),
    ) -> None:
        """`awaited` keeps whom each chose to wait for. Only `resume` ends a delay `held_back`."""
        self._table = table
        self._cycle = cycle
        self._slot_of = slot_of
        self._awaited = awaited
        self._held_back = held_back
        self._order = table.recall(KEPT_ORDER)
        self.counted: set[Combatant] = set()
        self.done: set[Combatant] = set()
        self.ruled = False
        """What is laid out now stands where the DM put it."""
        self.waiting = {
            who: other for who in kept_order(table) if (other := table.recall(_WAITING_FOR, who))
        }
        self.holds: dict[Combatant, Hold] = {}

    def count_comes_up(self, who: Combatant) -> None:
        table, cycle = self._table, self._cycle
        if self.waiting and not self.ruled and (count := count_of(table, who)) is not None:
            self.end_delays(above=count)
        self.counted.add(who)
        self.waiting.pop(who, None)
        if cycle.delay and who not in self._awaited:
            self._awaited[who] = cycle.delay(table, who)
        other = self._awaited.get(who)
        if cycle.before_turn:
            self._add(who, marked(cycle, who, cycle.before_turn(table, who)))
        if cycle.delay and other and (cycle.delay_limit or not self._waits_for(other, who)):
            self.waiting[who] = other
            table.turn_comes([who])
            self._add(who, marked(cycle, who, [Act(who, "check", cycle.delay, _put_off, other)]))
        else:
            self.take_turn(who, Act(who, "check", cycle.turn, _begin_turn, other))

    def end_delays(self, above: int | None = None) -> None:
        """Where delay has a limit, those who have reached theirs take their turns."""
        table, limit = self._table, self._cycle.delay_limit
        while limit and (free := [who for who in self.waiting if who not in self._held_back]):
            who = max(free, key=lambda each: limit(table, each))
            count, own = limit(table, who)[0], count_of(table, who)
            if above is not None and count <= above:
                return
            self.resume(who, None, NewPlace(number=count if own is None else min(count, own)))

    def resume(self, who: Combatant, after: Combatant | None, place: NewPlace) -> None:
        cycle = self._cycle
        del self.waiting[who]
        place.take(self._table, who)
        rule = (cycle.delay if place.number is None else cycle.delay_limit) or cycle.turn
        self.take_turn(who, Act(who, "check", rule, _resume, after, detail=place))

    def _waits_for(self, one: Combatant, other: Combatant) -> bool:
        """Whether `one` cannot act until `other` has, perhaps by way of others who wait."""
        waited = self.waiting.get(one)
        return waited is not None and (waited is other or self._waits_for(waited, other))

    def take_turn(self, who: Combatant, *opening: Act) -> None:
        table, cycle = self._table, self._cycle
        self.done.add(who)
        hold, acts = table.by_heart(_whole_turn, cycle, who, opening)
        if hold:
            self.holds[who] = hold
        if table.narrator and opening and any(act.kind != "check" for act in acts):
            table.turn_comes([who])
        self._add(who, acts)
        if not self.waiting:
            return
        last = who
        delayers = [
            each
            for each, other in self.waiting.items()
            if other is who and each not in self._held_back
        ]
        if limit := cycle.delay_limit:
            delayers.sort(key=lambda each: limit(table, each))
        for delayer in delayers:
            self.resume(delayer, who, NewPlace(behind=last))
            last = table.agenda[-1].acts[0].actor

    def _add(self, who: Combatant, acts: list[Act]) -> None:
        table = self._table
        if acts and table.narrator:
            one_by_one(table, conventions.RULED if self.ruled else self._slot_of(table, who), acts)
        elif acts:
            table.agenda.extend([Beat((act,)) for act in acts])

    def finish(self) -> None:
        """An action held already waits until its taker's count; a new one, from its turn on."""
        table, cycle = self._table, self._cycle
        # Places change for good only when a delayed turn is really taken.
        table.note(KEPT_ORDER, self._order)
        held = {who: hold for who in table.standing() if (hold := table.recall(HELD, who))}
        if not held and not self.holds:
            table.agenda = [beat for beat in table.agenda if not any(map(is_cue, beat.acts))]
        # Each goes straight behind its cue, so the last one placed is the first to act.
        for who, hold in reversed(self.holds.items()):
            lie_in_wait(table, cycle, who, hold, range(self._turn(who)[-1], len(table.agenda)))
        for who in reversed(kept_order(table)):
            if who in held:
                until = self._turn(who)[0] if who in self.counted else len(table.agenda)
                lie_in_wait(table, cycle, who, held[who], range(until))

    def _turn(self, who: Combatant) -> list[int]:
        return [at for at, beat in enumerate(self._table.agenda) if turn_of(beat) is who]


def _whole_turn(
    table: Table, cycle: Cycle, who: Combatant, opening: tuple[Act, ...]
) -> tuple[Hold | None, list[Act]]:
    hold = cycle.ready(table, who)
    acts = [*hold.preparation, readying(cycle, who, hold)] if hold else cycle.turn(table, who)
    if table.action(who) == "cast" and table.spell(who).raises:
        acts = [*acts, Act(who, "check", cycle.turn, readmit)]
    return hold, marked(cycle, who, [*opening, *acts])


def readmit(table: Table, act: Act) -> None:
    """Whoever is back from an earlier round's fall has a turn, if its count is still to come."""
    order = [] if table.recall(NOBODY_LEFT_OUT) else kept_order(table)
    if order and (back := [who for who in table.standing() if who not in order]):
        table.source.needs_totals()
        if table.replanner:
            table.replanner.replan(back, ())


def is_delaying(table: Table, who: Combatant) -> bool:
    return table.recall(_WAITING_FOR, who) is not None


def is_count(act: Act) -> bool:
    """Whether it is where its actor's count comes up."""
    return act.perform in (_begin_turn, _put_off)


def resumed_at(act: Act) -> NewPlace | None:
    return cast(NewPlace, mark_of(act).detail) if act.perform is _resume else None


def _count_comes_up(table: Table, act: Act, *, acting: bool) -> None:
    who, cycle = act.actor, mark_of(act).cycle
    lapse(table, cycle, who)
    if cycle.delay and table.recall(_WAITING_FOR, who):
        table.note(_WAITING_FOR, None, who)
        table.tell("lapse", cycle.delay, "{actor}'s delayed turn lapses unused.", who)
    release(table, who)
    cycle.on_turn(table, who, acting)


def _begin_turn(table: Table, act: Act) -> None:
    if not table.stands(act.actor):
        return
    _count_comes_up(table, act, acting=True)
    if act.target and (delay := mark_of(act).cycle.delay):
        fulfil(table, act.actor)
        template = "{target} is waiting too, so {actor} acts now."
        table.tell("delay", delay, template, act.actor, act.target)


def _put_off(table: Table, act: Act) -> None:
    if table.stands(act.actor):
        _count_comes_up(table, act, acting=False)
        table.note(_WAITING_FOR, act.target, act.actor)
        table.tell("delay", act.rule, "{actor} delays until after {target}.", act.actor, act.target)


def _resume(table: Table, act: Act) -> None:
    who, place = act.actor, cast(NewPlace, mark_of(act).detail)
    place.take(table, who)
    if table.stands(who) and not table.over:
        table.note(_WAITING_FOR, None, who)
        if table.intent(who).action in DELAYS:
            fulfil(table, who)
        mark_of(act).cycle.on_turn(table, who, True)
        if place.behind:
            template = "{actor} stops delaying, and from now on acts on {count}, after {target}."
        elif place.number is not None:
            template = "{actor} can delay no longer, and from now on acts on {count}."
        else:
            template = "{actor} stops delaying."
        table.tell("resume", act.rule, template, who, act.target, count=count_of(table, who))
        table.so("moved", who)
