"""What rules have given, by what they read. A combatant's part of an opening recurs all the time,
though the whole seldom does."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NoReturn

from rulescore.analysis.odds.reckoning import UntoldTable
from rulescore.engine.state import Note, Status, T

_MOST_FORKS = 50_000
_SHARED = (
    "_reckoning", "encounter", "combatants", "system", "reach", "readings", "narrator",
    "order_only", "round_number",
)  # fmt: skip
"""These last as long as an estimate does, but for the round, which is part of each key."""

_Read = int | tuple[Note[Any] | None, Any]
"""A status by its index, a note and what it is about, or None and the length of a cycle."""


class _NotByHeart(Exception):  # noqa: N818 - it is no error
    """The rule does more than read statuses and notes."""


class Rote:
    def __init__(self) -> None:
        self._tree: dict[Hashable, tuple[Any, Any]] = {}
        """By what was found: the next read and the tree beyond it, or else None and the result."""
        self._forks = 0

    def recite(self, table: UntoldTable, rule: Callable[..., Any], terms: tuple[Any, ...]) -> Any:
        statuses, tree = table.statuses, self._tree
        found: Hashable
        found = name = rule, terms, min(table.round_number, 2)
        while fork := tree.get(found):
            read, tree = fork
            if read is None:
                return rule(table, *terms) if tree is _NotByHeart else tree
            if type(read) is int:
                found = statuses[read]
            else:
                found = table.recall(*read) if read[0] else table.place_in_cycle(read[1])
        reader = _Reader(table, self)
        try:
            result = rule(reader, *terms)
        except _NotByHeart:
            result = _NotByHeart
        self._learn(name, reader.reads, result)
        return rule(table, *terms) if result is _NotByHeart else result

    def forget(self) -> None:
        self._tree, self._forks = {}, 0

    def _learn(self, found: Hashable, reads: dict[_Read, Any], result: object) -> None:
        if self._forks > _MOST_FORKS:
            self.forget()
        tree = self._tree
        for read, answer in reads.items():
            if not (fork := tree.get(found)):
                fork = tree[found] = read, {}
                self._forks += 1
            tree, found = fork[1], answer
        tree[found] = None, result
        self._forks += 1


class _Reader(UntoldTable):
    """It has no dice, hit points or agenda, and nothing on it can be changed."""

    reads: dict[_Read, Any]
    _table: UntoldTable
    _rote: Rote

    def __init__(self, table: UntoldTable, rote: Rote) -> None:
        own, reads = vars(self), dict[_Read, Any]()
        for name in _SHARED:
            own[name] = getattr(table, name)
        own.update(_table=table, _rote=rote, reads=reads, statuses=_Statuses(table.statuses, reads))

    def __getattr__(self, name: str) -> NoReturn:
        raise _NotByHeart

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise _NotByHeart

    def recall(self, note: Note[T], about: Hashable = None) -> T:
        value = self.reads[note, about] = self._table.recall(note, about)
        return value

    def place_in_cycle(self, rounds: int) -> int:
        place = self.reads[None, rounds] = self._table.place_in_cycle(rounds)
        return place

    def by_heart(self, rule: Callable[..., Any], *terms: Hashable) -> Any:
        return self._rote.recite(self, rule, terms)


class _Statuses(dict[int, Status]):
    """Stands in for a list. As a dictionary, it costs nothing to read one a second time."""

    def __init__(self, statuses: list[Status], reads: dict[_Read, Any]) -> None:
        self._statuses, self._reads = statuses, reads

    def __missing__(self, index: int) -> Status:
        status = self._reads[index] = self._statuses[index]
        return self.setdefault(index, status)

    def __setitem__(self, index: int, status: Status) -> NoReturn:
        raise _NotByHeart

    def __len__(self) -> int:
        return len(self._statuses)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))
