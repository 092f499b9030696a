"""Every way that one motion of a fight can go, worked out once and remembered.

A state is packed in an integer. A motion is remembered by the bits that it read, so a blow is
worked out once for each plight of its victim, whatever has become of everyone else.
"""

from fractions import Fraction
from typing import NamedTuple

from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.courses import Course, Effects, Steps
from rulescore.analysis.odds.deadlock import last_planned
from rulescore.analysis.odds.drawing.shortcuts import Shortcuts
from rulescore.analysis.odds.folding import Folding
from rulescore.analysis.odds.memory import Memory
from rulescore.analysis.odds.packing import Variable
from rulescore.analysis.odds.questions import Memo, Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.analysis.odds.sizing import Sizing
from rulescore.analysis.odds.spreads import certain
from rulescore.analysis.odds.watching import Watch
from rulescore.dice.exhaustive import ExhaustiveDice
from rulescore.engine.state import Beat, State

HitPoints = tuple[int, ...]
Node = tuple[int, HitPoints]
"""A packed situation, and everyone's hit points."""

_MOMENTS_A_UNIT = 4
_ROUNDS_UNDRAWN = 2
"""Spreads of hit points multiply with the rounds, where the values themselves are limited."""


class _Situation(NamedTuple):
    state: State
    typed_used: tuple[int, ...]
    memo: Memo
    round: int
    opened: bool


Onset = frozenset[tuple[_Situation | str, HitPoints, Fraction]]
"""Where a fight may stand, with each chance, in terms that hold for it with other typed dice."""


class Branches(NamedTuple):
    seen: int
    """The bits that mattered."""
    total: int
    ends: list[tuple[int | str, int, int]]
    """A state or an outcome, the bits that it was left with, and its weight out of `total`."""


