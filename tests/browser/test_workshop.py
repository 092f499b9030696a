"""The workshop, a DM's own readings and the players' card."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from rulescore.render.card import card_of
from rulescore.render.html.card import card_sheet
from tests.browser.sites import LOCAL
from tests.browser.test_access import violations
from tests.browser.tracker import PHONE, Table
from tests.encounters import SYSTEMS
from tests.recipes import any_house_rule

pytestmark = pytest.mark.parametrize("site", [LOCAL], indirect=True)

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
TIES = "On a tie"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, question, answer):
    button(page.get_by_role("group", name=question), answer).tap()


def copied(page, name):
    button(page, name).click()
    expect(button(page, "Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def edition(page):
    return page.get_by_label("Edition", exact=True).locator("option:checked")


def test_a_rule_is_built_compared_run_and_opened_from_its_link_on_a_phone(new_page):
    (page := new_page(**PHONE, **CLIPBOARD)).goto("workshop/")
    choose(page, "Start from", "From nothing")
    choose(page, "Which die?", "d8")
    choose(page, TIES, "Roll again")
    choose(page, "If the caster is hurt", "Spell lost")
    expect(page.locator(".keys .note")).to_contain_text("Have spells declared")
    choose(page, "What is declared", "Spells")
    choose(page, "Do weapons matter?", "Two-handers last")
    choose(page, "When does a spell go off?", "After its casting time")
    choose(page, "If the caster is hurt", "Spell lost")
    page.get_by_label("Its name").fill("Thursday <b>, late")
    button(page, "Keep it in this browser").tap()
    page.get_by_label("Edition to set beside it").select_option("cook")
    # Of 56 throws that differ, 28 lose and 7 tie after a segment: 31.5/56, and half of shots hit.
    lost = page.get_by_role("row", name="Magic missile").get_by_role("cell")
    expect(lost).to_have_text(["28.1%", "20.8%"])
    expect(page.locator("rules-round .die").first).to_have_text("d8")
    assert violations(page, "rules-workshop") == []
    page.set_viewport_size(PHONE["viewport"])
    link = copied(page, "Copy link")
    with page.expect_download() as saved:
        button(page, "Save to a file").tap()
    assert tomllib.loads(saved.value.path().read_text(encoding="utf-8"))["die"] == "d8"

    button(page, "Compare them round by round").tap()
    titles = page.locator("rules-compare").first.locator(".body a.title")
    expect(titles).to_have_text(["Thursday <b>, late", "Cook/Marsh Expert"])

    table = Table(page)
    table.edition(page.locator("optgroup option").get_attribute("value"))
    page.get_by_label("Who is fighting").fill("Brand (halberd), Zed casts fireball vs 3 orcs")
    for step in ("Add them", "Declare"):
        table.press(step)
    table.tap_dice(4, 4, 8, 6)
    order = page.locator(".round-order .part b")
    expect(order).to_have_text(["Orcs 1–3", "Zed", "Brand"])
    button(page, "Cite").last.tap()
    cited = page.get_by_label("Permanent link")
    expect(cited).to_have_value(re.compile("#v2-"))

    (fresh := new_page(**PHONE)).goto(link)
    expect(fresh.locator(".plain")).to_contain_text("each side rolls a d8")
    expect(fresh.get_by_label("Its name")).to_have_value("Thursday <b>, late")
    choose(fresh, "Start from", "5e")
    expect(fresh.locator(".plain")).to_contain_text("d20")
    fresh.locator("[name=file]").set_input_files(saved.value.path())
    expect(fresh.locator(".plain")).to_contain_text("each side rolls a d8")
    fresh.goto(cited.input_value())
    expect(fresh.locator("rules-link")).to_have_attribute("data-state", "same")
    expect(fresh.locator(".edition")).to_have_text("Thursday <b>, late")


def test_the_fifth_edition_rerolled_each_round_takes_three_taps(new_page):
    (page := new_page(**PHONE)).goto("workshop/")
    choose(page, "Start from", "5e")
    choose(page, "How often?", "Each round")
    button(page, "Run at the table").tap()
    rule = (
        "recipe1:die=d20,rolls=group,dexterity=modern,ties=reroll,surprise=lost-turn,figures=modern"
    )
    expect(edition(page)).to_have_attribute("value", rule)


def test_a_popcorn_pick_is_one_tap_and_one_undo(new_page):
    table = Table(page := new_page(**PHONE))
    table.edition("popcorn")
    page.get_by_label("Who is fighting").fill("Brand, Nim vs a troll")
    for step in ("Add them", "Nim"):
        table.press(step)
    button(page.locator(".dock"), "Troll").tap()
    expect(page.locator(".dock .now b")).to_have_text("Troll")
    table.press("Undo")
    expect(page.locator(".dock .now")).to_have_text("Nimthen Brand")


def test_my_rules_apply_at_the_table_and_in_widgets_but_not_to_examples_or_links(new_page):
    (page := new_page(**CLIPBOARD)).goto("systems/cook/")
    widget = page.locator("rules-round").first
    printed = widget.locator(".sentence").all_text_contents()
    page.locator("summary", has_text="The procedure").click()
    page.get_by_role("link", name="one-page card").click()
    expect(page.locator(".card h2")).to_contain_text("Cook")
    page.get_by_text("Readings and options").click()
    page.locator('[name="ruling:bx-pair-combat"]').select_option("on")
    expect(page.locator("rules-card .status")).to_contain_text("Your rules")
    assert violations(page, "rules-card") == []
    link = copied(page, "Copy link")
    expect(button(page, "Copy link")).to_be_visible()
    assert copied(page, "Copy as Markdown").startswith("# Cook/Marsh Expert")

    page.goto("systems/cook/")
    expect(widget.locator(".mine")).to_contain_text("the page’s readings")
    assert widget.locator(".sentence").all_text_contents() == printed
    button(widget, "Roll").click()
    expect(widget.locator(".mine")).to_contain_text("your rules")
    expect(widget.locator(".steps")).to_contain_text("Aldric rolls")
    button(widget, "Use the page’s").click()
    expect(widget.locator(".steps")).to_contain_text("Initiative: party")

    table = Table(page)
    table.edition("cook")
    expect(page.get_by_text("Readings and options (my rules)")).to_be_visible()

    (other := new_page()).goto(link)
    expect(other.locator(".linked")).to_be_visible()
    assert other.locator(".card").inner_text() != ""
    assert other.evaluate("localStorage['who-strikes-first/shelves']") is None
    button(other, "Make them my rules").click()
    expect(other.locator("rules-card .status")).to_contain_text("Your rules")


def longest_readings(system):
    rulings = {}
    for dispute in (*system.disputes, *system.disputes):
        sheets = {
            e: card_sheet(card_of(system, rulings | {dispute.id: e})) for e in dispute.readings
        }
        rulings[dispute.id] = max(sheets, key=lambda each: len(sheets[each]))
    return rulings


def test_every_card_prints_on_one_sheet(new_page):
    (page := new_page(saving_data=True, color_scheme="dark")).goto("card/")
    pages = {}
    for system in (*SYSTEMS, *map(any_house_rule, range(4))):
        for sheet in {card_sheet(card_of(system, each)) for each in ({}, longest_readings(system))}:
            page.locator(".sheet-of-paper").evaluate(
                "(paper, html) => paper.innerHTML = html", sheet
            )
            for paper in ("A4", "Letter"):
                count = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
                pages[system.id, paper] = max(count, pages.get((system.id, paper), 0))
    assert {key: count for key, count in pages.items() if count != 1} == {}
