"""The chance of a yes, as it hangs on the order of the turns still to come.

Equal prospects are one object, however they were reached. That is how creatures that are alike
become interchangeable, without any rule having to say that they are.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import groupby
from math import gcd, lcm

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.dice.draw import Curves, Draw, Kinds, without

_BITS_TO_A_UNIT = 4_000


class Prospect:
    __slots__ = ("blend", "certain", "left", "number", "steps", "total")

    def __init__(self, number: int, left: Kinds, total: int) -> None:
        self.number, self.left, self.total = number, left, total
        self.certain: int | None = None
        """If the order has no say, the chance out of `total`. If it has, one of these is set:"""
        self.blend: Iterable[tuple[Prospect, int]] = ()
        """What a turn may lead to, each with the factor that brings it to this `total`."""
        self.steps: Iterable[tuple[int, Prospect]] = ()
        """For each who may be next, its kind and what follows."""


class Prospects:
    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._known: dict[Hashable, Prospect] = {}
        self._beside: dict[tuple[int, Prospect], Prospect] = {}
        self.never, self.always = self._certain(0, 1), self._certain(1, 1)

    def _new(self, key: Hashable, left: Kinds, total: int) -> Prospect:
        return self._known.setdefault(key, Prospect(len(self._known), left, total))

    def _certain(self, weight: int, total: int) -> Prospect:
        shared = gcd(weight, total)
        key = weight // shared, total // shared
        if not (found := self._known.get(key)):
            found = self._new(key, (), key[1])
            found.certain = key[0]
        return found

    def blend(self, left: Kinds, weights: dict[Prospect, int], total: int) -> Prospect:
        """What the weights leave of `total` is a no."""
        weights.pop(self.never, None)
        if len(weights) == 1 and total in weights.values():
            return next(iter(weights))
        if (shared := gcd(total, *weights.values())) > 1:
            weights, total = {each: n // shared for each, n in weights.items()}, total // shared
        key = frozenset(weights.items()), total
        if found := self._known.get(key):
            return found
        common = lcm(*[each.total for each in weights])
        parts = [(each, weight * (common // each.total)) for each, weight in weights.items()]
        certain = [each.certain * factor for each, factor in parts if each.certain]
        if len(certain) == len(parts):
            return self._certain(sum(certain), common * total)
        shared = gcd(common * total, *[factor for _, factor in parts])
        found = self._new(key, left, common * total // shared)
        found.blend = [(each, factor // shared) for each, factor in parts]
        return found

    def drawn(self, left: Kinds, steps: list[tuple[int, Prospect]]) -> Prospect:
        first = steps[0][1]
        if first.certain is not None and all(each is first for _, each in steps):
            return first
        key = left, *sorted([(kind, each.number) for kind, each in steps])
        if not (found := self._known.get(key)):
            found = self._new(key, left, lcm(*[each.total for _, each in steps]))
            found.steps = steps
        return found

    def beside(self, kind: int, prospect: Prospect) -> Prospect:
        """With one more entrant still to come, whose turn changes nothing."""
        if prospect.certain is not None:
            return prospect
        if not (found := self._beside.get((kind, prospect))):
            left = tuple(sorted((*prospect.left, kind)))
            if prospect.blend:
                weights: defaultdict[Prospect, int] = defaultdict(int)
                for each, factor in prospect.blend:
                    weights[self.beside(kind, each)] += factor * each.total
                found = self.blend(left, weights, prospect.total)
            else:
                steps = [(other, self.beside(kind, each)) for other, each in prospect.steps]
                found = self.drawn(left, [(kind, prospect), *steps])
            self._beside[kind, prospect] = found
        return found

    def chance(self, whole: Prospect, work: Budget) -> Job[Fraction]:
        """Of one to which every entrant is still to come."""
        if whole.certain is not None:
            return Fraction(whole.certain, whole.total)
        needed = _beneath(whole)
        curves = Curves(self._draw, max(each.total for each in needed))
        cost = 1 + curves.bits // _BITS_TO_A_UNIT
        these: dict[Prospect, int] = {}
        for _, layer in groupby(needed, key=lambda each: len(each.left)):
            # Curves are long, so each is kept only until those that need it are done.
            fewer, these = these, {}
            for each in layer:
                if each.blend:
                    these[each] = _blended(each, these, curves)
                else:
                    these[each] = _stepped(each, fewer, curves)
                if work.add(cost * (1 if each.blend else 5)):
                    yield
        return curves.chance(these[whole]) / whole.total


def _blended(prospect: Prospect, known: dict[Prospect, int], curves: Curves) -> int:
    curve = certain = 0
    for each, factor in prospect.blend:
        if each.certain is None:
            curve += known[each] * factor
        else:
            certain += each.certain * factor
    return curve + certain * curves.any_order(prospect.left) if certain else curve


def _stepped(prospect: Prospect, known: dict[Prospect, int], curves: Curves) -> int:
    rests: defaultdict[int, int] = defaultdict(int)
    for (kind, each), alike in Counter(prospect.steps).items():
        factor = prospect.total // each.total * alike
        if each.certain is None:
            rests[kind] += known[each] * factor
        elif each.certain:
            rests[kind] += curves.any_order(without(prospect.left, kind)) * (each.certain * factor)
    return curves.led_by(rests)


def _beneath(whole: Prospect) -> list[Prospect]:
    """It and all that it rests on, each after those that it needs."""
    found, stack = {whole}, [whole]
    while stack:
        last = stack.pop()
        for each in [each for each, _ in last.blend] or [each for _, each in last.steps]:
            if each.certain is None and each not in found:
                found.add(each)
                stack.append(each)
    return sorted(found, key=lambda each: (len(each.left), each.number))
