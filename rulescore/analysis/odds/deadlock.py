"""Telling a seeded fight that cannot end from one that is only long."""

from collections.abc import Hashable

from rulescore.analysis.odds.budget import Budget, Job, cost_of_round
from rulescore.dice.extreme import ExtremeDice
from rulescore.dice.typed import Typed
from rulescore.engine.rounds import close_round, open_round, resolve_moment
from rulescore.engine.table import Table

_BRIEF = 3
"""Rounds with no new wound, after which the watch begins."""
_LULL = 10
"""Rounds with nothing new in them, after which the fight is put to the test."""
_TEST = 100
"""Rounds of extreme dice. A blow that can wound at all then does so one time in four."""


class Deadlocks:
    """Watches the fights of one estimate, one after another."""

    def __init__(self, work: Budget) -> None:
        self._work = work
        self._known: set[Hashable] = set()
        self.begin_fight()

    def begin_fight(self) -> None:
        self._seen: set[Hashable] = set()
        self._wounds: set[tuple[int, ...]] = set()
        self._unwounded = self._lull = 0

    def is_lull(self, hit_points: list[int]) -> bool:
        """Asked after every round. It is quick, where distances are slow to work out."""
        wounds = tuple(hit_points)
        self._unwounded = self._unwounded + 1 if wounds in self._wounds else 0
        self._wounds.add(wounds)
        return self._unwounded >= _BRIEF

    def in_doubt(self, table: Table, number: int) -> bool:
        """Asked after each round of a lull: whether it is time for the test."""
        if (standing := _standing(table)) not in self._seen:
            self._seen.add(standing)
            self._lull = 0
            return False
        self._lull += 1
        return self._lull % _TEST == _LULL and number >= last_planned(table)

    def is_stuck(self, table: Table, number: int) -> Job[bool]:
        standing = _standing(table)
        if standing not in self._known and not (yield from self._can_go_on(table, number)):
            self._known.add(standing)
        return standing in self._known

    def _can_go_on(self, table: Table, number: int) -> Job[bool]:
        typed = Typed(table.encounter)
        typed.use_up()
        spare = Table(table.encounter, table.system, ExtremeDice(typed, number, {}), table.readings)
        spare.restore(table.snapshot())
        spare.hit_points = list(table.hit_points)
        for later in range(number + 1, number + 1 + _TEST):
            open_round(spare, later)
            if self._work.add(cost_of_round(spare)):
                yield
            while spare.agenda:
                resolve_moment(spare)
            close_round(spare)
            if _standing(spare) not in self._seen:
                return True
        return False


def last_planned(table: Table) -> int:
    """The last round for which the encounter has anything in store."""
    return max(max(who.arrives, *who.plan) for who in table.combatants)


def _standing(table: Table) -> Hashable:
    gaps = (table.distance(who, foe) for who in table.standing() if (foe := table.target(who)))
    return tuple(table.hit_points), tuple(table.statuses), tuple(gaps)
