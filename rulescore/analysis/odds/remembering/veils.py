"""Stand-ins that tell the rules no more than they ask, so that more fights go the same way."""

import operator
from collections.abc import Callable, Iterable, MutableSequence
from functools import cached_property
from operator import eq, ge, index, le, lt, ne, neg
from typing import Any

from rulescore.engine.state import UndrawnHitPoints


class Loss:
    """Damage that is known not to be nil. Most rules only pass it on; any other use settles it."""

    def __init__(self, slot: int, settle: Callable[[int], int]) -> None:
        self.slot, self._settle = slot, settle

    @cached_property
    def amount(self) -> int:
        return self._settle(self.slot)

    def __bool__(self) -> bool:
        return True

    def __gt__(self, other: int) -> bool:
        return other == 0 or self.amount > other


def _settling(operation: Callable[..., Any], step: int = 1) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        return operation(*(e.amount if isinstance(e, Loss) else e for e in operands[::step]))

    return method


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod"):
    setattr(Loss, f"__{_name}__", _settling(getattr(operator, _name)))
    setattr(Loss, f"__r{_name}__", _settling(getattr(operator, _name), -1))
for _each in (eq, ne, lt, le, ge, neg, index, hash, int, str, format):
    setattr(Loss, f"__{_each.__name__}__", _settling(_each))


class HitPoints(UndrawnHitPoints):
    def __init__(
        self, most: list[int], look: Callable[[int], int], put: Callable[[int, int], None]
    ) -> None:
        self._most, self._look, self._put = most, look, put

    def at_most(self, index: int) -> int:
        return self._most[index]

    def __getitem__(self, at: int) -> int:
        return self._look(at)

    def __setitem__(self, at: int, hp: int) -> None:
        self._put(at, int(hp))


class Veiled(MutableSequence[Any]):
    """A list that may be added to at either end without a look at what it holds."""

    def __init__(self, look: Callable[[], Iterable[Any]], has_any: Callable[[], bool]) -> None:
        self._look, self._has_any = look, has_any
        self.front: list[Any] = []
        self.back: list[Any] = []
        self.seen = False

    @cached_property
    def whole(self) -> list[Any]:
        self.seen = True
        return [*self.front, *self._look(), *self.back]

    def __bool__(self) -> bool:
        return bool(self.whole if self.seen else self.front or self.back or self._has_any())

    def append(self, value: Any) -> None:
        (self.whole if self.seen else self.back).append(value)

    def __getitem__(self, at: Any) -> Any:
        return (self.back if at == -1 and self.back and not self.seen else self.whole)[at]

    def __setitem__(self, at: Any, value: Any) -> None:
        (self.front if at == slice(0) and not self.seen else self.whole)[at] = value

    def __delitem__(self, at: Any) -> None:
        del self.whole[at]

    def __len__(self) -> int:
        return len(self.whole)

    def __iter__(self) -> Any:
        return iter(self.whole)

    def __add__(self, more: list[Any]) -> list[Any]:
        return self.whole + more

    def __radd__(self, more: list[Any]) -> list[Any]:
        return more + self.whole

    def __eq__(self, other: object) -> bool:
        return self.whole == other

    def insert(self, at: int, value: Any) -> None:
        self.whole.insert(at, value)
