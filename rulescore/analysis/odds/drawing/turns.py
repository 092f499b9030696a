"""A round cut into turns that can be put in any order, and what each turn can do."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from math import lcm
from typing import TYPE_CHECKING

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.drawing.openings import Ask, Entangled, Opened, Openings, Start
from rulescore.analysis.odds.memory import Memory
from rulescore.analysis.odds.packing import Packing, Variable
from rulescore.dice.contest import Contest, Tiers
from rulescore.engine.schedulers.cyclic.layout import is_count
from rulescore.engine.state import Beat
from rulescore.model.encounter import Who

if TYPE_CHECKING:
    from rulescore.analysis.odds.transitions import Branches

Beats = tuple[Beat, ...]
Band = tuple[Beats, ...]
"""The turns of all who share one roll."""
Change = tuple[int, int]
"""Bits to set, and those of them to clear again."""

_ENTRANTS = range(3, 13)
"""Fewer have too few orders to be worth it, and more have too many sets of those left."""


def both_ways(openings: Openings, start: Start, ask: Ask) -> Job[list[tuple[Opened, Opened]]]:
    """The round with its entrants in the order of listing, and in the reverse."""
    return openings.both(start, partial(_as_listed, 1), partial(_as_listed, -1), ask)


def _as_listed(direction: int, contest: Contest) -> Tiers:
    if not (contest.whole_turns and contest.roll_off and len(contest.entrants) in _ENTRANTS):
        raise Entangled
    return tuple((each.who,) for each in contest.entrants[::direction])


def bands_of(forwards: Opened, backwards: Opened) -> tuple[Band, ...]:
    """Any two entrants are each way round in one of these. So if the turns are the same in both,
    no rule that compares two places has a say in them."""
    order, one, other = [e.who for e in forwards.contest.entrants], forwards.state, backwards.state
    bands = _cut_up(one.agenda, order)
    if bands[::-1] != _cut_up(other.agenda, order[::-1]) or one.statuses != other.statuses:
        raise Entangled
    return bands


def _cut_up(agenda: Beats, order: list[Who]) -> tuple[Band, ...]:
    """Each entrant's part of an agenda that was laid out in this order."""
    if any(len(beat.acts) != 1 for beat in agenda):
        raise Entangled
    bands: list[list[Beats]] = []
    for who, beats in groupby(agenda, key=lambda beat: beat.acts[0].actor):
        if who in order[len(bands) : len(bands) + 1]:
            bands.append([])
        elif who in order or not bands:
            raise Entangled
        bands[-1].append(tuple(beats))
    if len(bands) != len(order):
        raise Entangled
    return tuple(map(tuple, bands))


class Revived(Exception):  # noqa: N818 - it is no error
    """Someone is back on their feet, so the turns of the fallen cannot be passed over."""


class Effect:
    """Every way that a turn can go from some states."""

    __slots__ = ("changes", "seen", "total", "weights", "yes")

    def __init__(self, seen: int, total: int, yes: int, ends: dict[Change, int]) -> None:
        self.seen, self.total = seen, total
        self.yes = yes
        """The weight of the ways that answer the question with a yes. A no is left out."""
        self.changes, self.weights = tuple(ends), tuple(ends.values())


_SETTLED = {"yes": Effect(0, 1, 1, {}), "no": Effect(0, 1, 0, {})}
_OVER = Effect(0, 1, 0, {(0, 0): 1})


class Turn:
    """A turn, with a quick way to its effects in states like those already met."""

    __slots__ = ("agenda", "effects", "seen")

    def __init__(self, agenda: int) -> None:
        self.agenda = agenda
        self.seen = 0
        """All that it has read, in any state."""
        self.effects: dict[int, Effect] = {}
        """By `state & seen`."""


class Turns:
    """Each is played as if it were the round's last. That holds while none looks any further."""

    def __init__(
        self, branches: Callable[[int], Job["Branches"]], packing: Packing, work: Budget
    ) -> None:
        self._branches, self._agenda, self._work = branches, packing.agenda, work
        self._statuses = packing.statuses
        self._any_status = sum(each.mask for each in packing.statuses)
        self.fallen_stay = True
        self._memory = Memory[Effect]()
        self.undrawn = packing.agenda.mask
        """The bits that would tell a rule something of the order."""

    def turn(self, beats: Beats) -> Turn:
        return Turn(self._agenda.code(beats))

    def idle_if_out(self, band: Band) -> Variable | None:
        """The status of its one taker, if it does nothing at all once that one is out."""
        acts = [beat.acts[0] for beat in band[0]]
        heeds = (is_count(act) or not (act.kind == "check" or act.even_if_fallen) for act in acts)
        idle = self.fallen_stay and len(band) == 1 and all(heeds)
        return self._statuses[acts[0].actor.index] if idle else None

    def effect(self, turn: Turn, state: int) -> Job[Effect]:
        found = self._memory.get(turn.agenda, state)
        found = found or (yield from self._work_out(turn.agenda, state))
        if found.seen & ~turn.seen:
            turn.seen, turn.effects = turn.seen | found.seen, {}
        turn.effects[state & turn.seen] = found
        return found

    def _work_out(self, agenda: int, state: int) -> Job[Effect]:
        seen, total, ends = yield from self._branches(state | agenda)
        if seen & self.undrawn:
            raise Entangled
        onward = []
        for end, kept, weight in ends:
            if isinstance(end, str):
                onward.append((_SETTLED[end], 0, 0, weight))
                continue
            if self.fallen_stay and (changed := (end ^ state) & self._any_status):
                for status in self._statuses:
                    if changed & status.mask and status.of(state).out and not status.of(end).out:
                        raise Revived
            effect, written, after = _OVER, ~kept, end & self._agenda.others
            if rest := after ^ end:
                effect = self._memory.get(rest, after) or (yield from self._work_out(rest, after))
                seen |= effect.seen & kept
            onward.append((effect, written, written & ~after, weight))
        common, yes = lcm(*[effect.total for effect, *_ in onward]), 0
        weights: defaultdict[Change, int] = defaultdict(int)
        for effect, written, cleared, weight in onward:
            share = weight * (common // effect.total)
            yes += share * effect.yes
            for (on, off), count in zip(effect.changes, effect.weights, strict=True):
                weights[written | on, cleared & ~on | off] += share * count
        if self._work.add(3 + len(weights)):
            yield
        return self._memory.keep(agenda, state, seen, Effect(seen, total * common, yes, weights))
