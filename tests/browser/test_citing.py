"""Citing things, and opening what was cited, on a phone and by keyboard."""

import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from rulescore.links.link import Link, read_link, write_link
from rulescore.session.setup import Setup
from tests.browser.sites import local_only
from tests.browser.tracker import PHONE, by_blows
from tests.browser.widget import Widget
from tests.citing import cite, subject

pytestmark = local_only

CITED = "This is the result that was cited"
NAME = "<img src=x onerror=alert(1)>"


def cited_link(page, button):
    button.click()
    expect(page.get_by_label("Text to paste")).to_be_visible()
    link = page.get_by_label("Permanent link").input_value()
    assert link in page.get_by_label("Text to paste").input_value()
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    page.get_by_role("button", name="Close").click()
    return link


def address(fight="mage-and-archer", **setup):
    return "link/#" + cite(subject("round", fight, **setup))["link"].partition("#")[2]


def test_a_rule_is_cited_and_copied_by_keyboard_alone(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("systems/cook/#moldvay.missiles")
    (button := page.locator('[id="moldvay.missiles"] [name=cite]')).focus()
    page.keyboard.press("Enter")
    expect(text := page.get_by_label("Text to paste")).to_be_visible()
    back = "Shift+Tab"
    for key in (
        "n",
        back,
        back,
        "ArrowRight",
        back,
        "ArrowRight",
        "ArrowRight",
        *["Tab"] * 3,
        "Enter",
    ):
        page.keyboard.press(key)
    expect(page.locator("dialog [value=post][name=copy]")).to_have_text("Copied")
    copied, link = (
        page.evaluate("navigator.clipboard.readText()"),
        f"{site.url}systems/cook/#moldvay.missiles",
    )
    assert copied == text.input_value()
    assert copied.startswith("“Missiles” in Cook/Marsh Expert")
    assert "[list]" in copied
    assert f"[url={link}]" in copied

    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog [value=link][name=copy]")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link
    page.keyboard.press("Escape")
    expect(button).to_be_focused()


def test_a_rolled_round_opens_as_it_was_and_spares_the_readers_fight(new_page):
    (page := new_page(**PHONE)).goto("systems/cook/")
    widget = Widget(page)
    widget.press("Roll")
    told = widget.sentences.all_text_contents()
    link = cited_link(page, widget.button("Cite"))

    table = by_blows(reader := new_page(**PHONE))
    table.set(0, name="My own hero")
    kept = reader.evaluate("JSON.stringify(localStorage['who-strikes-first/table'])")
    reader.goto(link)
    expect(reader.locator(".notice")).to_contain_text(CITED)
    expect(reader.locator(".sentence")).to_have_text(told)
    expect(reader.locator(".widget .toolbar")).to_be_in_viewport()

    reader.get_by_role("button", name="Roll", exact=True).click()
    expect(reader.locator(".notice")).to_contain_text("no longer the cited result")
    reader.get_by_role("button", name="Show the cited result").click()
    expect(reader.locator(".notice")).to_contain_text(CITED)
    expect(reader.locator(".sentence")).to_have_text(told)
    assert reader.evaluate("JSON.stringify(localStorage['who-strikes-first/table'])") == kept


@pytest.mark.parametrize(
    ("where", "figure", "shown"),
    [
        ("compare/", "rules-compare >> nth=0", ".parting"),
        ("compare/", "rules-compare >> nth=1", ".chart tr"),
        ("systems/cook/", ".rules-versus >> nth=0", ".parting"),
    ],
)
def test_a_comparison_opens_as_it_was(page, where, figure, shown):
    page.goto(where)
    seen = page.locator(figure).locator(shown).all_text_contents()
    page.goto(cited_link(page, page.locator(figure).locator("[name=cite]").first))
    expect(page.locator(".notice")).to_contain_text(CITED)
    assert seen
    assert page.locator(shown).all_text_contents() == seen


def test_odds_open_with_no_round_on_show(page):
    page.goto("systems/cook/")
    odds = page.locator("rules-odds").first
    odds.locator("details").first.evaluate("(fold) => (fold.open = true)")
    odds.get_by_label("Question", exact=True).select_option(label="Who acts first, Aldric or Orc?")
    expect(odds.locator(".bars").first).to_contain_text("Aldric first")
    seen = odds.locator(".bars").first.text_content()
    page.goto(cited_link(page, odds.get_by_role("button", name="Cite these odds")))
    expect(page.locator(".notice")).to_contain_text(CITED)
    expect(page.locator(".bars").first).to_have_text(seen)
    assert page.locator(".round").count() == 0
    page.locator("[name=cell]").first.click()
    expect(page.locator(".round")).to_have_count(1)


def test_a_bad_or_changed_link_says_so(page):
    whole = address()
    stale = "link/#" + write_link(replace(read_link(whole), digest="00000000"))
    for link, message, rounds in (
        ("link/", "holds no fight", 0),
        (stale, "has changed since this link was made", 1),
        (whole[:-20], "cut off", 0),
        (whole, CITED, 1),
        (whole.replace("#v2-", "#v3-"), "newer format", 0),
    ):
        page.goto(link)
        expect(page.locator(".notice")).to_contain_text(message)
        assert page.locator(".round").count() == rounds


def test_without_python_a_link_shows_no_round(page):
    page.route(re.compile(r"worker\.js"), lambda route: route.abort())
    page.goto(address())
    expect(page.locator(".notice")).to_contain_text("Python could not be loaded")
    assert page.locator(".widget").count() == 0


def test_a_name_stays_text_on_the_page_in_the_dialog_and_in_the_picture(page):
    pair = [{"name": NAME, "side": "a"}, {"name": "Zoë 🐺", "side": "</style>"}]
    page.goto(address({"title": NAME, "combatant": pair}))
    page.get_by_role("button", name="Cite", exact=True).click()
    expect(page.get_by_role("dialog", name="Cite")).to_contain_text(f"Cite: {NAME}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save SVG").click()
    assert download.value.suggested_filename.endswith("Round 1.svg")
    words = " ".join(ElementTree.parse(download.value.path()).getroot().itertext())
    assert NAME in words
    assert "Zoë 🐺" in words
    assert page.locator(".widget img").count() == 0


def test_a_still_figure_is_cited_with_its_numbers(new_page, site):
    (page := new_page(**PHONE)).goto("questions/spell-loss/")
    figure = page.locator(".rules-odds .widget").first
    link = cited_link(page, figure.get_by_role("button", name="Cite"))
    assert link == f"{site.url}questions/spell-loss/#{figure.get_attribute('id')}"
    assert "20.8%" in page.get_by_label("Text to paste").input_value()


def test_odds_are_saved_and_copied_as_a_png(new_page):
    (page := new_page(permissions=["clipboard-read", "clipboard-write"])).goto(
        "questions/magic-missile/"
    )
    page.get_by_role("button", name="Cite these odds").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PNG").click()
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 2 * 748)
        assert picture.convert("L").getextrema()[0] < 60, "nothing is drawn on it"
    page.get_by_role("button", name="Copy picture").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]


