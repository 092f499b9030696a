"""Odds: exact within a budget, and an estimate past it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeVar

from msgspec import Struct

from rulescore.analysis.odds.budget import BUDGET, Budget, Job
from rulescore.analysis.odds.fixed_rounds import FixedRounds
from rulescore.analysis.odds.questions import ENDLESS, Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.analysis.odds.simulation import Sample, interval
from rulescore.analysis.odds.to_the_end import ToTheEnd
from rulescore.analysis.odds.transitions import Onset, Transitions
from rulescore.dice.exhaustive import LongerCycle
from rulescore.dice.rankings import TooManyWays
from rulescore.session.outlook import Outlook
from rulescore.session.play import Session
from rulescore.session.script import Script

T = TypeVar("T")
_Solver = ToTheEnd | FixedRounds


class Rival(Struct, frozen=True, kw_only=True):
    """The odds with one reading switched."""

    dispute: str
    reading: str
    exact: bool
    outcomes: dict[str, Fraction]
    intervals: dict[str, tuple[float, float]] | None


class Odds(Struct, frozen=True, kw_only=True):
    """The chance of each answer to a question. These are the fields of the JSON output."""

    system: str
    question: str
    exact: bool
    outcomes: dict[str, Fraction]
    labels: dict[str, str]
    """Each outcome in words."""
    trials: int | None
    """For an estimate, how many fights were played."""
    intervals: dict[str, tuple[float, float]] | None
    """For an estimate, each outcome's 95% interval."""
    readings: dict[str, str]
    assumptions: tuple[str, ...]
    unused_dice: tuple[str, ...] = ()
    rivals: tuple[Rival, ...] | None = None
    """If asked for: each reading that changes the odds, the weightiest dispute's first."""
    matters_most: str | None = None
    unsettled: tuple[str, ...] = ()
    """Disputes that change some fights, but of which we could not tell if they change the odds."""


def trials_of(every: Sequence[Odds]) -> dict[str, int]:
    return {each.system: each.trials for each in every if each.trials}


