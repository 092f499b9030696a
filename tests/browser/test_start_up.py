"""Rolling before Python is live, and what must arrive before it is."""

import gzip
import re

from playwright.sync_api import expect

from sitebuild.prepared import ROLLS
from sitebuild.runtime import pyodide
from tests.browser.sites import cdn_only
from tests.browser.widget import SYSTEMS, cpython_fight, visit

pytestmark = cdn_only

ROLL_EACH = """(addresses) => void (async () => {
    const answered = [];
    for (const address of addresses) {
        const html = await (await fetch(address)).text();
        const other = new DOMParser().parseFromString(html, "text/html");
        for (const each of other.querySelectorAll("rules-round, rules-compare")) {
            const widget = document.importNode(each, true);
            document.querySelector("article").replaceChildren(widget);
            const played = new Promise((resolve) => widget.addEventListener("played", resolve));
            widget.querySelector("[name=roll]").click();
            const { detail } = await played;
            answered.push(detail.setup.seed in JSON.parse(widget.dataset.prepared));
        }
    }
    window.answered = answered;
})()"""

UNLIKE_THE_LIVE = """async ([script, files]) => {
    const { ask } = await import(script);
    const unlike = [];
    for (const file of files) {
        const { request, reply } = await (await fetch(file)).json();
        if (JSON.stringify(await ask(request)) !== JSON.stringify(reply)) unlike.push(file);
    }
    return unlike;
}"""


def hold(page, pattern):
    held = []
    page.context.route(pattern, lambda route: held.append(route))
    return held


def test_every_widget_of_the_site_rolls_without_python(page, site):
    widgets = {
        site.url + address: len(re.findall("<rules-(?:round|compare) ", file.read_text("utf-8")))
        for address, file in site.pages().items()
    }
    page.context.route("**/worker.js", lambda route: route.abort())
    page.goto("glossary/")
    page.evaluate(ROLL_EACH, [address for address, count in widgets.items() if count])
    answered = page.wait_for_function("window.answered").json_value()
    assert answered
    assert answered == [True] * sum(widgets.values())


def test_each_prepared_roll_is_what_live_python_replies(page, site):
    files = [
        f"{site.url}assets/replies/{each.name}" for each in site.folder.glob("assets/replies/*")
    ]
    assert len(files) >= ROLLS * len(SYSTEMS)
    page.goto("glossary/")
    assert page.evaluate(UNLIKE_THE_LIVE, [site.script("python.js"), files]) == []


def test_a_changed_fight_gets_no_prepared_roll(page):
    held = hold(page, "**/manifest.json")
    widget = visit(page, "systems/cook/")
    casts = [each["encounter"]["combatant"] for each in widget.examples]
    other = next(at for at, cast in enumerate(casts) if cast != casts[0])
    widget.element.locator("[name=example]").select_option(str(other))
    widget.listen()
    with page.expect_response("**/replies/*"):
        widget.button("Roll").click()
    widget.expect_shows(cpython_fight(widget.examples[0]))
    while not held:
        page.wait_for_timeout(50)
    held.pop().continue_()
    setup, _ = widget.result()
    assert setup["encounter"]["combatant"] == casts[other]


def test_a_round_needs_only_its_own_packs_and_the_rest_can_be_tried_again(page):
    later = re.compile(r"/(?!round|basic)\w+\.zst$")
    page.context.route(later, lambda route: route.abort())
    widget = visit(page, "systems/cook/")
    widget.expect_state("live")
    widget.press("Roll")
    widget.element.get_by_text("Edit the fight").click()
    expect(widget.status).to_contain_text("could not be downloaded")
    page.context.unroute(later)
    widget.press("Try again")
    expect(widget.element.locator(".combatant").first).to_be_visible()


def test_python_is_live_on_a_systems_page_within_five_and_a_half_megabytes(site):
    manifest, python = site.manifest(), site.folder / "assets/python"
    interpreter = sum(len(gzip.compress(pyodide.from_npm(each), 6)) for each in pyodide.INTERPRETER)
    # The page itself is held to 150 KB.
    room = 5_500_000 - 150_000 - interpreter - (python / manifest["library"]).stat().st_size
    sizes = {name: (python / file).stat().st_size for name, file in manifest["packs"].items()}
    needed = {
        each: sum(sizes[name] for name in ("round", *manifest["needs"][each])) for each in SYSTEMS
    }
    assert {system: size - room for system, size in needed.items() if size > room} == {}
