"""Estimated odds, from seeded fights."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import sqrt

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.questions import Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.analysis.odds.remembering.fight import Untraceable
from rulescore.analysis.odds.remembering.trials import RememberedTrials
from rulescore.analysis.odds.trials import Trials
from rulescore.model.errors import InputError
from rulescore.session.outlook import Outlook

MAX_TRIALS = 100_000
"""That anyone can ask for."""
_FEWEST_UNASKED, _MOST_UNASKED = 20, 10_000
_WORK_UNASKED = 1_000_000
"""Links that state no number of trials depend on this, and on the cost of a round."""
_Z_95 = 1.96


class Sample:
    """The outcomes of seeds 0, 1, 2… It only grows, and any job may be dropped halfway."""

    def __init__(self, outlook: Outlook, question: Question) -> None:
        self.reckoning = Reckoning(outlook)
        self.outcomes: list[str] = []
        self.usual: int | None = None
        """How many are played if nobody says, once it has come so far."""
        self._question = question
        self._work = Budget(sys.maxsize)
        self._work_before = 0
        self._trials: Trials | None = None
        self._fight: Job[str] | None = None
        self.error: InputError | None = None

    def progress(self, trials: int | None) -> float:
        if wanted := trials or self.usual:
            return min(len(self.outcomes) / wanted, 1)
        return min(max(self._work.done / _WORK_UNASKED, len(self.outcomes) / _MOST_UNASKED), 1)

    def has(self, trials: int | None) -> bool:
        return len(self.outcomes) >= trials if trials else self.usual is not None

    def first(self, trials: int | None) -> Job[list[str]]:
        """So many outcomes, or else the usual number."""
        while not self.has(trials):
            self.play_on()
            yield
        self.rest()
        return self.outcomes[: trials or self.usual]

    def rest(self) -> None:
        """Frees all but the outcomes. A fight under way will begin again."""
        if self._fight:
            self._work.done = self._work_before
        if self._trials:
            self._trials.forget()
        self._trials = self._fight = None

    def play_on(self) -> None:
        """To the end of a fight, or to a pause in a long one."""
        if self.error:
            raise self.error
        if not self._fight:
            self._fight, self._work_before = self._next_fight(), self._work.done
        try:
            with _few_full_collections():
                next(self._fight)
        except StopIteration as done:
            self._fight = None
            self.outcomes.append(done.value)
        except InputError as error:
            self.error = error
            raise
        played, spent = len(self.outcomes), self._work.done > _WORK_UNASKED
        enough = played >= _MOST_UNASKED or (spent and played >= _FEWEST_UNASKED)
        if enough and not (self._fight or self.usual):
            self.usual = played

    def _next_fight(self) -> Job[str]:
        terms = self.reckoning, self._question, self._work
        plain = self._question.scheduled or self.reckoning.winner
        self._trials = self._trials or (Trials if plain else RememberedTrials)(*terms)
        seed = len(self.outcomes)
        try:
            return (yield from self._trials.play(seed))
        except Untraceable:
            self._trials, self._work.done = Trials(*terms), self._work_before
        return (yield from self._trials.play(seed))


@contextmanager
def _few_full_collections() -> Iterator[None]:
    """What is remembered is no garbage, and going through it all takes a sixth of the time."""
    young, middling, old = usual = gc.get_threshold()
    gc.set_threshold(young, middling, max(old, 200))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def checked_trials(trials: int) -> int:
    if isinstance(trials, bool) or not isinstance(trials, int):
        raise InputError("trials", "give a whole number of fights.")
    if not 1 <= trials <= MAX_TRIALS:
        raise InputError("trials", f"give from 1 to the limit of {MAX_TRIALS:,} fights.")
    return trials


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    middle = (successes + _Z_95**2 / 2) / (trials + _Z_95**2)
    spread = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    spread /= trials + _Z_95**2
    return round(max(middle - spread, 0), 4), round(min(middle + spread, 1), 4)
