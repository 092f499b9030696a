"""The front door and the tour, which need no Python in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.test_access import violations

pytestmark = local_only

PHONE = {"width": 375, "height": 800}
CAST, LOST = "The spell comes first.", "Mira is hit first. The spell is lost."


def upshot(figure):
    return figure.locator(".upshot").filter(visible=True)


@pytest.mark.parametrize(
    "viewport", [{"width": 375, "height": 667}, {"width": 1280, "height": 720}]
)
def test_the_first_screen_has_six_answers_and_three_ways_in(new_page, viewport):
    (page := new_page(viewport=viewport, saving_data=True)).goto("./")
    rows, ways = page.locator(".answered tr").filter(visible=True), page.locator(".ways li")
    assert (rows.count(), ways.count()) == (6, 3)
    for each in (*rows.all(), *ways.all()):
        expect(each).to_be_in_viewport(ratio=0.99)
    page.get_by_label("the mage").check()
    expect(rows.last).to_contain_text("Her spell comes first")
    page.get_by_role("link", name="sets of rules").click()
    expect(page.locator("rules-compare .toolbar")).to_be_in_viewport()
    expect(page.locator(".chart")).to_be_visible()


def test_the_spell_stretches_by_drag_tap_and_key_and_the_page_stays_still(new_page):
    page, asked = new_page(viewport=PHONE, has_touch=True), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto("tour/#figure-stretch")
    page.locator("rules-frames:defined").first.wait_for()
    figure = page.locator("#figure-stretch")
    slider, size = figure.get_by_role("slider"), figure.bounding_box()["height"]

    def centre(of):
        box = of.filter(visible=True).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def segment(number):
        return centre(figure.locator(f'.tick:text-is("{number}")'))[0], row

    start = _, row = centre(figure.locator(".mark path"))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*segment(9), steps=4)
    page.mouse.up()
    expect(slider).to_have_value("9")
    expect(upshot(figure)).to_have_text(LOST)
    page.touchscreen.tap(*segment(3))
    expect(slider).to_have_value("3")
    expect(upshot(figure)).to_have_text(CAST)
    slider.press("ArrowRight")
    expect(page.locator("#announcer")).to_have_text("Both at once, so the spell is cast.")
    assert figure.bounding_box()["height"] == size
    assert [url for url in asked if "/python/" in url] == []


def test_a_guess_is_marked_and_shown_and_back_returns_to_it(new_page):
    (page := new_page(viewport=PHONE, saving_data=True)).goto("tour/")
    page.locator("rules-frames:defined").first.wait_for()
    figure = page.locator("#figure-expert")
    reply = figure.locator("[data-reply]").filter(visible=True)
    figure.get_by_label("It goes off late").check()
    expect(reply).to_have_text(f"Not so. {LOST}")
    expect(figure.get_by_label("5", exact=True)).to_be_checked()
    figure.get_by_label("2", exact=True).check()
    expect(upshot(figure)).to_have_text(CAST)
    assert violations(page, "#figure-expert") == []

    figure.get_by_role("link").click()
    expect(page.locator('[id="moldvay.initiative"]')).to_be_in_viewport()
    page.go_back()
    expect(figure.get_by_label("2", exact=True)).to_be_checked()
    expect(reply).to_have_text(f"Not so. {LOST}")
    expect(upshot(figure)).to_have_text(CAST)

    grid = page.locator("#figure-advanced-rolls")
    grid.get_by_label("Mira 5, goblin 5").check()
    expect(upshot(grid)).to_have_text(CAST)
    page.keyboard.press("ArrowRight")
    expect(upshot(grid)).to_have_text(LOST)


def test_without_scripts_each_figure_shows_one_frame_and_no_guess(new_page):
    (page := new_page(java_script_enabled=False)).goto("tour/")
    figures = page.locator("rules-frames").count()
    assert figures == page.locator("[data-frame]").filter(visible=True).count() > 0
    expect(page.locator(".guess, [type=range]").filter(visible=True)).to_have_count(0)
