"""Estimated odds, from seeded fights."""

from collections import Counter
from math import sqrt

from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.budget import Budget, Job, cost_of_run
from rulescore.analysis.odds.questions import Memo, Question
from rulescore.dice.played import PlayedDice
from rulescore.dice.typed import Typed
from rulescore.engine.readings import Readings
from rulescore.engine.table import Table
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_ROUNDS
from rulescore.session.outlook import Outlook, Present

MOST_TRIALS = 10_000
_FEWEST_TRIALS = 20
_MOST_WORK_A_TRIAL = 500_000
"""On average. It bounds the work when even the fewest trials overrun the budget."""
_Z_95 = 1.96


def simulate(
    outlook: Outlook,
    readings: Readings,
    question: Question,
    work: Budget,
    budget: int,
) -> Job[Counter[str]]:
    """Plays seeds 0, 1, 2… until it has enough, or has spent `budget`."""
    outcomes: Counter[str] = Counter()
    for seed in range(MOST_TRIALS):
        if work.done > budget and seed >= _FEWEST_TRIALS:
            break
        dice = PlayedDice(Typed(outlook.encounter), seed, {})
        table = Table(outlook.encounter, outlook.system, dice, readings)
        most = _MOST_WORK_A_TRIAL * (seed + 1)
        outcomes[(yield from _trial(table, outlook.present, question, work, most))] += 1
    return outcomes


def _trial(
    table: Table, present: Present | None, question: Question, work: Budget, most: int
) -> Job[str]:
    memo: Memo = None
    first = present.round if present else 0
    if present:
        stepping.take_up(table, question, present)
    for number in range(first, first + MAX_ROUNDS + 1):
        if not table.agenda:
            memo = stepping.opening(table, question, memo, number)
        cost = cost_of_run(table, opening=True) + _cost_of_acts(table) if number else 0
        while table.agenda and not isinstance(memo, str):
            memo = stepping.moment(table, question, memo)
        if not isinstance(memo, str):
            memo = stepping.closing(table, question, memo, number)
        if work.add(cost):
            yield
        if isinstance(memo, str):
            return memo
        if work.done > most:
            raise InputError(
                "odds",
                "this fight is over the limit of work even for an estimate. "
                "Use fewer rounds, combatants, attacks or hit points.",
            )
    return question.at_the_end(memo)


def _cost_of_acts(table: Table) -> int:
    """By the moment, unless its acts are many or their dice are."""
    acts = [act for beat in table.agenda for act in beat.acts]
    return max(12 * len(table.agenda), sum(4 + act.actor.damage.count // 4 for act in acts))


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    middle = (successes + _Z_95**2 / 2) / (trials + _Z_95**2)
    spread = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    spread /= trials + _Z_95**2
    return round(max(middle - spread, 0), 4), round(min(middle + spread, 1), 4)
