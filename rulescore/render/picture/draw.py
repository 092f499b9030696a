"""Draws a scene in a frame, as SVG. Shape and words carry the meaning; colour only repeats it."""

from collections.abc import Iterator

from rulescore.render.markup import Markup, tag
from rulescore.render.picture.frames import Frame, Point, label, line
from rulescore.render.picture.scene import Bar, Mark

RADIUS = 9.5
_BAR = 5
_GAPS = {"unordered": "?", "conflict": "!"}


def draw(frame: Frame, description: str) -> Markup:
    scene = frame.scene
    marks = [(at, mark) for at, stop in enumerate(scene.stops) for mark in stop.marks]
    return tag(
        "svg",
        _shading(frame),
        _lanes(frame),
        frame.headings(),
        (_bar(frame, bar) for bar in scene.bars),
        (_arrow(frame, at, mark) for at, mark in marks if mark.target_lane is not None),
        (_mark(frame, at, mark) for at, mark in marks),
        frame.notes(),
        class_=f"picture {frame.style}",
        viewBox=f"0 0 {frame.width:.0f} {frame.height:.0f}",
        width=round(frame.width),
        height=round(frame.height),
        role="img",
        aria_label=description,
    )


def _path(*parts: str | Point) -> str:
    return " ".join(
        each if isinstance(each, str) else "{:.1f} {:.1f}".format(*each) for each in parts
    )


def _shading(frame: Frame) -> Iterator[Markup]:
    near, far = frame.breadth
    for stop, (start, end) in zip(frame.scene.stops, frame.spans, strict=True):
        if stop.simultaneous:
            yield frame.box((start + 2, end - 2), (near, far), "together")
        if stop.follows in _GAPS:
            yield line(frame.point(start, near), frame.point(start, far), f"gap {stop.follows}")
            x, y = frame.point(start, near + 4)
            yield label(_GAPS[stop.follows], (x, y + 4), f"gap-sign {stop.follows}")


def _lanes(frame: Frame) -> Iterator[Markup]:
    for lane, colour in enumerate(frame.scene.colours):
        across, exit_ = frame.lane(lane), frame.scene.exits.get(lane)
        end = frame.channel(exit_[0]) + 13 if exit_ else frame.end
        yield line(frame.point(frame.start, across), frame.point(end, across), f"lane c{colour}")
        if exit_:
            yield line(frame.point(end, across - 7), frame.point(end, across + 7), f"end c{colour}")


def _bar(frame: Frame, bar: Bar) -> Markup:
    across = frame.lane(bar.lane)
    finish = frame.time if bar.fate == "cast" else frame.channel
    end = frame.end if bar.end is None else finish(bar.end)
    start = min(frame.bar_start(bar), end - 22)
    parts = [frame.box((start, end), (across - _BAR, across + _BAR), "bar")]
    if end - start > 30:
        parts.append(frame.spell_name(bar, start + 2, end))
    if bar.fate in ("lost", "blocked"):
        for shift in (-2, 3):
            ends = (
                frame.point(end + shift + 4, across - 9),
                frame.point(end + shift - 4, across + 9),
            )
            parts.append(line(*ends, "cut"))
    return tag("g", parts, class_=f"c{frame.scene.colours[bar.lane]}")


def _arrow(frame: Frame, at: int, mark: Mark) -> Markup:
    assert mark.target_lane is not None
    time = frame.time(at, mark.offset)
    start, end = frame.lane(mark.lane), frame.lane(mark.target_lane)
    way = 1 if end > start else -1
    route: list[str | Point] = ["M", frame.point(time, start)]
    if mark.channel:
        time = frame.arrow(at, mark)
        corner = frame.point(time, start), frame.point(time, start + way * 8)
        route += ["L", frame.point(time - 8, start), "Q", *corner]
    tip, base = end - way * 4, end - way * 12
    head = frame.point(time, tip), frame.point(time - 4, base), frame.point(time + 4, base)
    landed = "hit" if mark.event.hit or mark.event.damage else "miss"
    return tag(
        "g",
        tag("path", d=_path(*route, "L", frame.point(time, base)), class_="shaft"),
        tag("path", d=_path("M", *head, "Z"), class_="head"),
        class_=f"{landed} c{frame.scene.colours[mark.lane]}",
    )


def diamond(x: float, y: float) -> Markup:
    """The sign of a spell."""
    reach = RADIUS + 3
    corners = (x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)
    return tag("path", d=_path("M", *corners, "Z"))


def _mark(frame: Frame, at: int, mark: Mark) -> Markup:
    x, y = frame.point(frame.time(at, mark.offset), frame.lane(mark.lane))
    shape = diamond(x, y) if mark.event.kind == "spell" else tag("circle", cx=x, cy=y, r=RADIUS)
    weight = "solid" if mark.event.kind in ("attack", "spell") else "hollow"
    return tag(
        "g",
        shape,
        label(str(mark.number), (x, y + 3.8), "number"),
        class_=f"mark {weight} c{frame.scene.colours[mark.lane]}",
    )
