"""The source that gives every answer in turn, by running the same code again."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from rulescore.dice.contest import Contest, Entrant, Tiers
from rulescore.dice.rankings import TooManyWays, orders_around, settled_orders, tied_orders
from rulescore.dice.source import DiceSource, T
from rulescore.dice.typed import Typed
from rulescore.model.encounter import Combatant, Who
from rulescore.model.notation import Dice, ways

R = TypeVar("R")

_MOST_JOINT_ROLLS = 10_000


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
        self._depth = 0
        self._sums = 0
        # A contest names this reading's combatants, so its orders are of no use to any other.
        self._tied, self._settled = cache(tied_orders), cache(settled_orders)
        self._around = cache(orders_around)

    def take_cost(self) -> int:
        """The work of adding up large handfuls of dice, since this was last asked."""
        cost, self._sums = self._sums // 1000 * 20, 0
        return cost

    @property
    def paths_left(self) -> int:
        """At the least."""
        return sum(len(fork.outcomes) - fork.taken - 1 for fork in self._forks)

    def paths(self, run: Callable[[], R]) -> Iterator[tuple[R, int, int]]:
        """Each result of `run`, with its chance as a numerator and a denominator."""
        forks = self._forks = []
        while True:
            self._depth = 0
            result = run()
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

    def _branch(self, outcomes: Callable[..., Sequence[tuple[T, int]]], *arguments: object) -> T:
        if self._depth == len(self._forks):
            found = outcomes(*arguments)
            self._forks.append(_Fork(found, sum(count for _, count in found)))
        fork = self._forks[self._depth]
        self._depth += 1
        return cast(T, fork.outcomes[fork.taken][0])

    def roll(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> T:
        if dice.count and (value := self.typed.take(who, purpose, dice)) is not None:
            return read(value)
        if self._depth == len(self._forks):
            self._sums += dice.count * len(dice.rolls)
        return cast(T, self._branch(_outcomes, dice, read))

    def choose(self, who: Who, purpose: str, prompt: str, menu: Mapping[str, str]) -> str:
        return self.typed.choice(who, purpose, tuple(menu)) or next(iter(menu))

    def rank(self, contest: Contest) -> tuple[Tiers, dict[Who, int]]:
        entrants = tuple(self._with_typed(each, contest.purpose) for each in contest.entrants)
        # Typed roll-offs must be read one at a time, so their ties are left to the caller.
        more_typed = any(self.typed.remain(each.who, contest.purpose) for each in entrants)
        contest = replace(contest, entrants=entrants)
        orders = self._tied if more_typed else self._settled
        focus = self._in_focus(contest)
        if not focus or (more_typed and len(self._focus) == 1):
            return self._branch(orders, contest), {}
        if len(self._focus) == 1:
            return self._branch(self._around, contest, focus[0]), {}
        others = tuple((each.who,) for each in entrants if each not in focus)
        return self._branch(orders, replace(contest, entrants=focus)) + others, {}

    def roll_each(
        self,
        rollers: Sequence[Who],
        purpose: str,
        dice: Dice,
        read: Callable[[tuple[int, ...]], T],
        *,
        until_parted: bool = False,
    ) -> tuple[T, tuple[int, ...]]:
        typed = [self.typed.take(who, purpose, dice) for who in rollers]
        each = tuple(dice if value is None else Dice(value, 1) for value in typed)
        parted = until_parted and all(value is None for value in typed)
        return cast(T, self._branch(_joint_outcomes, each, read, parted)), ()

    def _in_focus(self, contest: Contest) -> tuple[Entrant, ...]:
        """The entrants that roll for those in focus: themselves, or the leader of their group."""
        rolling = {each.who: each for each in contest.entrants}
        groups = {who.group: each for who, each in rolling.items() if isinstance(who, Combatant)}
        found = {rolling.get(who) or groups.get(who.group) for who in self._focus}
        if not contest.independent or None in found:
            return ()
        return tuple(each for each in contest.entrants if each in found)

    def _with_typed(self, entrant: Entrant, purpose: str) -> Entrant:
        """The entrant with each typed die replaced by one that can only show that number."""
        if not self.typed.remain(entrant.who, purpose):
            return entrant
        values = [self.typed.take(entrant.who, purpose, dice) for dice in entrant.dice]
        fixed = tuple(
            dice if value is None else Dice(value, 1)
            for dice, value in zip(entrant.dice, values, strict=True)
        )
        return replace(entrant, dice=fixed)

    def begin_round(self, number: int) -> None:
        """Enumerated dice have no addresses."""

    def needs_totals(self) -> None:
        raise TooManyWays

    def needs_cycle(self, rounds: int) -> None:
        if self._cycle % rounds:
            raise LongerCycle(rounds)


@lru_cache(maxsize=4096)
def _outcomes(dice: Dice, read: Callable[[int], object]) -> tuple[tuple[object, int], ...]:
    counts: Counter[object] = Counter()
    for roll, count in ways(dice):
        counts[read(roll)] += count
    return tuple(counts.items())


@lru_cache(maxsize=256)
def _joint_outcomes(
    each: tuple[Dice, ...], read: Callable[[tuple[int, ...]], object], parted: bool
) -> tuple[tuple[object, int], ...]:
    if prod(len(dice.rolls) for dice in each) > _MOST_JOINT_ROLLS:
        raise TooManyWays
    counts: Counter[object] = Counter()
    for fall in product(*map(ways, each)):
        rolls = tuple(roll for roll, _ in fall)
        if not parted or len(set(rolls)) > 1:
            counts[read(rolls)] += prod(count for _, count in fall)
    return tuple(counts.items())
