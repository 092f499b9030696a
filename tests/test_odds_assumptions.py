"""What odds say of themselves: long and endless fights, unused input, and defaults."""

from fractions import Fraction

import pytest

import rulescore
from rulescore.analysis.odds.asking import read_question
from rulescore.analysis.odds.budget import finish
from rulescore.analysis.odds.enquiry import Enquiry
from rulescore.session.outlook import Outlook
from rulescore.systems import registry


def duel(hero=None, orc=None, **keys):
    cast = [
        {"name": "Hero", "side": "party"} | (hero or {}),
        {"name": "Orc", "side": "orcs"} | (orc or {}),
    ]
    return rulescore.encounter(combatant=cast, **keys)


@pytest.fixture
def estimate(monkeypatch):
    def of(fight, system="dnd5", trials=30):
        outlook = Outlook(fight, registry.system(system), {})
        enquiry = Enquiry(outlook, read_question(outlook, "wins", ("party",), 1), budget=0)
        monkeypatch.setattr(enquiry.work, "_pause_at", 0)
        odds = finish(enquiry.odds(trials))
        assert not odds.exact
        return odds

    return of


def said(odds):
    return " ".join(odds.assumptions)


def test_a_long_duel_between_equals_is_even(estimate):
    odds = estimate(duel({"hp": 200}, {"hp": 200}))
    low, high = odds.intervals["yes"]
    assert low < 1 / 2 < high
    assert "This fight cannot end" not in said(odds)


@pytest.mark.parametrize(
    ("hero", "keys"),
    [
        ({"hits_on": 20, "damage": "1d6-5"}, {}),  # It wounds once in 120 rounds.
        ({"move": 1}, {"distance": 1500}),
        ({"action": "wait", "plan": [{"round": 60, "action": "attack"}]}, {}),
    ],
)
def test_a_long_lull_is_no_deadlock(hero, keys, estimate):
    odds = estimate(duel(hero, {"hp": 1, "action": "wait"}, **keys), "cook", trials=2)
    assert odds.outcomes["yes"] == 1


@pytest.mark.parametrize("harmless", [{"hits_on": 21}, {"damage": 0}, {"action": "wait"}])
def test_a_fight_that_cannot_end_is_told_as_such(harmless, estimate):
    fight = duel(harmless, harmless)
    for odds in (rulescore.odds(fight, "dnd5", "wins", "party"), estimate(fight)):
        assert odds.outcomes == {"yes": 0, "no": 1}
        assert "This fight cannot end" in said(odds)


def test_a_fight_that_may_come_to_a_deadlock_says_how_often():
    # One spell, which fails 8 times in 20, and after it nobody can hit.
    mage = {"action": "cast", "spell": "zap", "spell_effect": "disable", "hits_on": 21}
    mage |= {"casting_time": 1, "spell_level": 1}
    odds = rulescore.odds(duel(mage, {"hits_on": 21, "saves_on": 13}), "dnd5", "wins", "party")
    assert odds.outcomes["yes"] == Fraction(12, 20)
    assert "In 40.0% of its courses, this fight cannot end" in said(odds)


SIDE_DICE = {"party initiative": 2, "orcs initiative": 5}


def test_typed_dice_that_a_system_never_reads_are_said_to_go_unused():
    odds = rulescore.odds(duel(dice=SIDE_DICE), "dnd5", "first", "Hero", "Orc")
    assert (odds.outcomes["before"], odds.unused_dice) == (Fraction(1, 2), tuple(SIDE_DICE))
    assert "go unused, as nothing calls for them: party initiative 2 and orcs" in said(odds)
    assert "stay as given" not in said(odds)


def test_only_the_typed_dice_that_some_path_reads_stay_as_given():
    dice = SIDE_DICE | {"Orc damage": [3, 4], "Hero save": 9}
    told = said(rulescore.odds(duel(dice=dice), "cook", "down", "Hero"))
    assert "stay as given: party initiative 2, orcs initiative 5 and Orc damage 3." in told
    assert "calls for them: Orc damage 4 and Hero save 9." in told


def test_rounds_that_a_question_has_no_use_for_are_pointed_out():
    assert "3 rounds asked for" in said(rulescore.odds(duel(), "cook", "wins", "party", rounds=3))
    assert "asked for" not in said(rulescore.odds(duel(), "cook", "down", "Orc", rounds=3))


def test_a_default_that_only_some_paths_meet_is_listed():
    fight = duel({"action": "cast", "spell": "sleep"}, {"hits_on": 20})
    note = "No Concentration bonus is given for Hero"
    assert note not in " ".join(rulescore.play(fight, "dnd35").assumptions)
    assert note in said(rulescore.odds(fight, "dnd35", "spell-lost", "Hero"))


def test_a_default_of_a_later_round_is_listed(estimate):
    later = {"hp": 20, "plan": [{"round": 2, "action": "cast", "spell": "sleep"}]}
    fight, note = duel(later), "No Concentration bonus is given for Hero"
    assert note not in said(rulescore.odds(fight, "dnd35", "down", "Orc"))
    assert note in said(rulescore.odds(fight, "dnd35", "down", "Orc", rounds=3))
    assert note in said(estimate(fight, "dnd35"))


def test_a_choice_left_at_its_default_is_listed():
    def told(**keys):
        return said(rulescore.odds(duel(**keys), "swords-and-spells", "down", "Orc"))

    assert 'The choice "role" is left at its default, "a", for' in told()
    assert '"role"' not in told(choices={"party role": "a", "orcs role": "b"})
