"""The systems' pages in layers."""

import pytest
from playwright.sync_api import expect

from rulescore.systems import registry
from tests.browser.sites import local_only

pytestmark = local_only

PHONE = {"width": 375, "height": 800}
ANCHORS = {
    "cook/#the-procedure": "Only the rules on spells",
    "cook/#moldvay.two-handed": "Whoever uses a two-handed weapon",
    "cook/#bx-ties": "The tied sides roll until one is higher",
    "cook/#common.hitting": "d20",
    "cook/#what-retellings-get-wrong": "What retellings get wrong",
    "adnd1/#6-a-spell-takes-time": "Now the segments matter",
}

_OPENING = """() => {
    const widget = document.querySelector("rules-round");
    const count = (selector) => widget.querySelectorAll(selector).length;
    return {
        screens: document.documentElement.scrollHeight / innerHeight,
        brief: document.querySelector(".brief").getBoundingClientRect().bottom / innerHeight,
        rounds: count(".round"), combatants: count(".standings > span"), steps: count(".step"),
    };
}"""


def test_a_page_opens_with_its_rule_and_a_simple_round_and_is_short(new_page):
    page, faults = new_page(viewport=PHONE, saving_data=True), {}
    for system in registry.IDS:
        page.goto(f"systems/{system}/")
        most = {"brief": 1, "rounds": 1, "combatants": 4, "steps": 9}
        most["screens"] = 20 if system == "adnd1" else 10
        if over := {key: e for key, e in page.evaluate(_OPENING).items() if e > most[key]}:
            faults[system] = over
    assert faults == {}


@pytest.mark.parametrize("scripts", [True, False])
def test_an_anchor_lands_on_its_text_opened(new_page, scripts):
    page = new_page(viewport=PHONE, saving_data=True, java_script_enabled=scripts)
    for address, words in ANCHORS.items():
        page.goto("about:blank")
        page.goto(f"systems/{address}")
        target = page.locator(":target")
        expect(target).to_contain_text(words)
        expect(target).to_be_visible()
        assert 48 <= target.bounding_box()["y"] < 700, address


def test_a_link_opens_a_rule_again_once_shut_and_one_tap_opens_them_all(new_page):
    (page := new_page(viewport=PHONE, saving_data=True)).goto("systems/cook/")
    rule = page.locator('[id="cook.spoiled-spell"]')
    for _ in range(2):
        page.get_by_role("link", name="the spell is lost").click()
        expect(rule).to_be_in_viewport()
        page.locator("summary", has_text="The procedure").click()
        expect(rule).to_be_hidden()
    page.locator("summary", has_text="The procedure").click()
    page.get_by_role("button", name="Open all").click()
    expect(page.locator(".rule[id]:not(.conventions *)").filter(visible=False)).to_have_count(0)
