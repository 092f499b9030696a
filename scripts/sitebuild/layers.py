"""A MkDocs hook that folds each section whose heading is marked `{ .folded }`.

It runs after the search plugin, which needs to see plain headings.
"""

import re

from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page

from rulescore.render.markup import Markup, tag

_SECTION = re.compile(
    r'<h(?P<level>[23]) class="folded" id="(?P<id>[^"]+)">(?P<title>.*?)'
    r'(?P<permalink><a class="headerlink".*?</a>)</h[23]>'
    r"(?P<body>.*?)(?=<h2|<h(?P=level)|\Z)",
    re.DOTALL,
)
_ENTRY = re.compile(r'<div id="[^"]+" class="(rule|dispute)"')
_NOUNS = {"rule": "rule", "dispute": "question"}


def folded(html: str) -> str:
    return _SECTION.sub(_layer, html)


def _layer(section: re.Match[str]) -> str:
    body, level = section["body"], section["level"]
    # The anchor is inside the fold, so that a link to it opens the fold even without scripts.
    return tag(
        "details",
        tag("summary", tag(f"h{level}", Markup(section["title"])), _contents(body)),
        tag("div", Markup(section["permalink"] + folded(body)), id=section["id"]),
        class_=f"layer level-{level}",
    )


def _contents(body: str) -> Markup | None:
    """How many entries it lists, less our conventions."""
    if not (kinds := _ENTRY.findall(body.partition('class="conventions"')[0])):
        return None
    return tag("span", f"{len(kinds)} {_NOUNS[kinds[0]]}{'s' * (len(kinds) > 1)}", class_="gloss")


@event_priority(-60)
def on_page_context(_context: object, /, page: Page, **_: object) -> None:
    page.content = folded(page.content or "")
