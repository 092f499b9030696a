"""What keeps exact odds quick changes no result, and is enough for a party's fight."""

from random import Random

import pytest
from msgspec.structs import replace

import rulescore
from benchmarks.fights import FOUR_AGAINST_SIX
from rulescore.analysis.odds.asking import read_question
from rulescore.analysis.odds.budget import BUDGET, finish
from rulescore.analysis.odds.enquiry import Enquiry
from rulescore.dice.rankings import TooManyWays
from rulescore.engine.step import Rulebook
from rulescore.engine.system import react
from rulescore.session.outlook import Outlook
from rulescore.sources.citation import ruling
from rulescore.systems import registry
from tests.brute_force import brute_force, small_fight
from tests.encounters import SYSTEMS

QUESTIONS = (("spell-lost", "Mira"), ("down", "Mira"), ("down", "Brand"), ("down", "Orc 2"))


def enquiry(fight, system, kind, name, rounds=1, budget=BUDGET):
    outlook = Outlook(fight, system, fight.rulings)
    return Enquiry(outlook, read_question(outlook, kind, (name,), rounds), budget)


def exact(*asked, **more):
    return finish(enquiry(*asked, **more).exact()).get("yes", 0)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda each: each.id)
def test_small_fights_have_the_odds_of_brute_force(system):
    luck, open_questions = Random(system.id), 0
    for most in range(1000, 10_000, 300):
        fight = small_fight(system, luck.random())
        asked = *luck.choice(QUESTIONS), luck.choice([1, 1, 2, 3])
        try:
            expected = brute_force(fight, system, *asked, most=most)["yes"]
        except TooManyWays:
            continue
        assert exact(fight, system, *asked) == expected
        if (open_questions := open_questions + (0 < expected < 1)) == 2:
            break
    assert open_questions == 2


@Rulebook("guarded")("Recoil", ruling())
def recoil(table, harm):
    """A hit costs its maker a hit point, and the moment's other blows are seen as misses."""
    if harm.hit:
        table.harms = [replace(each, hit=False) for each in table.harms]
        table.wound(harm.by.actor, 1)


@Rulebook("guarded")("Panic", ruling())
def panic(table, harm):
    """One who is hit twice at once, and left with one hit point, gives up."""
    hits = sum(each.hit for each in table.harms if each.victim is harm.victim)
    if hits > 1 and table.hp(harm.victim) == 1:
        table.change(harm.victim, out="disabled")


@Rulebook("guarded")("Hard blows", ruling())
def jarring(table, harm):
    """A blow that takes off two hit points puts its maker out."""
    if harm.damage == 2:
        table.change(harm.by.actor, out="disabled")


@pytest.mark.parametrize("rule", [recoil, panic, jarring], ids=lambda each: each.id)
def test_a_rule_may_look_at_the_whole_moment_or_rewrite_it(rule):
    system = registry.system("moldvay").amended(react(rule), id="guarded", name="Guarded")
    cast = [
        {"name": "Brand", "side": "party", "hp": 4, "damage": "1d2"},
        {"name": "Orc", "side": "orcs", "hp": 3, "damage": "1d2", "count": 3},
    ]
    tied = {"party initiative": [3, 3], "orcs initiative": [3, 3]}
    fight = rulescore.encounter(combatant=cast, dice=tied)
    for who in ("Brand", "Orc 1"):
        expected = brute_force(fight, system, "down", who, 2)["yes"]
        assert exact(fight, system, "down", who, 2) == expected


@pytest.mark.parametrize("fight", FOUR_AGAINST_SIX)
@pytest.mark.parametrize(
    ("system", "question", "units"),
    [
        ("cook", ("spell-lost", "Mira"), 10_000),
        ("cook", ("down", "Brand"), 20_000),
        ("adnd1", ("down", "Mira"), 150_000),
        ("osric3", ("spell-lost", "Mira"), 100_000),
    ],
)
def test_four_against_six_is_exact_on_a_little_of_the_budget(system, fight, question, units):
    fight = rulescore.encounter(**FOUR_AGAINST_SIX[fight])
    assert 0 < exact(fight, registry.system(system), *question, budget=units) < 1


@pytest.mark.parametrize("fight", FOUR_AGAINST_SIX)
def test_a_hopeless_count_is_given_up_early(fight):
    fight = rulescore.encounter(**FOUR_AGAINST_SIX[fight])
    asked = enquiry(fight, registry.system("cook"), "wins", "party")
    with pytest.raises(TooManyWays):
        finish(asked.exact())
    assert asked.work.done < BUDGET // 8
