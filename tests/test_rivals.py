"""Odds that argue: under each rival reading, and under several systems."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import rulescore
from rulescore.analysis.odds.asking import read_question
from rulescore.analysis.odds.budget import finish
from rulescore.analysis.odds.enquiry import Enquiry
from rulescore.analysis.odds.rivals import with_rivals
from rulescore.cli import main
from rulescore.session.outlook import Outlook
from rulescore.systems import registry
from tests.citing import ask, cite, follow, subject
from tests.encounters import SYSTEMS, encounter_data
from tests.test_html import Parsed

MAGE = rulescore.example("mage-and-archer", dice={})
LOST = ["spell-lost", "Mira"]


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def figures(odds):
    return {(each.dispute, each.reading): each.outcomes["yes"] for each in odds.rivals}


def test_a_fireball_under_each_reading_of_the_die():
    """The bolt hits half the time. It comes first on 18 rolls by default, when the caster rolls
    1 or 2 if her die always counts, and when both do if the higher counts."""
    fight = rulescore.example("adnd1-fireball-and-bolt", dice={})
    odds = rulescore.odds(fight, "adnd1", *LOST, each_reading=True)
    assert odds.outcomes["yes"] == Fraction(18, 72)
    assert odds.matters_most == "adnd1-applicable-die"
    assert figures(odds)["adnd1-applicable-die", "always-casters"] == Fraction(12, 72)
    assert figures(odds)["adnd1-applicable-die", "higher"] == Fraction(4, 72)


@given(st.data(), st.sampled_from(SYSTEMS))
def test_the_rivals_are_just_the_readings_that_change_the_odds(data, system):
    fight = rulescore.encounter(**data.draw(encounter_data(system, most=2)))
    asked = data.draw(st.sampled_from([("first", "Ana", "Bram"), ("spell-lost", "Ana")]))
    odds = rulescore.odds(fight, system.id, *asked, each_reading=True)
    every = {
        (dispute.id, reading): rulescore.odds(
            fight, system.id, *asked, rulings={dispute.id: reading}
        ).outcomes
        for dispute in system.disputes
        for reading in dispute.readings
        if reading != fight.rulings.get(dispute.id, system.default(dispute))
    }
    changing = {key: each for key, each in every.items() if each != odds.outcomes}
    assert {(each.dispute, each.reading): each.outcomes for each in odds.rivals} == changing


def test_an_estimate_has_only_the_rivals_that_stand_out_from_the_noise():
    """Rerolling ties adds half of the 6 tied rolls to the goblins' 15, and half of those hit."""
    outlook = Outlook(MAGE, registry.system("cook"), {})
    enquiry = Enquiry(outlook, read_question(outlook, "spell-lost", ("Mira",), 1))
    odds = finish(with_rivals(enquiry, finish(enquiry.estimate(1500))))
    assert abs(figures(odds)["bx-ties", "reroll"] - Fraction(1, 4)) < 0.03
    exact = figures(rulescore.odds(MAGE, "cook", *LOST, each_reading=True))
    assert figures(odds).keys() <= exact.keys()


def test_the_command_gives_each_reading():
    command = "odds", "mage-and-archer", "--free-dice", "--system", "cook", *LOST
    told = " ".join(run(*command, "--each-reading").split())
    assert "(bx-ties=reroll). Yes: 25% (1/4), against 20.8%." in told
    assert "What matters most:" in told
    assert "add --each-reading" in run(*command)
    rivals = json.loads(run(*command, "--each-reading", "--format=json"))["rivals"]
    assert {"yes": "1/4", "no": "3/4"} in [each["outcomes"] for each in rivals]


def test_the_panel_shows_the_rivals_and_what_matters_most():
    page = Parsed(ask(subject("odds", "mage-and-archer", question=LOST))["html"])
    assert "Matters most: " in page.text
    assert "Roll again25.0%1/4" in page.text
    assert "bx-ties=reroll" in page.values("value")


def test_at_the_table_a_rival_is_shown_but_cannot_switch_the_fight():
    page = Parsed(
        ask(subject("odds", "mage-and-archer", question=LOST) | {"replays": False})["html"]
    )
    assert "Roll again25.0%1/4" in page.text
    assert "button" not in dict(page.tags)


@pytest.mark.parametrize("systems", [["moldvay", "cook"], None])
def test_odds_under_several_systems_are_charted_cited_and_opened_again(systems):
    request = subject("odds", "mage-and-archer", question=LOST, systems=systems)
    shown = Parsed(ask(request)["html"]).text
    assert "20.8%5/24" in shown.partition("Cook/Marsh Expert")[2]
    link = cite(request)["link"]
    opened = follow(link)
    assert not opened["changed"]
    assert "20.8%5/24" in Parsed(opened["html"]).text
    answers = json.loads(run("odds", link, "--format=json"))
    chances = {each["system"]: each["outcomes"]["yes"] for each in answers}
    assert (chances["moldvay"], chances["cook"]) == ("0", "5/24")
    assert len(chances) == len(systems or SYSTEMS)


def test_a_question_keeps_to_its_combatant_through_a_change_of_name():
    mira, goblin = MAGE.data["combatant"]
    fight = {"combatant": [mira | {"target": "Snag"}, goblin | {"name": "Snag"}]}
    request = subject("odds", fight, question=["down", "c2"]) | {"by_id": True}
    assert ask(request)["spoken"].startswith("Is Snag put out of the fight")


def test_a_fixed_die_is_kept_in_the_odds_and_in_their_link():
    """Against a 2 the goblins win with four faces of six, and hit half the time."""
    request = subject("odds", "mage-and-archer", question=LOST) | {"held": {"#1/initiative": "2"}}
    reply = cite(request)
    assert "33.3% (1/3)" in reply["texts"]["text"]["short"]
    assert "Fixed dice: party initiative 2." in reply["texts"]["text"]["short"]
    assert "Yes33.3%1/3" in Parsed(follow(reply["link"])["html"]).text
    assert "1/3" in run("odds", reply["link"])


def test_the_order_of_many_is_the_likeliest_and_the_rest_summed(tmp_path):
    """Five with equal dice have 120 orders, each as likely as another."""
    cast = [{"name": each, "side": each} for each in "ABCDE"]
    (file := tmp_path / "five.json").write_text(json.dumps({"combatant": cast}))
    command = "odds", str(file), "--system", "dnd35", "order"
    assert "96 less likely 80.0%" in " ".join(run(*command).split())
    assert len(json.loads(run(*command, "--format=json"))["outcomes"]) == 120
    shown = ask(subject("odds", {"combatant": cast}, "dnd35", question=["order"]))["html"]
    assert "And 108 less likely, 90.0% in all." in shown
