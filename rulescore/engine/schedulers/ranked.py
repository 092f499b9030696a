"""The ranked list: each combatant takes a whole turn, from the top down."""

from collections.abc import Callable

from rulescore.dice.contest import Contest
from rulescore.engine.initiative import Ranking, roll_for_order
from rulescore.engine.state import Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.names import series
from rulescore.sources.rule import Rule

KEPT_ORDER = Note(Span.FIGHT, Ranking(()))
"""A ranking of combatants that lasts from round to round. Empty until it is rolled."""


def roll_once(
    table: Table,
    contest_for: Callable[[list[Combatant]], Contest],
    rule: Rule,
    ties: Rule | None = None,
    groups: Rule | None = None,
) -> None:
    """Sets the kept order. Later it only adds newcomers, who follow anyone that they tie with.
    Whoever has fallen and is back keeps its count.

    With a rule for `groups`, identical creatures share one roll and act as listed.
    """
    kept = kept_order(table)
    totals = dict(table.recall(KEPT_ORDER).totals)
    missing = [who for who in table.standing() if who not in kept]
    if not missing:
        return
    bands: dict[str, list[Combatant]] = {}
    for who in missing:
        if who not in totals:
            bands.setdefault(who.group if groups else who.id, []).append(who)
    rolled = Ranking(())
    if bands:
        leaders = [band[0] for band in bands.values()]
        rolled = roll_for_order(table, contest_for(leaders), rule, ties)
        rolled = _shared(table, rolled, bands, groups) if groups else rolled
    if kept or totals:
        table.source.needs_totals()
        returning = tuple((who,) for who in missing if who in totals)
        contest = contest_for(kept + missing)
        totals |= dict(rolled.totals)
        scores = {each.who: contest.score(each, totals[each.who]) for each in contest.entrants}
        tiers = list(table.recall(KEPT_ORDER).tiers)
        for tier in returning + rolled.tiers:
            slower = (at for at, each in enumerate(tiers) if scores[each[0]] < scores[tier[0]])
            tiers.insert(next(slower, len(tiers)), tier)
        rolled = Ranking(tuple(tiers), tuple(totals.items()))
    table.note(KEPT_ORDER, rolled)


def _shared(
    table: Table, rolled: Ranking, bands: dict[str, list[Combatant]], rule: Rule
) -> Ranking:
    order = [who for tier in rolled.combatants for first in tier for who in bands[first.group]]
    totals = dict(rolled.totals)
    for first, *rest in bands.values():
        if rest:
            template = "{first}'s roll also serves for {rest}."
            table.tell("mention", rule, template, first=first, rest=series(rest))
            table.share_score(first, rest)
        if first in totals:
            totals |= dict.fromkeys(rest, totals[first])
    return Ranking(tuple((who,) for who in order), tuple(totals.items()))


def kept_order(table: Table) -> list[Combatant]:
    tiers = table.recall(KEPT_ORDER).tiers
    return [who for tier in tiers for who in tier if isinstance(who, Combatant)]


def count_of(table: Table, who: Combatant) -> int | None:
    """For narration only: exact odds know the order, but not the counts."""
    return table.recall(KEPT_ORDER).total(who)


def move_place(table: Table, who: Combatant, beside: Combatant, *, ahead: bool) -> None:
    """From now on it shares the other's count, and goes just ahead of it or just behind."""
    order = [each for each in kept_order(table) if each is not who]
    order.insert(order.index(beside) + (not ahead), who)
    totals = dict(table.recall(KEPT_ORDER).totals)
    totals.pop(who, None)
    if beside in totals:
        totals[who] = totals[beside]
    table.note(KEPT_ORDER, Ranking(tuple((each,) for each in order), tuple(totals.items())))


def move_to_count(
    table: Table, who: Combatant, count: int, wins_tie: Callable[[Combatant], bool] | None = None
) -> None:
    """Gives it a new count. Counts that the odds do not know are taken to be higher."""
    totals = dict(table.recall(KEPT_ORDER).totals) | {who: count}

    def is_slower(other: Combatant) -> bool:
        theirs = totals.get(other, count + 1)
        return theirs < count or (theirs == count and wins_tie is not None and wins_tie(other))

    order = [each for each in kept_order(table) if each is not who]
    order.insert(next((at for at, each in enumerate(order) if is_slower(each)), len(order)), who)
    table.note(KEPT_ORDER, Ranking(tuple((each,) for each in order), tuple(totals.items())))


def drop_the_fallen(table: Table) -> None:
    """Lets the odds merge fights that differ only in where the fallen stood."""
    order = tuple((who,) for who in kept_order(table) if table.stands(who))
    table.note(KEPT_ORDER, Ranking(order, table.recall(KEPT_ORDER).totals))


def tell_order(table: Table, cited: Rule, preface: str = "") -> None:
    if table.narrator:
        order = [who for who in kept_order(table) if table.stands(who)]
        counts = ", ".join(f"{who} ({count_of(table, who)})" for who in order)
        table.tell(
            "order", cited, "{preface}The order is {counts}.", preface=preface, counts=counts
        )
