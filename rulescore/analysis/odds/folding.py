"""A moment, worked out one act at a time.

The stages are those of `engine.rounds.resolve_moment`. An act's hit and damage stay undrawn, as a
spread, until a rule does something different for different values. So six blows on one victim are
six sums, and end in two states: it falls, or it stands with a spread of hit points.

Wounds come off after the rules have reacted to them, unless one of those looks at the victim's hit
points. A moment whose rules rewrite its harms is played whole, for every fall of the dice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.courses import Course, Step, Steps, Ways, joined
from rulescore.analysis.odds.packing import Variable
from rulescore.analysis.odds.spreads import Spread, certain, spread_of
from rulescore.analysis.odds.watching import Listed, TooSoon, Watch
from rulescore.engine.rounds import perform, put_out, resolve_moment, take_effect
from rulescore.engine.state import Act, Beat, Harm, Out
from rulescore.model.encounter import Combatant

_FELLED = -1
"""In place of no hit points, for one whom this moment's wounds have left with none."""
_HIT, _DAMAGE, _SAVE, _HEALS = map(itemgetter, range(4))


class _Rewritten(Exception):  # noqa: N818 - it is no error
    """A rule has done more to the moment's harms than add to them in its act."""


class _Mark(NamedTuple):
    """What is settled of a harm."""

    victim: Combatant
    by: Act
    disables: bool
    cures: bool
    roll: Variable
    """The spread of the rest: its hit, damage, save and healing."""


