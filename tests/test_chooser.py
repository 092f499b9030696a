"""The chooser's picks and reasons, the measures beside them, and the filters of the features."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest
from bs4 import BeautifulSoup

from rulescore.engine.system import rules_stating
from rulescore.systems import registry
from sitebuild.chooser import RulesChooser
from sitebuild.chooser.opinions import CANDIDATES
from sitebuild.chooser.questions import QUESTIONS, every_combination
from sitebuild.chooser.ranking import picks
from sitebuild.chooser.reasons import MEETS, MISSES, reason
from sitebuild.feature_classes import CLASSES, classes_of
from sitebuild.features import FAMILIES, RulesFeatures
from sitebuild.measures import measured, warning

ANSWERS = [(key, answer) for key, each in QUESTIONS.items() for answer in each.options]
BY_ID = {each.id: each for each in CANDIDATES}


def picked(**answers):
    return [each.id for each in picks(answers)]


@pytest.fixture(scope="module")
def page():
    return BeautifulSoup(RulesChooser().html(""), "html.parser")


def test_every_way_of_answering_has_two_or_three_picks_in_the_page(page):
    lookup = json.loads(page.find("rules-chooser")["data-picks"])
    cards = [each["data-system"] for each in page.select(".picks > *")]
    assert len(lookup) == 5 * 4 * 3 * 3 * 4
    assert len({answer for _, answer in ANSWERS}) == len(ANSWERS)
    for answers in every_combination():
        chosen = [cards[at] for at in lookup[" ".join(answers.values())]]
        assert chosen == picked(**answers)
        assert len(chosen) == len(set(chosen)) in (2, 3)
    assert {cards[at] for each in lookup.values() for at in each} == BY_ID.keys()


def test_every_pick_can_be_used_in_the_game_and_one_needs_no_adapting():
    for answers in every_combination():
        if game := answers.get("game"):
            verdicts = [reason(each, "game", game).verdict for each in picks(answers)]
            assert MEETS in verdicts
            assert MISSES not in verdicts


def test_a_lone_wish_is_met_by_every_pick():
    for key, answer in ANSWERS:
        assert {reason(each, key, answer).verdict for each in picks({key: answer})} == {MEETS}


@pytest.mark.parametrize("candidate", CANDIDATES, ids=BY_ID)
def test_no_reason_contradicts_the_measures(candidate):
    found = measured(candidate.system)
    load = found.dice + found.decisions
    nimble = found.quick_strikes_first.value > found.strikes_first.value
    shoots = found.quick_shoots_first.value > found.shoots_first.value
    # With like weapons, the second strikes first whenever the first neither leads nor ties.
    armed = found.dagger_first.value > 1 - found.strikes_first.value - found.tie.value
    at_risk, reordered = found.slow_spell_lost.value > 0, found.twice_running.value > 0
    measures_allow = {
        "little": load <= 4,
        "some": 4 < load <= 10,
        "plenty": load > 4,
        "gamble": at_risk,
        "safe": not at_risk,
        "changes": reordered,
        "fixed": not reordered,
        "dexterity": nimble,
        "weapon": armed,
        "neither": not (nimble or shoots or armed),
    }
    rounded = {round(float(each.value) * 100, 1) for each in found[:-2]}
    for key, answer in ANSWERS:
        verdict, fact, rule, _ = reason(candidate, key, answer)
        if key != "game" and verdict is MEETS:
            assert measures_allow[answer], fact
        if key in ("casting", "order", "speed") and verdict is MISSES:
            assert not measures_allow[answer], fact
        assert set(map(float, re.findall(r"([\d.]+)%", fact))) <= rounded
        assert rule is None or rule in candidate.system.rules


@pytest.mark.parametrize(
    ("wishes", "first"),
    [
        # The one fifth-edition rule that is rerolled and has a speed for each weapon.
        ("5e changes weapon", "dnd5-speed-factor"),
        # A plain d20 for each side, once.
        ("5e little fixed neither", "dnd5-side"),
        ("5e little fixed dexterity", "dnd5"),
        # A d6 a side, with declared spells; the 1981 Basic book alone spoils none.
        ("basic little gamble changes", "ose"),
        ("basic little safe changes", "moldvay"),
        # The only one of the Basic line in which everyone adds Dexterity as standard.
        ("basic changes dexterity", "basic-fantasy"),
        ("adnd plenty gamble weapon", "adnd2-group"),
        ("3e fixed dexterity", "dnd35"),
    ],
)
def test_a_table_gets_what_the_books_suggest(wishes, first):
    assert picked(**{key: each for key, each in ANSWERS if each in wishes.split()})[0] == first


def test_a_wish_that_no_rule_for_the_game_meets_brings_one_from_another():
    chosen = picks({"game": "5e", "casting": "gamble"})
    assert {each.home == "5e" for each in chosen} == {True, False}


def chance(faces, holds, dice=2):
    throws = list(product(range(1, faces + 1), repeat=dice))
    return Fraction(sum(holds(*each) for each in throws), len(throws))


HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("system", "measure", "expected"),
    [
        ("ose", "slow_spell_lost", chance(6, lambda mage, foe: foe > mage) * HALF),
        ("ose", "twice_running", chance(6, lambda a, b, c, d: a > b and d > c, dice=4)),
        ("adnd2", "tie", chance(10, lambda a, b: a == b)),
        # Low wins. A sling adds 6, a fireball 3, a dagger 2 and a two-handed sword 10.
        ("adnd2-group", "slow_spell_lost", chance(10, lambda mage, foe: foe + 6 < mage + 3) * HALF),
        ("adnd2-group", "dagger_first", chance(10, lambda a, b: a + 2 < b + 10)),
        # Any attack on the caster's number counts, hit or miss.
        ("basic-fantasy", "slow_spell_lost", chance(6, lambda a, b: a == b)),
        ("basic-fantasy", "quick_strikes_first", chance(6, lambda a, b: a + 3 > b)),
        # The higher modifier has the tie.
        ("dnd35", "quick_strikes_first", chance(20, lambda a, b: a + 4 >= b)),
    ],
)
def test_a_measure_is_what_arithmetic_gives(system, measure, expected):
    assert getattr(measured(registry.system(system)), measure) == (expected, True)


def test_a_round_costs_what_a_count_gives():
    # Two sides; ten combatants; four characters and two groups; a pick after all turns but one.
    assert measured(registry.system("adnd2"))[-2:] == (2, 6)
    assert measured(registry.system("basic-fantasy"))[-2:] == (10, 0)
    assert measured(registry.system("popcorn"))[-2:] == (0, 9)


@pytest.mark.parametrize(
    ("system", "key", "words"),
    [
        ("swords-and-wizardry", "slow-spell", "unverified"),
        ("dnd5", "slow-spell", "other risks"),
        ("dnd35", "slow-spell", "other risks"),
        ("house-returning", "slow-spell", "other risks"),
        ("chainmail-mass", "tie", "by rule"),
        ("popcorn", "twice", "our choice"),
        ("popcorn", "dagger", "our choice"),
        ("demon-lord", "decisions", "fast or slow"),
    ],
)
def test_a_figure_that_could_mislead_is_qualified(system, key, words):
    assert words in warning(registry.system(system), key)


def test_weak_evidence_and_partial_play_are_on_the_card(page):
    def told(system, part=""):
        return page.select_one(f".picks [data-system={system}] {part}").get_text()

    assert "unverified" in told("swords-and-wizardry", "[data-answer=gamble]")
    assert "our ruling" in told("popcorn", "[data-answer=safe]")
    assert "concentration" in told("dnd5", "[data-answer=safe]")
    assert "%" not in told("popcorn")
    partial = {each for each in BY_ID if "only the order of play" in told(each)}
    assert partial == {"swords-and-wizardry", "popcorn", "demon-lord", "shadowdark"}
    assert not BY_ID.keys() & {"chainmail-mass", "chainmail-man-to-man", "swords-and-spells"}


@pytest.mark.parametrize("feature", CLASSES)
def test_each_system_is_in_a_class_and_each_phrase_is_in_use(feature):
    systems = registry.all_systems()
    phrases = {phrase for each in CLASSES[feature].values() for phrase in each.phrases}
    assert phrases == {rules_stating(each)[feature].features[feature] for each in systems}


@pytest.mark.parametrize("system", registry.all_systems(), ids=lambda each: each.id)
def test_the_classes_agree_with_play(system):
    found = measured(system)
    kind = {feature: classes_of(system, feature) for feature in CLASSES}
    assert found.slow_spell_lost.value == 0 or kind["spell_loss"] == ["lost"]
    assert found.dice == 0 or kind["who_rolls"] != ["nobody"]
    assert found.dice >= 2 or kind["rerolled"] == ["no"]
    assert not 0 < found.twice_running.value < 1 or kind["rerolled"] == ["yes"]
    assert not 0 < found.tie.value < 1 or "together" in kind["ties"]
    assert found.decisions >= 6 or kind["declarations"] != ["all"]
    armed = found.dagger_first.value > 1 - found.strikes_first.value - found.tie.value
    assert not armed or kind["weapon_speed"] != ["none"]


def test_every_row_has_a_class_for_every_filter_and_answers_to_its_nickname():
    table = BeautifulSoup(RulesFeatures().html(""), "html.parser")
    rows = table.select("[data-view=rules] tbody tr")
    offered = {
        f"{menu['name']}={each['value']}"
        for menu in table.select(".filters select")
        for each in menu.select("option")[1:]
    }
    assert len(rows) == len(registry.IDS)
    assert {each for row in rows for each in row["data-classes"].split()} == offered
    assert len(offered) == len(FAMILIES) + sum(map(len, CLASSES.values()))
    for row in rows:
        assert set(re.findall(r"(\w+)=", row["data-classes"])) == {"family", *CLASSES}

    def named(word):
        return {row.a["href"].split("/")[1] for row in rows if word in row["data-names"].split()}

    assert named("b/x") >= {"moldvay", "cook"}
    assert named("5e") >= {"dnd5", "dnd5-side", "dnd5-speed-factor"}
    assert "dnd35" not in named("5e")
