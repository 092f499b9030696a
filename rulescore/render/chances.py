"""Odds as a document."""

from decimal import Decimal
from fractions import Fraction

from rulescore.analysis.odds.enquiry import Odds
from rulescore.engine.system import System
from rulescore.render.document import Block, Grid, Heading, Paragraph, section
from rulescore.render.notes import edition, readings_section

_LONGEST_DENOMINATOR = 10**12


def percentage(chance: Fraction) -> str:
    """To one decimal place, but never rounded to an impossibility or a certainty."""
    shown = f"{float(chance):.1%}"
    if chance.denominator == 1:
        return f"{chance * 100}%"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)


def in_full(chance: Fraction) -> str:
    """`5/24`. Through `Decimal`, as a long duel's odds have more digits than `str` will write."""
    whole = f"{Decimal(chance.numerator)}"
    return whole if chance.denominator == 1 else f"{whole}/{Decimal(chance.denominator)}"


def precisely(odds: Odds, outcome: str) -> str:
    """The fraction, or for an estimate its interval."""
    if odds.intervals:
        low, high = odds.intervals[outcome]
        return f"{low:.1%} to {high:.1%}"
    chance = odds.outcomes[outcome]
    return str(chance) if chance.denominator < _LONGEST_DENOMINATOR else "a long fraction"


def certainty(odds: Odds) -> str:
    if odds.exact:
        return "These odds are exact."
    return (
        f"This is an estimate from {odds.trials:,} seeded fights, with 95% intervals: the fight "
        "has too many possibilities to count."
    )


def odds_document(odds: Odds, system: System, title: str) -> list[Block]:
    fight = f"Fight: {title.rstrip('.')}. " if title else ""
    rows = [
        (odds.labels[outcome], percentage(chance), precisely(odds, outcome))
        for outcome, chance in odds.outcomes.items()
    ]
    return [
        Heading(1, odds.question),
        Paragraph(f"{fight}Rules: {edition(system)}."),
        Grid(("Outcome", "Chance", "Exactly" if odds.exact else "Interval"), rows),
        Paragraph(certainty(odds)),
        *readings_section(system, odds.readings),
        *section("Assumptions", odds.assumptions),
    ]
