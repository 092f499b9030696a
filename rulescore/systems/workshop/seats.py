"""Clockwise: the best roll starts, and play goes round the table."""

from rulescore.dice.contest import Contest
from rulescore.engine.initiative import roll_for_order
from rulescore.engine.state import Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Who, members_of
from rulescore.model.names import ordinal, series
from rulescore.model.timeline import Slot
from rulescore.systems.workshop.built import Turn, recipe_of, rule_for
from rulescore.systems.workshop.modifiers import lasting
from rulescore.systems.workshop.rolling import (
    Bands,
    bands_of,
    entrant,
    is_kept,
    roll_off,
    share_rolls,
)

_STARTS = Note[int | None](Span.FIGHT, None)
"""The seat, where the roll is kept."""


def _seat(roller: Who) -> int:
    return next(iter(members_of(roller))).index


def clockwise(table: Table) -> list[Turn]:
    bands, rule, able = bands_of(table), rule_for(table, "initiative"), table.able()
    start = table.recall(_STARTS) if is_kept(table) else None
    if start is None:
        start = _seat(_winner(table, bands))
    table.note(_STARTS, start if is_kept(table) else None)
    in_order = sorted(bands, key=lambda each: (_seat(each) < start, _seat(each)))
    table.tell("order", rule, "Round the table: {order}.", order=series(in_order))
    turns = []
    for place, roller in enumerate(in_order, 1):
        takers = tuple(who for who in bands[roller] if who in able)
        template = "Going round the table from {first}, {roller} is {nth}."
        table.explain(
            "placed", rule_for(table, "sequence"), template, *takers,
            by=place / (len(bands) + 1), first=in_order[0], roller=roller, nth=ordinal(place),
        )  # fmt: skip
        turns += [Turn(Slot("Seat", ordinal(place)), takers)] if takers else []
    table.assume("The table is seated in the order of listing.")
    return turns


def _winner(table: Table, bands: Bands) -> Who:
    """One roll for several takes the best of their modifiers."""
    entrants = []
    for roller, members in bands.items():
        each = (lasting(table, who) for who in members)
        best = max(each, key=lambda own: sum(modifier.sooner for modifier in own))
        entrants.append(entrant(table, roller, members, best))
    contest = Contest(tuple(entrants), low_first=recipe_of(table).first == "low", winners_only=True)
    tied = roll_for_order(table, contest, rule_for(table, "initiative")).tiers[0]
    share_rolls(table, bands)
    return roll_off(table, tied, "initiative", winners_only=True)[0] if len(tied) > 1 else tied[0]