class Transitions:
    def __init__(self, reckoning: Reckoning, question: Question, cycle: int, work: Budget) -> None:
        self.work = work
        self._question = question
        self._cycle = cycle
        present = reckoning.outlook.present
        number, opened = (present.round, present.opened) if present else (0, False)
        reckoning.typed.start_again()
        source = ExhaustiveDice(reckoning.typed, cycle, question.focus)
        table = self._table = reckoning.table(source)
        self._last_planned = max(number, last_planned(table))
        if present:
            stepping.take_up(table, question, present)
        self._watch = Watch(table, source)
        packing = self._packing = self._watch.packing
        self._steps = Steps(self._watch, work)
        self._folding = Folding(self._steps)
        self._shortcuts = Shortcuts(reckoning, question, cycle, work, packing, self.branches)
        self._memory = Memory[Effects]()
        self._heads: dict[int, tuple[Beat | bool, int]] = {}
        self._outcomes: dict[int, str] = {}
        self._draws = question.rounds is None or question.rounds > _ROUNDS_UNDRAWN
        self._sizing = Sizing(reckoning.outlook, question)
        self.place = packing.agenda.mask | packing.round.mask | packing.opened.mask
        """The bits that say how far the fight has got."""
        situation = _Situation(table.snapshot(), source.typed.used, None, number, opened)
        self.start: Node = self.number_of(situation), tuple(table.hit_points)

    def number_of(self, situation: _Situation) -> int:
        packing = self._packing
        return (
            packing.pack(situation.state)
            | packing.typed_used.code(situation.typed_used)
            | packing.memo.code(situation.memo)
            | packing.round.code(situation.round)
            | packing.opened.code(situation.opened)
        )

    def packed(self, node: Node) -> int:
        pairs = zip(self._packing.hit_points, node[1], strict=True)
        return node[0] | sum(variable.code(certain(hp)) for variable, hp in pairs)

    def is_opened(self, bits: int) -> bool:
        return bool(bits & self._packing.opened.mask)

    def branches(self, bits: int) -> Job[Branches]:
        packing = self._packing
        motion, rest = self._heads.get(bits & self.place) or self._head(bits)
        bits ^= rest
        if motion is False and self._draws:
            yield from self._sizing.another_round(self.work)
        effects = self._memory.get(motion, bits) or (yield from self._work_out(motion, bits))
        ends: list[tuple[int | str, int, int]] = []
        outcomes, memo, interjected = self._outcomes, packing.memo.mask, packing.interjected
        for kept, new, weight in effects.ends:
            end = bits & kept | new
            if end & interjected.mask:
                agenda = interjected.of(end) + packing.agenda.of(end)
                end = packing.agenda.set(end & interjected.others, agenda)
            ends.append((outcomes.get(end & memo, end), kept, weight))
        if self.work.add((1 + len(ends)) * packing.bulk):
            yield
        return Branches(effects.seen, effects.total, ends)

    def _head(self, bits: int) -> tuple[Beat | bool, int]:
        """The next moment, or else whether the round is open; and what takes it off the agenda."""
        variable = self._packing.agenda
        head: tuple[Beat | bool, int] = self.is_opened(bits), 0
        if head[0] and (agenda := variable.of(bits)):
            self.work.spend(len(agenda) // _MOMENTS_A_UNIT)
            head = agenda[0], bits ^ variable.set(bits, agenda[1:])
        self._heads[bits & self.place] = head
        return head

    def _work_out(self, motion: Beat | bool, bits: int) -> Job[Effects]:
        steps, packing = self._steps, self._packing
        if motion is False:
            course = (yield from self._shortcuts.settle(bits)) or (
                yield from steps.try_out((self._open,), bits, whole=True, opening=True)
            )
        elif motion is True:
            is_last = packing.round.of(bits) == self._question.last_round
            step = self._conclude if is_last else self._close
            course = yield from steps.try_out((step,), bits, whole=not is_last)
        elif self._question.scheduled:
            course = yield from steps.try_out((self._pass_over, motion), bits)
        else:
            course = yield from self._folding.moment(motion, bits)
            course = yield from steps.follow(course, [(self._ask,)])
        course = self._concluded(course)
        if self._draws and course.seen & packing.all_hit_points:
            read = [each for each in packing.hit_points if course.seen & each.mask]
            course = yield from steps.drawn(course, read)
        return self._memory.keep(motion, bits, course.seen, Effects.of(course))

    def _concluded(self, course: Course) -> Course:
        """Of a fight that has its outcome, nothing else is kept."""
        memo: Variable = self._packing.memo
        ways: dict[tuple[int, int], int] = {}
        for (bits, written), weight in course.ways.items():
            way = bits, written | course.seen
            if isinstance(outcome := memo.of(bits), str):
                way = bits & memo.mask, -1
                self._outcomes[way[0]] = outcome
            ways[way] = ways.get(way, 0) + weight
        return Course(course.seen, course.total, ways)

    # The steps

    def _open(self) -> None:
        watch, packing = self._watch, self._packing
        memo, number = watch.read(packing.memo), watch.read(packing.round)
        watch.write(packing.memo, stepping.opening(self._table, self._question, memo, number))
        watch.write(packing.opened, True)

    def _pass_over(self, beat: Beat) -> None:
        self._table.agenda.insert(0, beat)
        with self._watch.hit_points.in_view():
            memo = stepping.moment(
                self._table, self._question, self._watch.read(self._packing.memo)
            )
        self._watch.write(self._packing.memo, memo)

    def _ask(self) -> None:
        memo = self._question.after_moment(self._table, self._watch.read(self._packing.memo))
        self._watch.write(self._packing.memo, memo)

    def _conclude(self) -> None:
        memo = self._question.at_the_end(self._watch.read(self._packing.memo))
        self._watch.write(self._packing.memo, memo)

    def _close(self) -> None:
        watch, packing = self._watch, self._packing
        memo, number = watch.read(packing.memo), watch.read(packing.round)
        watch.write(packing.memo, stepping.closing(self._table, self._question, memo, number))
        # Once plans have run out, rounds differ only by their place in the cycle.
        if self._question.rounds is None and number == self._last_planned + self._cycle:
            number -= self._cycle
        watch.write(packing.round, number + 1)
        watch.write(packing.opened, False)

    def after_typed_dice(self) -> Job[Onset | None]:
        """Where the fight stands once every typed die is used; None if chance comes in first."""
        bits, self._draws = self.packed(self.start), True
        while True:
            branches = yield from self.branches(bits)
            ends = [
                (*self._unpacked(end), Fraction(weight, branches.total))
                for end, _, weight in branches.ends
            ]
            if all(isinstance(end, str) or all(end.typed_used) for end, _, _ in ends):
                chances: dict[tuple[_Situation | str, HitPoints], Fraction] = {}
                for end, hp, chance in ends:
                    key = end if isinstance(end, str) else end._replace(typed_used=()), hp
                    chances[key] = chances.get(key, 0) + chance
                return frozenset((*key, chance) for key, chance in chances.items())
            (first, _, _), *others = ends
            if others or isinstance(first, str) or first.round > 1:
                return None
            bits = int(branches.ends[0][0])

    def _unpacked(self, end: int | str) -> tuple[_Situation | str, HitPoints]:
        if isinstance(end, str):
            return end, ()
        packing = self._packing
        figures = packing.typed_used, packing.memo, packing.round, packing.opened
        situation = _Situation(packing.unpack(end), *(each.of(end) for each in figures))
        return situation, tuple(each.of(end)[0][0] for each in packing.hit_points)
