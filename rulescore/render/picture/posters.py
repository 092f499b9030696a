"""A round, a comparison or odds as a picture that stands alone."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from rulescore.analysis.comparison.summary import Comparison
from rulescore.analysis.odds.enquiry import Odds
from rulescore.model.timeline import Fight, Round
from rulescore.render.citing.figures import Number
from rulescore.render.comparison import first_to_strike
from rulescore.render.markup import bare, tag
from rulescore.render.narration import round_name
from rulescore.render.notes import edition
from rulescore.render.percentages import headline, in_words, likeliest
from rulescore.render.picture.draw import draw
from rulescore.render.picture.frames import Frame, Tall, Wide, label
from rulescore.render.picture.ruler import height_of, ruler
from rulescore.render.picture.scene import colours, scene
from rulescore.render.picture.sheet import LINE, Sheet
from rulescore.render.rivalry import swings
from rulescore.systems import registry

_WIDTH = 700
_GUTTER = 36
_LANES_SIDE_BY_SIDE = 5
_OUTCOMES_AT_MOST = 12
_SIGNS = {
    "hit": "Solid arrow",
    "miss": "Dashed arrow",
    "bar": "Bar",
    "together": "Shading",
    "unordered": "?",
    "conflict": "!",
}


class Bar(NamedTuple):
    label: str
    chance: float
    words: str


def round_poster(fight: Fight, round_: Round) -> Sheet:
    frame = Wide(scene(fight, round_))
    sheet = Sheet(frame.width)
    _round(sheet, fight, round_, frame)
    return sheet


def _round(sheet: Sheet, fight: Fight, round_: Round, frame: Frame) -> None:
    sheet.write(f"{edition(registry.system(round_.system))} · {round_name(round_)}", "edition")
    if frame.scene.busy:
        sheet.place(draw(frame, "The numbered steps below tell the same round."), frame.height)
        key = " · ".join(f"{_SIGNS[sign]}: {meaning}" for sign, meaning in frame.scene.key())
        sheet.write(key, "small")
    colour = colours(fight.cast)
    for timings in round_.timings:
        sheet.place(ruler(timings, colours(round_.after)), height_of(timings))
    sheet.y += 8
    for number, event in enumerate(round_.events, 1):
        style = f"step c{colour[event.actor] if event.actor else 0}"
        sheet.parts.append(label(str(number), (16, sheet.y + LINE), style, "end"))
        sheet.write(event.text, "sentence", indent=24)


def comparison_poster(comparison: Comparison) -> Sheet:
    return _side_by_side(comparison) if len(comparison.systems) == 2 else _chart(comparison)


def _side_by_side(comparison: Comparison) -> Sheet:
    """The round in which they part. A crowd's names fit only if one stands above the other."""
    number = comparison.parting.round if comparison.parting else 1
    columns, crowded = [], len(comparison.systems[0].fight.cast) > _LANES_SIDE_BY_SIDE
    for fight in (each.fight for each in comparison.systems):
        round_ = min(fight.rounds, key=lambda each: (abs(each.number - number), -each.number))
        frame = (Wide if crowded else Tall)(scene(fight, round_))
        columns.append(Sheet(frame.width))
        _round(columns[-1], fight, round_, frame)
    left, right = columns
    if crowded:
        left.width = max(left.width, right.width)
        left.place(right.parts, right.y + 6)
        return left
    sheet = Sheet(left.width + _GUTTER + right.width)
    moved = tag("g", right.parts, transform=f"translate({left.width + _GUTTER:.0f} 0)")
    sheet.parts, sheet.y = [*left.parts, moved], max(left.y, right.y)
    return sheet


def _chart(comparison: Comparison) -> Sheet:
    sheet = Sheet(_WIDTH)
    casters = comparison.systems[0].spells
    sheet.row(("Edition", "Strikes first", "Spell" if casters else ""), (0, 290, 520), "band")
    for each in comparison.systems:
        named = len(each.spells) > 1
        fates = ", ".join(f"{spell.caster} " * named + spell.fate for spell in each.spells)
        cells = edition(registry.system(each.system)), first_to_strike(each.order), fates
        sheet.row(cells, (0, 290, 520), "sentence")
    return sheet


def _add_bars(sheet: Sheet, heading: str, bars: Sequence[Bar]) -> None:
    start, length = 300, 190
    sheet.y += 10 * bool(sheet.parts)
    sheet.write(heading, "edition")
    sheet.y += 4
    for name, chance, words in bars:
        for width, style in ((length, "together"), (length * chance, "chance")):
            sheet.parts.append(
                tag("rect", x=start, y=sheet.y + 8, width=width, height=11, class_=style)
            )
        sheet.row((name, "", words), (0, start, start + length + 12), "sentence")


def figure_poster(numbers: Sequence[Number]) -> Sheet:
    """A table's rows become headings."""
    rows: dict[str, list[Bar]] = {}
    for row, column, words, chance in map(astuple, numbers):
        rows.setdefault(row if column else "", []).append(Bar(column or row, chance, words))
    sheet = Sheet(_WIDTH)
    for heading, bars in rows.items():
        _add_bars(sheet, heading, bars)
    return sheet


def odds_poster(every: Sequence[Odds]) -> Sheet:
    odds, outcome, sheet = every[0], headline(every[0]), Sheet(_WIDTH)
    names = [edition(registry.system(each.system)) for each in every]
    if len(every) > 1:
        bars = [_bar(name, each, outcome) for name, each in zip(names, every, strict=True)]
        _add_bars(sheet, odds.labels[outcome] if outcome != "yes" else "", bars)
        return sheet
    shown, _ = likeliest(every, _OUTCOMES_AT_MOST)
    _add_bars(sheet, names[0], [_bar(odds.labels[each], odds, each) for each in shown])
    for swing in swings(odds):
        told = "" if swing.outcome == "yes" else f" ({odds.labels[swing.outcome]})"
        readings = [
            _bar(f"{swing.in_use.label} (in use)", odds, swing.outcome),
            *(_bar(reading.label, found, swing.outcome) for reading, found in swing.others),
        ]
        _add_bars(sheet, swing.dispute.question + told, readings)
    return sheet


def _bar(name: str, odds: Odds, outcome: str) -> Bar:
    return Bar(bare(name), float(odds.outcomes.get(outcome, 0)), in_words(odds, outcome))
