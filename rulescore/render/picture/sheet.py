"""A round's picture as an SVG file that stands alone, with its title, key and sentences."""

import re
import textwrap

from rulescore.model.timeline import Fight, Round
from rulescore.render.markup import Markup, tag
from rulescore.render.picture.draw import draw
from rulescore.render.picture.frames import Wide, label
from rulescore.render.picture.scene import Scene, colours, scene

_MARGIN = 24
_LINE = 18
_LETTER = 7.2
"""A generous width for one, as the reader's fonts are unknown."""

# The light scheme of picture.css, without the variables and nesting that image viewers lack.
PALETTE = ("#565d68", "#7b3fa0", "#826200", "#2e7039", "#a8431b", "#0b6e78", "#ad2c64", "#1f5fa6")
_PAPER, _WASH, _INK, _FAINT, _ACCENT = "#fffefb", "#f1ebdd", "#25211c", "#665e52", "#8a2b1d"
_SERIF = "font-family: Charter, 'Charis SIL', Cambria, Georgia, serif"
STYLE = f"""
text {{ fill: {_INK}; font-family: 'Segoe UI', Roboto, Inter, Arial, sans-serif; font-size: 11px }}
.title {{ {_SERIF}; font-size: 19px; font-weight: 700 }}
.small {{ fill: {_FAINT} }}
.sentence {{ {_SERIF}; font-size: 13.5px }}
.step {{ fill: currentColor; font-weight: 700 }}
.name {{ fill: currentColor; {_SERIF}; font-size: 14px; font-weight: 700 }}
.band {{ font-size: 10px; font-weight: 600; letter-spacing: 0.6px; text-transform: uppercase }}
.tick {{ font-weight: 600; font-size: 10.5px }}
.tick.idle {{ fill: {_FAINT}; font-weight: 400 }}
.rule {{ stroke: {_FAINT}; stroke-width: 0.6 }}
.lane {{ stroke: currentColor; opacity: 0.4 }}
.end {{ stroke: currentColor; stroke-width: 2.5 }}
.together {{ fill: {_WASH} }}
.gap {{ stroke: {_FAINT}; stroke-dasharray: 1 4; stroke-linecap: round; stroke-width: 1.5 }}
.gap.conflict {{ stroke: {_ACCENT}; stroke-dasharray: 7 3 }}
.gap-sign {{ font-size: 14px; font-weight: 700 }}
.bar {{ fill: currentColor; opacity: 0.38 }}
.cut {{ stroke: {_INK}; stroke-width: 1.8; stroke-linecap: round }}
.shaft {{ fill: none; stroke: currentColor; stroke-width: 2 }}
.head {{ fill: currentColor; stroke: currentColor; stroke-linejoin: round }}
.miss .shaft {{ stroke-width: 1.2; stroke-dasharray: 3 3 }}
.miss .head {{ fill: {_PAPER} }}
.mark circle, .mark path {{ fill: currentColor; stroke: currentColor }}
.mark .number {{ fill: {_PAPER}; font-weight: 700; font-size: 10.5px }}
.mark.hollow circle {{ fill: {_PAPER} }}
.mark.hollow .number {{ fill: currentColor }}
.note.spell {{ fill: currentColor; {_SERIF}; font-size: 12px; font-style: italic }}
.note.result {{ font-weight: 700 }}
.note, .gap-sign {{ stroke: {_PAPER}; stroke-width: 3; paint-order: stroke }}
""" + "".join(f".c{at} {{ color: {colour} }}\n" for at, colour in enumerate(PALETTE))

_SIGNS = {
    "hit": "Solid arrow",
    "miss": "Dashed arrow",
    "bar": "Bar",
    "together": "Shading",
    "unordered": "?",
    "conflict": "!",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Column:
    """Lines of text, set one under another."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0
        self.parts: list[Markup] = []

    def write(self, text: str, style: str, *, indent: int = 0, scale: float = 1) -> None:
        for line in textwrap.wrap(text, int((self.width - indent) / _LETTER / scale)):
            self.y += _LINE * scale
            self.parts.append(label(line, (indent, self.y), style, "start"))


def picture_file(fight: Fight, round_: Round, byline: str) -> str:
    drawn = scene(fight, round_)
    frame, title = Wide(drawn), fight.title or "A fight"
    column = _Column(frame.width)
    column.write(title, "title", scale=1.4)
    column.write(byline, "small")
    picture = draw(frame, "The numbered steps below tell the same round.")
    column.parts.append(tag("g", picture, transform=f"translate(0 {column.y + 14:.0f})"))
    column.y += frame.height + 8
    column.write(_key(drawn), "small")
    column.y += 8
    colour = colours(fight.cast)
    for number, event in enumerate(round_.events, 1):
        style = f"step c{colour[event.actor] if event.actor else 0}"
        column.parts.append(label(str(number), (16, column.y + _LINE), style, "end"))
        column.write(event.text, "sentence", indent=24)
    column.y += 8
    column.write("From Who Strikes First?, an unofficial history of D&D initiative.", "small")
    width, height = round(frame.width + 2 * _MARGIN), round(column.y + 2 * _MARGIN - 8)
    sheet = tag(
        "svg",
        tag("title", f"{title}: {byline}"),
        tag("style", STYLE),
        tag("rect", width=width, height=height, fill=_PAPER),
        tag("g", column.parts, transform=f"translate({_MARGIN} {_MARGIN - 10})"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
    )
    return _NOT_XML.sub("", sheet)


def _key(drawn: Scene) -> str:
    return " · ".join(f"{_SIGNS[sign]}: {meaning}" for sign, meaning in drawn.key())
