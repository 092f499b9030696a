"""The site by keyboard alone, and what a screen reader is told."""

import re

from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.widget import visit

pytestmark = local_only

PHONE = {"width": 375, "height": 740}
_STOPS_AT_MOST = 150

_FOCUS_SHOWS = """(wanted) => {
    const focused = document.activeElement;
    // The search box is marked on its frame.
    const shown = focused.closest(".md-search__form") ?? focused;
    const { left, right } = shown.getBoundingClientRect();
    const { outlineStyle, outlineWidth } = getComputedStyle(shown);
    const ringed = outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
    return ringed && right > 0 && left < innerWidth && (focused === wanted ? "there" : "on");
}"""


def tab_to(page, control, key="Tab"):
    """Every stop on the way must show its focus."""
    target = control.element_handle()
    if target.evaluate("(control) => control === document.activeElement"):
        return
    for _ in range(_STOPS_AT_MOST):
        page.keyboard.press(key)
        if page.wait_for_function(_FOCUS_SHOWS, arg=target).json_value() == "there":
            return
    raise AssertionError(f"{key} does not reach {control}")


def press(page, control, key="Enter", by="Tab"):
    tab_to(page, control, by)
    page.keyboard.press(key)


def skip_to_content(page, address):
    page.goto(address)
    press(page, page.get_by_role("link", name="Skip to content"))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def fold(within, name):
    return within.locator("summary", has_text=name).first


def expect_told(page, words):
    expect(page.locator("#announcer[aria-live=polite]")).to_have_text(words)
    page.locator("#announcer").evaluate("(region) => region.replaceChildren()")


def test_the_widget_its_odds_and_its_editor(page):
    skip_to_content(page, "systems/cook/")
    widget = page.locator("rules-round").first

    press(page, widget.get_by_label("Example"), "End")
    expect_told(page, "Round 1. First to strike: Goblin. Hits: 1. Mira loses the spell.")
    press(page, button(widget, "Roll"))
    expect_told(page, re.compile(r"^Round 1\. First to strike: "))
    press(page, widget.get_by_label("Example"), "Home", by="Shift+Tab")
    expect_told(page, re.compile("Mira loses the spell"))
    press(page, fold(widget, "Readings and options"))
    press(page, widget.locator('[name="ruling:bx-ties"]'), "ArrowDown")
    expect_told(page, re.compile("^Nothing changes: these dice do not turn on it"))
    press(page, widget.locator(".step > summary").first)
    expect(widget.locator(".reason").first).to_be_visible()
    press(page, button(widget, "Next round"))
    expect_told(page, re.compile(r"^Round 2\. First to strike: "))
    expect(widget.get_by_text("Round 2", exact=True)).to_be_focused()

    press(page, fold(widget, "Odds"))
    expect_told(page, re.compile(r"\? No: [\d.]+%\. Yes: [\d.]+%\.$"))
    press(page, widget.locator(".dice-grid button").first, "ArrowDown")
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    expect(button(widget, "Cite these odds")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(widget.locator(".steps").first).to_contain_text("Initiative: party 2, raiders 3.")

    press(page, fold(widget, "Edit the fight"))
    press(page, widget.locator(".combatant > summary", has_text="Mira"))
    press(page, button(widget, "Remove Mira"))
    expect(widget.locator(".cast")).not_to_contain_text("Mira")
    expect(widget.locator("rules-editor :focus")).to_be_visible()


def test_a_link_within_the_page_keeps_the_fight_and_the_keyboards_place(page):
    widget = visit(page, "systems/cook/")
    _, fight = widget.press("Roll")
    press(page, page.get_by_role("link", name="the spell is lost"))
    page.wait_for_load_state("networkidle")
    page.keyboard.press("Tab")
    expect(page.locator('[id="cook.spoiled-spell"] :focus')).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="the spell is lost")).to_be_in_viewport()
    widget.expect_shows(fight)


def test_a_comparison(page):
    skip_to_content(page, "./")
    press(page, fold(page, "Under every edition"))
    press(page, button(page, "Roll"))
    expect_told(page, re.compile(r"^First to strike, of \d+ systems: .+ under \d+\."))


def test_the_table(page):
    skip_to_content(page, "table/")
    tab_to(page, page.get_by_label("Who is fighting"))
    page.keyboard.type("Brand, Zed casts web, 2 orcs")
    press(page, button(page, "Add them"))
    expect_told(page, "Party: Brand and Zed. Monsters: Orcs 1–2.")
    expect(button(page, "Declare")).to_be_focused()
    page.keyboard.press("Enter")
    expect_told(page, "Round 1. Initiative for party and monsters.")
    for side, face, told in (
        ("Party", "1", "Party 1"),
        (
            "Monsters",
            "6",
            r"1st: Orcs 1–2 – strike\. Was Zed hit before segment 2\? Then Brand, Zed",
        ),
    ):
        expect(page.get_by_role("group", name=side).locator(":focus")).to_have_count(1)
        page.keyboard.press(face)
        expect_told(page, re.compile(told))
    expect(button(page, "No, next")).to_be_focused()
    press(page, button(page, "Yes"), by="Shift+Tab")
    expect_told(page, re.compile("Zed is interrupted, and loses web"))
    press(page, button(page, "Next"))
    expect_told(page, "2nd: Brand – strikes. That ends the round.")
    expect(page.locator(".round-order [aria-current=step]")).to_contain_text("Brand")
    press(page, button(page, "Orc 1: down"))
    expect_told(page, "Orc 1 is down.")

    tab_to(page, button(page, "Undo"), "Shift+Tab")
    for _ in range(7):
        page.keyboard.press("Enter")
        expect_told(page, re.compile("."))
    expect(button(page, "Undo")).to_be_disabled()
    expect(page.locator("rules-table .toolbar :focus")).to_be_enabled()


def test_totals_are_typed_with_enter_between_them(page):
    skip_to_content(page, "table/")
    tab_to(page, page.get_by_label("Edition", exact=True))
    page.keyboard.type("D&D 5")
    tab_to(page, page.get_by_label("Who is fighting"))
    page.keyboard.type("Ana, Bo, an ogre")
    press(page, button(page, "Add them"))
    expect(page.get_by_role("spinbutton", name="Ana", exact=True)).to_be_focused()
    page.keyboard.type("22\n23\n\n")
    expect_told(page, "Round 1. Count 23: Bo. Then Ana; Ogre.")
    page.keyboard.press("Enter")
    expect_told(page, "Count 22: Ana. Then Ogre.")


def test_a_glossary_term(new_page):
    skip_to_content(page := new_page(saving_data=True), "questions/weapon-speed/")
    term = page.locator(".term").first
    press(page, term.locator("button"))
    expect(term.locator("[popover]")).to_be_visible()
    page.keyboard.press("Escape")
    expect(term.locator("[popover]")).to_be_hidden()


def test_a_table_that_scrolls(new_page):
    skip_to_content(page := new_page(viewport=PHONE | {"width": 300}), "manual/encounters/")
    press(page, page.locator(".md-typeset__scrollwrap[tabindex]").first, "ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
