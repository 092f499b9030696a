"""What stands in for the features that the oldest browsers lack."""

import re

from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.tracker import PHONE

pytestmark = local_only


def test_the_styles_are_published_without_nesting_or_light_dark(site):
    sheets = [each.read_text("utf-8") for each in site.folder.glob("assets/css-*/*.css")]
    assert sheets
    assert [found for each in sheets for found in re.findall(r"&|light-dark\(", each)] == []


def test_without_popovers_the_menu_and_the_glossary_still_open(new_page):
    def renamed(route):
        """To Chromium, a popover by another name is as unknown as any is to Safari 16."""
        response = route.fetch()
        text = re.sub(r"opover(?!s\.js)", "opunder", response.text())
        route.fulfill(response=response, body=text.replace("position-area", "unknown-area"))

    page = new_page(**PHONE, saving_data=True, service_workers="block")
    page.route(re.compile(r"(/|\.js|\.css)$"), renamed)
    page.goto("systems/cook/")
    page.wait_for_function("'hidePopunder' in document.body")
    menu, opener = page.locator("#menu"), page.get_by_role("button", name="Menu", exact=True)
    term = page.locator(".term:visible").first
    note = term.locator("[popunder]")
    expect(note).to_be_hidden()
    term.get_by_role("button").tap()
    expect(note).to_be_in_viewport(ratio=1)

    expect(menu).to_be_hidden()
    opener.press("Enter")
    expect(note).to_be_hidden()
    expect(page.get_by_role("button", name="Close the menu")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(opener).to_be_focused()

    opener.tap()
    page.touchscreen.tap(360, 400)
    expect(menu).to_be_hidden()
    opener.tap()
    menu.get_by_role("link", name="Holmes Basic").tap()
    expect(page).to_have_url(re.compile("/holmes/$"))
    expect(menu).to_be_hidden()
