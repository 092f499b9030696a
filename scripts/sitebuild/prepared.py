"""Rolls that the build asks for in advance, so that a page can roll before Python is live.

They are written to assets/replies/, and prepared.js fetches one when it is wanted.
"""

import json
from pathlib import Path

import msgspec
from mkdocs.config.defaults import MkDocsConfig

from rulescore.browser import handle
from rulescore.session.setup import Setup
from sitebuild.runtime.pyodide import digest

ROLLS = 4

_unwritten: dict[str, bytes] = {}


def prepared_rolls(setup: Setup, root: str, **request: object) -> str:
    """Each seed with its file's name, for a widget's `data-prepared`."""
    example = msgspec.to_builtins(setup)
    choices = {key: each for key, each in setup.answers.items() if isinstance(each, str)}
    rolled = example | {"encounter": setup.encounter | {"dice": {}}, "answers": choices}
    rolled["encounter"].pop("title", None)
    # Seeds differ between examples, or every page would open with the same few dice.
    first = int(digest(msgspec.json.encode(example)), 16) % 1_000_000
    names = {}
    for seed in range(first, first + ROLLS):
        asked = {**request, "setup": rolled | {"seed": seed, "ask": False}, "root": root}
        reply = msgspec.Raw(handle(json.dumps(asked)))
        content = msgspec.json.encode({"request": asked, "reply": reply})
        names[seed] = digest(content)
        _unwritten[names[seed]] = content
    return json.dumps(names, separators=(",", ":"))


def write_replies(config: MkDocsConfig) -> None:
    folder = Path(config.site_dir, "assets/replies")
    folder.mkdir(parents=True, exist_ok=True)
    while _unwritten:
        name, content = _unwritten.popitem()
        (folder / f"{name}.json").write_bytes(content)
