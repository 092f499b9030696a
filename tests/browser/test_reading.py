"""Reading a page with figures: leaving and coming back, and what a figure says of itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.test_access import violations
from tests.browser.test_citing import address, cited_link
from tests.browser.widget import Widget, events, follow, visit

pytestmark = local_only

WINS = "The party wins the roll"
NEUTRAL = "The party against the raiders"
OLD_BROWSER = "Object.defineProperty(window, 'navigation', { value: undefined })"

_LOOK = """() => {
    const article = document.querySelector("article");
    const fields = [...article.querySelectorAll("input, select")];
    return {
        words: article.innerText,
        open: [...article.querySelectorAll("details")].map((each) => each.open),
        values: fields.map((each) => each.selectedOptions?.[0]?.text ?? each.value),
        focus: article.querySelector(":focus")?.textContent,
        y: Math.round(scrollY),
    };
}"""


def look(page):
    """Once the page has drawn itself. Whether Python is loading is no part of it."""
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    seen = page.evaluate(_LOOK)
    return seen | {"words": re.sub(r"Loading Python…|\s", "", seen["words"])}


def ready(page, link):
    link.scroll_into_view_if_needed()
    link.focus()
    return look(page)


def turn(page, go):
    """Back or Forward, to another page."""
    page.evaluate("document.querySelector('article').dataset.old = ''")
    go()
    expect(page.locator("article:not([data-old])")).to_be_visible()
    return look(page)


def leave_for_good(page):
    """By a full load, with Python held back from then on."""
    page.context.route("**/manifest.json", lambda route: None)
    page.goto("glossary/")


def title(widget):
    return widget.element.locator(".toolbar .title, [name=example] :checked")


def choose_example(widget, name):
    widget.listen()
    widget.element.get_by_label("Example").select_option(label=name)
    return widget.result()


def test_back_and_forward_find_a_round_as_it_was_left(page):
    widget = visit(page, "systems/cook/")
    stock = widget.sentences.all_inner_texts()
    choose_example(widget, WINS)
    widget.type_die("party initiative", 1)
    widget.element.get_by_text("Readings and options").click()
    widget.choose("ruling:bx-ties", "reroll")
    widget.element.get_by_text("Edit the fight").click()
    widget.element.locator(".combatant > summary", has_text="Mira").click()
    widget.listen()
    widget.element.locator("[name='set:c2:name']").fill("Miranda")
    page.keyboard.press("Tab")
    widget.result()
    setup, _ = widget.press("Next round")
    widget.element.get_by_text("Odds", exact=True).click()
    expect(page.locator("#announcer")).to_contain_text("%")
    widget.sentences.nth(2).click()
    page.locator("article details:not(.widget *) > summary").locator("visible=true").first.click()
    link = page.locator("article p a[href*='/moldvay/']").locator("visible=true").first
    left = ready(page, link)

    other = follow(page, link)
    other.press("Roll")
    moldvay = look(page)
    assert turn(page, page.go_back) == left
    assert turn(page, page.go_forward) == moldvay

    # A link starts a new visit, and the old one is still there behind it.
    fresh = follow(page, page.locator("article a[href$='/cook/']").locator("visible=true").first)
    assert fresh.sentences.all_inner_texts() == stock
    turn(page, page.go_back)
    assert turn(page, page.go_back) == left
    again, _ = widget.press("Next round")
    assert again == setup | {"rounds": 3}

    left = ready(page, link)
    leave_for_good(page)
    assert turn(page, page.go_back) == left


def test_a_comparison_keeps_its_systems_in_a_browser_that_cannot_tell_visits_apart(page):
    page.add_init_script(OLD_BROWSER)
    page.goto("compare/?rule=moldvay&with=dnd5")
    widget = page.locator("rules-compare").first
    widget.get_by_label("Second system").select_option("holmes")
    titles = widget.locator(".column .title")
    expect(titles).to_have_text(["Moldvay Basic", "Holmes Basic"])
    widget.locator("summary", has_text="Step by step").first.click()
    left = ready(page, titles.last)
    follow(page, titles.last)
    assert turn(page, page.go_back) == left
    expect(widget.locator("[name=under] option").last).to_contain_text("under Holmes Basic")


def test_what_was_asked_while_python_loaded_is_played_after_back(page):
    held = []
    page.context.route("**/manifest.json", lambda route: held.append(route))
    widget = visit(page, "systems/cook/")
    widget.die("party initiative").fill("6")
    page.keyboard.press("Enter")
    page.goto("glossary/")
    page.context.unroute("**/manifest.json")
    page.go_back()
    expect(widget.element.locator(".steps")).to_contain_text("party 6, raiders 5")


def test_a_cited_fight_that_was_changed_still_says_so_after_back(page):
    page.goto(address("gatehouse"))
    widget = Widget(page)
    widget.die("party initiative").fill("6")
    page.keyboard.press("Enter")
    expect(widget.element.locator(".steps")).to_contain_text("party 6")
    widget.sentences.first.click()
    follow(page, widget.element.locator("a.rule-name").first)
    page.go_back()
    expect(page.locator("rules-link .notice")).to_contain_text("You have changed this")
    expect(widget.element.locator(".steps")).to_contain_text("party 6")
    expect(widget.element.locator("a.rule-name").first).to_be_focused()


def test_any_figure_with_named_controls_is_told_of_them_after_back(new_page):
    page = new_page(saving_data=True)
    figure = """<late-figure><input type="range" name="time" value="1" max="9">
        <input type="radio" name="guess" value="a" checked>
        <input type="radio" name="guess" value="b">
        <output></output></late-figure></article>"""

    def with_figure(route):
        route.fulfill(
            body=route.fetch().text().replace("</article>", figure), content_type="text/html"
        )

    page.route("**/glossary/", with_figure)
    page.goto("glossary/")
    page.locator("[name=time]").fill("7")
    page.locator("[name=guess][value=b]").check()
    page.goto("method/")
    # Material notes its scroll in the history, which `go_back` may take for its own navigation.
    with page.expect_event("load"):
        page.go_back()
    page.evaluate(
        """() => void customElements.define("late-figure", class extends HTMLElement {
            connectedCallback() {
                this.oninput = ({ target }) => this.querySelector("output").append(target.value);
            }
        })"""
    )
    expect(page.locator("late-figure output")).to_contain_text("7b")


def test_a_rule_on_a_page_opened_with_a_query_is_reached_without_a_reload(new_page):
    page = new_page(saving_data=True)
    widget = visit(page, "systems/cook/?utm_source=x")
    page.evaluate("window.same = true")
    widget.sentences.first.click()
    link = widget.element.locator("a.rule-name").first
    expect(link).to_have_css("text-decoration-line", "underline")
    anchor = link.get_attribute("href").partition("#")[2]
    link.click()
    expect(page.locator(f'[id="{anchor}"]')).to_be_in_viewport()
    assert page.evaluate("window.same")
    page.go_back()
    expect(link).to_be_in_viewport()


def test_a_round_without_initiative_dice_has_others_to_type(page):
    widget = visit(page, "systems/chainmail-man-to-man/")
    expect(widget.element.get_by_text("Tap a step to type over its dice.")).to_be_visible()
    step = widget.element.locator(".step.attack").first
    step.locator("summary").click()
    label = step.get_by_role("spinbutton").first.get_attribute("aria-label")
    for end, hit in (("min", False), ("max", True)):
        die = step.get_by_label(label, exact=True)
        _, fight = widget.type_die(label, die.get_attribute(end))
        assert next(each for each in events(fight) if each["kind"] == "attack")["hit"] is hit
        expect(die).to_be_focused()
    assert violations(page, "rules-round") == []


def test_a_title_goes_when_its_fight_does_and_the_example_can_be_had_again(page):
    widget = visit(page, "systems/cook/")
    example, _ = choose_example(widget, WINS)
    restore = widget.button("Restore the example")
    widget.press("Next round")
    expect(title(widget)).to_have_text(WINS)
    expect(restore).to_be_hidden()

    widget.element.get_by_text("Odds", exact=True).click()
    changes = (
        lambda: widget.press("Roll"),
        lambda: widget.element.locator(".dice-grid button").first.click(),
        lambda: widget.type_die("party initiative", 1),
    )
    for change in changes:
        assert choose_example(widget, WINS)[0] == example
        change()
        expect(title(widget)).to_have_text(NEUTRAL)
    link = cited_link(page, widget.button("Cite"))
    expect(page.locator("#cited-title")).to_contain_text(NEUTRAL)
    assert widget.press("Restore the example")[0] == example
    expect(title(widget)).to_have_text(WINS)

    page.goto(link)
    expect(title(Widget(page))).to_have_text(NEUTRAL)


def test_an_edited_fight_outlasts_a_look_at_the_examples(page):
    widget = visit(page, "systems/cook/")
    widget.element.get_by_text("Edit the fight").click()
    widget.element.locator(".combatant > summary", has_text="Mira").click()
    own, _ = widget.press("Remove Mira")
    choose_example(widget, WINS)
    widget.press("Roll")
    widget.press("Restore the example")
    expect(widget.element.locator(".cast")).to_contain_text("Mira")
    assert widget.press("Back to your fight")[0] == own
    expect(widget.button("Back to your fight")).to_be_hidden()


def test_a_reading_that_changes_nothing_says_so_and_leaves_the_title(page):
    page.goto("systems/holmes/")
    widget = page.locator("rules-round", has_text="Three who each go first")
    widget = page.locator("rules-round").nth(
        widget.evaluate(
            """(widget) => {
                widget.closest("details")?.toggleAttribute("open", true);
                return [...document.querySelectorAll("rules-round")].indexOf(widget);
            }"""
        )
    )
    crowds = widget.locator("[name='ruling:holmes-crowds']")
    crowds.select_option(label="Everyone against everyone")
    expect(widget.locator(".unmoved")).to_contain_text("this fight does not turn on it")
    expect(page.locator("#announcer")).to_contain_text("this fight does not turn on it")
    expect(widget.locator(".toolbar")).to_contain_text("Three who each go first")
    crowds.select_option(label="Pair by pair, with fresh dice")
    expect(widget.locator(".toolbar")).to_contain_text("A fight of 3 sides")
    expect(widget.locator(".unmoved")).to_have_count(0)


@pytest.mark.parametrize("by", ["tap", "Enter"])
def test_a_grade_spells_itself_out(new_page, by):
    widget = visit(new_page(saving_data=True, has_touch=True), "systems/cook/")
    widget.sentences.first.click()
    badge = widget.element.locator(".grade").first
    meaning = widget.element.get_by_text(badge.get_attribute("title"))
    for shown in (True, False):
        badge.tap() if by == "tap" else badge.press(by)
        expect(meaning).to_be_visible(visible=shown)
    widget.expect_state("static")
