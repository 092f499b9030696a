"""Records what the site has published, so that links to it last. It only ever adds.

Run it with the Python in .venv after adding a page, heading, system, rule, dispute or reading.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from markdown import markdown
from mkdocs.utils.meta import get_data

from rulescore.links.readings import Readings, present_defaults
from rulescore.model.schema import CombatantEntry
from rulescore.render.addresses import system_page
from rulescore.systems import registry
from sitebuild.quoting import figures_in

ROOT = Path(__file__).resolve().parents[1]
DEFAULTS = Path("rulescore/links/defaults-1.json")
PUBLISHED = Path("tests/frozen/published.txt")


def published() -> Iterator[str]:
    """Everything that an address, a link or a saved fight may rely on, one to a line."""
    docs = ROOT / "docs"
    # A script without cells is a helper of the notebooks, and gets no page.
    notebooks = (each for each in docs.glob("notebooks/*.py") if b"# %%" in each.read_bytes())
    for page in (*docs.rglob("*.md"), *notebooks):
        name = page.relative_to(docs).with_suffix("")
        folder = name.parent if name.name == "index" else name
        address = "/" + "".join(f"{part}/" for part in folder.parts)
        yield f"page {address}"
        source = page.read_text(encoding="utf-8")
        yield from (f"anchor {address}#figure-{figure.name}" for figure in figures_in(source))
        if page.suffix == ".md":
            yield from (f"anchor {address}#{each}" for each in _headings(source))
    for system in registry.all_systems():
        for anchor in (*(each.id for each in system.rules), *(each.id for each in system.disputes)):
            yield f"anchor /{system_page(system.id, anchor)}"
        for dispute in system.disputes:
            yield from (f"reading {dispute.id}={each}" for each in dispute.readings)
    blank = CombatantEntry(name="", side="")
    for key in blank.__struct_fields__:
        yield f"combatant {key}={json.dumps(getattr(blank, key))}"


def _headings(source: str) -> list[str]:
    prose, _ = get_data(source)
    html = markdown(prose, extensions=["attr_list", "pymdownx.superfences", "smarty", "toc"])
    return re.findall(r'<h[2-6][^>]* id="([^"]+)"', html)


def freeze(root: Path) -> str:
    """Adds to the frozen files under `root`, and says how much."""
    defaults: Readings = json.loads((root / DEFAULTS).read_bytes())
    before = sum(map(len, defaults.values()))
    for system in registry.all_systems():
        defaults[system.id] = present_defaults(system) | defaults.get(system.id, {})
    _write(root / DEFAULTS, json.dumps(defaults, indent=1, sort_keys=True))

    old = set((root / PUBLISHED).read_text(encoding="utf-8").splitlines())
    new = set(published()) - old
    _write(root / PUBLISHED, "\n".join(sorted(old | new)))
    added = sum(map(len, defaults.values())) - before
    return f"Added {added} lines to {DEFAULTS.name} and {len(new)} to {PUBLISHED.name}."


def _write(path: Path, text: str) -> None:
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(freeze(ROOT))
