"""Exact odds for a question that a fixed number of rounds will settle."""

from collections import defaultdict
from collections.abc import Generator
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.transitions import Branches, Memory, Node, Transitions, wounded


class _Chances(NamedTuple):
    seen: int
    """Whose hit points can still affect the answer. All others' are dropped."""
    total: int
    weights: dict[str, int]


class FixedRounds:
    def __init__(self, transitions: Transitions) -> None:
        self.transitions = transitions
        self._memory = Memory[_Chances]()

    def chances(self, start: Node) -> Job[dict[str, Fraction]]:
        # A stack of our own, as a long fight is deeper than Python's.
        stack: list[tuple[Node, Generator[Node, _Chances, _Chances]]] = []
        wanted = start
        while True:
            known = self._memory.get(wanted)
            if known is None:
                branches = yield from self.transitions.branches(wanted)
                stack.append((wanted, _combine(wanted, branches)))
            while stack:
                node, waiting = stack[-1]
                try:
                    wanted = next(waiting) if known is None else waiting.send(known)
                    break
                except StopIteration as done:
                    known = self._memory.keep(node, done.value.seen, done.value)
                    stack.pop()
            else:
                assert known
                return {end: Fraction(each, known.total) for end, each in known.weights.items()}


def _combine(node: Node, branches: Branches) -> Generator[Node, _Chances, _Chances]:
    """Asks for the chances after each branch, and adds them up."""
    seen, onward = branches.seen, []
    for end, wounds, weight in branches.ends:
        if isinstance(end, str):
            after = _Chances(0, 1, {end: 1})
        else:
            after = yield end, wounded(node[1], wounds)
        seen |= after.seen
        onward.append((after, weight))
    if len(onward) == 1:
        return _Chances(seen, after.total, after.weights)
    common = lcm(*{after.total for after, _ in onward})
    weights: defaultdict[str, int] = defaultdict(int)
    for after, weight in onward:
        share = weight * (common // after.total)
        for end, count in after.weights.items():
            weights[end] += count * share
    factor = gcd(*weights.values())
    reduced = {end: count // factor for end, count in weights.items()}
    return _Chances(seen, common * branches.total // factor, reduced)
