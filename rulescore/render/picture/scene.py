"""What the picture of a round shows, before any of it has a size."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulescore.model.encounter import Combatant
from rulescore.model.timeline import Event, Fight, Moment, Round, Slot, Standing

COLOURS = 8
"""The stylesheet defines this many; after that they repeat."""

_OUTCOMES = ("down", "spell_lost", "spell_blocked")
_UNDRAWN = (
    "initiative",
    "tie",
    "order",
    "mention",
    "conflict",
    "surprise",
    "spell_begun",
    "ruling",
    "arrival",
)


@dataclass
class Mark:
    """An act, on its actor's lane."""

    number: int
    """That of its sentence."""
    event: Event
    lane: int
    target_lane: int | None
    offset: int
    """How many marks its actor has already made in this moment."""
    channel: int = 0
    """How far its arrow runs along the lane before it turns, to keep clear of the others."""


@dataclass
class Stop:
    """A place along the lanes: one moment, or a slot in which nothing happened."""

    slot: int
    follows: str = "after"
    marks: list[Mark] = field(default_factory=list)
    busy: bool = False
    simultaneous: bool = False

    @property
    def depth(self) -> int:
        return max((mark.offset + 1 for mark in self.marks), default=1)

    @property
    def channels(self) -> int:
        return max((mark.channel for mark in self.marks), default=0)

    def passes_below(self, lane: int) -> bool:
        """Whether an arrow runs between this lane and the next."""
        arrows = ((mark.lane, mark.target_lane) for mark in self.marks)
        return any(min(a, b) <= lane < max(a, b) for a, b in arrows if b is not None)

    def route_arrows(self) -> None:
        """Gives each arrow the nearest channel that is free, the shortest arrows first."""
        arrows = [
            (set(range(min(ends), max(ends) + 1)), mark)
            for mark in self.marks
            if mark.target_lane is not None and (ends := (mark.lane, mark.target_lane))
        ]
        occupied = {mark.lane for mark in self.marks}
        taken: dict[tuple[int, int], set[int]] = {}
        for lanes, mark in sorted(arrows, key=lambda each: len(each[0])):
            mark.channel = int(lanes & occupied != {mark.lane})
            while lanes & taken.setdefault(
                (mark.channel, 0 if mark.channel else mark.offset), set()
            ):
                mark.channel += 1
            taken[mark.channel, 0 if mark.channel else mark.offset] |= lanes


@dataclass
class Bar:
    """A spell, from one stop to another. None is the edge of the round."""

    lane: int
    spell: str
    start: int | None
    end: int | None = None
    fate: Literal["cast", "lost", "blocked", "unfinished"] = "unfinished"


@dataclass
class Scene:
    lanes: list[Standing]
    colours: list[int]
    clock: tuple[Slot, ...]
    stops: list[Stop] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    exits: dict[int, tuple[int, str]] = field(default_factory=dict)
    """For each lane that ends: the stop, and a word for how."""

    @property
    def busy(self) -> bool:
        return any(stop.busy for stop in self.stops)

    def wounds(self) -> Iterator[tuple[int, Mark, int]]:
        """Each mark that did damage, between its stop and its victim's lane."""
        for at, stop in enumerate(self.stops):
            for mark in stop.marks:
                if mark.target_lane is not None and mark.event.damage:
                    yield at, mark, mark.target_lane

    def outcomes(self) -> dict[tuple[int, int], list[str]]:
        """Lost spells and ends of lanes, in words, by stop and lane."""
        words: dict[tuple[int, int], list[str]] = {}
        for bar in self.bars:
            if bar.end is not None and bar.fate != "cast":
                words.setdefault((bar.end, bar.lane), []).append(f"spell {bar.fate}")
        for lane, (at, how) in self.exits.items():
            words.setdefault((at, lane), []).append(how)
        return words

    def notes(self) -> dict[tuple[int, int], list[str]]:
        """What each moment did to each combatant, in a line or two, by stop and lane. Damage is
        left out where arrows run side by side, as it would seem to belong to the last."""
        damage: Counter[tuple[int, int]] = Counter()
        for at, mark, lane in self.wounds():
            if not self.stops[at].channels:
                damage[at, lane] += mark.event.damage or 0
        words = {place: [f"−{amount} hp"] for place, amount in damage.items()}
        for place, outcomes in self.outcomes().items():
            words.setdefault(place, []).extend(outcomes)
        return {
            place: [first, ", ".join(rest)] if rest else [first]
            for place, (first, *rest) in words.items()
        }

    def key(self) -> Iterator[tuple[str, str]]:
        """Explains just the signs that this picture uses."""
        arrows = [
            mark.event for stop in self.stops for mark in stop.marks if mark.target_lane is not None
        ]
        landed = {bool(event.hit or event.damage) for event in arrows}
        follows = {stop.follows for stop in self.stops}
        for used, key, text in (
            (True in landed, "hit", "lands"),
            (False in landed, "miss", "fails"),
            (bool(self.bars), "bar", "casting"),
            (any(stop.simultaneous for stop in self.stops), "together", "simultaneous"),
            ("unordered" in follows, "unordered", "the rules give no order"),
            ("conflict" in follows, "conflict", "the rules conflict"),
        ):
            if used:
                yield key, text


