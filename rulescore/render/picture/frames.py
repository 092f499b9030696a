"""The picture's two layouts: time running across a page, or down a phone."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import groupby
from math import fsum

from rulescore.render.markup import Markup, tag
from rulescore.render.picture.scene import Bar, Mark, Scene, Stop

MARK_STEP = 22
"""Between one actor's marks in a single moment."""
CHANNEL_STEP = 13
NOTE_LETTER = 6

Point = tuple[float, float]


def label(text: str, at: Point, style: str, anchor: str = "middle") -> Markup:
    return tag("text", text, x=at[0], y=at[1], class_=style, text_anchor=anchor)


def line(start: Point, end: Point, style: str) -> Markup:
    return tag("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], class_=style)


def shortened(text: str, room: float, letter: float = 6.6) -> str:
    """`text` cut to fit, keeping the number that tells Orc 1 from Orc 2."""
    fits = max(int(room / letter), 2)
    if len(text) <= fits:
        return text
    stem, _, number = text.rpartition(" ")
    if stem and number.isdigit():
        return f"{stem[: max(fits - len(number) - 2, 1)]}… {number}"
    return text[: fits - 1] + "…"


def _length(stop: Stop) -> float:
    return (stop.depth - 1) * MARK_STEP + (stop.channels and 7 + stop.channels * CHANNEL_STEP)


class Frame(ABC):
    """Places things by `time` along the lanes and `across` them."""

    style: str
    lane_size: float
    width: float
    height: float
    first_lane: float
    spans: list[tuple[float, float]]
    """Where each stop begins and ends."""
    start: float
    end: float

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @abstractmethod
    def point(self, time: float, across: float) -> Point: ...

    @abstractmethod
    def headings(self) -> Iterator[Markup]:
        """The names of the lanes and of the clock's slots."""

    @abstractmethod
    def spell_name(self, bar: Bar, start: float, end: float) -> Markup: ...

    @abstractmethod
    def notes(self) -> Iterator[Markup]:
        """What each moment did to each combatant."""

    def lane(self, index: float) -> float:
        return self.first_lane + (index + 0.5) * self.lane_size

    @property
    def breadth(self) -> tuple[float, float]:
        return self.lane(-0.5), self.lane(len(self.scene.lanes) - 0.5)

    def time(self, stop: int, offset: float | None = None) -> float:
        """The time of a stop's mark; without `offset`, of its last."""
        at = self.scene.stops[stop]
        first = (sum(self.spans[stop]) - _length(at)) / 2
        return first + (at.depth - 1 if offset is None else offset) * MARK_STEP

    def channel(self, stop: int, channel: int | None = None) -> float:
        """The time at which an arrow turns; without `channel`, at which the last one does."""
        channel = self.scene.stops[stop].channels if channel is None else channel
        return self.time(stop) + (channel and 7 + channel * CHANNEL_STEP)

    def arrow(self, stop: int, mark: Mark) -> float:
        """The time at which its arrow arrives."""
        return self.channel(stop, mark.channel) if mark.channel else self.time(stop, mark.offset)

    def bar_start(self, bar: Bar) -> float:
        return self.start if bar.start is None else self.time(bar.start, 0)

    def box(self, times: tuple[float, float], across: tuple[float, float], style: str) -> Markup:
        (x, y), (right, bottom) = map(self.point, times, across)
        return tag("rect", x=x, y=y, width=right - x, height=bottom - y, rx=4, class_=style)

    def _runs(self, by_band: bool) -> Iterator[tuple[Stop, float, float, bool]]:
        """Each run of stops in one slot, or one band: its first, its extent, and if it is used."""
        clock = self.scene.clock
        for _, run in groupby(
            zip(self.scene.stops, self.spans, strict=True),
            key=lambda each: clock[each[0].slot].band if by_band else each[0].slot,
        ):
            stops, spans = zip(*run, strict=True)
            yield stops[0], spans[0][0], spans[-1][1], any(stop.busy for stop in stops)


class Wide(Frame):
    style = "wide"
    lane_size = 42
    FITS, AIRY, FULL = 860, 780, 700

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.first_lane = 44 if any(slot.band for slot in scene.clock) else 26
        self.start = min(max((len(who.name) for who in scene.lanes), default=0) * 8.6 + 14, 136)
        lead_in = 44 if any(bar.start is None for bar in scene.bars) else 0
        sizes = [self._size(stop) for stop in scene.stops]
        gaps = self._room_for_notes(sizes)
        room = self.FULL - self.start - lead_in - 26 - fsum(gaps)
        sizes = self._aired(sizes, room + self.AIRY - self.FULL - fsum(sizes))
        spare = max(room - fsum(sizes), 0) / max(len(sizes), 1)
        self.spans, edge = [], self.start + lead_in
        for size, gap in zip(sizes, gaps, strict=True):
            self.spans.append((edge, edge := edge + size + spare))
            edge += gap
        self.end = self.width = max(edge + 26, self.FULL)
        self.height = self.breadth[1] + 10

    def _aired(self, sizes: list[float], room: float) -> list[float]:
        """Parts the names of idle phases, so far as the picture can afford to grow."""
        clock = self.scene.clock
        named = [not stop.busy and len(clock[stop.slot].tick) > 3 for stop in self.scene.stops]
        air = min(max(room, 0) / max(sum(named), 1), 13)
        return [size + air * wanted for size, wanted in zip(sizes, named, strict=True)]

    def _room_for_notes(self, sizes: list[float]) -> list[float]:
        """The gap needed after each stop, for its notes to end short of the next arrow."""
        stops, gaps = self.scene.stops, [0.0] * len(sizes)
        for (at, lane), rows in self.scene.notes().items():
            free = (sizes[at] - _length(stops[at])) / 2
            for stop, size in zip(stops[at + 1 :], sizes[at + 1 :], strict=True):
                if stop.passes_below(lane):
                    free += (size - _length(stop)) / 2 - 6
                    break
                free += size
            else:
                free += 26
            gaps[at] = max(gaps[at], 9 + NOTE_LETTER * max(map(len, rows)) - free)
        return gaps

    def _size(self, stop: Stop) -> float:
        slot = self.scene.clock[stop.slot]
        alone = sum(self.scene.clock[each.slot].band == slot.band for each in self.scene.stops) == 1
        words = max(min(len(slot.tick), 16) * 5.6, min(len(slot.band), 14) * 7.5 * alone) + 6
        return max(words, 62 + _length(stop) if stop.busy else 20)

    def point(self, time: float, across: float) -> Point:
        return time, across

    def _beside(self, text: str, time: float, across: float, style: str) -> Markup:
        return label(text, (min(time, self.width - 6 * len(text)), across), style, "start")

    def spell_name(self, bar: Bar, start: float, end: float) -> Markup:
        name = shortened(bar.spell, end - start - 10, 5.6)
        return self._beside(name, start, self.lane(bar.lane) - 9, "note spell")

    def notes(self) -> Iterator[Markup]:
        for (at, lane), rows in self.scene.notes().items():
            for row, text in enumerate(rows):
                across = self.lane(lane) + 17 + 11 * row
                yield self._beside(text, self.channel(at) + 9, across, "note result")
        for at, mark, lane in self.scene.wounds():
            if self.scene.stops[at].channels:
                # Neighbouring arrows take turns, as a figure is wider than the gap between them.
                beyond = (10 + 9 * (mark.channel % 2)) * (1 if lane > mark.lane else -1)
                point = self.arrow(at, mark), self.lane(lane) + beyond + 4
                style = f"note result wound c{self.scene.colours[lane]}"
                yield label(f"−{mark.event.damage}", point, style)

    def headings(self) -> Iterator[Markup]:
        for index, (who, colour) in enumerate(
            zip(self.scene.lanes, self.scene.colours, strict=True)
        ):
            name = shortened(who.name, self.start - 12, 8.6)
            yield label(name, (self.start - 10, self.lane(index) + 4), f"name c{colour}", "end")
        for stop, start, end, _ in self._runs(by_band=True):
            if band := self.scene.clock[stop.slot].band:
                yield label(shortened(band, end - start, 7), ((start + end) / 2, 13), "band")
                yield line((start + 3, 19), (end - 3, 19), "rule")
        for stop, start, end, busy in self._runs(by_band=False):
            tick = shortened(self.scene.clock[stop.slot].tick, end - start, 5.4)
            at = (start + end) / 2, self.first_lane - 10
            yield label(tick, at, "tick" if busy else "tick idle")


class Tall(Frame):
    style = "tall"
    FULL = 330
    _LETTER = 8
    _SLANT, _SLANTED_ROOM = 60, 88

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        ticks = max((len(slot.tick) for slot in scene.clock), default=0)
        longest = max((len(who.name) for who in scene.lanes), default=0) * self._LETTER
        lanes = max(len(scene.lanes), 1)
        self.first_lane = min(max(ticks * 5.8 + 14, 44), 90)
        self.lane_size = max((self.FULL - self.first_lane) / lanes, 27)
        self._slanted = longest > self.lane_size and self.lane_size < self._SLANTED_ROOM
        """Names too long for their lanes lean over them."""
        self._crowded = self.lane_size < 62
        self.start = 18 + 0.87 * min(longest, self._SLANTED_ROOM) if self._slanted else 24
        self.spans, band = [], ""
        declared = sum(bar.start is None for bar in scene.bars)
        edge: float = self.start + (4 + 12 * declared if declared else 0)
        for stop in scene.stops:
            if scene.clock[stop.slot].band != band:
                band = scene.clock[stop.slot].band
                edge += 22
            size = 52 + _length(stop) if stop.busy else 14
            self.spans.append((edge, edge := edge + size))
        self.end = edge + 8
        self.width, self.height = max(self.breadth[1], self.lane(lanes - 1) + 34), self.end + 6

    def point(self, time: float, across: float) -> Point:
        return across, time

    def bar_start(self, bar: Bar) -> float:
        """Those declared before the round start a line apart, to leave room for their names."""
        earlier = (each for each in self.scene.bars if each.start is None and each.lane < bar.lane)
        return super().bar_start(bar) + (12 * len([*earlier]) if bar.start is None else 0)

    def spell_name(self, bar: Bar, start: float, end: float) -> Markup:
        name, x = shortened(bar.spell, 130, 6), self.lane(bar.lane)
        if x + 13 + 6.5 * len(name) < self.width:
            return label(name, (x + 13, start + 6), "note spell", "start")
        return label(name, (x - 13, start + 6), "note spell", "end")

    def notes(self) -> Iterator[Markup]:
        """Damage stands at the point of its own arrow, and what came of it under the lane."""
        for at, mark, lane in self.scene.wounds():
            way = 1 if lane > mark.lane else -1
            # Beside the first lane are the names of the clock's slots.
            cramped = self._crowded or (lane == 0 and self.lane_size < 110)
            yield label(
                f"−{mark.event.damage}{'' if cramped else ' hp'}",
                (self.lane(lane) + 10 * way, self.arrow(at, mark) + 4),
                f"note result wound c{self.scene.colours[lane]}",
                "start" if way > 0 else "end",
            )
        for (at, lane), words in self.scene.outcomes().items():
            for row, text in enumerate(words):
                yield label(
                    text.removeprefix("spell ") if self._crowded else text,
                    (self.lane(lane), self.channel(at) + 24 + 10 * row),
                    "note result small" if self._crowded else "note result",
                )

    def _name(self, lane: int) -> Markup:
        name, style = self.scene.lanes[lane].name, f"name c{self.scene.colours[lane]}"
        if not self._slanted:
            return label(
                shortened(name, self.lane_size, self._LETTER), (self.lane(lane), 14), style
            )
        foot = f"{self.lane(lane):.0f} {self.start - 6:.0f}"
        return tag(
            "g",
            label(shortened(name, self._SLANTED_ROOM, self._LETTER), (0, 4), style, "end"),
            transform=f"translate({foot}) rotate({self._SLANT})",
        )

    def headings(self) -> Iterator[Markup]:
        yield from map(self._name, range(len(self.scene.lanes)))
        for stop, start, _, _ in self._runs(by_band=True):
            if band := self.scene.clock[stop.slot].band:
                yield line((0, start - 3), (self.width, start - 3), "rule")
                yield label(shortened(band, self.width, 7.5), (0, start - 7), "band", "start")
        for stop, start, end, busy in self._runs(by_band=False):
            tick = shortened(self.scene.clock[stop.slot].tick, self.first_lane, 5.4)
            yield label(tick, (0, (start + end) / 2 + 4), "tick" if busy else "tick idle", "start")
