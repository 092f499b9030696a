"""Imports run down the table of layers in the manual, never up."""

import ast
import re
from pathlib import Path

from rulescore.systems import registry

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "rulescore"
MODULES = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE or path.stem[0] != "_"]


def depths():
    manual = (ROOT / "docs/manual/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", manual.split("## Layers")[1].split("\n## ")[0], re.M)
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"`(\w+)", row)}


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_by(path):
    """Each name that it takes from the package, as the parts that follow `rulescore.`."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names += [f"{node.module}.{each.name}" for each in node.names]
    return [name.split(".")[1:] for name in names if name.startswith("rulescore.")]


def test_the_manual_lists_every_layer():
    assert set(depths()) == set(map(layer_of, MODULES))


def test_no_import_runs_up_or_takes_a_private_name():
    depth = depths()
    wrong = [
        f"{path.relative_to(ROOT)} imports {'.'.join(name)}"
        for path in MODULES
        for name in imported_by(path)
        if depth[name[0]] < depth[layer_of(path)] or name[-1].startswith("_")
    ]
    assert wrong == []


def book_of(parts):
    """The system that a module belongs to; none for what its whole line shares."""
    book = parts[2].replace("_", "-") if len(parts) > 2 else None
    return book if book in registry.IDS else None


def test_a_system_imports_only_from_those_that_it_comes_from():
    def forebears(book):
        system = registry.system(book)
        # The 3.0 rules are written as changes to 3.5, which was seen more fully.
        own = {book, "dnd35"} if book == "dnd3" else {book}
        return own | (forebears(system.follows) if system.follows else set())

    wrong = [
        f"{path.relative_to(ROOT)} imports {'.'.join(name)}"
        for path in MODULES
        if (book := book_of(path.relative_to(PACKAGE).with_suffix("").parts))
        for name in imported_by(path)
        if name[0] == "systems" and book_of(name) not in (None, *forebears(book))
    ]
    assert wrong == []