def colours(cast: Iterable[Standing | Combatant]) -> dict[str, int]:
    """A colour for each name. It follows the name from fight to fight, unless it is taken."""
    given: dict[str, int] = {}
    taken: set[int] = set()
    for who in cast:
        names = (*who.formerly, who.name)
        colour = sum(map(ord, names[0])) % COLOURS
        while colour in taken:
            colour = (colour + 1) % COLOURS
        given |= dict.fromkeys(names, colour)
        taken = taken | {colour} if len(taken) < COLOURS - 1 else set()
    return given


def scene(fight: Fight, round_: Round) -> Scene:
    earlier = [each for each in fight.rounds if each.number < round_.number]
    before = earlier[-1].after if earlier else fight.combatants
    acting = {event.actor for event in round_.events}
    standing = {at for at, who in enumerate(before) if not who.out}
    sides = list(dict.fromkeys(who.side for who in round_.after))
    lanes = sorted(
        (
            who
            for at, who in enumerate(round_.after)
            if at in standing or acting & {who.name, *who.formerly}
        ),
        key=lambda who: sides.index(who.side),
    )
    colour = colours(round_.after)
    builder = _Builder(Scene(lanes, [colour[who.name] for who in lanes], round_.clock), round_)
    for event in _spells_under_way(earlier):
        builder.begin_bar(event, None)
    for moment in round_.moments:
        builder.add(moment)
    builder.fill_clock(len(round_.clock))
    for stop in builder.scene.stops:
        stop.route_arrows()
    return builder.scene


def _spells_under_way(rounds: list[Round]) -> list[Event]:
    latest = {
        event.actor: event
        for round_ in rounds
        for event in round_.events
        if event.kind in ("spell_begun", "spell", "spell_lost", "spell_blocked")
    }
    return [event for event in latest.values() if event.kind == "spell_begun"]


class _Builder:
    def __init__(self, scene: Scene, round_: Round) -> None:
        self.scene = scene
        self._lanes: dict[str | None, int] = {
            name: at for at, who in enumerate(scene.lanes) for name in (who.name, *who.formerly)
        }
        self._outs = {who.name: who.out for who in round_.after}
        self._open: dict[int, Bar] = {}
        self._number = 0

    def fill_clock(self, until: int) -> None:
        stops = self.scene.stops
        stops += [Stop(slot) for slot in range(stops[-1].slot + 1 if stops else 0, until)]

    def begin_bar(self, event: Event, at: int | None) -> None:
        if (lane := self._lanes.get(event.actor)) is not None and lane not in self._open:
            self._open[lane] = Bar(lane, event.spell or "", at)
            self.scene.bars.append(self._open[lane])

    def add(self, moment: Moment) -> None:
        at = None
        if moment.slot is not None and any(each.actor for each in moment.events):
            self.fill_clock(moment.slot)
            at = len(self.scene.stops)
            self.scene.stops.append(
                Stop(moment.slot, moment.follows, busy=True, simultaneous=moment.simultaneous)
            )
        for event in moment.events:
            self._number += 1
            if event.kind == "spell_begun":
                self.begin_bar(event, at)
            if at is not None and (lane := self._lanes.get(event.actor)) is not None:
                self._draw(event, lane, at)

    def _draw(self, event: Event, lane: int, at: int) -> None:
        if event.kind in ("spell", "spell_lost", "spell_blocked"):
            self.begin_bar(event, at)
            bar = self._open.pop(lane)
            bar.end = at
            bar.fate = (
                "cast" if event.kind == "spell" else "lost" if "lost" in event.kind else "blocked"
            )
        if event.kind in ("down", "flee"):
            out = self._outs[self.scene.lanes[lane].name] or "fled"
            self.scene.exits[lane] = at, {"disabled": "out"}.get(out, out)
        if event.kind not in _OUTCOMES + _UNDRAWN:
            marks = self.scene.stops[at].marks
            aimed = self._lanes.get(event.target) if event.hit is not None else None
            offset = sum(mark.lane == lane for mark in marks)
            marks.append(Mark(self._number, event, lane, aimed if aimed != lane else None, offset))
