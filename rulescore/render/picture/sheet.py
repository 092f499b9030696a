"""An SVG file that stands alone: a verdict, a figure, the small print and an address."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from rulescore.render.markup import Markup, tag
from rulescore.render.picture.frames import label

_MARGIN = 24
LINE = 18
_LETTERS = {"title": 10.4, "small": 6.2, "address": 5.5}
_LETTER = 7.4
"""A generous width for one, as the reader's fonts are unknown."""
_LONGEST_ADDRESS = 1200

# The light scheme of picture.css, without the variables and nesting that image viewers lack.
PALETTE = ("#565d68", "#7b3fa0", "#826200", "#2e7039", "#a8431b", "#0b6e78", "#ad2c64", "#1f5fa6")
_PAPER, _WASH, _INK, _FAINT, _ACCENT = "#fffefb", "#f1ebdd", "#25211c", "#665e52", "#8a2b1d"
_SERIF = "font-family: Charter, 'Charis SIL', Cambria, Georgia, serif"
STYLE = f"""
text {{ fill: {_INK}; font-family: 'Segoe UI', Roboto, Inter, Arial, sans-serif; font-size: 11px }}
.title {{ {_SERIF}; font-size: 19px; font-weight: 700 }}
.small {{ fill: {_FAINT} }}
.address {{ fill: {_FAINT}; font-family: Menlo, Consolas, monospace; font-size: 9px }}
.edition {{ fill: {_ACCENT}; font-size: 12px; font-weight: 700 }}
.chance {{ fill: {_ACCENT} }}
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
.note.wound {{ fill: currentColor }}
.note.small {{ fill: {_INK}; font-size: 8.5px }}
.note.who {{ fill: currentColor; {_SERIF}; font-size: 12px; font-weight: 700 }}
.due {{ stroke: currentColor; stroke-dasharray: 3 2 }}
.note, .gap-sign {{ stroke: {_PAPER}; stroke-width: 3; paint-order: stroke }}
.ruler .note {{ stroke-width: 5; stroke-linejoin: round }}
""" + "".join(f".c{at} {{ color: {colour} }}\n" for at, colour in enumerate(PALETTE))

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Sheet:
    """Lines of text and figures, set one under another."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0
        self.parts: list[Markup] = []

    def write(
        self, text: str, style: str, *, indent: float = 0, until: float = 0, scale: float = 1
    ) -> None:
        room = int(((until or self.width) - indent) / _LETTERS.get(style, _LETTER))
        for line in textwrap.wrap(text, room, break_on_hyphens=False):
            self.y += LINE * scale
            self.parts.append(label(line, (indent, self.y), style, "start"))

    def row(self, cells: Sequence[str], starts: Sequence[float], style: str) -> None:
        top = bottom = self.y
        for cell, start, end in zip(cells, starts, (*starts[1:], self.width), strict=True):
            self.y = top
            self.write(cell, style, indent=start, until=end)
            bottom = max(bottom, self.y)
        self.y = bottom + 3

    def place(self, figure: Markup | Iterable[Markup], height: float) -> None:
        self.parts.append(tag("g", figure, transform=f"translate(0 {self.y + 14:.0f})"))
        self.y += height + 8


def picture_file(
    figure: Sheet, title: str, verdict: str, small_print: Iterable[str], url: str
) -> str:
    sheet = Sheet(figure.width)
    sheet.write(title, "title", scale=1.4)
    sheet.y += 4
    sheet.write(verdict, "sentence")
    sheet.place(figure.parts, figure.y + 18)
    for line in small_print:
        sheet.write(line, "small", scale=0.85)
    sheet.y += 6
    sheet.write("From Who Strikes First?, an unofficial history of D&D initiative:", "small")
    address = url if len(url) <= _LONGEST_ADDRESS else url.partition("link/#")[0]
    sheet.write(address, "address", scale=0.7)
    width, height = round(sheet.width + 2 * _MARGIN), round(sheet.y + 2 * _MARGIN - 8)
    file = tag(
        "svg",
        tag("title", title),
        tag("style", STYLE),
        tag("rect", width=width, height=height, fill=_PAPER),
        tag("g", sheet.parts, transform=f"translate({_MARGIN} {_MARGIN - 10})"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
    )
    return _NOT_XML.sub("", file)
