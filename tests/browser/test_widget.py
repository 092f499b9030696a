"""The widget as a reader meets it. `Widget` checks every fight that it plays against CPython's."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from rulescore.browser import handle
from tests.browser.sites import cdn_only, local_only
from tests.browser.widget import SYSTEMS, cpython_fight, events, follow, menu_link, visit


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def miras_spell(fight):
    return [each["kind"] for each in events(fight) if each["kind"] in ("spell", "spell_lost")]


def dice_named(label, fight):
    return [a["value"] for each in events(fight) for a in each["answers"] if a["label"] == label]


@cdn_only
@pytest.mark.parametrize("address", [f"systems/{each}/" for each in SYSTEMS])
def test_the_worked_round_shows_without_javascript(new_page, address):
    widget = visit(new_page(java_script_enabled=False), address)
    widget.expect_state("static")
    widget.expect_shows(cpython_fight(widget.examples[0]))
    expect(widget.button("Roll")).to_be_hidden()
    widget.sentences.first.click()
    expect(widget.element.locator("a.rule-name").first).to_be_visible()


@pytest.mark.parametrize(
    ("scheme", "paper"), [("light", "rgb(251, 248, 241)"), ("dark", "rgb(27, 26, 24)")]
)
def test_without_javascript_the_browser_chooses_light_or_dark(new_page, scheme, paper):
    page = new_page(java_script_enabled=False, color_scheme=scheme)
    page.goto("systems/cook/")
    expect(page.locator("body")).to_have_css("background-color", paper)


def test_python_starts_unasked_and_leaves_the_worked_round_alone(page, site):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    widget = visit(page, "systems/cook/")
    widget.expect_state("live")
    widget.expect_shows(cpython_fight(widget.examples[0]))
    expect(widget.status).to_be_empty()
    [interpreter] = [url for url in requested if url.endswith(".wasm")]
    assert interpreter.startswith(site.url) == (site.flavour == "local")


def test_every_system_rolls_in_one_worker_that_survives_navigation(page):
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    visit(page, "systems/cook/").expect_state("live")
    for system in SYSTEMS:
        widget = follow(page, menu_link(page, system))
        assert widget.element.get_attribute("state") == "live"
        first, _ = widget.press("Roll")
        second, fight = widget.press("Roll")
        assert fight["system"] == system
        assert first["seed"] != second["seed"]
        assert "typed" not in {a["origin"] for e in events(fight) for a in e["answers"] if a["die"]}
    page.go_back()
    expect(page.locator("rules-round").first).to_have_attribute("state", "live")
    assert len([url for url in workers if url.endswith("/worker.js")]) == 1


@local_only
def test_pyodide_plays_and_tells_every_example_as_cpython_does(page, site):
    requests = []
    for system in SYSTEMS:
        for widget in setups_in(site.folder / f"systems/{system}/index.html"):
            requests += [
                {"kind": "round", "setup": {**each, "rounds": 3}, "root": site.url}
                for each in widget
            ]
    page.goto("./")
    replies = page.evaluate(
        """async ([script, requests]) => {
            const { ask } = await import(script);
            return JSON.stringify(await Promise.all(requests.map(ask)));
        }""",
        [site.script("python.js"), requests],
    )
    assert len(requests) >= len(SYSTEMS)
    for request, reply in zip(requests, json.loads(replies), strict=True):
        expected = json.loads(handle(json.dumps(request)))
        assert reply["fight"] == expected["fight"]
        assert without_coordinates(reply["html"]) == without_coordinates(expected["html"])


def without_coordinates(html):
    """Versions of Python add floats differently, which can move an arrow a tenth of a pixel."""
    return re.sub(r"<svg.*?</svg>", lambda svg: re.sub(r"-?[\d.]+(?=[^<>]*>)", "", svg[0]), html)


def setups_in(file):
    found = re.findall(r'<rules-round [^>]*data-setups="([^"]*)"', file.read_text(encoding="utf-8"))
    return [json.loads(unescape(each)) for each in found]


def test_a_typed_die_decides_the_round_and_an_impossible_one_is_refused(page):
    # Under Cook, the goblin's hit spoils the spell only if its 5 wins the initiative.
    widget = visit(page, "systems/cook/")
    assert miras_spell(cpython_fight(widget.examples[0])) == ["spell_lost"]
    _, fight = widget.type_die("party initiative", 6)
    assert miras_spell(fight) == ["spell"]
    expect(widget.die("party initiative")).to_be_focused()

    widget.die("party initiative").fill("7")
    widget.die("party initiative").press("Enter")
    assert widget.die("party initiative").evaluate("(field) => field.validationMessage")
    widget.expect_shows(fight)

    _, fight = widget.type_die("party initiative", 4)
    assert miras_spell(fight) == ["spell_lost"]


def test_switching_a_reading_replays_the_same_dice(page):
    widget = visit(page, "systems/moldvay/")
    dice = ["party initiative", "raiders initiative"]
    tie = min({1, 2, 3} - {int(widget.die(each).input_value()) for each in dice})
    for each in dice:
        _, together = widget.type_die(each, tie)
    assert together["readings"]["bx-ties"] == "simultaneous"
    assert dice_named("party initiative", together) == [tie]

    widget.element.get_by_text("Readings and options").click()
    _, rerolled = widget.choose("ruling:bx-ties", "reroll")
    assert rerolled["readings"]["bx-ties"] == "reroll"
    first, _again, *_ = dice_named("party initiative", rerolled)
    assert first == tie

    _, restored = widget.choose("ruling:bx-ties", "simultaneous")
    assert restored == together


def test_another_example_replaces_the_fight_and_its_changes(page):
    widget = visit(page, "systems/cook/")
    widget.press("Roll")
    for index in reversed(range(len(widget.examples))):
        setup, _ = widget.choose("example", str(index))
        assert setup == widget.examples[index]


def test_the_next_round_continues_the_fight(page):
    widget = visit(page, "systems/cook/")
    before = cpython_fight(widget.examples[0])["rounds"]
    _, fight = widget.press("Next round")
    *earlier, added = fight["rounds"]
    assert earlier == before
    assert added["number"] == before[-1]["number"] + 1
    expect(widget.element.get_by_text(f"Round {added['number']}", exact=True)).to_be_in_viewport()


@local_only
def test_a_die_left_by_clicking_next_round_counts_and_so_does_the_click(page):
    widget = visit(page, "systems/cook/")
    widget.expect_state("live")
    rounds = widget.element.locator(".round")
    shown = rounds.count()
    die = widget.die("party initiative").first
    other = int(die.input_value()) % 6 + 1
    die.fill(str(other))
    # Pressing the button ends the typing, and the round is replayed before it is released.
    widget.button("Next round").hover()
    widget.page.mouse.click(*centre(widget.button("Next round")), delay=200)
    expect(rounds).to_have_count(shown + 1)
    expect(die).to_have_value(str(other))


def test_during_loading_a_roll_is_answered_and_a_change_is_honoured_later(page):
    held = []
    page.context.route("**/manifest.json", lambda route: held.append(route))
    with page.context.expect_event("request", lambda request: "manifest" in request.url):
        widget = visit(page, "systems/cook/")
    widget.expect_state("loading")
    expect(widget.status).to_contain_text("Loading")
    rolled, fight = widget.press("Roll")
    assert rolled["encounter"]["dice"] == {}
    widget.listen()
    widget.button("Next round").click()
    widget.expect_shows(fight)

    held.pop().continue_()
    setup, _ = widget.result()
    assert (setup["seed"], setup["rounds"]) == (rolled["seed"], rolled.get("rounds", 1) + 1)
    widget.expect_state("live")


def test_after_a_failure_the_worked_round_stays_and_a_retry_plays_what_was_asked(page):
    page.context.route("**/pyodide.asm.wasm", lambda route: route.abort())
    page.context.route("**/replies/*", lambda route: route.abort())
    widget = visit(page, "systems/cook/")
    widget.expect_state("error")
    expect(widget.status).to_contain_text("could not be loaded")
    widget.expect_shows(cpython_fight(widget.examples[0]))

    with page.expect_console_message(lambda message: "not running" in message.text):
        widget.button("Roll").click()
    widget.expect_state("error")
    widget.expect_shows(cpython_fight(widget.examples[0]))

    page.context.unroute("**/pyodide.asm.wasm")
    setup, _ = widget.press("Try again")
    assert setup["encounter"]["dice"] == {}
    widget.expect_state("live")
    expect(widget.status).to_be_empty()
    expect(widget.button("Try again")).to_be_hidden()
