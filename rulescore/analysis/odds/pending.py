"""What a moment's acts have done so far, held in the packed state until it takes effect."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple, cast

from rulescore.analysis.odds.budget import Budget
from rulescore.analysis.odds.packing import Variable
from rulescore.analysis.odds.spreads import Spread, certain, mixed
from rulescore.analysis.odds.watching import TooSoon, Watch
from rulescore.engine.state import Act, Harm, UndrawnHarms
from rulescore.model.encounter import Combatant

_HIT, _DAMAGE, _SAVE, _HEALS = map(itemgetter, range(4))
_COST_OF_A_ROLL, _BITS_A_UNIT = 4, 50


class Rewritten(Exception):  # noqa: N818 - it is no error
    """A rule has done more with the moment's harms than their stand-ins allow."""


class Mark(NamedTuple):
    """What is settled of a harm."""

    victim: Combatant
    by: Act
    disables: bool
    cures: bool
    roll: Variable
    """The spread of the rest: its hit, damage, save and healing."""


class Pending:
    """The variables that last only for a moment."""

    def __init__(self, watch: Watch, work: Budget) -> None:
        self.watch, self._work = watch, work
        self.mask = 0
        self.acts = self._variable(0)
        """How many the moment has."""
        self.leaving = self._variable(())
        self.marks = cache(lambda _act: self._variable(()))
        self.roll = cache(lambda _act, _harm: self._variable(()))
        self.felled = cache(lambda _who: self._variable(False))
        self.spread = cache(self._spread)

    def _variable(self, first: Hashable) -> Variable:
        made = self.watch.packing.variable(first)
        self.mask |= made.mask
        return made

    def _spread(self, roll: Callable[..., tuple[bool, int]], *terms: Hashable) -> Spread:
        source, paths = self.watch.source, []
        for path in source.aside(partial(roll, self.watch.table, *terms)):
            paths.append(path)
            self._work.spend(cost := _COST_OF_A_ROLL + path[2].bit_length() // _BITS_A_UNIT)
            self._work.foresee(cost * source.paths_left)
        common = lcm(*{total for _, _, total in paths})
        return mixed([(certain((*end, "", 0)), n * common // total) for end, n, total in paths])


class MomentsHarms(UndrawnHarms):
    """Stands in for `table.harms`, during the act with this number or else during a reaction."""

    def __init__(self, pending: Pending, act: int | None) -> None:
        self._pending, self._watch, self._act = pending, pending.watch, act
        self.marks: list[Mark] = []
        self._added: list[Harm] = []
        self._undrawn: dict[Variable, Any] = {}

    def undrawn(self, mark: Mark) -> Harm:
        harm = _Undrawn(self._watch, mark, in_an_act=self._act is not None)
        return cast(Harm, self._undrawn.setdefault(mark.roll, harm))

    def append(self, harm: Harm) -> None:
        if harm.counted:
            raise Rewritten
        roll = certain((harm.hit, harm.damage, harm.save or "", harm.heals))
        self._mark(harm.victim, harm.by, roll, disables=harm.disables, cures=bool(harm.heals))

    def add_attack(
        self, victim: Combatant, by: Act, roll: Callable[..., tuple[bool, int]], *terms: Hashable
    ) -> Harm:
        if self._watch.source.typed.unused():
            spread = certain((*roll(self._watch.table, *terms), "", 0))
        else:
            spread = self._pending.spread(roll, *terms)
        self._mark(victim, by, spread)
        return self._added[-1]

    def _mark(
        self,
        victim: Combatant,
        by: Act,
        roll: Spread,
        *,
        disables: bool = False,
        cures: bool = False,
    ) -> None:
        if self._act is None:
            raise Rewritten
        variable = self._pending.roll(self._act, len(self.marks))
        self._watch.write_spread(variable, roll)
        self.marks.append(Mark(victim, by, disables, cures, variable))
        self._added.append(self.undrawn(self.marks[-1]))

    def __iadd__(self, more: Iterable[Harm]) -> "MomentsHarms":
        for harm in more:
            self.append(harm)
        return self

    def __iter__(self) -> Iterator[Any]:
        watch, pending, acting = self._watch, self._pending, self._act is not None
        for at in range(watch.read(pending.acts) if self._act is None else self._act):
            for mark in watch.read(pending.marks(at)):
                if acting or not mark.cures:
                    yield self.undrawn(mark)
        yield from self._added

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, at: object) -> Harm:
        if at != -1 or not self._added:
            raise Rewritten
        return self._added[-1]

    def __getattr__(self, name: str) -> Any:
        raise Rewritten


class _Undrawn:
    """Stands in for a harm, and draws only what is asked of it."""

    counted = False

    def __init__(self, watch: Watch, mark: Mark, *, in_an_act: bool) -> None:
        self._watch, self._roll, self._in_an_act = watch, mark.roll, in_an_act
        self.victim, self.by, self.disables = mark.victim, mark.by, mark.disables

    hit = property(lambda self: self._watch.draw(self._roll, _HIT))
    save = property(lambda self: self._watch.draw(self._roll, _SAVE) or None)
    heals = property(lambda self: self._watch.draw(self._roll, _HEALS))

    @property
    def damage(self) -> object:
        """Its size is known only once it has been cut down to what the victim had left."""
        watch, hit_points = self._watch, self._watch.packing.hit_points[self.victim.index]
        if not (self._in_an_act or watch.barred & hit_points.mask):
            watch.read(hit_points)  # So that a remembered result is held to the same bar.
            return watch.draw(self._roll, _DAMAGE)
        objection = Rewritten() if self._in_an_act else TooSoon(hit_points.mask)
        return _SomeDamage(objection) if watch.draw(self._roll, _wounds) else 0

    def __eq__(self, other: object) -> bool:
        raise Rewritten

    def __hash__(self) -> int:
        raise Rewritten


def _wounds(roll: tuple[object, ...]) -> bool:
    return bool(_DAMAGE(roll))


class _SomeDamage:
    """More than none. It objects to any other question."""

    def __init__(self, objection: Exception) -> None:
        self._objection = objection

    def __gt__(self, other: object) -> bool:
        return other == 0 or self._object()

    def _object(self, *_: object) -> Any:
        raise self._objection

    __eq__ = __lt__ = __le__ = __ge__ = __hash__ = __index__ = __repr__ = _object
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = _object
