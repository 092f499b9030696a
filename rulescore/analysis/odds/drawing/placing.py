"""One combatant's place, from two openings: one where it rolls best, and one where it rolls worst.

In an independent contest, whether another acts before it hangs on their two rolls alone. So the
two openings show all who may change sides, and the dice need only say how many do.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial
from typing import cast

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.drawing.openings import Entangled, Openings, Start
from rulescore.analysis.odds.precedence import between, first_actions
from rulescore.analysis.odds.questions import Memo
from rulescore.dice.contest import Contest, Tiers
from rulescore.dice.rankings import numbers_ahead
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Who

_Ahead = frozenset[Combatant]


def places(openings: Openings, start: Start, who: Combatant) -> Job[dict[str, Fraction]]:
    first, last = partial(_around, who, first=True), partial(_around, who, first=False)
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    for best, worst in (yield from openings.both(start, first, last, partial(_ahead_of, who))):
        always, at_most = cast(_Ahead, best.memo), cast(_Ahead, worst.memo)
        own = _roller(best.contest, who)
        heads = Counter(_roller(best.contest, each) for each in at_most - always)
        if own in heads or not always <= at_most:
            raise Entangled
        weights = numbers_ahead(best.contest, own, heads)
        total = sum(weights.values()) * best.total
        for number, weight in weights.items():
            chances[str(len(always) + number + 1)] += Fraction(weight * best.weight, total)
    return chances


def _ahead_of(who: Combatant, table: Table, memo: Memo) -> _Ahead:
    """`memo` has those who acted in an earlier round."""
    first = first_actions(table)
    if not (own := first.get(who)):
        raise Entangled
    ahead = (other for other, act in first.items() if between(table, act, own) == "before")
    return cast(_Ahead, memo or frozenset()).union(ahead)


def _around(who: Combatant, contest: Contest, *, first: bool) -> Tiers:
    if not contest.independent:
        raise Entangled
    own = _roller(contest, who)
    others = tuple((each.who,) for each in contest.entrants if each.who is not own)
    return ((own,), *others) if first else (*others, (own,))


def _roller(contest: Contest, who: Combatant) -> Who:
    """Itself, or the one who rolls for its group."""
    rollers = [each.who for each in contest.entrants if isinstance(each.who, Combatant)]
    leaders = [who] if who in rollers else [each for each in rollers if each.group == who.group]
    if len(leaders) != 1:
        raise Entangled
    return leaders[0]
