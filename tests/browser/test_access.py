"""axe-core on each kind of page, in both themes, and a system's page on paper."""

import pytest
from playwright.sync_api import expect

from scripts.support.steps import ROOT
from tests.browser.sites import local_only
from tests.browser.test_citing import address as cited
from tests.browser.tracker import by_blows

pytestmark = local_only

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Material lays out a phone differently, so each theme takes one of the layouts.
LOOKS = {"default": {"width": 1280, "height": 900}, "slate": {"width": 375, "height": 740}}
KINDS = (
    "./",
    "404.html",
    "bibliography/",
    "card/",
    "choose/",
    "compare/",
    "disputes/",
    "features/",
    "glossary/",
    "history/",
    "manual/command-line/",
    "notebooks/ties/",
    "questions/spoiling-dice/",
    "manual/python/",
    "systems/cook/",
    "table/",
    "tour/",
    "workshop/",
)


def violations(page, within="html"):
    """The serious and critical ones in both themes, under every rule that axe runs by default."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    faults = []
    for scheme, viewport in LOOKS.items():
        page.set_viewport_size(viewport)
        found = page.evaluate(
            """async ([scheme, within]) => {
                document.body.dataset.mdColorScheme = scheme;
                await new Promise(requestAnimationFrame);
                await Promise.allSettled(document.getAnimations().map((each) => each.finished));
                return (await axe.run(within, { resultTypes: ["violations"] })).violations;
            }""",
            [scheme, within],
        )
        faults += [
            f"{scheme}, {each['id']}: {node['html'][:120]} {node['failureSummary']}"
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"][:3]
        ]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return faults


def unfold(page, folds):
    """Opens the first of each class."""
    page.locator(folds).evaluate_all(
        """(folds) => {
            const kinds = Map.groupBy(folds, (each) => each.className + each.parentNode.nodeName);
            for (const [first] of kinds.values()) first.open = true;
        }"""
    )


@pytest.mark.parametrize("address", KINDS)
def test_a_page_before_python(new_page, address):
    (page := new_page(saving_data=True)).goto(address)
    unfold(page, "article details:not(rules-odds *, rules-editor *)")
    assert violations(page) == []


def test_live_figures_with_their_panels_open(page):
    page.goto(cited("gatehouse"))
    page.get_by_role("button", name="Next round").click()
    unfold(page, ".widget details")
    expect(page.locator(".dice-grid")).to_be_visible()
    expect(page.locator(".combatant").first).to_be_visible()
    unfold(page, "rules-editor details")
    assert violations(page) == []
    page.get_by_role("button", name="Cite", exact=True).first.click()
    expect(page.get_by_label("Text to paste")).to_be_visible()
    assert violations(page, "dialog") == []

    page.goto("compare/")
    page.get_by_role("button", name="Next round").first.click()
    expect(page.get_by_text("Round 2", exact=True).first).to_be_visible()
    unfold(page, ".widget details")
    expect(page.locator(".combatant").first).to_be_visible()
    assert violations(page, ".widget") == []

    table = by_blows(page)
    table.set(0, hp=99)
    table.set(1, hp=99)
    for step in ("Roll the rest of the round", "Next round", "Declare", "Roll them all"):
        table.press(step)
    expect(page.locator("#asked")).to_be_visible()
    unfold(page, ".widget details")
    page.locator('[name="set:c1:damage"]').fill("lots")
    page.keyboard.press("Tab")
    expect(page.locator(".complaint")).to_be_visible()
    assert violations(page, ".widget") == []


def test_search_results_and_a_glossary_note(new_page):
    (page := new_page(saving_data=True)).goto("questions/two-handed/")
    page.locator(".term button").first.click()
    assert violations(page, ".term") == []
    page.keyboard.press("Escape")
    page.set_viewport_size(LOOKS["default"])
    page.keyboard.press("/")
    page.keyboard.type("BECMI")
    expect(page.locator(".md-search-result__item").first).to_be_visible()
    assert violations(page, ".md-search") == []


@pytest.mark.parametrize("address", ["./", "systems/adnd1/", "questions/spoiling-dice/"])
def test_whatever_is_coloured_or_shaded_also_says_it_in_words(new_page, address):
    (page := new_page(saving_data=True)).goto(address)
    colours = ", ".join(f".c{n}" for n in range(8))
    marks = "[style*=shade], .fate, .grade, .mark:not(.ruler *), .ruler g:has(> .mark)"
    coloured = page.locator(f":is({colours}):not(svg *), {marks}")
    assert {bool(words.strip()) for words in coloured.all_text_contents()} == {True}
    unnamed = page.locator(".picture").evaluate_all(
        """(pictures) => pictures.flatMap((picture) =>
            [...picture.querySelectorAll(".lane")].filter(
                (lane) => !picture.querySelector(`.name.${lane.classList[1]}`)))"""
    )
    assert unnamed == []
    for arrow in page.locator(".picture .miss .shaft").all()[:1]:
        expect(arrow).not_to_have_css("stroke-dasharray", "none")


@pytest.mark.parametrize("system", ["cook", "adnd1"])
def test_a_system_prints_dark_on_white_with_whole_figures_and_no_controls(new_page, system):
    a4_less_margins = {"width": 658, "height": 986}
    page = new_page(saving_data=True, color_scheme="dark", viewport=a4_less_margins)
    page.goto(f"systems/{system}/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.emulate_media(media="print")
    buttons = "button:not(.term *, .grade)"
    controls = page.locator(f"{buttons}, input, .hint, nav, select:not([name=example])")
    expect(controls.filter(visible=True)).to_have_count(0)
    expect(page.locator(".widget").first).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".sentence").first).to_have_css("color", "rgb(37, 33, 28)")
    cut = page.locator("figure:visible").evaluate_all(
        """(figures) => figures.map((each) =>
            each.scrollWidth > each.clientWidth || each.offsetHeight > innerHeight ||
            getComputedStyle(each).breakInside !== "avoid")"""
    )
    assert set(cut) == {False}
