"""Exact odds for a fight to the end, which may come back to where it was."""

from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd
from typing import NamedTuple

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.questions import ENDLESS
from rulescore.analysis.odds.transitions import Node, Transitions

_COST_OF_A_TERM, _COST_OF_A_PRODUCT = 3, 2
_BITS_A_UNIT = 96


class _Row(NamedTuple):
    """Where a state leads. Whole weights are much quicker than a fraction for each."""

    total: int
    weights: dict[int | str, int]


class ToTheEnd:
    """A fight that can never end counts as `ENDLESS`."""

    def __init__(self, transitions: Transitions) -> None:
        self.transitions = transitions
        self._numbers: dict[int, int] = {}
        self._forks: dict[int, int | str] = {}
        self._rows: list[_Row] = []
        """Each refers only to outcomes, and to rows after itself."""

    def chances(self, start: Node) -> Job[dict[str, Fraction]]:
        if isinstance(first := (yield from self._next_fork(self.transitions.packed(start))), str):
            return {first: Fraction(1)}
        # Later states come first, so most rows refer only to rows that are already solved.
        for row in (yield from self._explore(first)):
            total, weights = yield from self._substituted(row)
            total -= weights.pop(len(self._rows), 0)
            self._rows.append(_lowest(total, weights) if weights else _Row(1, {ENDLESS: 1}))
        total, weights = yield from self._substituted(_Row(1, {self._numbers[first]: 1}))
        return {str(end): Fraction(weight, total) for end, weight in weights.items()}

    def _substituted(self, row: _Row) -> Job[_Row]:
        """The row with each solved state replaced by where that leads."""
        (total, weights), known = row, len(self._rows)
        solved = [each for each in weights if isinstance(each, int) and each < known]
        heapify(solved)
        while solved:
            weight, onward = weights.pop(earlier := heappop(solved)), self._rows[earlier]
            shared = gcd(weight, onward.total)
            weight, scale = weight // shared, onward.total // shared
            if scale > 1:
                total, weights = total * scale, {end: each * scale for end, each in weights.items()}
            for end, each in onward.weights.items():
                if end not in weights and isinstance(end, int) and end < known:
                    heappush(solved, end)
                weights[end] = weights.get(end, 0) + weight * each
            # Long numbers cost more to multiply.
            size = _COST_OF_A_PRODUCT + total.bit_length() // _BITS_A_UNIT
            if self.transitions.work.add(len(onward.weights) * size):
                yield
        return _Row(total, weights)

    def _next_fork(self, start: int) -> Job[int | str]:
        """Passes over moments that can go only one way. It stops at a round, which may recur."""
        end: int | str = start
        passed = []
        while isinstance(end, int) and end not in self._forks:
            passed.append(end)
            if not self.transitions.is_opened(end):
                break
            if len(ends := (yield from self.transitions.branches(end)).ends) > 1:
                break
            end = ends[0][0]
        end = end if isinstance(end, str) else self._forks.get(end, end)
        self._forks.update(dict.fromkeys(passed, end))
        return end

    def _explore(self, start: int) -> Job[list[_Row]]:
        """Each new state's row, numbered in the order that a depth-first walk leaves them."""
        onward: dict[int, tuple[int, dict[int | str, int]]] = {}
        numbers, left, stack = self._numbers, [], [start]
        while stack:
            if (node := stack[-1]) in numbers:
                stack.pop()
            elif node in onward:
                numbers[stack.pop()] = len(numbers)
                left.append(onward[node])
            else:
                branches = yield from self.transitions.branches(node)
                ends: dict[int | str, int] = {}
                for end, _, weight in branches.ends:
                    after = end if isinstance(end, str) else self._forks.get(end)
                    if after is None:
                        after = yield from self._next_fork(int(end))
                    ends[after] = ends.get(after, 0) + weight
                onward[node] = branches.total, ends
                stack += [end for end in ends if not isinstance(end, str) and end not in onward]
                if self.transitions.work.add(len(ends) * _COST_OF_A_TERM):
                    yield
        return [
            _Row(
                total, {end if isinstance(end, str) else numbers[end]: n for end, n in ends.items()}
            )
            for total, ends in left
        ]


def _lowest(total: int, weights: dict[int | str, int]) -> _Row:
    shared = gcd(*weights.values())
    return _Row(total // shared, {end: each // shared for end, each in weights.items()})
