"""Turns a `rules-…` Markdown fence into HTML."""

import re
import tomllib
from typing import Any

import msgspec
from markdown import Markdown
from pymdownx.superfences import SuperFencesException

from rulescore.render.markup import tag
from sitebuild import chooser, disputes, family_tree, features, figures, reference, tour, widgets
from sitebuild.fence import Fence

FENCES: dict[str, type[Fence]] = {
    re.sub(r"(?<=.)([A-Z])", r"-\1", kind.__name__).lower(): kind
    for module in (chooser, disputes, family_tree, features, figures, reference, tour, widgets)
    for kind in vars(module).values()
    if isinstance(kind, type) and kind in Fence.__subclasses__()
}


def render(
    source: str, language: str, _class: str, _options: object, md: Markdown, **_: Any
) -> str:
    page = md.treeprocessors["relpath"].file  # type: ignore[attr-defined]
    try:
        fence = msgspec.convert(tomllib.loads(source), FENCES[language])
        return tag(
            "div", fence.html("../" * page.url.removeprefix("./").count("/")), class_=language
        )
    except Exception as error:
        # Any other kind of error would be swallowed, and the build would pass.
        raise SuperFencesException(f"{page.src_uri}, {language}: {error!r}") from error
