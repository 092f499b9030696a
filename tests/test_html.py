"""The HTML that the build and the browser share."""

import json
from html.parser import HTMLParser

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rulescore import example
from rulescore.browser import handle
from rulescore.browser.round import RoundRequest
from rulescore.render.html.procedure import disputes, procedure
from rulescore.render.html.sources import citation_list
from rulescore.session.luck import answers_of
from rulescore.session.play import play_fight
from rulescore.session.setup import Setup
from rulescore.sources.citation import ruling, simplified
from tests.citing import cite
from tests.encounters import SYSTEMS, encounter_data

every_system = pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


@every_system
def test_each_rule_and_dispute_has_one_anchor(system):
    anchors = Parsed(procedure(system) + disputes(system)).values("id")
    assert sorted(anchors) == sorted(each.id for each in (*system.rules, *system.disputes))


@every_system
@settings(max_examples=15)
@given(st.data())
def test_any_fight_is_drawn_and_each_step_links_to_its_rule(system, data):
    reply = RoundRequest(
        Setup(system.id, encounter=data.draw(encounter_data(system)), rounds=3), "/"
    ).reply()
    page = Parsed(reply.html)
    links = [href for href in page.values("href") if href.startswith("/systems/")]
    assert links == [f"/systems/{system.id}/#{event.rule}" for event in reply.fight.events]
    assert all(event.text in page.text for event in reply.fight.events)


@every_system
def test_names_stay_text(system):
    name, side = '<img src=x onerror="alert(1)">', "</svg><script>"
    combatants = [
        {"name": name, "side": side, "action": "cast", "spell": "<i>zap", "casting_time": 2},
        {"name": "Zoë 🐺 {0}", "side": "*x*"},
    ]
    page = Parsed(
        RoundRequest(Setup(system.id, encounter={"combatant": combatants}), "/").reply().html
    )
    assert not {tag for tag, _ in page.tags} & {"img", "script", "i"}
    assert page.values("onerror") == []
    assert name in page.text


def test_bad_input_comes_back_as_a_message():
    request = {
        "kind": "round",
        "setup": {"system": "cook", "encounter": {"combatant": []}},
        "root": "",
    }
    assert "no combatants" in json.loads(handle(json.dumps(request)))["error"]


def ask(kind, setup, **more):
    request = {"kind": kind, "setup": msgspec.to_builtins(setup), "root": "/", **more}
    return json.loads(handle(json.dumps(request)))


def gatehouse(system, party, raiders, **changes):
    dice = {"party initiative": party, "raiders initiative": raiders}
    return Setup(system, encounter={**example("gatehouse").data, "dice": dice}, **changes)


@every_system
def test_every_die_of_a_round_has_a_field_and_takes_what_is_typed(system):
    setup = Setup(system.id, 4, 2, encounter={**example("gatehouse").data, "dice": {}})
    reply = RoundRequest(setup, "/").reply()
    fields = {each["name"]: each for tag, each in Parsed(reply.html).tags if tag == "input"}
    dice = [each for each in answers_of(reply.fight) if each.die]
    assert dice
    for die in dice:
        field = fields[f"answer:{die.address}"]
        assert field["value"] == str(die.value)
        other = int(field["min"] if field["value"] == field["max"] else field["max"])
        typed = replace(setup, answers={die.address: other})
        played = {each.address: each for each in answers_of(play_fight(typed.script()))}
        assert played[die.address].value == other


@pytest.mark.parametrize(
    ("kind", "more"), [("round", {}), ("compare", {"systems": ["cook", "holmes"]})]
)
@pytest.mark.parametrize(
    ("dice", "dispute", "reading", "said"),
    [
        # A tie comes up one roll in six.
        ((2, 5), "bx-ties", "reroll", "these dice do not turn on it, but others do"),
        ((3, 3), "bx-ties", "reroll", None),
        # There is no cleric at the gatehouse.
        ((2, 5), "bx-turning", "movement", "this fight does not turn on it"),
    ],
)
def test_a_switch_that_changes_nothing_says_why(kind, more, dice, dispute, reading, said):
    setup = gatehouse("cook", *dice, rulings={dispute: reading})
    reply = ask(kind, setup, switched={"dispute": dispute}, **more)
    assert reply["unmoved"] is bool(said)
    for told in (Parsed(reply["html"]).text, reply["spoken"]):
        assert said in told if said else "Nothing changes" not in told
    assert not ask(kind, setup, **more)["unmoved"]

    back = replace(setup, rulings={})
    reply = ask(kind, back, switched={"dispute": dispute, "was": reading}, **more)
    assert reply["unmoved"] is bool(said)


def test_a_reading_that_bears_only_on_later_rounds_says_so():
    # The first bolt is loaded under either reading.
    pair = [
        {"name": "Tam", "side": "a", "hp": 50, "weapon": "light crossbow", "action": "shoot"},
        {"name": "Orc", "side": "b", "hp": 50, "weapon": "sling", "action": "shoot"},
    ]
    setup = Setup("cook", encounter={"combatant": pair}, rulings={"cook-reload": "on"})
    assert "a later round" in ask("round", setup, switched={"dispute": "cook-reload"})["spoken"]


@pytest.mark.parametrize("kind", ["round", "compare"])
def test_a_fight_without_a_title_is_cited_and_pictured_by_its_sides(kind):
    setup = gatehouse("cook", 2, 5)
    del setup.encounter["title"]
    subject = {"kind": kind, "setup": msgspec.to_builtins(setup), "root": "/"}
    assert cite(subject)["title"] == "The party against the raiders"
    picture = cite(subject, picture=cite(subject)["pictures"][0])
    assert "<title>The party against the raiders</title>" in picture["svg"]


def test_tab_stops_once_at_each_grade_in_a_list_of_citations():
    listed = Parsed(citation_list([ruling("a"), ruling("b"), simplified("c")]))
    stops = [
        each["class"] for tag, each in listed.tags if tag == "button" and "tabindex" not in each
    ]
    assert stops == ["grade ruling", "grade simplified"]
