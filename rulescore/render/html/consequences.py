"""The measures in words, and a house rule's beside an edition's."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulescore.analysis.consequences import FIGHTS, ROUNDS, Chance, Consequences
from rulescore.render.markup import Markup, join, prose, tag
from rulescore.render.percentages import in_full, percentage


def _chance(chance: Chance) -> Markup:
    title = in_full(chance.value) if chance.exact else None
    return tag("span", "" if chance.exact else "≈", percentage(chance.value), title=title)


def _gain(usual: Chance, quick: Chance) -> Markup:
    if usual == quick:
        return Markup("nothing")
    return join(_chance(usual), " → ", _chance(quick))


class Measure(NamedTuple):
    label: str
    figure: Callable[[Consequences], Markup | str]


MEASURES = {
    "quick-spell": Measure(
        "*Magic missile* is lost to a slinger", lambda e: _chance(e.quick_spell_lost)
    ),
    "slow-spell": Measure("*Fireball* is lost to a slinger", lambda e: _chance(e.slow_spell_lost)),
    "tie": Measure("Equal swordsmen strike at once", lambda e: _chance(e.tie)),
    "twice": Measure("The monsters go last, then first", lambda e: _chance(e.twice_running)),
    "striking": Measure(
        "Dexterity 18, for striking first", lambda e: _gain(e.strikes_first, e.quick_strikes_first)
    ),
    "shooting": Measure(
        "Dexterity 18, for shooting first", lambda e: _gain(e.shoots_first, e.quick_shoots_first)
    ),
    "dagger": Measure("A dagger beats a two-handed sword", lambda e: _chance(e.dagger_first)),
    "dice": Measure("Dice a round", lambda e: f"{float(e.dice):.1f}"),
    "decisions": Measure("Decisions a round", lambda e: f"{float(e.decisions):.1f}"),
}
_CHOSEN = (
    "Where no die parts equals, these figures rest on our choices: the party opens, and the rest "
    "follow as listed. A cunning table will do otherwise."
)
_METHOD = (
    "Each chance is exact, from a duel's first round, unless marked ≈. The slinger hits half the "
    "time, and tells nothing of melee, readied attacks or concentration. "
    "The monsters' double turn is from round 1 into round 2. Dexterity 18 is set against 10, "
    "in place of two 10s. Dice and decisions are means of "
    f"{FIGHTS} fights of {ROUNDS} rounds, four against six in two groups. They leave out attack, "
    "damage and saving rolls, and count what is declared before the dice or asked for after. "
    "An edition has its default readings."
)


def breakable(name: str) -> Markup:
    first, *rest = name.split("/")
    return join(first, (("/", tag("wbr"), each) for each in rest))


def method() -> Markup:
    return tag(
        "details",
        tag("summary", "How these are measured"),
        tag("p", _METHOD, class_="remark"),
        class_="fold",
    )


def consequences_table(columns: Sequence[tuple[str, Consequences]]) -> Markup:
    names = (tag("th", breakable(name), scope="col") for name, _ in columns)
    rows = []
    for label, figure in MEASURES.values():
        cells = [figure(found) for _, found in columns]
        rows.append(
            tag(
                "tr",
                tag("th", prose(label), scope="row"),
                (tag("td", each) for each in cells),
                class_="differs" if len(set(cells)) > 1 else None,
            )
        )
    return join(
        tag(
            "table",
            tag("thead", tag("tr", tag("td"), names)),
            tag("tbody", rows),
            class_="measures",
        ),
        tag("p", _CHOSEN, class_="remark")
        if any(e.strikes_first.value == 1 for _, e in columns)
        else None,
        method(),
    )
