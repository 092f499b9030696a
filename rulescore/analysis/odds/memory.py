"""Results remembered by just those bits of a packed state that they depended on."""

from collections.abc import Hashable, Iterator
from functools import reduce
from operator import and_
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_TO_SCAN = 3


class _Shelf(Generic[T]):
    """It has results, by what each saw, or else shelves, by bits that all of theirs saw."""

    __slots__ = ("mask", "results", "shelves")

    def __init__(self) -> None:
        self.mask = 0
        self.shelves: dict[int, _Shelf[T]] = {}
        self.results: dict[int, dict[int, T]] = {}

    def keep(self, bits: int, seen: int, result: T, sorted_by: int = 0) -> None:
        if self.mask & ~seen:
            self._divide(self.mask & seen, sorted_by)
        if self.mask:
            if (shelf := self.shelves.get(bits & self.mask)) is None:
                shelf = self.shelves[bits & self.mask] = _Shelf()
            shelf.keep(bits, seen, result, sorted_by | self.mask)
        elif seen in self.results:
            self.results[seen][bits & seen] = result
        else:
            self.results[seen] = {bits & seen: result}
            if len(self.results) > _MOST_TO_SCAN and (
                shared := reduce(and_, self.results) & ~sorted_by
            ):
                self._divide(shared, sorted_by)

    def _divide(self, mask: int, sorted_by: int) -> None:
        held = [*self._everything()]
        self.mask, self.shelves, self.results = mask, {}, {}
        for bits, seen, result in held:
            if mask:
                self.keep(bits, seen, result, sorted_by)
            else:
                self.results.setdefault(seen, {})[bits] = result

    def _everything(self) -> Iterator[tuple[int, int, T]]:
        for seen, results in self.results.items():
            yield from ((bits, seen, result) for bits, result in results.items())
        for shelf in self.shelves.values():
            yield from shelf._everything()


class Memory(Generic[T]):
    def __init__(self) -> None:
        self._shelves: dict[Hashable, _Shelf[T]] = {}

    def get(self, heading: Hashable, bits: int) -> T | None:
        shelf = self._shelves.get(heading)
        while shelf and shelf.mask:
            shelf = shelf.shelves.get(bits & shelf.mask)
        if shelf:
            for seen, results in shelf.results.items():
                if (found := results.get(bits & seen)) is not None:
                    return found
        return None

    def keep(self, heading: Hashable, bits: int, seen: int, result: T) -> T:
        if (shelf := self._shelves.get(heading)) is None:
            shelf = self._shelves[heading] = _Shelf()
        shelf.keep(bits, seen, result)
        return result
