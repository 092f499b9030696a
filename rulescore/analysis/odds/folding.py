"""A moment, worked out one act at a time.

The stages are those of `engine.rounds.resolve_moment`. An act's hit and damage stay undrawn, as a
spread, until a rule does something different for different values. So six blows on one victim are
six sums, and end in two states: it falls, or it stands with a spread of hit points.

Wounds come off after the rules have reacted to them, unless one of those looks at the victim's hit
points. A moment whose rules rewrite its harms is played whole, for every fall of the dice.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.courses import Course, Step, Steps, joined
from rulescore.analysis.odds.packing import Variable
from rulescore.analysis.odds.pending import Mark, MomentsHarms, Pending, Rewritten
from rulescore.analysis.odds.spreads import Spread, certain, spread_of
from rulescore.analysis.odds.watching import Listed, TooSoon
from rulescore.engine.rounds import perform, put_out, resolve_moment, take_effect
from rulescore.engine.state import Act, Beat, Harm, Out
from rulescore.model.encounter import Combatant

_SUMS_A_UNIT = 10
_FELLED = -1
"""In place of no hit points, for one whom this moment's wounds have left with none."""


class Folding:
    def __init__(self, steps: Steps) -> None:
        self._steps, self._watch, self._table = steps, steps.watch, steps.watch.table
        self._packing = steps.watch.packing
        self._held = Pending(steps.watch, steps.work)

    def moment(self, beat: Beat, bits: int) -> Job[Course]:
        follow, start = self._steps.follow, Course.at(bits)
        try:
            acted = yield from follow(start, [(self._all_act, beat)], compound=True)
            course = yield from follow(acted, [(self._all_take_effect,)], compound=True)
        except (Rewritten, TypeError, AttributeError):
            # A rule has used a stand-in in some way that only the real thing allows.
            acted = course = yield from follow(start, [(self._whole, beat)])
        course = joined([course], dropped=self._held.mask)
        return (
            self._steps.merged(course, self._packing.hit_points) if len(acted.ways) > 1 else course
        )

    def _all_act(self, beat: Beat, bits: int) -> Job[Course]:
        start = Course(0, 1, {(self._held.acts.set(bits, len(beat.acts)), self._held.acts.mask): 1})
        return self._steps.follow(start, [(self._perform, *each) for each in enumerate(beat.acts)])

    def _all_take_effect(self, bits: int) -> Job[Course]:
        variables = [self._held.marks(at) for at in range(self._held.acts.of(bits))]
        marks = [mark for each in variables for mark in each.of(bits)]
        settled = self._held.acts, self._held.leaving, *variables, *(each.roll for each in marks)
        course = Course(sum(each.mask for each in settled), 1, {(bits, 0): 1})
        course = yield from self._take_effect(course, marks, self._held.leaving.of(bits))
        victims = dict.fromkeys(self._packing.hit_points[each.victim.index] for each in marks)
        ways = joined([course], dropped=self._held.mask).ways
        return self._steps.merged(Course(course.seen, course.total, ways), [*victims])

    def _take_effect(
        self, course: Course, marks: list[Mark], leaving: tuple[Combatant, ...]
    ) -> Job[Course]:
        follow, hit_points = self._steps.follow, self._packing.hit_points
        harms = [each for each in marks if not each.cures]
        fates: dict[Combatant, Out | None] = dict.fromkeys(leaving, "fled")
        suffered: defaultdict[Combatant, list[Mark]] = defaultdict(list)
        for each in marks:
            suffered[each.victim].append(each)
            fates[each.victim] = fates.get(each.victim) or ("disabled" if each.disables else None)
        if met := [(each.by.actor, each.victim) for each in harms if each.by.kind == "blow"]:
            course = yield from follow(course, [(self._meet, *met)])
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
        self, who: Combatant, marks: list[Mark], fate: Out | None, *, late: bool
    ) -> Iterator[Step]:
        if rolls := [each.roll for each in marks if not each.cures]:
            if not late:
                yield self._cut_down, who, *rolls
            yield from ((self._wound, who, roll) for roll in rolls)
            yield self._fell, who
        if not fate:
            yield from ((self._cure, each, late) for each in marks if each.cures)

    # The steps

    def _whole(self, beat: Beat) -> None:
        self._table.agenda.insert(0, beat)
        with self._watch.hit_points.in_view():
            resolve_moment(self._table)

    def _perform(self, at: int, act: Act) -> None:
        harms, changes = self._lay_out(at), self._watch.hit_points.changes
        perform(self._table, act)
        if self._watch.hit_points.changes != changes:
            raise Rewritten  # Later damage would be cut down to other figures.
        if not self._is_laid_out(harms):
            raise Rewritten
        self._watch.write(self._held.marks(at), tuple(harms.marks))

    def _meet(self, *pairs: tuple[Combatant, Combatant]) -> None:
        for who, victim in pairs:
            if self._table.stands(who):
                self._table.make_contact(who, victim)

    def _react(self, rule: Any, mark: Mark) -> None:
        harms = self._lay_out(None)
        rule(self._table, harms.undrawn(mark))
        if not self._is_laid_out(harms):
            raise Rewritten

    def _hit_points_of(self, who: Combatant) -> Spread:
        left: Spread = self._watch.read(self._packing.hit_points[who.index])
        if not left[0][0]:
            raise Rewritten  # With none to lose, it would have taken no damage at all.
        return left

    def _cut_down(self, who: Combatant, *rolls: Variable) -> None:
        """Each damage, to no more than the victim has."""
        watch = self._watch
        self._hit_points_of(who)
        for roll in rolls:
            hit, damage, *rest = watch.draw(roll)
            lost = watch.draw(self._packing.hit_points[who.index], partial(min, damage))
            watch.write(roll, certain((hit, lost, *rest)))

    def _wound(self, who: Combatant, variable: Variable) -> None:
        left, roll = self._hit_points_of(who), self._watch.read(variable)
        self._steps.work.spend(len(left) * len(roll) // _SUMS_A_UNIT)
        self._watch.write_spread(self._packing.hit_points[who.index], _wounded(left, roll))

    def _fell(self, who: Combatant) -> None:
        watch, variable = self._watch, self._packing.hit_points[who.index]
        if watch.draw(variable, _is_felled):
            watch.write(variable, certain(0))
            watch.write(self._held.felled(who), True)

    def _cure(self, mark: Mark, late: bool) -> None:
        table, who = self._table, mark.victim
        if self._watch.read(self._held.felled(who)):
            return
        if late and not table.stands(who):
            # Rules that react would have seen it back on its feet.
            raise TooSoon(self._packing.hit_points[who.index].mask)
        heals = self._watch.draw(mark.roll)[-1]
        table.harms, table.leaving = [Harm(who, mark.by, heals=heals)], []
        take_effect(table)

    def _fall(self, who: Combatant, fate: Out | None) -> None:
        out = "down" if self._watch.read(self._held.felled(who)) else fate
        if out and self._table.stands(who):
            put_out(self._table, who, out)

    # What the rules see of the moment so far

    def _lay_out(self, at: int | None) -> MomentsHarms:
        table: Any = self._table
        table.leaving = Listed(self._watch, self._held.leaving)
        table.harms = harms = MomentsHarms(self._held, at)
        return harms

    def _is_laid_out(self, harms: object) -> bool:
        return harms is self._table.harms and isinstance(self._table.leaving, Listed)


def _wounded(hit_points: Spread, roll: Spread) -> Spread:
    left: defaultdict[int, int] = defaultdict(int)
    for (_, damage, _, _), share in roll:
        for hp, weight in hit_points:
            left[hp - damage if hp > damage or not damage else _FELLED] += weight * share
    return spread_of(left.items())


def _is_felled(hp: int) -> bool:
    return hp == _FELLED
