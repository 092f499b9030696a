"""Exact odds for a question that a fixed number of rounds will settle."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.memory import Memory
from rulescore.analysis.odds.transitions import Branches, Node, Transitions


class _Chances(Struct, gc=False):
    seen: int
    """The bits that can still affect the answer. States that agree on them are one."""
    total: int
    weights: dict[str, int]


class FixedRounds:
    def __init__(self, transitions: Transitions) -> None:
        self.transitions = transitions
        self._memory = Memory[_Chances]()

    def chances(self, start: Node) -> Job[dict[str, Fraction]]:
        transitions, recall, place = self.transitions, self._memory.get, self.transitions.place
        # A stack of our own, as a long fight is deeper than Python's.
        stack: list[tuple[int, Branches, Iterator[tuple[int | str, int, int]], list[_Chances]]] = []
        bits = transitions.packed(start)
        branches = Branches(0, 1, [(bits, 0, 1)])
        left, onward = iter(branches.ends), list[_Chances]()
        while True:
            for end, _, _ in left:
                if isinstance(end, str):
                    onward.append(_Chances(0, 1, {end: 1}))
                elif known := recall(end & place, end):
                    onward.append(known)
                else:
                    stack.append((bits, branches, left, onward))
                    bits, branches = end, (yield from transitions.branches(end))
                    left, onward = iter(branches.ends), []
                    break
            else:
                found = _combined(branches, onward)
                if not stack:
                    return {end: Fraction(each, found.total) for end, each in found.weights.items()}
                self._memory.keep(bits & place, bits, found.seen, found)
                bits, branches, left, onward = stack.pop()
                onward.append(found)


def _combined(branches: Branches, onward: list[_Chances]) -> _Chances:
    """From the chances after each branch."""
    if len(onward) == 1:
        after = onward[0]
        return _Chances(
            branches.seen | after.seen & branches.ends[0][1], after.total, after.weights
        )
    seen, common = branches.seen, lcm(*[after.total for after in onward])
    weights: dict[str, int] = {}
    for (_, kept, weight), after in zip(branches.ends, onward, strict=True):
        seen |= after.seen & kept
        share = weight * (common // after.total)
        for end, count in after.weights.items():
            weights[end] = weights.get(end, 0) + count * share
    factor = gcd(*weights.values())
    reduced = {end: count // factor for end, count in weights.items()}
    return _Chances(seen, common * branches.total // factor, reduced)
