"""Every frame of the tour and the front door, against the rule worked by hand."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import msgspec
import pytest
from bs4 import BeautifulSoup

from rulescore import InputError
from sitebuild.fences import FENCES

DOCS = Path(__file__).parents[1] / "docs"
ROLLS = [*product(range(1, 7), repeat=2)]
PAGES = "".join((DOCS / each).read_text(encoding="utf-8") for each in ("tour.md", "index.md"))
SOURCES = {
    name: (kind, body)
    for kind, body, name in re.findall(r'```(rules-\w+)\n(name = "(.*?)".*?)```', PAGES, re.DOTALL)
}


def built(kind, body):
    return BeautifulSoup(msgspec.toml.decode(body, type=FENCES[kind]).html(""), "html.parser")


@cache
def frames(name):
    return {each["data-frame"]: each for each in built(*SOURCES[name]).select("[data-frame]")}


def lost(name):
    return {key for key, each in frames(name).items() if "is lost" in each["data-says"]}


def test_only_the_expert_book_and_adnd_take_the_spell():
    assert lost("fifth") == lost("basic") == set()
    assert lost("expert") == {"4", "5", "6"}
    assert lost("expert-rolls") == {f"{a}-{b}" for a, b in ROLLS if b > a}
    assert lost("advanced-rolls") == {f"{a}-{b}" for a, b in ROLLS if b > a or a < 3}


def test_an_arrow_in_segment_4_spoils_any_longer_spell():
    assert lost("stretch") == set("56789")
    assert frames("stretch")["4"]["data-says"].startswith("Both at once")


def test_a_sword_does_better_to_lose_with_a_3_than_to_tie():
    """Against 3 segments it counts 4, 3 and 2 on a loss, and 5 on the tie."""
    assert lost("sword") == {"3", "5", "6"}
    assert frames("sword")["2"]["data-says"].startswith("Both at once")


def test_the_three_readings():
    assert {key: len(each.select("td.lost")) for key, each in frames("readings").items()} == {
        "caster-unless-beaten": sum(b > a or a < 3 for a, b in ROLLS),
        "always-casters": sum(a < 3 for a, _ in ROLLS),
        "higher": sum(max(roll) < 3 for roll in ROLLS),
    }


def test_each_of_the_ring_waits_for_another():
    assert [each["data-says"] for each in frames("ring").values()] == [
        "Mira must wait for Wolf.",
        "Shaman must wait for Mira.",
        "Cleric must wait for Shaman.",
        "Wolf acts at the same moment as Cleric, who must wait for Shaman.",
    ]


@pytest.mark.parametrize("name", SOURCES)
def test_a_figure_has_one_control_one_right_guess_and_no_attack_or_damage_roll(name):
    figure = built(*SOURCES[name])
    assert {each["name"] for each in figure.select(".widget input")} == {name}
    assert figure.text.count("Right.") == len(figure.select(".guess"))
    assert not re.search(r"needing|\bhp\b|damage", figure.text)


def test_the_front_door_has_four_different_answers():
    rows = frames("answers")["orcs"].select("tr")
    assert {each.a.text: each.b["class"][0] for each in rows} == {
        "OD&D": "blocked",
        "AD&D 1e": "lost",
        "B/X": "first",
        "AD&D 2e": "lost",
        "3.5": "anyway",
        "5e": "anyway",
    }


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("expert", "lost =", "first ="),
        ("stretch", '"web"', '"sleep"'),
        ("answers", "moldvay.two-handed", "moldvay.ties"),
    ],
)
def test_words_that_the_rules_do_not_bear_out_fail_the_build(name, old, new):
    kind, body = SOURCES[name]
    with pytest.raises(InputError):
        built(kind, body.replace(old, new))
