"""Chances as people read them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from rulescore.analysis.odds.enquiry import Odds

SHORT_FRACTION = 10_000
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
    fights = "seeded fight" if odds.trials == 1 else "seeded fights"
    return f"This is an estimate from {odds.trials:,} {fights}, with 95% intervals."


def roughly(odds: Odds, outcome: str) -> str:
    """`20.8%`, or `about 21%`."""
    chance = odds.outcomes.get(outcome, Fraction(0))
    if odds.exact:
        return percentage(chance).replace(".0%", "%")
    return f"about {float(chance):.{0 if 0.1 <= chance <= 0.9 or chance in (0, 1) else 1}%}"


def in_words(odds: Odds, outcome: str) -> str:
    """With its interval, or a fraction that is short enough to read."""
    chance = odds.outcomes.get(outcome, Fraction(0))
    short = 1 < chance.denominator < SHORT_FRACTION
    detailed = outcome in odds.intervals if odds.intervals else short
    return roughly(odds, outcome) + (f" ({precisely(odds, outcome)})" if detailed else "")


def headline(odds: Odds) -> str:
    """The outcome that answers the question in one figure."""
    asked = (each for each in ("yes", "before") if each in odds.outcomes)
    return next(asked, None) or max(odds.outcomes, key=lambda each: odds.outcomes[each])


def likeliest(every: Sequence[Odds], most: int) -> tuple[list[str], list[str]]:
    """The outcomes that there is room for, in their own order if all fit, and the rest."""
    outcomes = dict.fromkeys(each for odds in every for each in odds.outcomes)
    weight = {each: sum(odds.outcomes.get(each, 0) for odds in every) for each in outcomes}
    possible = [each for each in outcomes if weight[each] or each in ("yes", "no")]
    if len(possible) > most:
        possible.sort(key=lambda each: -weight[each])
    return possible[:most], possible[most:]


def the_rest(odds: Odds, rest: Sequence[str]) -> tuple[str, str]:
    """A label and a figure."""
    chance = sum((odds.outcomes.get(each, Fraction(0)) for each in rest), Fraction(0))
    return f"{len(rest):,} less likely", ("" if odds.exact else "about ") + percentage(chance)
