"""The odds under each other reading, one switch at a time."""

from fractions import Fraction
from math import sqrt

from msgspec.structs import replace

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.enquiry import Enquiry, Odds, Rival
from rulescore.model.errors import InputError

_Z_99 = 2.58
"""Stricter than the intervals, because several readings are tried."""


def with_rivals(enquiry: Enquiry, odds: Odds) -> Job[Odds]:
    """`odds` are the enquiry's own. A dispute that it never consulted cannot change them."""
    rivals: list[Rival] = []
    doubted: dict[str, None] = {}
    for dispute in (each for each in enquiry.system.disputes if each.id in odds.readings):
        for reading in (each for each in dispute.readings if each != odds.readings[dispute.id]):
            enquiry.rivals_tried += 1
            rulings = {**enquiry.rulings, dispute.id: reading}
            other = Enquiry(enquiry.outlook._replace(rulings=rulings), enquiry.question)
            if odds.trials:
                other.sample = enquiry.rival_samples.setdefault((dispute.id, reading), other.sample)
            try:
                found = yield from (other.estimate(odds.trials) if odds.trials else other.odds())
            except InputError:
                doubted[dispute.id] = None
                continue
            ours, theirs = _played(enquiry, odds), _played(other, found)
            if _clearly_differ(odds, found, ours, theirs):
                rivals.append(_rival(dispute.id, reading, odds, found))
            elif ours != theirs:
                doubted[dispute.id] = None
            yield
    rivals = _weightiest_first(enquiry, odds, rivals)
    return replace(
        odds,
        rivals=tuple(rivals),
        matters_most=rivals[0].dispute if rivals else None,
        unsettled=tuple(each for each in doubted if each not in {one.dispute for one in rivals}),
    )


def _rival(dispute: str, reading: str, odds: Odds, found: Odds) -> Rival:
    outcomes = dict.fromkeys(odds.outcomes, Fraction(0)) | found.outcomes
    return Rival(
        dispute=dispute,
        reading=reading,
        exact=found.exact,
        outcomes=outcomes,
        intervals=found.intervals,
    )


def shift(odds: Odds, rival: Rival) -> Fraction:
    """The share of all fights that moves to another outcome."""
    losses = (chance - rival.outcomes[each] for each, chance in odds.outcomes.items())
    return sum((each for each in losses if each > 0), Fraction(0))


def _weightiest_first(enquiry: Enquiry, odds: Odds, rivals: list[Rival]) -> list[Rival]:
    """An optional rule is no dispute, so those come last."""
    optional = {each.id for each in enquiry.system.disputes if each.optional}
    weight: dict[str, Fraction] = {}
    for each in rivals:
        weight[each.dispute] = max(weight.get(each.dispute, Fraction(0)), shift(odds, each))
    return sorted(rivals, key=lambda each: (each.dispute in optional, -weight[each.dispute]))


def _played(enquiry: Enquiry, odds: Odds) -> list[str]:
    return enquiry.sample.outcomes[: odds.trials or 0]


def _clearly_differ(odds: Odds, found: Odds, ours: list[str], theirs: list[str]) -> bool:
    if found.exact:
        return _possible(odds) != _possible(found)
    if odds.exact:
        return any(
            abs(found.outcomes.get(each, 0) - chance)
            > _Z_99 * sqrt(chance * (1 - chance) / len(theirs))
            for each, chance in odds.outcomes.items()
        )
    # The two played the same seeds, so only the fights that ended differently count (McNemar).
    changed = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    likeliest = sorted(odds.outcomes, key=lambda each: -odds.outcomes[each])[:3]
    for outcome in likeliest:
        lost, gained = (sum(pair[side] == outcome for pair in changed) for side in (0, 1))
        if abs(lost - gained) > _Z_99 * sqrt(lost + gained):
            return True
    return False


def _possible(odds: Odds) -> dict[str, Fraction]:
    return {outcome: chance for outcome, chance in odds.outcomes.items() if chance}
