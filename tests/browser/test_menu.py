"""The menu and the header's buttons, by touch, by keyboard and without scripts."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.test_access import violations

pytestmark = local_only

AT_MOST = 30
PHONE, TABLET, DESKTOP = ({"width": width, "height": 800} for width in (375, 1100, 1280))
UNLISTED = {"404.html", "link/", "offline/"}

# Nothing if the control in focus is unmarked, off the screen or covered.
_IN_FOCUS = """() => {
    const focused = document.activeElement;
    const shown = focused.closest(".md-search__form") ?? focused;
    const { x, y, width, height } = shown.getBoundingClientRect();
    const seen = shown.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const name = focused.ariaLabel ?? focused.innerText.trim();
    return seen && getComputedStyle(shown).outlineStyle !== "none" &&
        { name, address: focused.href, shut: focused.matches(":not([open]) > summary") };
}"""


def tab(page, key="Tab"):
    page.keyboard.press(key)
    return page.wait_for_function(_IN_FOCUS).json_value()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def listed(site):
    return {site.url + each.removeprefix("./") for each in site.pages().keys() - UNLISTED}


def test_every_pages_menu_is_short_and_shows_where_the_page_is(site):
    for address, file in site.pages().items():
        html = re.search(r'<nav class="site-menu".*?</nav>', file.read_text("utf-8"), re.DOTALL)[0]
        menu = BeautifulSoup(html, "html.parser")
        with_contents = menu.select("button, .menu-contents a, nav > ul > li > *, .menu-contents")
        assert len(with_contents) <= AT_MOST, address
        for folded in menu.select("details:not([open]) > ul"):
            folded.extract()
        assert len(menu.select("a, summary, button")) <= AT_MOST, address
        assert len(menu.select("[aria-current=page]")) == (address not in UNLISTED), address


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_without_scripts_every_page_is_reached_and_the_menu_stays_short(new_page, site, viewport):
    (page := new_page(viewport=viewport, java_script_enabled=False)).goto("method/")
    if viewport is PHONE:
        button(page, "Menu").click()
    showing, reached = page.locator("#menu :is(a, summary, button):visible"), set()
    for fold in page.locator("#menu li > details").all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
        addresses = showing.evaluate_all("(all) => all.map((each) => each.href)")
        assert len(addresses) <= AT_MOST
        reached |= set(filter(None, addresses))
    assert reached == listed(site)
    page.locator("#menu").get_by_role("link", name="Architecture").click()
    expect(page.locator("h1")).to_contain_text("Architecture")


def test_a_keyboard_reaches_every_page_from_the_drawer(new_page, site):
    (page := new_page(viewport=PHONE, saving_data=True)).goto("method/")
    assert [tab(page)["name"] for _ in range(2)] == ["Skip to content", "Menu"]
    page.keyboard.press("Enter")
    expect(button(page, "Close the menu")).to_be_focused()
    reached = set()
    while (stop := tab(page))["name"] != "Close the menu":
        reached.add(stop["address"])
        if stop["shut"]:
            page.keyboard.press("Enter")
    assert {each for each in reached if each and "#" not in each} == listed(site)
    assert tab(page, "Shift+Tab")["name"] == "Speed"
    page.keyboard.press("Escape")
    expect(page.locator("#menu")).to_be_hidden()
    expect(button(page, "Menu")).to_be_focused()

    page.keyboard.press("Space")
    tab(page, "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Speed")
    expect(page.locator("#menu")).to_be_hidden()


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_tab_passes_the_closed_menu_and_search(new_page, viewport):
    (page := new_page(viewport=viewport, saving_data=True)).goto("method/")
    stops = [tab(page)["name"] for _ in range(4)]
    assert stops == ["Skip to content", "Menu", "Switch to dark", "Search"]
    if viewport is PHONE:
        expect(page.locator("#__search")).not_to_be_checked()
        page.keyboard.press("Enter")
        expect(page.get_by_role("textbox", name="Search")).to_be_focused()
        expect(page.locator("#__search")).to_be_checked()
        page.keyboard.press("Escape")
        expect(button(page, "Search")).to_be_focused()
    else:
        expect(page.locator("#__search")).to_be_checked()
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_be_visible()
    expect(page.locator("#__search")).not_to_be_checked()


def test_on_a_phone_the_drawer_has_the_pages_contents_and_closes_at_a_tap_beside_it(new_page):
    (page := new_page(viewport=PHONE, has_touch=True, saving_data=True)).goto("method/")
    menu, beneath = page.locator("#menu"), button(page, "Search").bounding_box()
    button(page, "Menu").tap()
    page.touchscreen.tap(beneath["x"] + 20, beneath["y"] + 20)
    expect(menu).to_be_hidden()
    expect(page.get_by_role("textbox", name="Search")).not_to_be_focused()

    button(page, "Menu").tap()
    menu.get_by_text("On this page").tap()
    menu.get_by_role("link", name="Evidence grades").tap()
    expect(menu).to_be_hidden()
    expect(page.locator("#evidence-grades")).to_be_in_viewport()

    page.goto("systems/cook/")
    assert violations(page, ".md-header, #menu") == []
    button(page, "Menu").tap()
    expect(menu.get_by_role("link", name="B/X: Expert (Cook)")).to_be_in_viewport()
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    assert page.evaluate("axe.run('#menu').then((found) => found.violations)") == []


@pytest.mark.parametrize(("start", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_button_shows_its_focus_and_says_what_it_will_do(new_page, start, other):
    schemes = {"light": "default", "dark": "slate"}
    (page := new_page(color_scheme=start, saving_data=True)).goto("method/")
    assert [tab(page)["name"] for _ in range(3)][-1] == f"Switch to {other}"
    for key, now, then in (
        ("Enter", other, start),
        ("Space", start, other),
        ("Enter", other, start),
    ):
        page.keyboard.press(key)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", schemes[now])
        expect(button(page, f"Switch to {then}")).to_be_focused()
        expect(button(page, f"Switch to {then}")).to_have_css("outline-style", "solid")
    page.reload()
    expect(button(page, f"Switch to {start}")).to_be_visible()
