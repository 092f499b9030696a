"""A MkDocs hook that shows the search plugin a page's prose, rules and names, without its figures.

Material's own `data-search-exclude` ends at the first closing tag of the same name, so it cannot
hide a nest of <div>s. The index is read by assets/js/search.js.
"""

import json
import tomllib
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page

from rulescore.render.addresses import system_page
from rulescore.systems import registry

_FIGURES = (
    ".widget, svg, rules-frames, rules-chooser, template, .guess, "
    ".notebook :is(.highlight, details)"
)
_FURNITURE = (
    "nav, [popover], button:not(.term > *), .new, .grade, .switches, .held, .citations, .cited-by, "
    "details.example, details.conventions > summary"
)
# These are found on the page of the system that they come from.
_REPEATED = "details:is(.inherited, .disputed), h2:has(+ .disputed), .disputed ~ h2"
# Many systems have a rule called "Surprise". These come first.
_BEST_KNOWN = {system_page(each) for each in ("moldvay", "cook", "adnd1", "adnd2", "dnd5")}

NAMES: dict[str, list[str]] = tomllib.loads(
    Path(__file__).with_name("search_names.toml").read_text(encoding="utf-8")
)
_whole: dict[str, tuple[str | None, MutableMapping[str, Any]]] = {}


@cache
def _shared_homes() -> dict[str, str]:
    """A rule that belongs to no one book is found under the oldest system that has it."""
    return {
        rule.id: system_page(system.id)
        for system in reversed(registry.all_systems())
        for rule in system.rules
        if rule.id.partition(".")[0] not in registry.IDS
    }


def searchable(html: str, address: str) -> str:
    page = BeautifulSoup(html, "html.parser")
    for element in page.select(f"{_FIGURES}, {_FURNITURE}, {_REPEATED}"):
        element.extract()
    # Under a heading of its own, a rule or dispute is a result that links to its anchor.
    for entry in page.select("details.entry"):
        name, body = entry.extract().select(":scope > summary .rule-name, :scope > [id]")
        if _shared_homes().get(str(body["id"]), address) == address:
            page.extend([page.new_tag("h2", id=str(body["id"]), string=name.get_text()), body])
    # The plugin drops these tags, and would run their words together.
    for element in page.find_all(("th", "td", "summary")):
        element.append(" ")
    return str(page)


def _names(page: Page) -> list[str]:
    """Its title, its line in the menu, its tags, and what else players call it."""
    own = [page.meta.get("title"), page.title, *page.meta.get("tags", [])]
    return [*dict.fromkeys(filter(None, [*own, *NAMES.get(page.file.src_uri, [])]))]


@event_priority(50)
def _before_search(_context: object, /, page: Page, **_: object) -> None:
    _whole[page.url] = page.content, page.meta
    page.content = searchable(page.content or "", page.url)
    page.meta = {**page.meta, "tags": _names(page)}
    if page.url in _BEST_KNOWN:
        page.meta["search"] = {"boost": 1.15}


@event_priority(-50)
def _after_search(_context: object, /, page: Page, **_: object) -> None:
    page.content, page.meta = _whole.pop(page.url)


on_page_context = CombinedEvent(_before_search, _after_search)


@event_priority(-10)
def on_post_build(config: MkDocsConfig) -> None:
    """Material fetches its index with every page. Ours is moved aside, until someone searches."""
    index = Path(config.site_dir, "search/search_index.json")
    whole = json.loads(index.replace(index.with_name("entries.json")).read_bytes())
    index.write_text(json.dumps(whole | {"docs": []}))
