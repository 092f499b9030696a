"""Every way that a few steps of the rules can go. Each step is worked out once and remembered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from math import lcm
from typing import Any

from msgspec import Struct

from rulescore.analysis.odds.budget import Budget, Job, cost_of_run
from rulescore.analysis.odds.memory import Memory
from rulescore.analysis.odds.packing import Variable
from rulescore.analysis.odds.spreads import certain, mixed, total_of
from rulescore.analysis.odds.watching import TooSoon, Watch

Step = tuple[Any, ...]
"""A function and its arguments. It reaches the fight only through the watched table."""
Ways = dict[tuple[int, int], int]
"""The weight of each state, with a mask of what was written on the way to it."""

_COST_OF_A_STEP = 6
_LOOKS_A_UNIT = 4
_AS_IT_WAS = ((-1, 0, 1),)


class Course(Struct, gc=False):
    seen: int
    """What it read of the state that it began from."""
    total: int
    ways: Ways

    @staticmethod
    def at(bits: int) -> "Course":
        return Course(0, 1, {(bits, 0): 1})


class Effects(Struct, gc=False):
    """A course as it applies to any state that agrees on what was `seen`."""

    seen: int
    total: int
    ends: list[tuple[int, int, int]]
    """A mask of what is left alone, the bits of all else, and a weight out of `total`.

    A step that changes nothing has none."""

    @staticmethod
    def of(course: Course) -> "Effects":
        ends = [(~mask, bits & mask, weight) for (bits, mask), weight in course.ways.items()]
        return Effects(course.seen, course.total, ends)


class Steps:
    def __init__(self, watch: Watch, work: Budget) -> None:
        self.watch, self.work = watch, work
        self._memory = Memory[Effects]()

    def follow(
        self, course: Course, steps: Iterable[Step], barred: int = 0, *, compound: bool = False
    ) -> Job[Course]:
        """Raises `TooSoon` if a step looks at the `barred` hit points.

        A `compound` step follows others of its own: it takes the bits, and gives the course."""
        seen, total, ways = course.seen, course.total, course.ways
        recall = self._memory.get
        for step in steps:
            found, common, idle, cost = [], 1, True, 0
            for way, weight in ways.items():
                effects = recall(step, way[0])
                if effects is None:
                    effects = yield from self._work_out(step, way[0], barred, compound=compound)
                elif effects.seen & barred:
                    raise TooSoon(effects.seen & barred)
                found.append((way, weight, effects))
                seen |= effects.seen & ~way[1]
                if effects.ends:
                    common, idle = lcm(common, effects.total), False
                    cost += len(effects.ends)
            if self.work.add((len(found) + cost) * self.watch.packing.bulk):
                yield
            if idle:
                continue
            ways, total = {}, total * common
            for (bits, written), weight, effects in found:
                share = weight * (common // effects.total)
                for kept, new, each in effects.ends or _AS_IT_WAS:
                    way = bits & kept | new, written | ~kept
                    ways[way] = ways.get(way, 0) + share * each
        return Course(seen, total, ways)

    def _work_out(self, step: Step, bits: int, barred: int, *, compound: bool) -> Job[Effects]:
        job: Any = step[0](*step[1:], bits) if compound else self.try_out(step, bits, barred)
        course: Course = yield from job
        (after, written), *others = course.ways
        idle = after == bits and not (others or written & ~course.seen)
        effects = Effects(course.seen, 1, []) if idle else Effects.of(course)
        return self._memory.keep(step, bits, effects.seen, effects)

    def try_out(
        self, step: Step, bits: int, barred: int = 0, *, whole: bool = False, opening: bool = False
    ) -> Job[Course]:
        """Runs it for every fall of the dice. `whole` is quicker if it reads nearly everything."""
        watch, source, work = self.watch, self.watch.source, self.work
        watch.seen, watch.barred, watch.spreads = 0, barred, {}
        state = watch.packing.unpack(bits) if whole else None
        by_total: defaultdict[int, Ways] = defaultdict(lambda: defaultdict(int))
        rules = partial(step[0], *step[1:])
        for _, weight, total in source.paths(partial(watch.run, bits, rules, state)):
            by_total[total][watch.bits, watch.written] += weight
            cost = cost_of_run(watch.table, opening=opening) if whole else _COST_OF_A_STEP
            cost += watch.looks * watch.packing.bulk // _LOOKS_A_UNIT
            if work.add(cost + source.take_cost()):
                work.foresee(cost * source.paths_left)
                yield
        course = joined([Course(watch.seen, total, ways) for total, ways in by_total.items()])
        return self.merged(course, [*watch.spreads])

    def merged(self, course: Course, spreads: Sequence[Variable]) -> Course:
        """States that differ in just one of these spreads become one."""
        ways, varying = course.ways, 0
        first = next(iter(ways))[0]
        for bits, _ in ways:
            varying |= bits ^ first
        for variable in reversed(spreads):
            if not varying & variable.mask:
                continue
            groups = defaultdict(list)
            for (bits, written), weight in ways.items():
                groups[bits & variable.others, written].append((bits, weight))
            self.work.spend(len(ways))
            if len(groups) == len(ways):
                continue
            ways = {}
            for (rest, written), group in groups.items():
                bits, weight = group[0]
                if len(group) > 1:
                    parts = [(variable.of(each), weight) for each, weight in group]
                    self.work.spend(sum(len(spread) for spread, _ in parts) // 4)
                    bits, weight = rest | variable.code(mixed(parts)), total_of(tuple(group))
                ways[bits, written] = weight
        return Course(course.seen, course.total, ways)

    def drawn(self, course: Course, spreads: Iterable[Variable]) -> Job[Course]:
        """With a state for each value of these spreads, which it has read."""
        seen, total, ways = course.seen, course.total, course.ways
        for variable in spreads:
            found = [(way, weight, variable.of(way[0])) for way, weight in ways.items()]
            self.work.foresee(count := sum(len(spread) for _, _, spread in found))
            if count == len(found):
                continue
            common, ways = lcm(*{total_of(each) for _, _, each in found}), defaultdict(int)
            for (bits, written), weight, spread in found:
                share = weight * (common // total_of(spread))
                for value, each in spread:
                    way = variable.set(bits, certain(value)), written | variable.mask
                    ways[way] += share * each
                if self.work.add(len(spread) * self.watch.packing.bulk):
                    yield
            total *= common
        return Course(seen, total, ways)


def joined(parts: Sequence[Course], dropped: int = 0) -> Course:
    """Parts of one course, put together. The `dropped` bits are cleared."""
    seen, common, kept = 0, lcm(*[part.total for part in parts]), ~dropped
    for part in parts:
        seen |= part.seen & kept
    ways: Ways = {}
    for part in parts:
        scale = common // part.total
        for (bits, written), weight in part.ways.items():
            # To leave alone what was read is as good as to write it again, and more ways merge.
            way = bits & kept, (written | seen) & kept
            ways[way] = ways.get(way, 0) + weight * scale
    return Course(seen, common, ways)
