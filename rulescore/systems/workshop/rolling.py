"""Who rolls what, and the ranking that comes of it."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from rulescore.dice.contest import Contest, Entrant
from rulescore.engine.initiative import Ranking, roll_for_order, roll_for_totals
from rulescore.engine.schedulers.ranked import KEPT_ORDER
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Side, Who
from rulescore.model.names import series
from rulescore.systems.workshop.built import Part, recipe_of, rule_for
from rulescore.systems.workshop.modifiers import Modifier
from rulescore.systems.workshop.surprise import CAUGHT

Bands = dict[Who, list[Combatant]]
"""Each who rolls, and all whom that roll serves."""


def sign(table: Table) -> int:
    """What a modifier that brings one sooner does to a count."""
    return 1 if recipe_of(table).first == "high" else -1


def bands_of(table: Table) -> Bands:
    """A group's roller is its first member, fallen or not, so that a kept roll stays its own."""
    recipe, bands = recipe_of(table), Bands()
    leaders: dict[str, Combatant] = {}
    for who in table.combatants:
        leader = leaders.setdefault(who.group, who)
        has_a_seat = recipe.order == "clockwise" and who.side is table.encounter.sides[0]
        if not table.stands(who):
            continue
        if recipe.rolls == "individual" or has_a_seat:
            bands[who] = [who]
        elif recipe.rolls == "group" or recipe.order == "dexterity":
            kept = table.stands(leader) or is_kept(table)
            leaders[who.group] = leader if kept else who
            bands.setdefault(leaders[who.group], []).append(who)
        else:
            bands.setdefault(who.side, []).append(who)
    return bands


def is_kept(table: Table) -> bool:
    return recipe_of(table, "reroll").reroll == "fight"


def entrant(table: Table, roller: Who, members: list[Combatant], added: list[Modifier]) -> Entrant:
    recipe = recipe_of(table)
    modifier = sign(table) * sum(each.sooner for each in added)
    account = ", ".join(f"{each.reason} {sign(table) * each.sooner:+}" for each in added)
    if recipe.order == "dexterity":
        return Entrant(
            roller, (), members[0].dex + modifier, account=f"Dexterity, {account}".strip(", ")
        )
    caught = any(table.recall(CAUGHT, who) for who in members)
    if caught and recipe.surprise == "disadvantage":
        worse = min if recipe.first == "high" else max
        return Entrant(roller, (recipe.dice,) * 2, modifier, keep=worse, account=account)
    return Entrant(roller, (recipe.dice,), modifier, account=account)


def ranking_of(
    table: Table, bands: Bands, added: Mapping[Who, list[Modifier]], *, numbers: bool
) -> Ranking:
    """This round's, or the one that is kept. With `numbers`, it has its totals even for the odds,
    and leaves ties for the counts to settle."""
    if not is_kept(table):
        return _roll(table, bands, added, numbers=numbers)
    kept = table.recall(KEPT_ORDER)
    if recipe_of(table).rolls == "side":
        # A side that is still to arrive rolls with the rest.
        bands = {side: bands.get(side, []) for side in table.encounter.sides}
    placed = {who for tier in kept.tiers for who in tier}
    if placed and table.narrator:
        table.tell("order", rule_for(table, "initiative"), "No new roll: the order stands.")
        table.narrator.keep_order()
    if newcomers := {who: each for who, each in bands.items() if who not in placed}:
        if placed and not numbers:
            table.source.needs_totals()
        rolled = _roll(table, newcomers, added, numbers=numbers)
        table.note(KEPT_ORDER, _merged(table, kept, rolled) if placed else rolled)
    return table.recall(KEPT_ORDER)


def _merged(table: Table, kept: Ranking, rolled: Ranking) -> Ranking:
    """Where ties are rerolled, a newcomer follows whoever has its count already."""
    totals = dict(kept.totals + rolled.totals)
    tiers = sorted(kept.tiers + rolled.tiers, key=lambda tier: -sign(table) * totals[tier[0]])
    if recipe_of(table).ties != "reroll":
        level = groupby(tiers, key=lambda tier: totals[tier[0]])
        tiers = [sum(each, ()) for _, each in level]
    return Ranking(tuple(tiers), tuple(totals.items()))


