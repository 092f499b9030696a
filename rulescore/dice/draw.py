"""A contest's order drawn one place at a time, with no list of whole orders.

A fair roll-off is as if each entrant came at a random instant within its score. So the chance that
some entrants all come later than a given instant, in an order that suits, is a polynomial within
each score. Such a *curve* is kept as one long whole number, with a slot for each coefficient, so
that curves are added and scaled at the speed of Python's own arithmetic.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import factorial, gcd, prod

from rulescore.dice.contest import Contest
from rulescore.dice.rankings import ways_by_level

Kinds = tuple[int, ...]
"""Some entrants, by kind and in order of kind. Those of one kind roll alike."""


class Draw:
    """For a contest whose roll-offs are fair."""

    def __init__(self, contest: Contest) -> None:
        rows = [tuple(row) for row in ways_by_level(contest)]
        self.rows = list(dict.fromkeys(rows))
        """Each kind's ways of making each score, best first."""
        self.kinds = [self.rows.index(row) for row in rows]
        """Each entrant's."""
        levels = [[level for level, ways in enumerate(row) if ways] for row in self.rows]
        self._best, self._worst = [each[0] for each in levels], [each[-1] for each in levels]

    def may_lead(self, kind: int, among: Kinds) -> bool:
        return all(self._best[kind] <= self._worst[other] for other in among)


class Curves:
    """Arithmetic on the curves of a draw. None may be scaled by more than `most`."""

    def __init__(self, draw: Draw, most: int) -> None:
        spans, counts = _spans(draw), Counter(draw.kinds)
        sizes = [sum(counts[kind] for kind, ways in enumerate(span) if ways) for span in spans]
        # Every coefficient is a multiple of what the roll-offs will divide it by.
        self._unit, self._share = factorial(len(draw.kinds)), factorial(max(sizes))
        self._falls = prod(sum(draw.rows[kind]) for kind in draw.kinds)
        self._width = width = (most * self._falls * self._unit * self._share).bit_length()
        self._rows = [Counter[int]() for _ in draw.rows]
        """For each kind, the slots in which it has each number of ways."""
        at = ones = 0
        for span, size in zip(spans, sizes, strict=True):
            for row, ways in zip(self._rows, span, strict=True):
                if ways:
                    row[ways] |= ((1 << size * width) - 1) << at
            ones, at = ones | 1 << at, at + size * width
        self.bits = at
        """The length of a curve, but for one slot that stands for the time before any score."""
        self._all = (1 << at + width) - 1
        self._firsts = (ones | 1 << at) * ((1 << width) - 1)
        """The first slot of each span."""
        self._others = self._all ^ self._firsts
        self._any_order: dict[Kinds, int] = {(): (ones | 1 << at) * self._unit}

    def led_by(self, rests: Mapping[int, int]) -> int:
        """The curve where one of some kind comes first, given each kind's curve for the rest."""
        width, density = self._width, 0
        for kind, rest in rests.items():
            for ways, slots in self._rows[kind].items():
                density += rest & slots if ways == 1 else (rest & slots) * ways
        # With x as the part of a span still to come, the nth slot is the coefficient of xⁿ/n!.
        later, higher, factor, power = 0, density, self._share, 1
        while higher:
            later += (lowest := higher & self._firsts) * factor
            power += 1
            higher, factor = (higher ^ lowest) >> width, factor // power
        later, step = later // self._share << width, width
        while step < self.bits:
            later += later << step & self._all
            step *= 2
        return later & self._firsts | density << width & self._others

    def any_order(self, left: Kinds) -> int:
        if left not in self._any_order:
            self._any_order[left] = self.led_by(
                {kind: left.count(kind) * self.any_order(without(left, kind)) for kind in {*left}}
            )
        return self._any_order[left]

    def chance(self, curve: int) -> Fraction:
        """Of a curve that takes in every entrant."""
        return Fraction(curve >> self.bits, self._falls * self._unit)


def without(kinds: Kinds, kind: int) -> Kinds:
    at = kinds.index(kind)
    return kinds[:at] + kinds[at + 1 :]


def _spans(draw: Draw) -> list[list[int]]:
    """Each kind's ways in each run of scores, worst first. Within a run they keep in proportion."""
    spans: list[list[int]] = []
    shape = None
    for level in reversed([*zip(*draw.rows, strict=True)]):
        previous, shape = shape, [ways // gcd(*level) for ways in level]
        earlier = spans.pop() if shape == previous else [0] * len(level)
        spans.append([one + other for one, other in zip(earlier, level, strict=True)])
    return spans
