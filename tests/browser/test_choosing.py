"""The chooser and the table of features, neither of which needs Python."""

import re

from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.test_access import violations

pytestmark = local_only

PHONE = {"width": 375, "height": 740}
PICKS = ".picks h3 a:visible"


def test_answers_lead_to_picks_that_a_link_and_back_both_keep(new_page):
    (page := new_page(saving_data=True, viewport=PHONE, has_touch=True)).goto("choose/")
    page.wait_for_selector("rules-chooser:defined")
    for answer in ("Basic or OSE", "Shake it up", "Dexterity"):
        page.get_by_label(answer, exact=True).tap()
    expect(page.locator(".summary li").first).to_have_text("Basic Fantasy")
    expect(page.locator(".summary")).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"\?game=basic&order=changes&speed=dexterity$"))
    names, shared = page.locator(PICKS).all_inner_texts(), page.url
    expect(page.locator(".measures thead th:visible")).to_have_text(names)

    page.locator(".md-sidebar a").evaluate_all(
        "(links) => links.find((each) => each.pathname === location.pathname).click()"
    )
    expect(page.get_by_label("Any", exact=True)).to_be_checked()
    page.go_back()
    expect(page.locator(PICKS)).to_have_text(names)

    page.get_by_role("button", name="See why").tap()
    first = page.locator(".picks > :visible").first
    expect(first).to_be_in_viewport()
    expect(first.locator("li:visible")).to_have_count(3)
    first.get_by_role("link", name="How it works").tap()
    expect(page.locator("h1")).to_contain_text("Basic Fantasy")
    page.go_back()
    expect(page.locator(PICKS)).to_have_text(names)
    expect(page.get_by_label("Dexterity", exact=True)).to_be_checked()

    page.goto(f"{shared}&casting=nonsense")
    expect(page.locator(PICKS)).to_have_text(names)
    assert violations(page) == []


def test_picks_lead_on_to_a_comparison_and_the_table(new_page):
    (page := new_page()).goto("choose/?game=basic&order=changes&speed=dexterity")
    page.locator(".pairs a").first.click()
    expect(page.locator('[name="system:0"]')).to_have_value("basic-fantasy")
    expect(page.locator('[name="system:1"]')).to_have_value("ose")
    expect(page.locator(".widget .columns").first).to_contain_text("Basic Fantasy")
    page.go_back()
    # Until its script has read the address, the page shows its opening picks.
    expect(first := page.locator(".picks > :visible").first).to_contain_text("Basic Fantasy")
    first.get_by_role("link", name="Run a fight").click()
    expect(page.locator("rules-table [name=system]").first).to_have_value("basic-fantasy")


def test_the_features_are_filtered_counted_and_cleared(new_page):
    (page := new_page(saving_data=True)).goto("features/?ties=nonsense")
    page.wait_for_selector("rules-features:defined")
    rows, count = page.locator(".features tbody th a:visible"), page.locator(".tally p")
    page.get_by_label("Name", exact=True).fill("5E")
    page.locator("[name=rerolled]").select_option("yes")
    expect(rows).to_have_text(["5th edition: speed factor", "Greyhawk Initiative"])
    page.get_by_label("Name", exact=True).fill("5E speed")
    expect(count).to_have_text(re.compile(r"^1 of \d+ systems$"))
    rows.click()
    expect(page.locator("h1")).to_contain_text("speed factor")
    page.go_back()
    expect(rows).to_have_text(["5th edition: speed factor"])
    assert violations(page) == []

    page.locator("[name=show]").select_option("twice")
    # A fresh d20 each, with ties broken: a half of a half.
    expect(page.locator(".features td:visible")).to_have_text(["25.0%"])
    page.locator("[name=who_rolls]").select_option("nobody")
    expect(page.locator(".nothing")).to_be_visible()
    page.locator(".nothing button").click()
    expect(count).to_contain_text("All")
    assert violations(page) == []


# For each cell in the upper screen: whether its system's name, and its own heading, are in sight.
HEADED = """() => {
    const top = document.querySelector(".md-header").getBoundingClientRect().bottom;
    const seen = (each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    return [...document.querySelectorAll(".features td")]
        .filter((cell) => cell.offsetParent && cell.getBoundingClientRect().top > top + 60)
        .filter((cell) => cell.getBoundingClientRect().bottom < innerHeight - 100)
        .map((cell) => [
            seen(cell) && seen(cell.parentNode.cells[0]),
            getComputedStyle(cell, "::before").content.includes(cell.dataset.label) ||
                seen(cell.closest("table").rows[0].cells[cell.cellIndex]),
        ]);
}"""


def test_no_cell_is_parted_from_its_headings(new_page):
    (page := new_page(saving_data=True)).goto("features/")
    page.wait_for_selector("rules-features:defined")
    for width in (375, 768, 1280):
        page.set_viewport_size({"width": width, "height": 740})
        for view in ("", "measures", "spell_loss"):
            page.locator("[name=show]").select_option(view)
            page.evaluate("scrollTo(0, document.documentElement.scrollHeight / 2)")
            assert set(map(tuple, page.evaluate(HEADED))) == {(True, True)}, (width, view)


def test_both_pages_are_useful_without_scripts(new_page):
    (page := new_page(java_script_enabled=False, viewport=PHONE)).goto("choose/")
    expect(page.locator("rules-chooser form")).to_be_hidden()
    expect(page.locator(".pick:visible").first).to_contain_text("rolled once a fight")
    page.goto("features/")
    expect(page.locator("rules-features form")).to_be_hidden()
    expect(page.locator(".features:visible")).to_have_count(2)
    expect(page.locator(".features :is(tr, td)[hidden]")).to_have_count(0)
