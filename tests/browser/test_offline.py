"""The site with no signal, across two builds, and on a home screen."""

import json
import re
import tomllib
from threading import Thread
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.support.steps import ROOT
from tests.browser.host import Host, publish_anew
from tests.browser.sites import published
from tests.browser.tracker import Table
from tests.browser.widget import follow, menu_link, visit

pytestmark = pytest.mark.xdist_group("cdn")

READY = "Ready to work offline."
SAFARI = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"
INSTALLED = """const plain = matchMedia;
    window.matchMedia = (query) => plain(query.includes("standalone") ? "all" : query)"""
GRANTING = """navigator.storage.persist = async () => (window.granted = true);
    navigator.storage.persisted = async () => Boolean(window.granted)"""


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture
def site(request, built, host, tmp_path):
    """Each test has its own, to break or publish anew."""
    return published(built, getattr(request, "param", "local"), tmp_path, host.server_port)


@pytest.fixture
def new_page(new_page):
    return lambda **options: new_page(service_workers="allow", **options)


def until(page, condition):
    """Unlike `wait_for_function`, this awaits the condition, and asks again."""
    page.evaluate(
        f"""async () => {{
            for (let tries = 0; !({condition}); tries += 1) {{
                if (tries > 900) throw new Error("It never came true.");
                await new Promise((done) => setTimeout(done, 100));
            }}
        }}"""
    )


def until_kept(page, address):
    until(page, f"await caches.match('{address}')")


def expect_foot(page, words):
    expect(page.locator(".assurance")).to_contain_text(words, use_inner_text=True)


def code(page):
    return page.locator("script[src$='/main.js']").get_attribute("src").split("/")[-2]


def fight(table, names):
    table.page.get_by_label("Who is fighting").fill(names)
    table.press("Add them")


def play_round(table, party, monsters):
    table.press("Declare")
    table.tap_dice(party, monsters)


def order(page):
    return page.locator(".round-order")


@pytest.mark.parametrize("site", ["local", "cdn"], indirect=True)
def test_after_one_visit_the_tools_and_the_pages_read_work_with_no_connection(page, site, host):
    visit(page, "systems/cook/?utm_source=forum#cook.spoiled-spell").expect_state("live")
    follow(page, menu_link(page, "ose"))
    for address in ("whole", "systems/ose/"):
        until_kept(page, site.url + address)
    host.fail("refused")
    page.context.route("https://**", lambda route: route.abort())

    # Python began before there was a worker, and has yet to meet this system or this spell.
    menu_link(page, "here/table").click()
    table = Table(page, already_there=True)
    table.edition("osric2")
    fight(table, "Zed casts faerie fire vs 3 orcs")
    play_round(table, 2, 5)
    expect(order(page)).to_contain_text("faerie fire")
    page.goto("table?from=bookmark")
    expect(order(page)).to_contain_text("faerie fire")
    expect_foot(page, READY)

    page.goto("workshop/")
    page.get_by_role("group", name="Which die?").get_by_role("button", name="d8").click()
    expect(page.locator("rules-round .die").first).to_have_text("d8")
    page.goto("card/?system=holmes")
    expect(page.locator(".sheet-of-paper")).to_contain_text("Holmes")
    cited = tomllib.loads((ROOT / "tests/frozen/links.toml").read_text("utf-8"))["link"][0]
    page.goto(f"link/#{cited['link']}")
    expect(page.locator(".linked")).to_contain_text(cited["says"][-1])

    visit(page, "systems/cook/index.html").press("Roll")
    menu_link(page, "holmes").click()
    expect(page.locator("h1")).to_have_text("No connection")
    with page.expect_event("load"):
        page.get_by_role("button", name="Try again").click()
    kept = page.locator("article li a")
    tools = ["table/", "workshop/", "card/", "systems/cook/", "systems/ose/"]
    assert kept.evaluate_all("(all) => all.map((a) => a.href)") == [site.url + to for to in tools]
    expect(kept.first).to_have_text("Run a fight")