class Folding:
    def __init__(self, steps: Steps) -> None:
        self._steps, self._watch, self._table = steps, steps.watch, steps.watch.table
        self._packing = steps.watch.packing
        self._passing = 0
        """The variables that last only for a moment."""
        self._count, self._leaving = self._variable(0), self._variable(())
        self._marks = cache(lambda _at: self._variable(()))
        self._roll = cache(lambda _at, _nth: self._variable(()))
        self._felled = cache(lambda _who: self._variable(False))

    def _variable(self, first: Any) -> Variable:
        made = self._packing.variable(first)
        self._passing |= made.mask
        return made

    def moment(self, beat: Beat, bits: int) -> Job[Course]:
        try:
            return (yield from self._in_stages(beat.acts, bits))
        except _Rewritten:
            return (yield from self._steps.follow(Course.at(bits), [(self._whole, beat)]))

    def _whole(self, beat: Beat) -> None:
        self._table.agenda.insert(0, beat)
        resolve_moment(self._table)

    def _in_stages(self, acts: tuple[Act, ...], bits: int) -> Job[Course]:
        start = Course.at(self._count.set(bits, len(acts)))
        performing: list[Step] = [(self._perform, *each) for each in enumerate(acts)]
        course = yield from self._steps.follow(start, performing)
        marks = [self._marks(at) for at in range(len(acts))]
        settled = sum(each.mask for each in marks) | self._leaving.mask
        alike: defaultdict[int, Ways] = defaultdict(dict)
        for way, weight in course.ways.items():
            alike[way[0] & settled][way] = weight
        parts = []
        for shared, ways in alike.items():
            harms = [mark for each in marks for mark in each.of(shared)]
            part, leaving = Course(course.seen, course.total, ways), self._leaving.of(shared)
            if harms or leaving:
                part = yield from self._take_effect(part, harms, leaving)
            parts.append(part)
        return joined(parts, dropped=self._passing)

    def _take_effect(
        self, course: Course, marks: list[_Mark], leaving: tuple[Combatant, ...]
    ) -> Job[Course]:
        follow, hit_points = self._steps.follow, self._packing.hit_points
        harms = [each for each in marks if not each.cures]
        fates: dict[Combatant, Out | None] = dict.fromkeys(leaving, "fled")
        suffered: defaultdict[Combatant, list[_Mark]] = defaultdict(list)
        for each in marks:
            suffered[each.victim].append(each)
            fates[each.victim] = fates.get(each.victim) or ("disabled" if each.disables else None)
        blows = (each for each in harms if each.by.kind == "blow")
        course = yield from follow(course, [(self._meet, e.by.actor, e.victim) for e in blows])
        reactions: list[Step] = [
            (self._react, rule, each) for rule in self._table.system.on_harm for each in harms
        ]
        late = sum(hit_points[who.index].mask for who in suffered)
        while True:
            early: list[Step] = []
            after: list[Step] = []
            rolls = []
            for who, own in suffered.items():
                if late & hit_points[who.index].mask:
                    after += self._wounds(who, own, fates[who], late=True)
                else:
                    # Drawn, or what is left of its hit points would not go with its damage.
                    rolls += [each.roll for each in own]
                    early += self._wounds(who, own, fates[who], late=False)
            after += [(self._fall, *each) for each in fates.items()]
            try:
                wounded = yield from follow((yield from self._steps.drawn(course, rolls)), early)
                reacted = yield from follow(wounded, reactions, late)
                return (yield from follow(reacted, after))
            except TooSoon as needed:
                late &= ~needed.mask

    def _wounds(
        self, who: Combatant, marks: list[_Mark], fate: Out | None, *, late: bool
    ) -> Iterator[Step]:
        if rolls := [each.roll for each in marks if not each.cures]:
            yield self._wound, who, *rolls
        if not fate:
            yield from ((self._cure, each, late) for each in marks if each.cures)

    # The steps

    def _perform(self, at: int, act: Act) -> None:
        watch, harms = self._watch, self._lay_out(cures=True)
        perform(self._table, act)
        if self._table.harms is not harms or not isinstance(self._table.leaving, Listed):
            raise _Rewritten
        marks = []
        for nth, harm in enumerate(harms.added):
            if harm.counted:
                raise _Rewritten
            roll = self._roll(at, nth)
            marks.append(_Mark(harm.victim, harm.by, harm.disables, bool(harm.heals), roll))
            watch.write_spread(roll, certain((harm.hit, harm.damage, harm.save or "", harm.heals)))
        watch.write(self._marks(at), tuple(marks))

    def _meet(self, who: Combatant, victim: Combatant) -> None:
        if self._table.stands(who):
            self._table.make_contact(who, victim)

    def _react(self, rule: Any, mark: _Mark) -> None:
        harms = self._lay_out(cures=False)
        rule(self._table, self._drawn(mark))
        if self._table.harms is not harms or harms.added:
            raise _Rewritten

    def _wound(self, who: Combatant, *rolls: Variable) -> None:
        watch, variable = self._watch, self._packing.hit_points[who.index]
        left: Spread = watch.read(variable)
        for roll in map(watch.read, rolls):
            self._steps.work.add(len(left) * len(roll) // 10)
            self._steps.work.foresee(0)
            left = _wounded(left, roll)
        watch.write_spread(variable, left)
        if watch.draw(variable, _is_felled):
            watch.write(variable, certain(0))
            watch.write(self._felled(who), True)

    def _cure(self, mark: _Mark, late: bool) -> None:
        table, who = self._table, mark.victim
        if self._watch.read(self._felled(who)):
            return
        if late and not table.stands(who):
            # Rules that react would have seen it back on its feet.
            raise TooSoon(self._packing.hit_points[who.index].mask)
        table.harms, table.leaving = [self._drawn(mark)], []
        take_effect(table)

    def _fall(self, who: Combatant, fate: Out | None) -> None:
        out = "down" if self._watch.read(self._felled(who)) else fate
        if out and self._table.stands(who):
            put_out(self._table, who, out)

    # What the rules see of the moment so far

    def _lay_out(self, *, cures: bool) -> "_Harms":
        table: Any = self._table
        table.leaving = Listed(self._watch, self._leaving)
        harms = table.harms = _Harms(self._so_far, cures=cures)
        return harms

    def _so_far(self, cures: bool) -> Iterator["_Undrawn"]:
        watch = self._watch
        for at in range(watch.read(self._count)):
            for mark in watch.read(self._marks(at)):
                if cures or not mark.cures:
                    yield _Undrawn(watch, mark)

    def _drawn(self, mark: _Mark) -> Harm:
        hit, damage, save, heals = self._watch.draw(mark.roll)
        return Harm(mark.victim, mark.by, hit, damage, save or None, mark.disables, heals)


def _wounded(hit_points: Spread, roll: Spread) -> Spread:
    left: defaultdict[int, int] = defaultdict(int)
    for (_, damage, _, _), share in roll:
        for hp, weight in hit_points:
            left[hp - damage if hp > damage or not damage else _FELLED] += weight * share
    return spread_of(left.items())


def _is_felled(hp: int) -> bool:
    return hp == _FELLED


class _Undrawn:
    """Stands in for a harm, and draws only what is asked of it."""

    counted = False

    def __init__(self, watch: Watch, mark: _Mark) -> None:
        self._watch, self._roll = watch, mark.roll
        self.victim, self.by, self.disables = mark.victim, mark.by, mark.disables

    hit = property(lambda self: self._watch.draw(self._roll, _HIT))
    damage = property(lambda self: self._watch.draw(self._roll, _DAMAGE))
    save = property(lambda self: self._watch.draw(self._roll, _SAVE) or None)
    heals = property(lambda self: self._watch.draw(self._roll, _HEALS))

    def __eq__(self, other: object) -> bool:
        raise _Rewritten

    def __hash__(self) -> int:
        raise _Rewritten


class _Harms:
    """Stands in for the list of them, which may be gone through and added to."""

    def __init__(self, so_far: Any, *, cures: bool) -> None:
        self._so_far, self._cures = so_far, cures
        self.added: list[Harm] = []
        self.append = self.added.append

    def __iadd__(self, more: Iterable[Harm]) -> "_Harms":
        self.added += more
        return self

    def __iter__(self) -> Iterator[Any]:
        yield from self._so_far(self._cures)
        yield from self.added

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, at: object) -> Harm:
        if at != -1 or not self.added:
            raise _Rewritten
        return self.added[-1]

    def __getattr__(self, name: str) -> Any:
        raise _Rewritten