def test_a_figure_opens_with_its_fixed_dice_and_is_changed_from_there(page):
    page.goto("questions/example-of-melee/")
    expect(page.locator("rules-odds .bars tr").first).to_contain_text("81.2%")
    page.locator(".rules-odds").get_by_role("link", name="81.2%").click()
    expect(page.locator(".notice")).to_contain_text(CITED)
    answer = page.locator(".bars tr").first
    expect(answer).to_contain_text("81.2%")
    page.locator("[name=reading][value$='=acts']").click()
    expect(answer).to_contain_text("93.8%")
    expect(page.get_by_label("party surprise").last).to_have_value("4")
    page.locator("rules-odds").get_by_label("marauders surprise").fill("")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Fixed dice (3)")).to_be_visible()
    expect(answer).not_to_contain_text("93.8%")


def test_a_dispute_in_the_index_is_cited_and_is_still_open_after_back(page, site):
    page.goto("disputes/")
    fold = page.locator("details.disputed", has=page.locator("#adnd1-applicable-die"))
    fold.locator("summary").first.click()
    link = cited_link(page, fold.get_by_role("button", name="Cite"))
    assert link == f"{site.url}systems/adnd1/#adnd1-applicable-die"
    fold.locator(".switches a").first.click()
    expect(page.locator("h1")).to_contain_text("1st edition")
    page.go_back()
    expect(fold.locator(".switches")).to_be_in_viewport()


def test_an_estimate_is_cited_as_it_stands_after_more_fights_are_cancelled(page):
    cast = [{"name": name, "side": name, "count": 4, "hp": 9} for name in ("Red", "Blue")]
    setup, asked = Setup("cook", encounter={"combatant": cast}), ("wins", "Red")
    page.goto("link/#" + write_link(Link("odds", setup, "", question=asked, trials={"cook": 500})))
    result = page.locator("rules-odds .result")
    expect(result).to_contain_text("from 500 seeded fights")
    page.get_by_role("button", name="Play more fights").click()
    expect(result).not_to_contain_text("from 500 seeded fights")
    page.get_by_role("button", name="Cancel").click()
    expect(result).to_contain_text("Cancelled")
    played = re.search("from [0-9,]+ seeded fights", result.inner_text())[0]
    figure = result.locator(".percent").first.inner_text()
    page.goto(cited_link(page, page.get_by_text("Cite these odds")))
    expect(page.locator("rules-link .notice")).to_contain_text(CITED)
    expect(result).to_contain_text(played)
    expect(result.locator(".percent").first).to_have_text(figure)
