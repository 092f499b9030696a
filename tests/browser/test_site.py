"""Every page of the built site: its links, its ids and its width."""

from collections import Counter
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

from scripts.support.steps import ROOT
from tests.browser.sites import local_only

PHONE = {"width": 375, "height": 740}

# Blocks of code are left to axe: Material lets Tab reach each only once it is in view.
_SIDEWAYS = """async () => {
    const scrolls = (each) => each.scrollWidth > each.clientWidth;
    const faults = scrolls(document.documentElement) ? ["the page"] : [];
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    if (scrolls(document.documentElement)) faults.push("the page, unfolded");
    const unreachable = [...document.querySelectorAll("article :is(div, figure, table)")].filter(
        (each) => getComputedStyle(each).overflowX === "auto" && scrolls(each) &&
            !each.hasAttribute("tabindex") && !each.querySelector("a, button"));
    return [...faults, ...unreachable.map((each) => each.className)];
}"""


class Parsed(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.links, self.in_summaries = Counter(), set(), set()
        self._summary = False
        self.feed(file.read_text(encoding="utf-8"))

    def handle_endtag(self, tag):
        self._summary &= tag != "summary"

    def handle_starttag(self, tag, attributes):
        self._summary |= tag == "summary"
        for name, value in attributes:
            if name == "id":
                self.ids[value] += 1
                self.in_summaries |= {value} if self._summary or tag == "details" else set()
            elif name in ("href", "src"):
                self.links.add(value)
            elif name == "popovertarget":
                self.links.add(f"#{value}")


parsed = cache(Parsed)


def is_dead(site, url):
    _, _, path, _query, anchor = map(unquote, urlsplit(url.removeprefix(site.url)))
    file = site.folder / path
    file = file / "index.html" if file.is_dir() else file
    if not file.exists():
        return True
    # What follows link/# is a cited result, not an anchor.
    return bool(anchor) and path != "link/" and anchor not in parsed(file).ids


def test_no_link_or_anchor_is_dead(site):
    host = urljoin(site.url, "/")
    found_on = {
        url: address
        for address, file in site.pages().items()
        for link in parsed(file).links
        if (url := urljoin(site.url + address, link)).startswith(host)
    }
    assert f"{site.url}systems/cook/#cook.spoiled-spell" in found_on
    assert {url: address for url, address in found_on.items() if is_dead(site, url)} == {}
    assert is_dead(site, f"{site.url}systems/cook/#no-such-rule")


@local_only
def test_every_published_anchor_is_there_and_inside_any_fold(site):
    """A browser opens the folds around an anchor, but not one whose summary holds it."""
    lines = (ROOT / "tests/frozen/published.txt").read_text(encoding="utf-8").splitlines()
    anchors = [each.removeprefix("anchor /").split("#") for each in lines if "anchor /" in each]
    pages = {address: parsed(file) for address, file in site.pages().items()}
    assert ["systems/adnd1/", "6-a-spell-takes-time"] in anchors
    lost = [
        (address, anchor)
        for address, anchor in anchors
        if anchor not in (page := pages[address or "./"]).ids or anchor in page.in_summaries
    ]
    assert lost == []


@local_only
def test_no_page_repeats_an_id(site):
    repeated = [
        (address, id_)
        for address, file in site.pages().items()
        for id_, count in parsed(file).ids.items()
        if count > 1
    ]
    assert repeated == []


@local_only
def test_no_page_scrolls_sideways_on_a_phone_and_tab_reaches_whatever_does(new_page, site):
    page, faults = new_page(viewport=PHONE, saving_data=True), {}
    for address in site.pages():
        page.goto(address)
        if found := page.evaluate(_SIDEWAYS):
            faults[address] = found
    assert faults == {}
