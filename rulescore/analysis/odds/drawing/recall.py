"""A memory that is nearly always right at the first look."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Recall(Generic[T]):
    """Results by state, each serving for all states that agree on what it read."""

    __slots__ = ("_by_bits", "bits", "recent")

    def __init__(self) -> None:
        self._by_bits: dict[int, dict[int, T]] = {}
        self.bits = 0
        """All that any result has read."""
        self.recent: dict[int, T] = {}
        """By `state & bits`: the quick way to look, which may miss what `find` has."""

    def find(self, state: int) -> T | None:
        if found := self.recent.get(state & self.bits):
            return found
        for bits, results in self._by_bits.items():
            if found := results.get(state & bits):
                self.recent[state & self.bits] = found
                return found
        return None

    def keep(self, state: int, seen: int, result: T) -> T:
        if (results := self._by_bits.get(seen)) is None:
            results = self._by_bits[seen] = {}
            if seen | self.bits != self.bits:
                self.bits, self.recent = seen | self.bits, {}
        results[state & seen] = self.recent[state & self.bits] = result
        return result
