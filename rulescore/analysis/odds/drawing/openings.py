"""Opening a round with its order set beforehand, to see what the order changes."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, cast

from msgspec.structs import replace

from rulescore.analysis.odds.budget import Budget, Job, cost_of_run
from rulescore.analysis.odds.questions import Memo
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.contest import Contest, Tiers
from rulescore.dice.exhaustive import ExhaustiveDice
from rulescore.dice.rankings import has_fair_roll_offs
from rulescore.engine.rounds import open_round
from rulescore.engine.state import State
from rulescore.engine.table import Table
from rulescore.model.encounter import Who

Arrange = Callable[[Contest], Tiers]
Ask = Callable[[Table, Memo], Memo]


class Entangled(Exception):  # noqa: N818 - it is no error
    """The rules need more of the order than is drawn, so each whole order must be tried."""


class Start(NamedTuple):
    """A round about to open."""

    state: State
    typed_used: tuple[int, ...]
    memo: Memo
    round: int


class Opened(NamedTuple):
    """Where one fall of an opening's other dice leads."""

    state: State
    typed_used: tuple[int, ...]
    memo: Memo
    contest: Contest
    weight: int
    total: int


_dice = attrgetter("typed_used", "contest", "weight", "total")


class _SetOrder(ExhaustiveDice):
    arrange: Arrange
    held: Contest | None

    def rank(self, contest: Contest) -> tuple[Tiers, dict[Who, int]]:
        entrants = tuple(self.typed.fixed(each, contest.purpose) for each in contest.entrants)
        typed_roll_off = any(self.typed.remain(each.who, contest.purpose) for each in entrants)
        if self.held or typed_roll_off or (contest.roll_off and not has_fair_roll_offs(contest)):
            raise Entangled
        self.held = replace(contest, entrants=entrants)
        return self.arrange(self.held), {}

    def totals(self, contest: Contest) -> dict[Who, int]:
        raise Entangled

    def needs_totals(self) -> None:
        raise Entangled


class Openings:
    def __init__(self, reckoning: Reckoning, cycle: int, work: Budget) -> None:
        self._work = work
        self._source = _SetOrder(reckoning.typed, cycle)
        self.table = reckoning.table(self._source)

    def both(
        self, start: Start, one: Arrange, other: Arrange, ask: Ask
    ) -> Job[list[tuple[Opened, Opened]]]:
        """The round must hold just one contest, and its other dice must fall alike either way."""
        ones = yield from self._opened(start, one, ask)
        others = yield from self._opened(start, other, ask)
        if [*map(_dice, ones)] != [*map(_dice, others)]:
            raise Entangled
        return [*zip(ones, others, strict=True)]

    def _opened(self, start: Start, arrange: Arrange, ask: Ask) -> Job[list[Opened]]:
        table, source, found = self.table, self._source, []

        def run() -> Memo:
            table.restore(start.state)
            source.typed.used, source.arrange, source.held = start.typed_used, arrange, None
            open_round(table, start.round)
            return ask(table, start.memo)

        table.hit_points = cast(Any, _Unseen())
        for memo, *chance in source.paths(run):
            if not source.held:
                raise Entangled
            found.append(Opened(table.snapshot(), source.typed.used, memo, source.held, *chance))
            if self._work.add(cost := cost_of_run(table, opening=True)):
                self._work.foresee(cost * source.paths_left)
                yield
        return found


class _Unseen:
    """In place of hit points, which may not be drawn yet."""

    def __getitem__(self, *_: object) -> NoReturn:
        raise Entangled

    __setitem__ = __getitem__
