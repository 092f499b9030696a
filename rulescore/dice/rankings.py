"""The exact chance of every order that a contest can give, without trying every face."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, permutations, product
from math import factorial, lcm, prod
from operator import mul

from rulescore.dice.contest import Contest, Entrant, Score, Tiers, totals_of
from rulescore.model.encounter import Who

Weighted = tuple[tuple[Tiers, int], ...]
_RollOffs = dict[Contest, tuple[tuple[Tiers, Fraction], ...]]

_MOST_ORDERS = 50_000
"""Seven d20s can fall in 47,293 ways."""
_ALWAYS_FEW = 7
_MOST_TIERS = 200
"""Seven can tie in 127 sets and eight in 255, so hopeless cases are known at once."""
_MOST_RIVALS = 11
_MOST_MIXED = 150_000


class TooManyWays(Exception):  # noqa: N818 - it is no error
    """Exact odds would cost too much, so an estimate must do."""


def tied_orders(contest: Contest) -> Weighted:
    """Each order after one roll, ties standing, with its number of ways."""
    rows = ways_by_level(contest)
    groups = list(_possible_tiers(contest, rows))
    everyone = (1 << len(rows)) - 1

    def extend(order: Tiers, placed: int, above: list[int]) -> Iterator[tuple[Tiers, int]]:
        """`above[n]` counts the ways that all placed so far scored better than level n."""
        for members, tier, row in groups:
            if members & placed:
                continue
            here = list(map(mul, above, row))
            if not (total := sum(here)):
                continue
            if members | placed == everyone:
                yield (*order, tier), total
            else:
                yield from extend((*order, tier), members | placed, [0, *accumulate(here)])

    if len(rows) > _ALWAYS_FEW:
        _refuse_if_many([(members, row) for members, _, row in groups], everyone)
    return tuple(extend((), 0, [1] * len(rows[0])))


def _refuse_if_many(tiers: list[tuple[int, list[int]]], everyone: int) -> None:
    """Counting orders is far quicker than listing them: put each tier as high as it can go."""
    masks = [(members, sum(1 << at for at, n in enumerate(row) if n)) for members, row in tiers]

    @cache
    def orders(left: int, level: int) -> int:
        found = int(not left)
        for members, levels in masks:
            if members & left == members and (lower := levels >> level):
                found += orders(left ^ members, level + (lower & -lower).bit_length())
        if found >= _MOST_ORDERS:
            raise TooManyWays
        return found

    orders(everyone, 0)


def settled_orders(contest: Contest) -> Weighted:
    """Each order once roll-offs have parted every tie, with whole-number weights.

    Of those that the rule cannot tell apart, one stands for all."""
    if contest.winners_only and (not contest.roll_off or has_fair_roll_offs(contest)):
        return _by_winners(contest)
    orders = _every_settled_order(contest)
    return _by_pairs(orders, contest.pairs) if contest.pairs else orders


def _by_winners(contest: Contest) -> Weighted:
    rows = ways_by_level(contest)
    below = [[sum(row) - reached for reached in accumulate(row)] for row in rows]
    counts: Counter[tuple[Who, ...]] = Counter()
    for members, tier, row in _possible_tiers(contest, rows):
        rest = (each for at, each in enumerate(below) if not members >> at & 1)
        ways = sum(map(prod, zip(row, *rest, strict=True))) * factorial(len(rows))
        winners = [*zip(tier)] if contest.roll_off else [tier]
        counts.update(dict.fromkeys(winners, ways // len(winners)))
    return tuple(
        ((tier, *((each.who,) for each in contest.entrants if each.who not in tier)), count)
        for tier, count in counts.items()
        if count
    )


def _by_pairs(orders: Weighted, pairs: Iterable[frozenset[Who]]) -> Weighted:
    compared = [(one, other) for one, other in pairs]
    examples: dict[tuple[int, ...], Tiers] = {}
    counts: Counter[Tiers] = Counter()
    for order, count in orders:
        at = {who: place for place, tier in enumerate(order) for who in tier}
        leads = tuple([(at[one] < at[other]) - (at[one] > at[other]) for one, other in compared])
        counts[examples.setdefault(leads, order)] += count
    return tuple(counts.items())


def _every_settled_order(contest: Contest) -> Weighted:
    if not contest.roll_off:
        return tied_orders(contest)
    if has_fair_roll_offs(contest):
        return _shuffled(tied_orders(contest), len(contest.entrants))
    chances = _settle(contest, tied_orders(contest), {})
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return tuple((order, int(chance * scale)) for order, chance in chances.items())


def orders_around(contest: Contest, pivot: Entrant) -> Weighted:
    """One order for each set of entrants that can be strictly ahead of `pivot`."""
    if contest.roll_off and not has_fair_roll_offs(contest):
        return settled_orders(contest)
    rows = dict(zip(contest.entrants, ways_by_level(contest), strict=True))
    own = rows.pop(pivot)
    if len(rows) > _MOST_RIVALS:
        raise TooManyWays
    levels = [level for level, count in enumerate(own) if count]
    # For each set of leaders and each score of the pivot: the ways, by roll-offs lost and won.
    splits: list[tuple[tuple[Who, ...], list[dict[tuple[int, int], int]]]] = [
        ((), [{(0, 0): own[level]} for level in levels])
    ]
    for entrant, row in rows.items():
        better = [0, *accumulate(row)]
        tied = [row[level] if contest.roll_off else 0 for level in levels]
        ahead = [better[level] for level in levels]
        behind = [better[-1] - one - other for one, other in zip(ahead, tied, strict=True)]
        splits = [
            (
                leaders + joins,
                [_extend(*each, tie) for each in zip(ways_, clear, tied, strict=True)],
            )
            for leaders, ways_ in splits
            for joins, clear, tie in (((entrant.who,), ahead, (1, 0)), ((), behind, (0, 1)))
            if any(clear) or any(tied)
        ]
    scale, orders = factorial(len(contest.entrants)), []
    for leaders, by_level in splits:
        weight = sum(
            count * factorial(lost) * factorial(won) * scale // factorial(lost + won + 1)
            for each in by_level
            for (lost, won), count in each.items()
        )
        rest = (each.who for each in rows if each.who not in leaders)
        if weight:
            orders.append((tuple((who,) for who in (*leaders, pivot.who, *rest)), weight))
    return tuple(orders)


def numbers_ahead(contest: Contest, pivot: Who, heads: Mapping[Who, int]) -> dict[int, int]:
    """The weight of each number that can be strictly ahead of `pivot`, with fair roll-offs.

    `heads` says for how many each rival counts."""
    rows = dict(zip((each.who for each in contest.entrants), ways_by_level(contest), strict=True))
    rivals = [(rows[who], [0, *accumulate(rows[who])], n) for who, n in heads.items() if n]
    scale = factorial(len(rivals) + 1)
    # One long number has a slot for each count, so that a shift adds to every count at once.
    width = (scale * sum(rows[pivot]) * prod(better[-1] for _, better, _ in rivals)).bit_length()
    slots = 0
    for level, own in enumerate(rows[pivot]):
        # A polynomial in the chance of losing a roll-off, which is any from 0 to 1 alike.
        terms = [own] if own else []
        for row, better, count in rivals if own else ():
            ahead, tied = better[level], row[level] if contest.roll_off else 0
            plain, rolled = (
                (ahead << count * width) + better[-1] - ahead,
                (tied << count * width) - tied,
            )
            terms = (
                [same * plain + lower * rolled for lower, same in pairwise([0, *terms, 0])]
                if tied
                else [each * plain for each in terms]
            )
        slots += sum(each * (scale // power) for power, each in enumerate(terms, 1))
    weights = (slots >> n * width & (1 << width) - 1 for n in range(sum(heads.values()) + 1))
    return {number: weight for number, weight in enumerate(weights) if weight}


def mixed(parts: Iterable[tuple[Weighted, int]]) -> Weighted:
    """The orders of several contests, each of which is held with the weight given."""
    shares: list[tuple[Weighted, Fraction]] = []
    for orders, weight in parts:
        shares.append((orders, Fraction(weight, sum(count for _, count in orders))))
        if sum(len(each) for each, _ in shares) > _MOST_MIXED:
            raise TooManyWays
    scale = lcm(*(share.denominator for _, share in shares))
    counts: dict[Tiers, int] = defaultdict(int)
    for orders, share in shares:
        each = int(share * scale)
        for order, count in orders:
            counts[order] += count * each
    return tuple(counts.items())


def _extend(
    counts: dict[tuple[int, int], int], clear: int, tied: int, tie: tuple[int, int]
) -> dict[tuple[int, int], int]:
    extended = {ties: count * clear for ties, count in counts.items()} if clear else {}
    for (lost, won), count in counts.items() if tied else ():
        ties = lost + tie[0], won + tie[1]
        extended[ties] = extended.get(ties, 0) + count * tied
    return extended


def has_fair_roll_offs(contest: Contest) -> bool:
    """Whether all who can tie would roll off on equal terms."""
    terms = {(each.tiebreak, each.modifier) for each in contest.entrants}
    return not contest.roll_off_modified or len(terms) == len({tiebreak for tiebreak, _ in terms})


def _shuffled(orders: Weighted, entrants: int) -> Weighted:
    """A fair roll-off makes every arrangement of a tie as likely as the next."""
    counts: dict[tuple[Who, ...], int] = defaultdict(int)
    for order, count in orders:
        share = count * factorial(entrants) // prod(factorial(len(tier)) for tier in order)
        for arranged in product(*map(permutations, order)):
            counts[sum(arranged, ())] += share
    return tuple((tuple((who,) for who in order), count) for order, count in counts.items())


def _rolled_off(contest: Contest, known: _RollOffs) -> tuple[tuple[Tiers, Fraction], ...]:
    if contest not in known:
        # A roll-off that ties everyone again is simply not counted.
        parted = tuple((order, count) for order, count in tied_orders(contest) if len(order) > 1)
        known[contest] = tuple(_settle(contest, parted, known).items())
    return known[contest]


def _settle(contest: Contest, orders: Weighted, known: _RollOffs) -> dict[Tiers, Fraction]:
    total = sum(count for _, count in orders)
    chances: dict[Tiers, Fraction] = {}
    for order, count in orders:
        endings = [
            _rolled_off(contest.between(tier), known)
            if len(tier) > 1
            else (((tier,), Fraction(1)),)
            for tier in order
        ]
        for ending in product(*endings):
            settled = tuple(tier for tiers, _ in ending for tier in tiers)
            chance = prod((each for _, each in ending), start=Fraction(count, total))
            chances[settled] = chances.get(settled, 0) + chance
    return chances


def ways_by_level(contest: Contest) -> list[list[int]]:
    """For each entrant, its ways of making each score that anyone can make, best score first."""
    scores = [_scores(contest, entrant) for entrant in contest.entrants]
    levels = sorted({score for each in scores for score in each}, reverse=True)
    return [[each[level] for level in levels] for each in scores]


def _scores(contest: Contest, entrant: Entrant) -> Counter[Score]:
    totals = totals_of(entrant)
    return Counter({contest.score(entrant, total): count for total, count in totals.items()})


def _possible_tiers(
    contest: Contest, rows: list[list[int]]
) -> Iterator[tuple[int, tuple[Who, ...], list[int]]]:
    """Each set that can tie, as a bit mask, with its ways of doing so at each level."""
    found: list[tuple[int, tuple[Who, ...], list[int]]] = []
    for index, (entrant, row) in enumerate(zip(contest.entrants, rows, strict=True)):
        for members, tier, shared in [(0, (), [1] * len(row)), *found]:
            joint = [theirs * own for theirs, own in zip(shared, row, strict=True)]
            if any(joint):
                found.append((members | 1 << index, (*tier, entrant.who), joint))
                yield found[-1]
        if len(found) > _MOST_TIERS:
            raise TooManyWays
