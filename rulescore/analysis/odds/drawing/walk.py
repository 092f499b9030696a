"""A round followed turn by turn, with each who is left as the next to go.

The rules never see the counts, so the walk needs only who is left. `prospects` then weighs its
paths by the dice.
"""

from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.drawing.prospects import Prospect, Prospects
from rulescore.analysis.odds.drawing.turns import Band, Effect, Turn, Turns
from rulescore.analysis.odds.packing import Variable
from rulescore.dice.contest import Contest
from rulescore.dice.draw import Draw, Kinds


class _Stage:
    """A point between turns."""

    __slots__ = ("_states", "choices", "drawn", "idlers", "known", "left", "seen")

    def __init__(self, left: Kinds, choices: list["_Choice"], *, drawn: bool) -> None:
        self.left, self.choices = left, choices
        self.drawn = drawn
        """Whether the dice say who is next. If not, it is the next of those who share a roll."""
        self.idlers: list[tuple[Variable, _Choice]] = []
        """Those choices that come to nothing if this status is out."""
        self.seen = 0
        """All that has been read from here on, in any state."""
        self.known: dict[int, Prospect] = {}
        """By `state & seen`."""
        self._states: dict[int, Prospect] = {}

    def keep(self, state: int, seen: int, prospect: Prospect) -> Prospect:
        if seen != self.seen:
            self.seen = seen
            self.known = {each & seen: found for each, found in self._states.items()}
        self.known[state & seen] = self._states[state] = prospect
        return prospect


class _Choice(NamedTuple):
    kind: int
    turn: Turn
    then: _Stage


class Walk:
    def __init__(
        self, contest: Contest, bands: tuple[Band, ...], turns: Turns, work: Budget
    ) -> None:
        self._turns, self._work = turns, work
        self._draw = Draw(contest)
        self._bands = [[*map(turns.turn, band)] for band in bands]
        self._idle_if_out = [*map(turns.idle_if_out, bands)]
        self._prospects = Prospects(self._draw)
        self._blends: dict[Hashable, Prospect] = {}
        self._stages = {0: _Stage((), [], drawn=False)}
        self._stages[0].keep(0, 0, self._prospects.never)

    def chance(self, state: int) -> Job[tuple[Fraction, int]]:
        """Of a yes, and what it read."""
        first = self._stage((1 << len(self._bands)) - 1)
        found = first.known.get(state & first.seen) or (yield from self._from(first, state))
        return (yield from self._prospects.chance(found, self._work)), first.seen

    def _stage(self, entrants: int) -> _Stage:
        """`entrants` has a bit for each who is left."""
        if entrants not in self._stages:
            kinds = {at: kind for at, kind in enumerate(self._draw.kinds) if entrants >> at & 1}
            stage = self._stages[entrants] = _Stage(
                left := tuple(sorted(kinds.values())), [], drawn=True
            )
            for at, kind in kinds.items():
                if self._draw.may_lead(kind, left):
                    then, (first, *others) = self._stage(entrants ^ 1 << at), self._bands[at]
                    for turn in reversed(others):
                        then = _Stage(then.left, [_Choice(kind, turn, then)], drawn=False)
                    stage.choices.append(_Choice(kind, first, then))
                    if status := self._idle_if_out[at]:
                        stage.idlers.append((status, stage.choices[-1]))
            self._work.add(len(left))
        return self._stages[entrants]

    def _from(self, stage: _Stage, state: int) -> Job[Prospect]:
        for status, (kind, _, then) in stage.idlers:
            if state & status.mask and status.of(state).out:
                rest = then.known.get(state & then.seen) or (yield from self._from(then, state))
                seen = stage.seen | then.seen | status.mask
                return stage.keep(state, seen, self._prospects.beside(kind, rest))
        seen, cost, steps = stage.seen, 1, []
        for kind, turn, then in stage.choices:
            effect = turn.effects.get(state & turn.seen)
            if effect is None:
                effect = yield from self._turns.effect(turn, state)
            after = []
            for on, off in effect.changes:
                onward = (state | on) ^ off
                after.append(
                    then.known.get(onward & then.seen) or (yield from self._from(then, onward))
                )
            found = self._blends.get(key := (effect, *after))
            if found is None:
                found = self._blends[key] = self._blend(effect, after, then.left)
                cost += 2
            seen |= effect.seen | then.seen
            cost += 1 + len(after) // 4
            steps.append((kind, found))
        if self._work.add(cost):
            yield
        prospect = self._prospects.drawn(stage.left, steps) if stage.drawn else steps[0][1]
        return stage.keep(state, seen, prospect)

    def _blend(self, effect: Effect, after: list[Prospect], left: Kinds) -> Prospect:
        weights = {self._prospects.always: effect.yes} if effect.yes else {}
        for weight, each in zip(effect.weights, after, strict=True):
            weights[each] = weights.get(each, 0) + weight
        return self._prospects.blend(left, weights, effect.total)
