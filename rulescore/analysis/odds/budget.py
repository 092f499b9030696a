"""Counting work, so that a budget means the same on every machine and a long job can pause."""

from collections.abc import Generator
from typing import TypeVar

from rulescore.dice.rankings import TooManyWays
from rulescore.engine.table import Table

T = TypeVar("T")

Job = Generator[None, None, T]
"""Work that pauses often. Run it with `finish`, or a slice at a time."""

BUDGET = 2_000_000
"""A unit is about the cost of following one known outcome of a step."""
_SLICE = 5_000


class Budget:
    def __init__(self, limit: int = BUDGET) -> None:
        self.limit = limit
        self.done = 0
        self._pause_at = _SLICE

    def add(self, units: int) -> bool:
        """True when it is time to pause."""
        self.done += units
        if self.done < self._pause_at:
            return False
        if self.done > self.limit:
            raise TooManyWays
        self._pause_at = self.done + _SLICE
        return True

    def spend(self, units: int) -> None:
        """For work that is about to be done, and cannot pause. The next `add` will."""
        self.foresee(units)
        self.done += units

    def foresee(self, units: int) -> None:
        """Gives up now, rather than after spending the budget on what cannot fit in it."""
        if self.done + units > self.limit:
            raise TooManyWays


def cost_of_run(table: Table, *, opening: bool) -> int:
    """What one run of the rules cost, roughly: a moment, or the scheduling of a round."""
    if not opening:
        return 8 + len(table.combatants)
    pairs = sum(len(order.acts) ** 2 for order in table.partial_orders)
    return 20 + 10 * len(table.combatants) + 3 * pairs


def cost_of_round(table: Table) -> int:
    """Of playing out one that has just opened: by the moment, unless its acts or dice are many."""
    acts = [act for beat in table.agenda for act in beat.acts]
    playing = max(12 * len(table.agenda), sum(4 + act.actor.damage.count // 4 for act in acts))
    return cost_of_run(table, opening=True) + playing


def finish(job: Generator[object, None, T]) -> T:
    while True:
        try:
            next(job)
        except StopIteration as done:
            result: T = done.value
            return result
