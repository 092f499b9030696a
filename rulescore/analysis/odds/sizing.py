"""A low guess at the work of counting a long fight, from a few that are played by chance.

It only decides when to give up. The fights are seeded, so it does that alike on every machine.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod
from random import Random
from typing import TypeVar

from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.budget import Budget, Job, cost_of_round
from rulescore.analysis.odds.questions import Memo, Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.contest import Contest, Tiers
from rulescore.dice.exhaustive import ExhaustiveDice
from rulescore.dice.source import DiceSource
from rulescore.engine.state import State
from rulescore.model.encounter import Who
from rulescore.session.outlook import Outlook

T = TypeVar("T")

_ANY_CYCLE = 720_720
_LONGEST = 30
"""Rounds of one fight."""
_FIRST_LOOK = 100_000
_WARM, _COLD_MARGIN = 60, 30
"""The first states cost far more than the rest, as nothing is remembered yet."""
_WITH_SOLVING = 2.5
"""A large fight to the end takes longer to solve than to explore."""


class _Chance(ExhaustiveDice):
    luck: Random

    def branch(self, outcomes: Callable[..., Sequence[tuple[T, int]]], *arguments: object) -> T:
        found = outcomes(*arguments)
        left = self.luck.randrange(sum(weight for _, weight in found))
        return next(each for each, weight in found if (left := left - weight) < 0)

    def rank(self, contest: Contest) -> tuple[Tiers, dict[Who, int]]:
        return DiceSource.rank(self, contest)[0], {}


class Sizing:
    def __init__(self, outlook: Outlook, question: Question) -> None:
        self._outlook, self._question = outlook, question
        self._rounds = self._play()
        self._spent = self._counted = 0
        self._next_look = _FIRST_LOOK
        self._met: defaultdict[tuple[State, int], list[list[int]]] = defaultdict(list)
        """For each situation as a round opens, who were hurt each time that it was met."""
        self._hit_points: defaultdict[tuple[int, int], set[int]] = defaultdict(set)

    def another_round(self, work: Budget) -> Job[None]:
        """Told of each state from which a round opens. Raises `TooManyWays` if there is no hope."""
        self._counted += 1
        if work.done < self._next_look:
            return
        self._next_look = work.done * 3 // 2
        while self._spent < work.done // 4:
            self._spent += next(self._rounds)
            yield
        ahead = work.done * (self._states() - self._counted) // self._counted
        if self._counted < _WARM:
            ahead //= _COLD_MARGIN
        work.foresee(ahead if self._question.rounds else int(ahead * _WITH_SOLVING))

    def _states(self) -> int:
        """As rounds open. One who is hurt may have any hit points that it was ever seen with."""
        sizes = [
            (len(met), max(prod(len(self._hit_points[stage, who]) for who in hurt) for hurt in met))
            for (_, stage), met in self._met.items()
        ]
        once = [size for times, size in sizes if times == 1]
        twice = sum(times == 2 for times, _ in sizes)
        # Chao's lower bound for what a sample has missed.
        unmet = sum(once) * max(len(once) - 1, 0) // (2 * twice + 2)
        return sum(size for _, size in sizes) + unmet

    def _play(self) -> Iterator[int]:
        question, present, reckoning = (
            self._question,
            self._outlook.present,
            Reckoning(self._outlook),
        )
        source = _Chance(reckoning.typed, _ANY_CYCLE)
        source.luck = Random(0)
        while True:
            reckoning.typed.start_again()
            table = reckoning.table(source)
            first, opened = (present.round, present.opened) if present else (0, False)
            if present:
                stepping.take_up(table, question, present)
            memo: Memo = None
            full = list(table.hit_points)
            for number in range(first, first + _LONGEST):
                state, hit_points = table.snapshot(), list(table.hit_points)
                hurt = [who.index for who in table.standing() if table.hp(who) != full[who.index]]
                if not (opened and number == first):
                    memo = stepping.opening(table, question, memo, number)
                yield cost_of_round(table)
                while table.agenda and not isinstance(memo, str):
                    memo = stepping.moment(table, question, memo)
                # In a last round, most hit points soon cease to matter.
                if number > 1 and number != question.last_round:
                    stage = number if question.rounds else 0
                    self._met[state, stage].append(hurt)
                    for index in hurt:
                        self._hit_points[stage, index].add(hit_points[index])
                if not isinstance(memo, str):
                    memo = stepping.closing(table, question, memo, number)
                if isinstance(memo, str):
                    break
