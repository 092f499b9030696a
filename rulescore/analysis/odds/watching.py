"""A table laid over packed bits, which notes all that the rules read and write.

A rule cannot depend on what it has not read. So its results hold wherever those things are the
same, whatever else has happened in the fight.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, MutableMapping, MutableSequence
from contextlib import contextmanager
from typing import Any

from rulescore.analysis.odds.packing import Packing, Variable
from rulescore.analysis.odds.spreads import Spread, certain, spread_of, total_of
from rulescore.dice.exhaustive import ExhaustiveDice
from rulescore.dice.rankings import TooManyWays
from rulescore.engine.state import NoteKey, State, UndrawnHitPoints
from rulescore.engine.table import Table


class TooSoon(Exception):  # noqa: N818 - it is no error
    """A rule needs hit points from which the moment's wounds have not yet been taken."""

    def __init__(self, mask: int) -> None:
        super().__init__(mask)
        self.mask = mask


class Watch:
    def __init__(self, table: Table, source: ExhaustiveDice) -> None:
        self.table, self.source = table, source
        self.packing = Packing(table)
        self.bits = self.seen = self.written = 0
        self.looks = 0
        """How often the latest run read or wrote."""
        self.barred = 0
        """Hit points that are not to be looked at."""
        self.spreads: dict[Variable, None] = {}
        """Those variables drawn or written that hold a `Spread`."""
        self._statuses, self._notes, self._agenda = _Statuses(self), _Notes(self), _Agenda(self)
        self.hit_points = _HitPoints(self, table.hit_points)
        self._typed = self.packing.typed_used.mask if table.encounter.dice else 0

    def read(self, variable: Variable) -> Any:
        self.looks += 1
        if not self.written & variable.mask:
            self.seen |= variable.mask
        return variable.of(self.bits)

    def write(self, variable: Variable, value: Hashable) -> None:
        self.bits = self.bits & variable.others | variable.code(value)
        self.written |= variable.mask
        self.looks += 1

    def write_spread(self, variable: Variable, spread: Spread) -> None:
        self.spreads[variable] = None
        self.write(variable, spread)

    def draw(self, variable: Variable, part: Callable[[Any], Hashable] | None = None) -> Any:
        """One value of a spread. With `part`, only so much is settled, and only that is given."""
        spread: Spread = self.read(variable)
        if len(spread) > 1:
            spread = self.source.branch(_parted, spread, part)
            self.write_spread(variable, spread)
        return part(spread[0][0]) if part else spread[0][0]

    def run(self, bits: int, rules: Callable[[], object], whole: State | None = None) -> None:
        """Afterwards `bits` are as the rules left them.

        Given the `whole` state, it watches only hit points, and takes all else to be read."""
        table: Any = self.table
        packing = self.packing
        self.bits, self.written, self.looks = bits, 0, 0
        self.seen |= packing.round.mask | self._typed
        table.enter_round(packing.round.of(bits))
        table.hit_points = self.hit_points
        used = self.source.typed.used = packing.typed_used.of(bits)
        if whole:
            table.restore(whole)
        else:
            self._statuses.clear()
            table.statuses, table._notes, table.agenda = self._statuses, self._notes, self._agenda
        rules()
        if whole:
            self.seen |= ~packing.all_hit_points
            kept = packing.all_hit_points | packing.round.mask | packing.opened.mask
            kept |= packing.memo.mask | packing.typed_used.mask
            self.bits = self.bits & kept | packing.pack(table.snapshot())
        else:
            self._take_replacements(table)
        if table.hit_points is not self.hit_points:
            for index, hp in enumerate(table.hit_points):
                self.hit_points[index] = hp
        if self.source.typed.used != used:
            self.write(packing.typed_used, self.source.typed.used)

    def _take_replacements(self, table: Any) -> None:
        if table.agenda is not self._agenda:
            self._agenda.put(tuple(table.agenda))
        if table.statuses is not self._statuses:
            for index, status in enumerate(table.statuses):
                self._statuses[index] = status
        if table._notes is not self._notes:
            self._notes.clear()
            self._notes.update(table._notes)


def _parted(spread: Spread, part: Callable[[Any], Hashable] | None) -> list[tuple[Spread, int]]:
    if not part:
        return [(certain(value), weight) for value, weight in spread]
    parts = defaultdict(list)
    for each in spread:
        parts[part(each[0])].append(each)
    return [(spread_of(each), total_of(tuple(each))) for each in parts.values()]


