"""The index of disputes shows, for every dispute, a fight that tells its readings apart."""

import re

import msgspec
import pytest

import rulescore
from rulescore.links.digest import digest
from rulescore.links.link import read_link
from scripts.pick_fights import pick
from sitebuild.disputes import differing, entry
from sitebuild.exhibits import Exhibit, pairs, read_exhibits, systems_by_dispute

HAVING = systems_by_dispute()
DISPUTES = {dispute.id: dispute for dispute in HAVING}
EXHIBITS = read_exhibits()
REMEDY = "Run python -m scripts.pick_fights."

MAGE = {"name": "Mira", "side": "party", "action": "cast", "spell": "sleep"}
ARCHER = {"name": "Orc", "side": "orcs", "action": "shoot", "weapon": "short bow"}


def text_of(dispute_id, *exhibits):
    dispute = DISPUTES[dispute_id]
    html = entry(dispute, HAVING[dispute], list(exhibits), "../")
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.mark.parametrize("dispute", HAVING, ids=lambda dispute: dispute.id)
def test_every_two_readings_are_told_apart(dispute):
    exhibits = EXHIBITS.get(dispute.id, [])
    assert {each.system for each in exhibits} <= {each.id for each in HAVING[dispute]}, REMEDY
    told = [each.tells_apart(dispute) for each in exhibits]
    assert all(told), REMEDY
    assert set().union(*told) == pairs(dispute), REMEDY
    # An estimate could differ by luck alone.
    assert all(odds.exact for each in exhibits if each.ask for odds in each.odds(dispute).values())


def test_no_fight_outlives_its_dispute():
    assert EXHIBITS.keys() <= DISPUTES.keys(), REMEDY


def test_an_entry_shows_the_fight_and_its_odds_under_each_reading():
    fight = {"combatant": [MAGE, ARCHER | {"hits_on": 16, "distance": 60}]}
    text = text_of("bx-ties", Exhibit("cook", fight, ("spell-lost", "Mira")))
    assert "Orc shoots at Mira (short bow, 8 hp, hits on 16, 60 feet from Mira)" in text
    # The orcs win 15 rolls in 36, or half if ties are rerolled, and hit one time in four.
    assert re.findall(r"[\d.]+% \d+/\d+", text) == ["10.4% 5/48", "12.5% 1/8"]


def test_an_entry_without_a_question_says_so_and_shows_the_round():
    dice = {"party initiative": [3, 6], "orcs initiative": [3, 1]}
    text = text_of("bx-ties", Exhibit("cook", {"combatant": [MAGE, ARCHER], "dice": dice}))
    assert "Fixed dice: party initiative 3, then 6; orcs initiative 3, then 1." in text
    assert "None of our odds questions" in text
    assert "%" not in text


def test_each_reading_links_to_the_same_fight_under_it():
    dispute, fight = DISPUTES["bx-ties"], {"combatant": [MAGE, ARCHER]}
    html = entry(dispute, HAVING[dispute], [Exhibit("cook", fight, ("spell-lost", "Mira"))], "../")
    links = [read_link(each) for each in re.findall(r'href="../link/#([^"]+)"', html)]
    assert [each.setup.rulings for each in links] == [{}, {"bx-ties": "reroll"}]
    for link in links:
        assert link.setup.encounter == fight
        assert digest(rulescore.odds(link.encounter(), "cook", *link.question)) == link.digest


def test_only_the_steps_that_differ_are_shown():
    a, b, c = ("1", "a"), ("2", "b"), ("3", "c")
    assert differing({"long": [a, b, c], "short": [a, c]}) == {"long": [b], "short": []}


def test_a_question_that_misses_the_dispute_tells_nothing_apart():
    exhibit = Exhibit("cook", {"combatant": [MAGE, ARCHER]}, ("down", "Mira"))
    assert exhibit.tells_apart(DISPUTES["bx-ties"]) == set()  # 1d6 cannot fell her 8 hit points.


def test_a_fight_is_picked_from_the_cases_with_its_dice_set_free():
    [picked] = pick(DISPUTES["bx-ties"], ["moldvay"])
    assert picked.ask[0] == "first"
    assert not re.search("dice|hits_on", msgspec.json.encode(picked).decode())
    odds = picked.odds(DISPUTES["bx-ties"]).values()
    assert [str(each.outcomes["together"]) for each in odds] == ["1/6", "0"]
