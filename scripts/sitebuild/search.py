"""A MkDocs hook that shows the search plugin a page's prose and rules, without its figures.

Material's own `data-search-exclude` ends at the first closing tag of the same name, so it cannot
hide a nest of <div>s.
"""

from bs4 import BeautifulSoup
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page

_UNSEARCHED = (
    ".widget, svg, [popover], button[name=cite], .new, .grade, .switches, .citations, .cited-by, "
    "details:is(.conventions, .example, .inherited), nav, .notebook :is(.highlight, details)"
)
_whole: dict[str, str | None] = {}


def searchable(html: str) -> str:
    page = BeautifulSoup(html, "html.parser")
    for element in page.select(_UNSEARCHED):
        element.extract()
    # The plugin drops these tags, and would run their words together.
    for element in page.find_all(("th", "td", "summary")):
        element.append(" ")
    return str(page)


@event_priority(50)
def _before_search(_context: object, /, page: Page, **_: object) -> None:
    _whole[page.url], page.content = page.content, searchable(page.content or "")


@event_priority(-50)
def _after_search(_context: object, /, page: Page, **_: object) -> None:
    page.content = _whole.pop(page.url)


on_page_context = CombinedEvent(_before_search, _after_search)