def test_a_new_build_is_taken_up_in_mid_fight_and_the_old_one_is_cleared(page, site, host):
    page.goto("glossary/")
    until_kept(page, f"{site.url}glossary/")
    page.evaluate("caches.open('a neighbour')")
    old = Table(page)
    old.edition("osric2")
    fight(old, "Brand vs 3 orcs")
    play_round(old, 2, 5)
    expect_foot(page, READY)
    first, before = code(page), old.kept()["present"]

    # The signal goes before the new build has all that it needs, so the old one stands in.
    publish_anew(site.folder)
    host.asked.clear()
    host.fail("cut", r"\.tsv")
    tab = page.context.new_page()
    tab.goto("method/")
    until_kept(tab, f"{site.url}method/")
    second = code(tab)
    assert second != first
    host.fail("refused")
    Table(tab)
    assert code(tab) == first

    host.mend()
    new = Table(tab)
    assert (code(tab), new.kept()["present"]) == (second, before)
    expect_foot(tab, READY)

    # The old tab's spells and lazy scripts are gone from the host.
    old.unfold("Add or keep combatants")
    fight(old, "Party: Zed casts faerie fire")
    old.press("Next round")
    play_round(old, 6, 1)
    expect(order(page)).to_contain_text("faerie fire")
    old.button("Cite").click()
    expect(page.get_by_role("dialog", name="Cite: The party")).to_be_visible()
    assert code(page) == first

    # It gives way rather than read what newer rules have written.
    with page.expect_event("load"):
        new.press("Next round")
    assert code(page) == second
    until(page, "(await caches.keys()).length === 2")
    assert "a neighbour" in page.evaluate("caches.keys()")
    assert [each for each in host.asked if each.endswith(".wasm")] == []

    host.fail("refused")
    tab.goto("glossary/")
    expect(tab.locator("h1")).to_contain_text("Glossary")
    assert code(tab) == second
    Table(tab).press("Undo")
    expect(order(tab)).to_contain_text("faerie fire")


def test_a_reader_of_text_is_sent_no_python_and_a_bad_line_spoils_nothing(page, site, host):
    page.goto("glossary/")
    until_kept(page, f"{site.url}glossary/")
    for how in ("portal", "cut", "hung"):
        host.fail(how)
        page.reload()
        expect(page.locator("h1")).to_contain_text("Glossary")
    host.fail("portal")
    page.goto("method/")
    expect(page.locator("h1")).to_contain_text("Sign in")
    host.fail("refused")
    page.reload()
    expect(page.locator("article li")).to_have_text(["Glossary"])
    assert [each for each in host.asked if "/python/" in each] == []


def test_saving_data_nothing_large_is_fetched_unasked_and_half_a_file_is_not_kept(new_page, host):
    (page := new_page(saving_data=True)).goto("table/")
    download = page.get_by_role("button", name="Download the rest")
    expect(download).to_be_visible()
    assert [each for each in host.asked if "/python/" in each] == []
    host.fail("cut", r"\.wasm")
    with page.context.expect_event("console", lambda said: "Failed to fetch" in said.text):
        download.click()
    expect_foot(page, "Not ready to work offline.")
    host.mend()
    download.click()
    expect_foot(page, READY)


def test_a_dm_is_told_whether_the_browser_will_keep_the_fight(page):
    page.add_init_script(GRANTING)
    table = Table(page)
    expect_foot(page, "This browser may clear your fight")
    assert not page.evaluate("window.granted")
    fight(table, "Brand vs 3 orcs")
    expect_foot(page, "are kept in this browser")

    for script, words in ((SAFARI, "after seven days without a visit"), (INSTALLED, "are kept")):
        page.add_init_script(f"window.granted = true; {script}")
        page.reload()
        expect_foot(page, words)


def test_the_worker_knows_every_file_that_a_page_loads(built):
    """It would take a page that loaded any other for another build's, and never keep it."""
    listed = (built / "service-worker.js").read_text("utf-8").splitlines()[0]
    build = json.loads(listed.removeprefix("const BUILD = ").removesuffix(";"))
    pages = "".join(each.read_text("utf-8") for each in built.rglob("index.html"))
    loaded = set(re.findall(r' (?:href|src)="[./]*(assets/[^"]+)"', pages))
    assert set() < loaded <= build["small"].keys()
    assert build["pages"]["table/"] == "Run a fight"


def test_the_site_can_be_installed(page, site):
    page.goto("glossary/")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    app = read["manifest"]
    assert (app["startUrl"], app["scope"]) == (f"{site.url}table/", site.url)
    assert app["display"] == "kStandalone"
    apple = urljoin(page.url, page.locator("[rel=apple-touch-icon]").get_attribute("href"))
    sizes = {each["url"]: each["sizes"] for each in app["icons"]} | {apple: "180x180"}
    assert {"192x192", "512x512"} < set(sizes.values())
    for url, size in sizes.items():
        with Image.open(site.folder / url.removeprefix(site.url)) as icon:
            assert (icon.format, f"{icon.width}x{icon.height}") == ("PNG", size)