class Enquiry:
    """One question about one fight. `progress` may be read whenever its job pauses."""

    def __init__(self, outlook: Outlook, question: Question, budget: int = BUDGET) -> None:
        self.outlook = outlook
        self.encounter, self.system, self.rulings = (
            outlook.encounter,
            outlook.system,
            outlook.rulings,
        )
        self.question = question
        self.estimating = False
        """Whether it has given up counting."""
        self.rivals_tried = 0
        self.sample = Sample(outlook, question)
        self.rival_samples: dict[tuple[str, str], Sample] = {}
        """By dispute and reading, so that asking for more fights goes on from these too."""
        self._trials: int | None = None
        self.work = Budget(budget)
        self._budget = budget
        self._reckoning = Reckoning(outlook)
        self._cycle = 1
        self._solver: _Solver | None = None

    @property
    def progress(self) -> float:
        """How much of the present stage is done."""
        if self.estimating:
            return self.sample.progress(self._trials)
        return min(self.work.done / self._budget, 1)

    def exact(self) -> Job[dict[str, Fraction]]:
        """Raises `TooManyWays` past the budget."""
        return self._ended((yield from self._count()))

    def _count(self) -> Job[dict[str, Fraction]]:
        return self._explore(lambda solver: solver.chances(solver.transitions.start))

    def _ended(self, found: dict[str, Fraction]) -> dict[str, Fraction]:
        """Fights that cannot end count as the question says."""
        found = dict(found)
        if endless := found.pop(ENDLESS, 0):
            outcome = self.question.at_the_end(None)
            found[outcome] = found.get(outcome, Fraction(0)) + endless
        return found

    def after_typed_dice(self) -> Job[Onset | None]:
        return self._explore(lambda solver: solver.transitions.after_typed_dice())

    def exact_from(self, onset: Onset) -> Job[dict[str, Fraction]]:
        """Quick after `exact`, which has passed through every place that typed dice lead to."""

        def add_up(solver: _Solver) -> Job[dict[str, Fraction]]:
            found: defaultdict[str, Fraction] = defaultdict(Fraction)
            for end, hit_points, chance in onset:
                if isinstance(end, str):
                    found[end] += chance
                    continue
                onward = yield from solver.chances((solver.transitions.number_of(end), hit_points))
                for outcome, each in onward.items():
                    found[outcome] += chance * each
            return dict(sorted(self._ended(found).items()))

        return self._explore(add_up)

    def _explore(self, walk: Callable[[_Solver], Job[T]]) -> Job[T]:
        while True:
            self._solver = self._solver or self._new_solver()
            try:
                return (yield from walk(self._solver))
            except LongerCycle as longer:
                self._cycle, self._solver = lcm(self._cycle, longer.rounds), None

    def _new_solver(self) -> _Solver:
        transitions = Transitions(self._reckoning, self.question, self._cycle, self.work)
        return ToTheEnd(transitions) if self.question.rounds is None else FixedRounds(transitions)

    def odds(self, trials: int | None = None) -> Job[Odds]:
        """`trials` is for an estimate, if it comes to one."""
        if not self.estimating:
            try:
                return self._as_odds(self._reckoning, (yield from self._count()), None)
            except TooManyWays:
                self._solver = None
        self.estimating, self._trials = True, trials
        return (yield from self.estimate(trials))

    def rest(self) -> None:
        """Frees the states that it has met. Another count would start afresh."""
        self._solver, self._cycle, self.work = None, 1, Budget(self._budget)
        self.sample.rest()

    def estimate(self, trials: int | None = None) -> Job[Odds]:
        """With no attempt at counting."""
        return self.estimate_from((yield from self.sample.first(trials)))

    def estimate_from(self, outcomes: Sequence[str]) -> Odds:
        found = {end: Fraction(count, len(outcomes)) for end, count in Counter(outcomes).items()}
        return self._as_odds(self.sample.reckoning, found, len(outcomes))

    def _as_odds(
        self, reckoning: Reckoning, found: dict[str, Fraction], trials: int | None
    ) -> Odds:
        endless, found, intervals = found.get(ENDLESS, Fraction(0)), self._ended(found), None
        in_order = sorted(found, key=lambda outcome: (len(outcome), outcome))
        outcomes = {
            each: found.get(each, Fraction(0)) for each in self.question.outcomes or in_order
        }
        if trials:
            intervals = {
                end: interval(int(each * trials), trials) for end, each in outcomes.items()
            }
        switched = {each.id: self.rulings[each.id] for each in self.system.disputes
                    if each.id in self.rulings}  # fmt: skip
        return Odds(
            system=self.system.id,
            question=self.question.wording,
            exact=trials is None,
            outcomes=outcomes,
            labels={each: self.question.label(each) for each in outcomes},
            trials=trials,
            intervals=intervals,
            readings=reckoning.readings.consulted | switched,
            assumptions=tuple(dict.fromkeys(self._assumptions(reckoning, endless))),
            unused_dice=reckoning.unused_dice(),
        )

    def _assumptions(self, reckoning: Reckoning, endless: Fraction) -> Iterator[str]:
        yield from reckoning.typed_dice()
        yield self.question.assumption
        if endless:
            share = f"{float(endless):.1%}" if endless > 0.001 else "a few"
            which = "This fight" if endless == 1 else f"In {share} of its courses, this fight"
            yield f"{which} cannot end: it comes to where nobody can put anyone out."
        if winner := reckoning.winner:
            yield from winner.assumptions(unfinished=bool(self.outlook.present))
        yield from self.outlook.assumptions
        if not self.outlook.present:
            # Some things are noted only in the telling.
            yield from Session(Script(self.encounter, self.system, self.rulings)).defaults
        yield from reckoning.defaults()
