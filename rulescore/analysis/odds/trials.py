"""One seeded fight, played until a question has its answer."""

from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.budget import Budget, Job, cost_of_round
from rulescore.analysis.odds.deadlock import Deadlocks
from rulescore.analysis.odds.questions import ENDLESS, Memo, Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.played import PlayedDice
from rulescore.dice.trial import TrialDice
from rulescore.engine.table import Table
from rulescore.model.errors import InputError

_MOST_WORK_A_TRIAL = 500_000
"""On average. It bounds the work when even the fewest trials overrun the budget."""


class Trials:
    """Every motion is left to the rules."""

    def __init__(self, reckoning: Reckoning, question: Question, work: Budget) -> None:
        self._reckoning, self._question, self._work = reckoning, question, work
        self._deadlocks = Deadlocks(work)

    def play(self, seed: int) -> Job[str]:
        typed = self._reckoning.typed
        favoured = self._reckoning.winner is not None
        source = PlayedDice(typed, seed, {}) if favoured else TrialDice(typed, seed)
        return self._fight(self._reckoning.table(source), seed)

    def forget(self) -> None:
        """Frees what it has remembered now, as the collector would be slow to."""

    def _fight(self, table: Table, seed: int) -> Job[str]:
        question, present = self._question, self._reckoning.outlook.present
        self._reckoning.typed.start_again()
        self._deadlocks.begin_fight()
        memo: Memo = None
        number = present.round if present else 0
        if present:
            stepping.take_up(table, question, present)
        while True:
            memo, cost = self._round(table, memo, number)
            if self._work.add(cost if number else 0):
                yield
            if isinstance(memo, str):
                return memo
            lull = question.rounds is None and self._deadlocks.is_lull(table.hit_points)
            in_doubt = lull and self._deadlocks.in_doubt(self._up_to_date(table), number)
            if in_doubt and (yield from self._deadlocks.is_stuck(table, number)):
                return ENDLESS
            if self._work.done > _MOST_WORK_A_TRIAL * (seed + 1):
                raise InputError(
                    "odds",
                    "this fight is over the limit of work even for an estimate. "
                    "Use fewer rounds, combatants, attacks or hit points.",
                )
            number += 1

    def _round(self, table: Table, memo: Memo, number: int) -> tuple[Memo, int]:
        """With what it cost."""
        memo, cost = self._opening(table, memo, number)
        while table.agenda and not isinstance(memo, str):
            memo = stepping.moment(table, self._question, memo)
        if not isinstance(memo, str):
            memo = stepping.closing(table, self._question, memo, number)
        return memo, cost

    def _up_to_date(self, table: Table) -> Table:
        return table

    def _opening(self, table: Table, memo: Memo, number: int) -> tuple[Memo, int]:
        if not table.agenda:
            memo = stepping.opening(table, self._question, memo, number)
        return memo, cost_of_round(table)
