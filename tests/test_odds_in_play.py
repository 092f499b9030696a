"""Odds and comparisons of a fight under way: they see its log, and can start from its present."""

import gc
import tracemalloc
from fractions import Fraction

import msgspec
import pytest

import rulescore
from rulescore.model.saved import SavedPlay
from tests.citing import ask, cite, follow
from tests.dm import DM, fighter


def saved(dm):
    """As its file is read."""
    fields = {key: getattr(dm.setup, key) for key in SavedPlay.__struct_fields__}
    return rulescore.encounter(**dm.setup.encounter, saved=msgspec.to_builtins(fields))


@pytest.fixture
def declared():
    mira, goblin = (
        {"name": "Mira", "side": "party", "hp": 40},
        {"name": "Goblin", "side": "goblins"},
    )
    log = {"system": "moldvay", "answers": {"1/c1/action/1": "cast,,,sleep"}}
    return rulescore.encounter(combatant=[mira, goblin], saved=log)


@pytest.mark.parametrize("system", ["moldvay", "dnd5"])
def test_odds_see_a_declared_spell(declared, system):
    """The save fails on 1 to 14."""
    odds = rulescore.odds(declared, system, "down", "Goblin")
    assert (odds.exact, odds.outcomes["yes"]) == (True, Fraction(7, 10))


def test_a_comparison_sees_it_too(declared):
    for each in rulescore.compare(declared, "moldvay", "dnd5").systems:
        assert [(spell.caster, spell.fate) for spell in each.spells] == [("Mira", "cast")]


def test_a_declaration_leaves_a_large_fight_exact():
    cast = [fighter(name, "xy"[at % 2], dex=8 + at) for at, name in enumerate("ABCDEFGHIJ")]
    fight = rulescore.encounter(
        combatant=cast, saved={"system": "dnd5", "answers": {"1/c1/action/1": "attack"}}
    )
    assert rulescore.odds(fight, "dnd5", "first", "A", "B").exact


def test_odds_from_the_present_hit_points_and_the_order_as_rolled():
    """The orc, who goes first, hits half the time, and 4 to 6 on its d6 fells her."""
    dm = DM("cook", fighter("Ana", "party", hp=30), fighter("Orc", "orcs", hits_on=11))
    dm.until(initiative=2, party_initiative=1).hp("Ana", 4).next().declare().answer(1, 6)
    assert rulescore.odds(saved(dm), "cook", "down", "Ana").outcomes["yes"] == 0
    odds = rulescore.odds(saved(dm), "cook", "down", "Ana", now=True)
    assert (odds.question, odds.outcomes["yes"]) == (
        "Is Ana put out of the fight by the end of round 2?",
        Fraction(1, 4),
    )
    dm.declare().answer(15)
    assert rulescore.odds(saved(dm), "cook", "down", "Ana", now=True).outcomes["yes"] == Fraction(
        1, 2
    )


def test_odds_in_the_midst_of_a_tie_count_the_blow_already_struck():
    """Her 5 less the first orc's 3: the second needs a hit, and 2 or more on its d6."""
    orcs = fighter("Orc", "orcs", count=2, hits_on=11)
    dm = DM("moldvay", orcs, fighter("Ana", "party", hp=5)).declare().answer(3, 3).declare()
    dm.answer(15, 3)
    odds = rulescore.odds(saved(dm), "moldvay", "down", "Ana", now=True)
    assert odds.outcomes["yes"] == Fraction(1, 2) * Fraction(5, 6)


def test_odds_from_the_present_are_cited_and_open_again():
    """Of two d6s, either is the higher 15 times in 36."""
    dm = (
        DM("cook", fighter("Ana", "party"), fighter("Orc", "orcs"))
        .finish()
        .bring("c2", name="Ogre")
    )
    request = {"kind": "odds", "root": "", "setup": msgspec.to_builtins(dm.setup), "now": True}
    request["question"] = ["first", "Ana", "Ogre"]
    assert "Who acts first in round 2, Ana or Ogre?" in ask(request)["spoken"]
    opened = follow(cite(request)["link"])
    assert (opened["changed"], "5/12" in opened["html"]) == (False, True)


def test_odds_asked_again_and_again_take_no_more_memory():
    def asked():
        cast = [fighter(name, "xy"[at % 2], dex=8 + 2 * at) for at, name in enumerate("ABCDE")]
        cast[0] |= {"action": "cast", "spell": "web"}
        rulescore.odds(rulescore.encounter(combatant=cast), "dnd5", "spell-lost", "A")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        _, second, *_, last = [asked() for _ in range(5)]
    finally:
        tracemalloc.stop()
    assert last - second < 20_000
