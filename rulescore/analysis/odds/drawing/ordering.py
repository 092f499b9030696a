"""The whole order, from turns that are laid out once and then put in every order."""

from collections import defaultdict
from fractions import Fraction
from itertools import chain

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.drawing.openings import Entangled, Openings, Start
from rulescore.analysis.odds.drawing.turns import bands_of, both_ways
from rulescore.analysis.odds.questions import WholeOrder
from rulescore.dice.rankings import settled_orders


def orders(
    openings: Openings, start: Start, question: WholeOrder, work: Budget
) -> Job[dict[str, Fraction]]:
    table, chances = openings.table, defaultdict[str, Fraction](Fraction)
    for one, other in (yield from both_ways(openings, start, question.after_opening)):
        bands = zip(one.contest.entrants, bands_of(one, other), strict=True)
        beats = {each.who: [*chain(*band)] for each, band in bands}
        table.restore(one.state)
        weighted = settled_orders(one.contest)
        total = one.total * sum(weight for _, weight in weighted)
        for order, weight in weighted:
            table.agenda = [beat for (who,) in order for beat in beats[who]]
            if not isinstance(outcome := question.after_opening(table, start.memo), str):
                raise Entangled
            chances[outcome] += Fraction(weight * one.weight, total)
            if work.add(10 + len(table.agenda)):
                yield
    return chances
