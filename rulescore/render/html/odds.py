"""Odds: a bar for each outcome or system, and for each rival reading."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rulescore.analysis.odds.enquiry import Odds, trials_of
from rulescore.analysis.odds.grid import DiceGrid
from rulescore.analysis.odds.simulation import MAX_TRIALS
from rulescore.render.addresses import system_page
from rulescore.render.html.controls import button
from rulescore.render.html.grid import grid_figure
from rulescore.render.markup import Content, Markup, bare, join, prose, separated, tag
from rulescore.render.notes import shared_notes
from rulescore.render.percentages import (
    certainty,
    headline,
    in_full,
    likeliest,
    percentage,
    precisely,
    the_rest,
)
from rulescore.render.rivalry import Swing, doubts, spread, swings
from rulescore.sources.dispute import Reading
from rulescore.systems import registry

_OUTCOMES_AT_MOST = 12
_SHORT_DENOMINATOR = 10**5
_ROUND_NUMBERS = (100, 300, 1_000, 3_000, 10_000, 30_000)


def bar_row(
    label: Content, odds: Odds, outcome: str, *, detailed: bool = True, link: str | None = None
) -> Markup:
    chance = odds.outcomes.get(outcome, Fraction(0))
    figure = ("" if odds.exact else "≈ ") + percentage(chance)
    detailed = detailed and (outcome in odds.intervals if odds.intervals else 0 < chance < 1)
    return tag(
        "tr",
        tag("th", label, scope="row"),
        tag("td", tag("span", style=f"width:{float(chance):.1%}"), class_="bar"),
        tag("td", tag("a", figure, href=link) if link else figure, class_="percent"),
        tag("td", _figure(odds, outcome) if detailed else None, class_="fraction"),
    )


def _figure(odds: Odds, outcome: str) -> Content:
    """The fraction or interval, folded away if it would crowd out the bar."""
    chance = odds.outcomes[outcome]
    if not odds.exact or chance.denominator < _SHORT_DENOMINATOR:
        # On a phone an interval takes two lines, and not three.
        return precisely(odds, outcome).replace(" to", "\N{NO-BREAK SPACE}to")
    top, bar, bottom = in_full(chance).partition("/")
    return tag("details", tag("summary", "fraction"), top, bar, tag("wbr"), bottom, class_="fold")


def bars(rows: Iterable[Markup]) -> Markup:
    return tag("table", tag("tbody", rows), class_="bars")


def odds_result(
    every: Sequence[Odds], grid: DiceGrid | None, root: str, *, of: int, switches: bool, aim: int
) -> Markup:
    """`every` has what is known so far, `of` so many systems. `aim` fights are on their way."""
    notes = shared_notes({each.system: each.assumptions for each in every})
    # The first notes say which dice are fixed, and then what was asked.
    in_view = 1 + sum(each.startswith("These ") for each in notes)
    sureness = dict.fromkeys(map(certainty, every)) if of <= 2 else [_sureness(every)]
    used = [
        f"{each.question} {each.readings[odds.readings[each.id]].label}."
        for odds in every
        for each in registry.system(odds.system).disputes
        if of <= 2 and each.id in odds.readings
    ]
    return join(
        tag("p", every[0].question, class_="verdict scriptless"),
        _chart(every, root)
        if of > 2
        else (_answer(each, every, root, named=of > 1, switches=switches) for each in every),
        tag("p", separated((*sureness, *notes[:in_view]), " "), class_="remark"),
        _more_fights(trials_of(every), aim),
        _fold("More assumptions", notes[in_view:]),
        _fold("Readings used", [*dict.fromkeys(used)]),
        grid_figure(grid, every[0]) if grid else None,
    )


def _more_fights(played: dict[str, int], aim: int) -> Markup | None:
    """It also tells the panel what is on show, so that just that can be cited."""
    if not played:
        return None
    least = 2.5 * max(*played.values(), aim)
    more = next((each for each in _ROUND_NUMBERS if each >= least), MAX_TRIALS)
    return tag(
        "p",
        button("Play more fights", "trials", str(more), title=f"Go on to {more:,}")
        if more > min(played.values())
        else tag("span", "No more fights can be played.", class_="remark"),
        class_="fields asking control",
        data_trials=json.dumps(played),
    )


def _answer(odds: Odds, every: Sequence[Odds], root: str, *, named: bool, switches: bool) -> Markup:
    shown, rest = likeliest(every, _OUTCOMES_AT_MOST)
    if named and "yes" in shown:
        shown = ["yes"]
    rows = [bar_row(odds.labels[each], odds, each) for each in shown if each in odds.outcomes]
    return tag(
        "div",
        tag("p", registry.system(odds.system).name, class_="title") if named else None,
        bars(rows),
        tag("p", "And {}, {} in all.".format(*the_rest(odds, rest)), class_="remark")
        if rest
        else None,
        _rivals(odds, root, switches=switches) if odds.rivals is not None else None,
    )


def _rivals(odds: Odds, root: str, *, switches: bool) -> Markup:
    found = [
        _swing(odds, each, root, first=not at, switches=switches)
        for at, each in enumerate(swings(odds))
    ]
    others = tag(
        "details",
        tag("summary", f"{len(found) - 1} more that change{'s' * (len(found) == 2)} it"),
        found[1:],
        class_="fold",
        data_key="rivals",
    )
    return tag(
        "div",
        found[:1],
        others if found[1:] else None,
        tag("p", doubts(odds), class_="remark") if doubts(odds) else None,
        class_="rivals",
    )


def _swing(odds: Odds, swing: Swing, root: str, *, first: bool, switches: bool) -> Markup:
    dispute, outcome = swing.dispute, swing.outcome
    lead = "Matters most: " if first else ""
    ours = dispute.only_our_choice(swing.in_use, registry.system(odds.system).default(dispute))
    in_use = [prose(swing.in_use.label), " ", tag("small", "in use" + ", by our choice" * ours)]

    def named(reading: Reading) -> Markup:
        if not switches:
            return prose(reading.label)
        switch = f"{dispute.id}={reading.id}"
        return button(bare(reading.label), "reading", switch, title="Switch to it")

    others = (bar_row(named(reading), found, outcome) for reading, found in swing.others)
    return join(
        tag(
            "p",
            tag("b", lead),
            tag("a", dispute.question, href=root + system_page(odds.system, dispute.id)),
            " (An optional rule.)" if dispute.optional else None,
            None if outcome == "yes" else f" {odds.labels[outcome]}:",
        ),
        bars((bar_row(in_use, odds, outcome), *others)),
    )


def _chart(every: Sequence[Odds], root: str) -> Markup:
    outcome = headline(every[0])
    rows = []
    for odds in every:
        name = tag("a", registry.system(odds.system).name, href=root + system_page(odds.system))
        rows.append(bar_row(name, odds, outcome))
        if readings := spread(odds, outcome):
            dispute = next(swings(odds, outcome)).dispute
            link = tag("a", dispute.question, href=root + system_page(odds.system, dispute.id))
            reach = tag("td", f"By reading, {readings}. ", link, colspan=4)
            rows.append(tag("tr", reach, class_="reach"))
    return join(
        None if outcome == "yes" else tag("p", every[0].labels[outcome], class_="title"), bars(rows)
    )


def _sureness(every: Sequence[Odds]) -> str:
    if all(each.exact for each in every):
        return certainty(every[0])
    return (
        "Figures marked ≈ are estimates, with 95% intervals. For their other readings, "
        "compare two systems."
    )


def _fold(title: str, items: Sequence[str]) -> Markup | None:
    if not items:
        return None
    listed = tag("ul", (tag("li", each) for each in items))
    return tag("details", tag("summary", title), listed, class_="fold", data_key=title)
