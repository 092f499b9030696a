"""The source that gives every answer in turn, by running the same code again."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from rulescore.dice.contest import Contest, Entrant, Tiers, totals_of
from rulescore.dice.favour import INITIATIVE
from rulescore.dice.rankings import (
    TooManyWays,
    Weighted,
    mixed,
    orders_around,
    settled_orders,
    tied_orders,
)
from rulescore.dice.source import DiceSource, T
from rulescore.dice.typed import Typed
from rulescore.dice.winning import Winning
from rulescore.model.encounter import Combatant, Who
from rulescore.model.notation import Dice, ways

R = TypeVar("R")

_MOST_JOINT_ROLLS = 10_000
_PATHS_TO_JUDGE_BY, _UNEVEN = 200, 100
"""Some branches have far more paths than others."""


class LongerCycle(Exception):  # noqa: N818 - it is no error
    """A rule tells apart rounds that the enumeration had been treating as one."""

    def __init__(self, rounds: int) -> None:
        super().__init__(rounds)
        self.rounds = rounds


@dataclass(slots=True)
class _Fork:
    outcomes: Sequence[tuple[Any, int]]
    total: int
    taken: int = 0


class ExhaustiveDice(DiceSource):
    def __init__(self, typed: Typed, cycle: int = 1, focus: tuple[Combatant, ...] = ()) -> None:
        """`focus` names those whose place in the order is all that matters, if any."""
        self._focus = focus
        self.typed = typed
        self._cycle = cycle
        self._forks: list[_Fork] = []
        self._depth = self._taken = 0
        self._sums = 0
        # A contest names this reading's combatants, so its orders are of no use to any other.
        self._orders, self._joint = cache(self._count_orders), cache(_joint_outcomes)
        self._faces: dict[tuple[Who, Dice], frozenset[int] | None] = {}

    def take_cost(self) -> int:
        """The work of adding up large handfuls of dice, since this was last asked."""
        cost, self._sums = self._sums // 1000 * 20, 0
        return cost

    @property
    def paths_left(self) -> int:
        """At the least, or else a small part of what those so far suggest."""
        passed, whole = 0, 1
        for fork in self._forks:
            passed, whole = passed * len(fork.outcomes) + fork.taken, whole * len(fork.outcomes)
        judged = self._taken * whole // (passed + 1) if self._taken > _PATHS_TO_JUDGE_BY else 0
        return max(sum(len(e.outcomes) - e.taken - 1 for e in self._forks), judged // _UNEVEN)

    def paths(self, run: Callable[[], R]) -> Iterator[tuple[R, int, int]]:
        """Each result of `run`, with its chance as a numerator and a denominator."""
        forks = self._forks = []
        for taken in range(sys.maxsize):
            self._depth, self._faces = 0, {}
            result = run()
            self._taken = taken
            weight = total = 1
            for fork in forks:
                weight *= fork.outcomes[fork.taken][1]
                total *= fork.total
            yield result, weight, total
            while forks and forks[-1].taken + 1 == len(forks[-1].outcomes):
                forks.pop()
            if not forks:
                return
            forks[-1].taken += 1

    def aside(self, run: Callable[[], R]) -> Iterator[tuple[R, int, int]]:
        """As `paths`, from within a run, which these dice leave unbranched."""
        outer = self._forks, self._depth, self._faces
        yield from self.paths(run)
        self._forks, self._depth, self._faces = outer

    def branch(self, outcomes: Callable[..., Sequence[tuple[T, int]]], *arguments: object) -> T:
        """Each of the outcomes in turn. They are asked for, with their weights, only once."""
        if self._depth == len(self._forks):
            found = outcomes(*arguments)
            self._forks.append(_Fork(found, sum(count for _, count in found)))
        fork = self._forks[self._depth]
        self._depth += 1
        return cast(T, fork.outcomes[fork.taken][0])

    def roll(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> T:
        only = self._favoured_faces(who, dice) if self.favour and purpose == INITIATIVE else None
        if dice.count and (value := self.typed.take(who, purpose, dice)) is not None:
            return read(value)
        if self._depth == len(self._forks):
            self._sums += len(dice.each) * len(dice.rolls)
        return cast(T, self.branch(_outcomes, dice, read, only))

    def choose(self, who: Who, purpose: str, prompt: str, menu: Mapping[str, str]) -> str:
        return self.typed.choice(who, purpose, tuple(menu)) or next(iter(menu))

    def rank(self, contest: Contest) -> tuple[Tiers, dict[Who, int]]:
        winning = self.favour.winning(contest, self.typed) if self.favour else None
        entrants = tuple(self.typed.fixed(each, contest.purpose) for each in contest.entrants)
        # Roll-offs that are typed or favoured must be held one at a time, by the caller.
        ties_stand = any(self.typed.remain(each.who, contest.purpose) for each in entrants)
        ties_stand |= winning is not None and not winning.outright
        contest = replace(contest, entrants=entrants)
        return self.branch(self._orders, contest, winning, ties_stand), {}

    def _count_orders(
        self, contest: Contest, winning: Winning | None, ties_stand: bool
    ) -> Weighted:
        if winning:
            return mixed(
                (self._count_orders(winning.within(cut), None, ties_stand), count)
                for cut, count in winning.parts
            )
        orders, focus = tied_orders if ties_stand else settled_orders, self._in_focus(contest)
        if not focus or (ties_stand and len(self._focus) == 1):
            return orders(contest)
        if len(self._focus) == 1:
            return orders_around(contest, focus[0])
        others = tuple((each.who,) for each in contest.entrants if each not in focus)
        return tuple((order + others, n) for order, n in orders(replace(contest, entrants=focus)))

    def totals(self, contest: Contest) -> dict[Who, int]:
        winning = self.favour.winning(contest, self.typed) if self.favour else None
        entrants = tuple(self.typed.fixed(each, contest.purpose) for each in contest.entrants)
        if winning:
            entrants = winning.within(self.branch(tuple, winning.parts)).entrants
        return {each.who: self.branch(_totals, each) for each in entrants}

    def roll_each(
        self,
        rollers: Sequence[Who],
        purpose: str,
        dice: Dice,
        read: Callable[[tuple[int, ...]], T],
        *,
        until_parted: bool = False,
    ) -> tuple[T, tuple[int, ...]]:
        winning = self._winning_faces(rollers, dice) if purpose == INITIATIVE else None
        typed = [self.typed.take(who, purpose, dice) for who in rollers]
        each = tuple(dice if value is None else Dice(value, 1) for value in typed)
        parted = until_parted and all(value is None for value in typed)
        return cast(T, self.branch(self._joint, each, read, parted, winning)), ()

    def _winning_faces(self, rollers: Sequence[Who], dice: Dice) -> Winning | None:
        favour = self.favour
        return favour.winning(favour.of_faces(rollers, dice), self.typed) if favour else None

    def _favoured_faces(self, who: Who, dice: Dice) -> frozenset[int] | None:
        """A bare roll is bounded together with those of all who may roll against it."""
        if self.favour and (who, dice) not in self._faces:
            self._faces = {}
            if winning := self._winning_faces(self.favour.peers(who), dice):
                part = winning.within(self.branch(tuple, winning.parts))
                self._faces = {(each.who, dice): each.only for each in part.entrants}
        return self._faces.pop((who, dice), None)

    def _in_focus(self, contest: Contest) -> tuple[Entrant, ...]:
        """The entrants that roll for those in focus: themselves, or the leader of their group."""
        rolling = {each.who: each for each in contest.entrants}
        groups = {who.group: each for who, each in rolling.items() if isinstance(who, Combatant)}
        found = {rolling.get(who) or groups.get(who.group) for who in self._focus}
        if not contest.independent or None in found:
            return ()
        return tuple(each for each in contest.entrants if each in found)

    def begin_round(self, number: int) -> None:
        """Enumerated dice have no addresses."""

    def needs_totals(self) -> None:
        raise TooManyWays

    def needs_cycle(self, rounds: int) -> None:
        if self._cycle % rounds:
            raise LongerCycle(rounds)


@lru_cache(maxsize=4096)
def _outcomes(
    dice: Dice, read: Callable[[int], object], only: frozenset[int] | None
) -> tuple[tuple[object, int], ...]:
    counts: Counter[object] = Counter()
    for roll, count in ways(dice):
        if only is None or roll in only:
            counts[read(roll)] += count
    return tuple(counts.items())


def _totals(entrant: Entrant) -> tuple[tuple[int, int], ...]:
    return tuple(totals_of(entrant).items())


def _joint_outcomes(
    each: tuple[Dice, ...],
    read: Callable[[tuple[int, ...]], object],
    parted: bool,
    winning: Winning | None,
) -> tuple[tuple[object, int], ...]:
    if prod(len(dice.rolls) for dice in each) > _MOST_JOINT_ROLLS:
        raise TooManyWays
    counts: Counter[object] = Counter()
    for fall in _joint_falls(each, winning):
        rolls = tuple(roll for roll, _ in fall)
        if not parted or len(set(rolls)) > 1:
            counts[read(rolls)] += prod(count for _, count in fall)
    return tuple(counts.items())


def _joint_falls(
    each: tuple[Dice, ...], winning: Winning | None
) -> Iterator[tuple[tuple[int, int], ...]]:
    if not winning:
        yield from product(*map(ways, each))
        return
    for cut, _ in winning.parts:
        yield from product(*(totals_of(one).items() for one in winning.within(cut).entrants))