class _Statuses(dict[int, Any]):
    """Stands in for a list. As a dictionary, it costs nothing to read one a second time."""

    def __init__(self, watch: Watch) -> None:
        self._watch, self._variables = watch, watch.packing.statuses

    def __missing__(self, index: int) -> Any:
        return self.setdefault(index, self._watch.read(self._variables[index]))

    def __setitem__(self, index: int, status: Any) -> None:
        self._watch.write(self._variables[index], status)
        super().__setitem__(index, status)

    def __len__(self) -> int:
        return len(self._variables)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


class _HitPoints(UndrawnHitPoints):
    def __init__(self, watch: Watch, at_first: list[int]) -> None:
        self._watch, self._variables = watch, watch.packing.hit_points
        self._most = [max(who.hp, at_first[who.index]) for who in watch.table.combatants]
        self._in_view = False
        self.changes = 0

    def at_most(self, index: int) -> int:
        return int(self[index]) if self._in_view else self._most[index]

    @contextmanager
    def in_view(self) -> Iterator[None]:
        """Meanwhile, damage is cut down as it is in play."""
        self._in_view = True
        try:
            yield
        finally:
            self._in_view = False

    def _variable(self, index: int) -> Variable:
        if (variable := self._variables[index]).mask & self._watch.barred:
            raise TooSoon(variable.mask)
        return variable

    def __getitem__(self, index: int) -> Any:
        return self._watch.draw(self._variable(index))

    def __setitem__(self, index: int, hp: int) -> None:
        if hp > self._most[index]:
            raise TooManyWays
        self.changes += 1
        # Read as well, so that a remembered result is held to the same bar.
        self._watch.read(variable := self._variable(index))
        self._watch.write_spread(variable, certain(hp))


class _Notes(MutableMapping[NoteKey, Any]):
    """A note that has its default is no key."""

    def __init__(self, watch: Watch) -> None:
        self._watch, self._variable = watch, watch.packing.note

    def get(self, key: NoteKey, default: Any = None) -> Any:
        return self._watch.read(self._variable(key))

    __getitem__ = get

    def __contains__(self, key: Any) -> bool:
        return bool(self[key] != key[0].default)

    def __setitem__(self, key: NoteKey, value: Any) -> None:
        self._watch.write(self._variable(key), value)

    def pop(self, key: NoteKey, default: Any = None) -> None:
        self[key] = key[0].default

    __delitem__ = pop

    def clear(self) -> None:
        for key in self:
            del self[key]

    def __iter__(self) -> Iterator[NoteKey]:
        watch, packing = self._watch, self._watch.packing
        # It has also seen that there is none of the notes that are yet to be met.
        watch.seen |= -1 << packing.width
        return iter([key for key in packing.notes if key in self])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Listed(MutableSequence[Any]):
    """A list that is one variable."""

    def __init__(self, watch: Watch, variable: Variable) -> None:
        self._watch, self._variable = watch, variable

    def all(self) -> tuple[Any, ...]:
        found: tuple[Any, ...] = self._watch.read(self._variable)
        return found

    def put(self, items: tuple[Any, ...]) -> None:
        self._watch.write(self._variable, items)

    def _edit(self, how: Callable[..., object], *arguments: object) -> None:
        how(items := list(self.all()), *arguments)
        self.put(tuple(items))

    def __len__(self) -> int:
        return len(self.all())

    def __iter__(self) -> Iterator[Any]:
        return iter(self.all())

    def __add__(self, more: list[Any]) -> list[Any]:
        return [*self, *more]

    def __radd__(self, more: list[Any]) -> list[Any]:
        return [*more, *self]

    def __getitem__(self, at: Any) -> Any:
        return list(self.all())[at]

    def __setitem__(self, at: Any, item: Any) -> None:
        self._edit(list.__setitem__, at, item)

    def __delitem__(self, at: Any) -> None:
        self._edit(list.__delitem__, at)

    def insert(self, index: int, value: Any) -> None:
        self._edit(list.insert, index, value)


class _Agenda(Listed):
    def __init__(self, watch: Watch) -> None:
        super().__init__(watch, watch.packing.agenda)
        self._first = Listed(watch, watch.packing.interjected)

    def all(self) -> tuple[Any, ...]:
        return self._first.all() + super().all()

    def put(self, items: tuple[Any, ...]) -> None:
        self._first.put(())
        super().put(items)

    def __setitem__(self, at: Any, item: Any) -> None:
        if at == slice(0):
            self._first[at] = item
        else:
            super().__setitem__(at, item)
