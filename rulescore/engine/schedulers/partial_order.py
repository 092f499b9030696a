"""What is known about the order of some acts, and all that follows from it."""

from collections.abc import Iterator, Sequence
from typing import Generic, Literal, TypeVar

A = TypeVar("A")


class PartialOrder(Generic[A]):
    """Acts are known by index. Sets of them are bit masks."""

    def __init__(self, acts: Sequence[A]) -> None:
        self.acts = acts
        self.conflicts: set[frozenset[int]] = set()
        """Pairs whose rule is part of a cycle."""
        self._no_earlier = [1 << index for index in range(len(acts))]
        self._no_later = list(self._no_earlier)

    def leads_to(self, first: int, second: int) -> bool:
        """Whether `first` is known to come no later than `second`."""
        return bool(self._no_earlier[first] >> second & 1)

    def along_with(self, index: int) -> int:
        """The acts that come neither earlier nor later than this one, itself among them."""
        return self._no_later[index] & self._no_earlier[index]

    def allows(self, first: int, second: int, *, together: bool) -> bool:
        if together:
            return self.leads_to(first, second) == self.leads_to(second, first)
        return not self.leads_to(second, first)

    def add(self, first: int, second: int, *, together: bool) -> None:
        self._link(first, second)
        if together:
            self._link(second, first)

    def _link(self, first: int, second: int) -> None:
        if self.leads_to(first, second):
            return
        earlier, later = self._no_later[first], self._no_earlier[second]
        gain_later, gain_earlier = (
            earlier & ~self._no_later[second],
            later & ~self._no_earlier[first],
        )
        for index in _members(gain_later):
            self._no_earlier[index] |= later
        for index in _members(gain_earlier):
            self._no_later[index] |= earlier

    def between(
        self, one: int, other: int
    ) -> Literal["before", "together", "after", "unordered", "conflict"]:
        if frozenset((one, other)) in self.conflicts:
            return "conflict"
        if self.leads_to(one, other):
            return "together" if self.leads_to(other, one) else "before"
        return "after" if self.leads_to(other, one) else "unordered"

    def moments(self) -> Iterator[list[int]]:
        """One order that fits: whenever several could go next, the first listed does."""
        left = (1 << len(self.acts)) - 1
        while left:
            for index in _members(left):
                together = self.along_with(index)
                if self._no_later[index] & left == together:
                    left &= ~together
                    yield list(_members(together))
                    break


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
