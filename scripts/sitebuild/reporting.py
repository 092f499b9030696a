"""A MkDocs hook that offers "Report an error" on each page, rule and dispute.

The link opens a new issue in the repository that `extra.repository` names, if it names one.
"""

from urllib.parse import urlencode, urlsplit

from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page

from rulescore.render.markup import Markup, tag

_ENTRIES = ".rule[id], .dispute[id], .disputed > div[id]"
_QUESTIONS = "What is wrong?\n\n\nWhat should it say, and which book and page show it?\n"


def on_config(config: MkDocsConfig) -> None:
    if repository := config.extra["repository"]:
        parts = urlsplit(str(repository))
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise PluginError(f"REPOSITORY_URL must be a web address, and is {repository!r}.")


@event_priority(-100)  # After the search plugin has read the page.
def on_page_context(_context: object, /, page: Page, config: MkDocsConfig, **_: object) -> None:
    if repository := config.extra["repository"]:
        address = page.canonical_url or f"/{page.url}"
        page.content = with_links(page.content or "", repository, address, str(page.title))


def with_links(html: str, repository: str, address: str, title: str) -> str:
    page = BeautifulSoup(html, "html.parser")
    for entry in page.select(_ENTRIES):
        id_ = entry["id"]
        link = _link(repository, f"Error in {id_}", f"Page: {address}#{id_}\nRule: {id_}")
        before = entry.select_one("button[name=cite]") or entry.contents[-1]
        before.insert_after(" ", BeautifulSoup(link, "html.parser"))
    link = _link(repository, f"Error on the page “{title}”", f"Page: {address}")
    return str(page) + tag("p", link, class_="colophon")


def _link(repository: str, title: str, place: str) -> Markup:
    query = urlencode({"title": title, "body": f"{place}\n\n{_QUESTIONS}"})
    new_issue = f"{repository.rstrip('/').removesuffix('.git')}/issues/new?{query}"
    return tag("a", "Report an error", href=new_issue, rel="nofollow", class_="report")
