"""A ruler of segments, for a rule that sets one act's segment against another's."""

from collections.abc import Iterator, Mapping, Sequence

from rulescore.model.groups import in_short
from rulescore.model.timeline import Timing
from rulescore.render.markup import Markup, tag
from rulescore.render.picture.draw import diamond
from rulescore.render.picture.frames import label, line, shortened

WIDTH = 330
SEGMENTS = 10
HEAD, ROW = 34, 38
_CELL = WIDTH / (SEGMENTS + 1.6)
_CLEAR = 20
"""Between a mark and its label."""


def place(segment: float) -> float:
    """A figure that is off the ruler stands just past its end."""
    return WIDTH / 2 + (min(max(segment, 0.1), SEGMENTS + 0.9) - (SEGMENTS + 1) / 2) * _CELL


def track(row: int) -> float:
    return HEAD + ROW * (row + 0.5) + 2


def _rows(timings: Sequence[Timing]) -> list[tuple[str, Timing]]:
    """Those who do the same in the same segment share one."""
    alike: dict[object, list[Timing]] = {}
    for each in timings:
        alike.setdefault((each.what, each.segment, each.start), []).append(each)
    return [(in_short(each.actor for each in same), same[0]) for same in alike.values()]


def height_of(timings: Sequence[Timing]) -> int:
    return HEAD + ROW * len(_rows(timings)) + 4


def ruler(timings: Sequence[Timing], colours: Mapping[str, int]) -> Markup:
    """The rest are measured against the first."""
    rows, height, due = _rows(timings), height_of(timings), place(timings[0].segment)
    told = "; ".join(f"{name} {each.what}: {each.segment}" for name, each in rows)
    return tag(
        "svg",
        _scale(height),
        tag(
            "g",
            line((due, HEAD), (due, height), "due"),
            class_=f"c{colours[timings[0].actor]}",
        ),
        (
            tag("g", _row(name, each, track(at)), class_=f"c{colours[each.actor]}")
            for at, (name, each) in enumerate(rows)
        ),
        class_="picture ruler",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        aria_label=f"A ruler of segments, lowest first. {told}.",
    )


def _scale(height: float) -> Iterator[Markup]:
    left, right = place(0.5), place(SEGMENTS + 0.5)
    yield label("Segments", (left, 11), "band", "start")
    for segment in range(1, SEGMENTS + 1):
        if segment % 2:
            x = place(segment - 0.5)
            yield tag("rect", x=x, y=HEAD, width=_CELL, height=height - HEAD, class_="together")
        yield label(str(segment), (place(segment), HEAD - 6), "tick")
    yield line((left, HEAD), (right, HEAD), "rule")


def _row(name: str, timing: Timing, y: float) -> Iterator[Markup]:
    x, what = place(timing.segment), timing.what
    shape = tag("circle", cx=x, cy=y, r=7.5)
    if timing.start is not None:
        start, shape = place(timing.start - 0.5), diamond(x, y)
        yield tag("rect", x=start, y=y - 4, width=x - start, height=8, rx=4, class_="bar")
    yield tag("g", shape, class_="mark")
    if not 1 <= timing.segment <= SEGMENTS:
        what += f" ({timing.segment})"
    before = timing.segment > 6
    at, anchor = (x - _CLEAR, "end") if before else (x + _CLEAR, "start")
    room, apart = at if before else WIDTH - at, 5 * (before and timing.start is not None)
    yield label(shortened(name, room, 7), (at, y - 2 - apart), "note who", anchor)
    yield label(shortened(what, room, 6), (at, y + 11 + apart), "note spell", anchor)
