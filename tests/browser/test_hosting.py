"""The site on a plain static host, with a connection, a cache and a worker that may all fail."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.sites import cdn_only, local_only
from tests.browser.widget import SYSTEMS, follow, menu_link, visit

WATCH_SHIFTS = """() => {
    window.shifts = [];
    const note = (list) => shifts.push(...list.getEntries().map((entry) => entry.value));
    new PerformanceObserver(note).observe({ type: "layout-shift" });
}"""


@local_only
def test_once_python_has_all_come_the_fight_goes_on_without_a_connection(page, site):
    widget = visit(page, "systems/adnd1/")
    widget.expect_state("live")
    # Any request but a round waits for the last of the packs.
    page.evaluate("async (at) => (await import(at)).ask({})", site.script("python.js"))
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    widget.press("Roll")
    # The editor reads every system, none of which this page has needed so far.
    widget.element.get_by_text("Edit the fight").click()
    expect(widget.element.locator(".combatant").first).to_be_visible()


@local_only
def test_a_worker_that_is_killed_is_replaced_and_the_fight_goes_on(page):
    widget = visit(page, "systems/cook/")
    _, before = widget.type_die("party initiative", 6)
    [worker] = [each for each in page.workers if each.url.endswith("/worker.js")]
    worker.evaluate("setTimeout(close)")
    widget.expect_state("static")
    widget.expect_shows(before)
    _, after = widget.press("Next round")
    assert after["rounds"][:-1] == before["rounds"]
    widget.expect_state("live")


@cdn_only
def test_every_script_and_style_has_its_digest_in_its_address(site):
    code = [each for each in site.folder.glob("assets/**/*") if each.suffix in (".js", ".css")]
    undated = [
        each.relative_to(site.folder).as_posix()
        for each in code
        if not re.search(r"[-.][0-9a-f]{8,}[./]", each.relative_to(site.folder).as_posix())
    ]
    # Material's stemmers for other languages, which this site never loads.
    assert [each for each in undated if "/lunr/" not in each] == []
    assert site.script("manifest.json").startswith(site.script("main.js").removesuffix("main.js"))


@cdn_only
def test_a_page_from_a_newer_build_is_not_left_to_the_older_code(page):
    visit(page, "systems/cook/")
    page.evaluate("window.oldCode = true")
    follow(page, menu_link(page, "ose"))
    assert page.evaluate("window.oldCode")

    def as_if_newer(route):
        html = re.sub(r"css-\w+/", "css-newer/", route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    page.route("**/css-newer/*", lambda route: route.fulfill(body="", content_type="text/css"))
    page.route("**/systems/moldvay/", as_if_newer, times=1)
    with page.expect_event("load"):
        menu_link(page, "moldvay").click()
    assert page.url.endswith("/systems/moldvay/")
    assert not page.evaluate("window.oldCode")


@local_only
def test_a_reader_who_is_saving_data_gets_python_only_on_asking(new_page):
    page, requested = new_page(saving_data=True), []
    page.context.on("request", lambda request: requested.append(request.url))
    widget = visit(page, "systems/cook/")
    expect(widget.status).to_contain_text("loads Python")
    page.wait_for_load_state("networkidle")
    assert [url for url in requested if "/python/" in url] == []
    widget.press("Roll")
    widget.expect_state("live")


@local_only
def test_a_page_with_nothing_to_play_does_not_load_python(page):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto("glossary/", wait_until="networkidle")
    assert [url for url in requested if url.endswith(("/worker.js", ".wasm"))] == []


@local_only
@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize("address", ["./", "compare/", "systems/adnd1/", "table/"])
def test_nothing_moves_when_python_arrives(new_page, address, width):
    page, held = new_page(viewport={"width": width, "height": 900}), []
    page.context.route("**/manifest.json", lambda route: held.append(route))
    with page.context.expect_event("request", lambda request: "manifest" in request.url):
        page.goto(address)
    widget = page.locator(".widget[state]:visible").first
    widget.scroll_into_view_if_needed()
    page.evaluate(WATCH_SHIFTS)
    before = widget.bounding_box()
    held.pop().continue_()
    expect(widget).to_have_attribute("state", "live")
    page.wait_for_timeout(500)
    assert widget.bounding_box() == before
    assert sum(page.evaluate("shifts")) < 0.001


@local_only
def test_a_systems_page_weighs_at_most_150_kb_before_python(page, site):
    requested = set()
    page.context.on("request", lambda request: requested.add(request.url.removeprefix(site.url)))
    visit(page, "systems/cook/").expect_state("live")

    def weight(address):
        return len(gzip.compress((site.folder / address).read_bytes()))

    common = [each for each in requested if not re.search(r"/python/|/$", each)]
    pages = {system: weight(f"systems/{system}/index.html") for system in SYSTEMS}
    room = 150_000 - sum(map(weight, common))
    assert {system: size for system, size in pages.items() if size > room} == {}
