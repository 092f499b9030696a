"""Dexterity scores, and the dice that part close ones."""

from typing import Literal

from rulescore.dice.contest import Contest, Entrant
from rulescore.engine.initiative import roll_for_order
from rulescore.engine.state import Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Who
from rulescore.model.names import series
from rulescore.model.notation import D6, THREE_D6
from rulescore.sources.card import under
from rulescore.sources.citation import REPORTED, ruling
from rulescore.sources.rule import Rule
from rulescore.systems.early.common import modifier_parts, stated_modifier
from rulescore.systems.early.holmes import book, disputes
from rulescore.systems.early.holmes.book import rule

Pair = frozenset[Combatant]
Lead = Combatant | Literal["tie"]

CLOSE = 2
"""The widest gap between two scores that still calls for dice."""

_SCORE = Note[int | None](Span.FIGHT, None)


def known_score(table: Table, who: Combatant) -> int | None:
    return who.dex if "dex" in who.stated else table.recall(_SCORE, _owner(table, who))


def _owner(table: Table, who: Combatant) -> Who:
    return who.side if table.holds(disputes.CROWDS, "one-score") else who


@rule(
    "A monster's Dexterity",
    book.FIRST_BLOW,
    book.RIENTS_INITIATIVE.at("", REPORTED, note="3d6"),
    ruling("anyone with no stated `dex` rolls, when the score is first needed"),
    disputes=(disputes.CROWDS,),
    reads=("dex",),
    asks=("dexterity",),
    card=under(
        disputes.CROWDS,
        dict.fromkeys(disputes.CROWDS.readings, "If it is not known, the DM rolls 3d6 for each.")
        | {"one-score": "If it is not known, the DM rolls 3d6 once for them all."},
    ),
)
def rolled_dexterity(table: Table, who: Combatant) -> int:
    """A referee who does not know a monster's Dexterity rolls it on the spot, on 3d6."""
    if (score := known_score(table, who)) is None:
        owner = _owner(table, who)
        score = table.roll(owner, "dexterity", THREE_D6)
        table.note(_SCORE, score, owner)
        template = "Dexterity for {owner}, rolled on the spot: {roll}."
        table.tell("initiative", rolled_dexterity, template, owner=owner)
    return score


def roll_between(table: Table, cited: Rule, pairs: list[Pair]) -> dict[Pair, Lead]:
    """Who leads in each of these close pairs."""
    fresh = len(pairs) > 1 and table.holds(disputes.CROWDS, "fresh-dice")
    leads: dict[Pair, Lead] = {}
    for knot in [[pair] for pair in pairs] if fresh else _knots(pairs):
        rollers = sorted({who for pair in knot for who in pair}, key=lambda who: who.index)
        scores = series(f"{who} ({known_score(table, who)})" for who in rollers)
        table.tell("initiative", cited, "Dexterity is close, so {scores} roll.", scores=scores)
        contest = Contest(
            tuple(
                Entrant(who, (D6,), stated_modifier(who), account=modifier_parts(who))
                for who in rollers
            ),
            roll_off=D6 if table.holds(disputes.TIES, "reroll") else None,
            roll_off_modified=True,
            pairs=frozenset(knot),
        )
        tiers = roll_for_order(table, contest, cited).combatants
        places = {who: place for place, tier in enumerate(tiers) for who in tier}
        for pair in knot:
            one, other = sorted(pair, key=places.__getitem__)
            leads[pair] = "tie" if places[one] == places[other] else one
    return leads


def _knots(pairs: list[Pair]) -> list[list[Pair]]:
    """Pairs linked by shared members. Separate knots roll apart, which keeps the odds cheap."""
    knots: list[list[Pair]] = []
    for pair in pairs:
        linked = [knot for knot in knots if any(pair & each for each in knot)]
        knots = [knot for knot in knots if knot not in linked]
        knots.append([*(each for knot in linked for each in knot), pair])
    return knots
