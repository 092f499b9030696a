"""Odds with no reduction: whole moments on a plain table, for every fall of every die."""

import random
from collections import Counter
from fractions import Fraction
from itertools import count

import rulescore
from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.asking import read_question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.exhaustive import ExhaustiveDice
from rulescore.dice.rankings import TooManyWays
from rulescore.model import terms
from rulescore.session.outlook import Outlook

_ANY_CYCLE = 720_720
_SPELLS = (
    "magic missile", "magic missile", "fireball", "web", "hold person", "cure light wounds",
    "healing word", "fire bolt", "shield", "hellish rebuke",
)  # fmt: skip


def brute_force(fight, system, kind, name, rounds=1, most=100_000):
    """Raises `TooManyWays` after the `most` runs of the rules."""
    outlook = Outlook(fight, system, fight.rulings)
    question, reckoning = read_question(outlook, kind, (name,), rounds), Reckoning(outlook)
    source, runs = ExhaustiveDice(reckoning.typed, _ANY_CYCLE), count()
    table, found = reckoning.table(source), Counter()

    def position(memo, number, opened):
        return table.snapshot(), tuple(table.hit_points), source.typed.used, memo, number, opened

    def motion():
        state, hit_points, source.typed.used, memo, number, opened = start
        table.restore(state)
        table.hit_points = list(hit_points)
        table.enter_round(number)
        if next(runs) > most:
            raise TooManyWays
        if not opened:
            memo = stepping.opening(table, question, memo, number)
        elif table.agenda:
            memo = stepping.moment(table, question, memo)
        else:
            memo, number = stepping.closing(table, question, memo, number), number + 1
            return memo if isinstance(memo, str) else position(memo, number, False)
        return memo if isinstance(memo, str) else position(memo, number, True)

    under_way = {position(None, 0, False): Fraction(1)}
    while under_way:
        earlier, under_way = under_way, Counter()
        for start, chance in earlier.items():  # noqa: B007
            for end, weight, total in source.paths(motion):
                (found if isinstance(end, str) else under_way)[end] += chance * weight / total
    return {each: found[each] for each in question.outcomes or found}


def small_fight(system, seed):
    """A caster and a friend against a group, with few hit points so that many fall."""
    luck = random.Random(seed)
    own = [each for each in system.reads if not isinstance(each, str)]
    actions = [each.key for each in (*terms.BASIC_ACTIONS, *own) if isinstance(each, terms.Action)]
    traits = sorted({each.key for each in own if isinstance(each, terms.Trait)})
    facts = [each for each in own if isinstance(each, terms.Fact)]

    def anyone(name, side, foes, **fixed):
        action = luck.choice(["attack"] * 4 + ["shoot", "cast", luck.choice(actions)])
        keys = {"name": name, "side": side, "action": action, "hp": luck.randint(1, 4)}
        keys |= {"damage": luck.choice(["1d2", "1d2", "1d2-1", "1d3"]), "dex": 10} | fixed
        keys["weapon"] = "sling" if keys["action"] == "shoot" else luck.choice(["spear", "claws"])
        if keys["action"] == "cast" or luck.random() < 0.1:
            keys |= {"spell": luck.choice(_SPELLS), "spell_damage": "1d2"}
        for chance, more in (
            (0.5, {"target": luck.choice(foes)}),
            (0.25, {"attacks": luck.choice([2, "3/2"])}),
            (0.2, {"dex": 16}),
            (0.15, {"traits": luck.sample(traits, 1)}),
            (0.05, {"surprised": True}),
        ):
            keys |= more if luck.random() < chance else {}
        if facts and luck.random() < 0.2:
            fact = luck.choice(facts)
            keys[fact.key] = True if fact.values is bool else luck.choice(fact.values[:4])
        return keys

    cast = [
        anyone("Mira", "party", ["Orc", "Orc 2"], action="cast"),
        anyone("Brand", "party", ["Orc", "Orc 2"]),
        anyone("Orc", "orcs", ["Mira", "Brand"], count=luck.choice([2, 2, 3])),
    ]
    keys = {"distance": luck.choice([10, 30])} if luck.random() < 0.2 else {}
    keys |= {"tactics": luck.choice(["spread", "random"])} if luck.random() < 0.15 else {}
    keys["rulings"] = {
        each.id: luck.choice([*each.readings]) for each in system.disputes if luck.random() < 0.2
    }
    return rulescore.encounter(combatant=cast, **keys)
