"""Odds in a few sentences, for a screen reader to announce."""

from collections.abc import Sequence

from rulescore.analysis.odds.enquiry import Odds
from rulescore.render.percentages import headline, percentage, roughly
from rulescore.render.spoken import few
from rulescore.systems import registry


def spoken_odds(every: Sequence[Odds]) -> str:
    """The likeliest outcomes first or, under several systems, the one figure of each."""
    odds = every[0]
    if len(every) > 1:
        outcome = headline(odds)
        told = [f"{registry.system(e.system).name}: {roughly(e, outcome)}." for e in every]
        return " ".join((odds.question, f"{odds.labels[outcome]}.", *few(told)))
    about = "" if odds.exact else "about "
    ranked = sorted(odds.outcomes.items(), key=lambda each: -each[1])
    told = [f"{odds.labels[key]}: {about}{percentage(chance)}." for key, chance in ranked if chance]
    return " ".join((odds.question, *few(told)))