def _roll(
    table: Table, bands: Bands, added: Mapping[Who, list[Modifier]], *, numbers: bool
) -> Ranking:
    recipe, rule = recipe_of(table), rule_for(table, "initiative")
    rerolls = recipe.ties == "reroll"
    # A tie with anyone makes all of a group act at once, so then the others' dice do matter.
    alone = all(len(each) == 1 for each in bands.values())
    contest = Contest(
        tuple(entrant(table, who, each, added.get(who, [])) for who, each in bands.items()),
        low_first=recipe.first == "low",
        roll_off=recipe.dice if rerolls and not numbers else None,
        independent=not recipe.reach and (rerolls or (recipe.ties == "simultaneous" and alone)),
        whole_turns=recipe.sequence == "turns" and not recipe.reach,
    )
    if not numbers:
        ranking = roll_for_order(table, contest, rule, rule_for(table, "ties"))
    else:
        by_sides = rerolls and len(bands) > 1 and all(isinstance(who, Side) for who in bands)
        totals = (
            _until_parted(table, contest) if by_sides else roll_for_totals(table, contest, rule)
        )
        ranking = Ranking(contest.tiers(totals), tuple(totals.items()))
    share_rolls(table, bands)
    return ranking


def _until_parted(table: Table, contest: Contest) -> dict[Who, int]:
    """Sides that all tie throw again, and it is the new numbers that count."""
    recipe, rule = recipe_of(table), rule_for(table, "initiative")
    sides = [each.who for each in contest.entrants]
    plain = all(len(each.dice) == 1 for each in contest.entrants)
    totals = {} if plain else roll_for_totals(table, contest, rule)
    while len(set(totals.values())) < 2:
        if totals:
            template = "A tie: {tied} roll again."
            table.tell("mention", rule_for(table, "ties"), template, tied=series(sides))
        rolls, _ = table.source.roll_each(
            sides, "initiative", recipe.dice, tuple, until_parted=True
        )
        totals = dict(zip(sides, rolls, strict=True))
        told = ", ".join(f"{side} {roll}" for side, roll in totals.items())
        table.tell("initiative", rule, "Initiative: {rolls}.", rolls=told)
        for side, roll in totals.items() if len(set(rolls)) > 1 else ():
            table.score(side, sign(table) * roll)
    return totals


def share_rolls(table: Table, bands: Bands) -> None:
    for roller, members in bands.items():
        if isinstance(roller, Combatant) and (rest := [e for e in members if e is not roller]):
            table.share_score(roller, rest)
            what = "score" if recipe_of(table).order == "dexterity" else "roll"
            template = "{first}'s {what} also serves for {rest}."
            rule = rule_for(table, "initiative")
            table.tell("mention", rule, template, first=roller, what=what, rest=series(rest))


def roll_off(
    table: Table, tied: Iterable[Who], cited: Part, *, winners_only: bool = False
) -> list[Who]:
    rule, tied = rule_for(table, cited), tuple(tied)
    table.tell("tie", rule, "A tie: {tied} roll again.", tied=series(tied), among=tied)
    return _parted_by_a_die(table, tied, "initiative", cited, winners_only=winners_only)


def roll_off_for_count(table: Table, tied: Bands, count: int) -> list[list[Combatant]]:
    """The sides' own dice stand. One of each side rolls for all its allies on that count."""
    bands = {members[0]: members for members in tied.values()}
    everyone = [who for members in bands.values() for who in members]
    table.tell(
        "tie", rule_for(table, "ties"), "A tie on {count}: {rollers} roll off.",
        count=count, rollers=series(bands), among=everyone,
    )  # fmt: skip
    order = _parted_by_a_die(table, bands, "tie", "ties")
    for first, (_, *rest) in bands.items():
        table.share_score(first, rest)
    return sorted(bands.values(), key=lambda members: order.index(members[0]))


def _parted_by_a_die(
    table: Table, tied: Iterable[Who], purpose: str, cited: Part, *, winners_only: bool = False
) -> list[Who]:
    recipe = recipe_of(table)
    entrants = tuple(Entrant(who, (recipe.dice,)) for who in tied)
    contest = Contest(
        entrants,
        purpose,
        low_first=recipe.first == "low",
        roll_off=recipe.dice,
        winners_only=winners_only,
    )
    return [who for (who,) in roll_for_order(table, contest, rule_for(table, cited)).tiers]
