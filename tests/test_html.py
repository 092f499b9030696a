"""The HTML that the build and the browser share."""

import json
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulescore.browser import handle
from rulescore.browser.round import RoundRequest
from rulescore.render.html.procedure import disputes, procedure
from rulescore.session.setup import Setup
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
