"""Puts the numbers of a page's figures into its prose. `figures` describes the notation."""

import re
import tomllib
from pathlib import Path
from textwrap import dedent

import msgspec
from mkdocs.utils.meta import get_data

from rulescore.model.errors import InputError
from rulescore.render.chances import in_full, percentage
from sitebuild.figures import Cell, RulesOdds

_FENCE = re.compile(r"^ *```rules-odds\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_QUOTATION = re.compile(r"\{\{\s*(.+?)\s*\}\}", re.DOTALL)
_PAGE = re.compile(r"^\{\{ ([\w-]+\.md) \}\}$", re.MULTILINE)


def with_answers(markdown: str, folder: Path) -> str:
    """A line such as `{{ spell-loss.md }}` becomes that page's title and description."""

    def entry(found: re.Match[str]) -> str:
        body, meta = get_data((folder / found[1]).read_text(encoding="utf-8"))
        answer = Numbers(body).quoted_in(meta["description"])
        return f"[{meta['title']}]({found[1]})\n:   {answer}\n"

    return _PAGE.sub(entry, markdown)


class Numbers:
    """Every number in the figures of one page."""

    def __init__(self, markdown: str) -> None:
        self._figures: dict[str, dict[tuple[str, ...], Cell]] = {}
        for source in _FENCE.findall(markdown):
            figure = msgspec.convert(tomllib.loads(dedent(source)), RulesOdds)
            if figure.name in self._figures:
                raise InputError(figure.name, "two figures have this name.")
            self._figures[figure.name] = figure.cells()

    def quoted_in(self, text: str) -> str:
        """A page with no figures keeps its braces."""
        return _QUOTATION.sub(lambda found: self._worded(found[1]), text) if self._figures else text

    def _worded(self, quotation: str) -> str:
        match quotation.split():
            case [path]:
                return _percentage(self.cell(path))
            case [path, "|", "highest" | "lowest" as end]:
                choose = max if end == "highest" else min
                return _percentage(choose(self._all(path), key=lambda each: each.chance))
            case [path, "|", "fraction"] if self.cell(path).odds.exact:
                return in_full(self.cell(path).chance)
            case [path, "-", other]:
                more, less = self.cell(path), self.cell(other)
                if more.chance < less.chance:
                    raise InputError(quotation, "the first is the smaller.")
                return f"{_about(more, less)}{float(more.chance - less.chance) * 100:.1f}"
        raise InputError(quotation, "cannot be quoted in this way.")

    def _all(self, path: str) -> list[Cell]:
        name, *wanted = path.split(".")
        found = [
            cell
            for keys, cell in self._figures.get(name, {}).items()
            if len(wanted) <= len(keys)
            and all(each in ("*", key) for each, key in zip(wanted, keys, strict=False))
        ]
        if not found:
            raise InputError(path, "no figure on this page has such a number.")
        return found

    def cell(self, path: str) -> Cell:
        first, *others = self._all(path)
        if others:
            raise InputError(path, "names more than one number.")
        return first


def _about(*cells: Cell) -> str:
    return "" if all(each.odds.exact for each in cells) else "about "


def _percentage(cell: Cell) -> str:
    return _about(cell) + percentage(cell.chance).replace(".0%", "%")
