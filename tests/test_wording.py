"""Labels and narration that a reader could stumble over."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from msgspec.structs import replace

import rulescore
from rulescore.browser.round import RoundRequest
from rulescore.model.names import with_minus_signs
from rulescore.render.html.odds import bar_row
from rulescore.render.html.procedure import disputes
from rulescore.render.html.sources import works_cited
from rulescore.render.picture.frames import Wide
from rulescore.render.picture.scene import scene
from rulescore.session.setup import Setup
from rulescore.systems import registry
from tests.encounters import SYSTEMS
from tests.test_html import Parsed, every_system


def shown(system, first, second=None, **more):
    pair = [
        {"name": "Ana", "side": "party", "hits_on": 21} | first,
        {"name": "Orc", "side": "orcs", "hits_on": 21} | (second or {}),
    ]
    setup = Setup(system, encounter={"combatant": pair, **more})
    return Parsed(RoundRequest(setup, "").reply().html)


def test_a_second_die_does_not_read_as_a_second_creature():
    dice = {"Ana initiative": [9, 12, 7, 3], "Orc initiative": [12, 7, 4]}
    labels = shown("dnd2024", {"traits": ["advantage"]}, dice=dice).values("aria-label")
    initiative = [
        "Ana initiative",
        "Ana initiative (2nd die)",
        "Ana initiative (roll-off)",
        "Ana initiative (2nd roll-off)",
    ]
    # At the head of the round, and then under their steps.
    assert [each for each in labels if each.startswith("Ana")] == [*initiative * 2, "Ana attack"]


def test_a_choice_is_a_question_with_answers_in_words():
    dice = {"Ana initiative": 1, "Orc initiative": 20}
    page = shown("dnd35", {"action": "cast", "spell": "fireball"}, dice=dice)
    assert "Ana: an enemy is in reach. What now?" in page.text
    assert "Cast defensively" in page.text
    assert "defensive" in page.values("value")


def test_an_option_is_not_credited_to_a_book():
    text = Parsed(disputes(registry.system("greyhawk"))).text
    assert "optional rule" in text
    assert "book’s option" not in text


def test_the_cast_list_gives_a_position():
    assert "from the rear" in shown("chainmail-man-to-man", {"position": "rear"}).text


@every_system
def test_breath_is_never_shot(system):
    text = shown(system.id, {"action": "breathe"}, {"action": "wait"}).text
    assert "Ana breathes" in text
    assert "Ana shoots" not in text


@every_system
def test_a_negative_number_has_a_minus_sign(system):
    text = shown(system.id, {"dex": 3, "initiative_bonus": -20}, {"initiative_bonus": 20}).text
    assert not re.findall(r"\w+ \(?-\d", text.partition("What was assumed")[0])


def test_a_hyphen_within_a_name_is_no_minus_sign():
    assert with_minus_signs("Orc-2 (-3) acts on -9") == "Orc-2 (−3) acts on −9"


@pytest.mark.parametrize(("chance", "folded"), [("5/24", False), ("1234567/7654321000", True)])
def test_a_long_fraction_is_folded_but_still_given(chance, folded):
    odds = rulescore.odds(rulescore.example("mage-and-archer"), "cook", "spell-lost", "Mira")
    row = bar_row("Yes", replace(odds, outcomes={"yes": Fraction(chance)}), "yes")
    assert chance in Parsed(row).text
    assert ("<details" in row) == folded


def test_no_work_is_listed_twice():
    works = {work for system in SYSTEMS for work in works_cited(system)}
    titles = Counter((work.title.casefold(), work.author) for work in works)
    assert [title for title, count in titles.items() if count > 1] == []
    # An archive page and a post within it are one work too.
    places = sorted(
        re.sub(r"https?://(www\.)?", "", work.url).rstrip("/") + "/" for work in works if work.url
    )
    assert len(set(places)) == len(places)
    assert [b for a, b in pairwise(places) if a.count("/") > 1 and b.startswith(a)] == []


@every_system
def test_no_arrow_runs_through_a_note(system):
    for seed in range(8):
        fight = rulescore.play(rulescore.example("gatehouse"), system.id, seed=seed)
        drawn = scene(fight, fight.rounds[-1])
        frame = Wide(drawn)
        arrows = [
            (frame.arrow(at, mark), sorted((mark.lane, mark.target_lane)))
            for at, stop in enumerate(drawn.stops)
            for mark in stop.marks
            if mark.target_lane is not None
        ]
        for (at, lane), rows in drawn.notes().items():
            start = frame.channel(at) + 9
            end = start + 6 * max(map(len, rows))
            assert end <= frame.width + 0.01
            assert not [x for x, (top, foot) in arrows if start < x < end and top <= lane < foot]
