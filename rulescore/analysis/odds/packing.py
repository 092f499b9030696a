"""The whole state of a fight as one integer, with a run of bits for each thing that can change.

A set of those things is then a mask, and what a state has in common with another is one `&`.
"""

from collections.abc import Hashable
from typing import Any

from rulescore.analysis.odds.spreads import certain
from rulescore.dice.rankings import TooManyWays
from rulescore.engine.state import Beat, NoteKey, State
from rulescore.engine.table import Table

_WIDE, _NARROW, _FLAG = 20, 12, 1
_USUAL_WIDTH, _WIDEST = 1500, 60_000
"""Each variable has masks as long as the state, so memory grows as the square of its width."""


class Variable:
    """Its values are numbered as they are met. The first is the one that no bits stand for."""

    __slots__ = ("_codes", "_most", "_shift", "_values", "mask", "others")

    def __init__(self, shift: int, width: int, first: Hashable) -> None:
        self._shift, self._most = shift, (1 << width) - 1
        self.mask = self._most << shift
        self.others = ~self.mask
        self._values = [first]
        self._codes = {first: 0}

    def of(self, bits: int) -> Any:
        return self._values[bits >> self._shift & self._most]

    def code(self, value: Hashable) -> int:
        if (code := self._codes.get(value)) is None:
            if len(self._values) > self._most:
                raise TooManyWays
            code = self._codes[value] = len(self._values) << self._shift
            self._values.append(value)
        return code

    def set(self, bits: int, value: Hashable) -> int:
        return bits & self.others | self.code(value)


class Packing:
    def __init__(self, table: Table) -> None:
        self.width = 0
        self.bulk = 1
        """How many times more than usual a state costs to handle and to keep."""
        self.agenda = self.variable(())
        self.round = self.variable(0, _NARROW)
        self.opened = self.variable(False, _FLAG)
        self.memo = self.variable(None)
        self.typed_used = self.variable(None)
        self.interjected = self.variable(())
        """Moments that go before the agenda. Kept apart, so that adding one does not read it."""
        self.statuses = [self.variable(each, _NARROW) for each in table.statuses]
        self.hit_points = [self.variable(certain(each)) for each in table.hit_points]
        """Each is a `Spread`, and independent of the others."""
        self.all_hit_points = sum(each.mask for each in self.hit_points)
        self.notes: dict[NoteKey, Variable] = {}

    def variable(self, first: Hashable, width: int = _WIDE) -> Variable:
        self.width += width
        self.bulk = max(self.width // _USUAL_WIDTH, 1)
        if self.width > _WIDEST:
            raise TooManyWays
        return Variable(self.width - width, width, first)

    def note(self, key: NoteKey) -> Variable:
        if (found := self.notes.get(key)) is None:
            default = key[0].default
            found = self.notes[key] = self.variable(default, _FLAG if default is False else _WIDE)
        return found

    def pack(self, state: State) -> int:
        bits = self.agenda.code(state.agenda)
        for variable, status in zip(self.statuses, state.statuses, strict=True):
            bits |= variable.code(status)
        for key, value in state.notes:
            bits |= self.note(key).code(value)
        return bits

    def unpack(self, bits: int) -> State:
        agenda: tuple[Beat, ...] = self.agenda.of(bits)
        return State(
            tuple([each.of(bits) for each in self.statuses]),
            frozenset(
                [(key, each.of(bits)) for key, each in self.notes.items() if bits & each.mask]
            ),
            agenda,
        )
