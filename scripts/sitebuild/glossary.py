"""Makes each glossary term explain itself, at a tap, where it first appears in a page's prose."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

_ENTRY = re.compile(r"^(\S.*)\n: +(.+(?:\n +.+)*)", re.MULTILINE)
_PROSE = ("p", "li")


class Glossary(Extension):
    def __init__(self, page: Path) -> None:
        super().__init__()
        self._page = page

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802 - Markdown's name
        entries = _ENTRY.findall(self._page.read_text(encoding="utf-8"))
        meanings = {term.lower(): " ".join(text.split()) for term, text in entries}
        # After inline markup, so that links and code are already apart from plain text.
        md.treeprocessors.register(_Marker(meanings), "glossary", 10)


class _Marker(Treeprocessor):
    def __init__(self, meanings: dict[str, str]) -> None:
        super().__init__()
        self._meanings = meanings
        terms = (re.escape(term).replace(r"\ ", r"\s") for term in sorted(meanings, key=len)[::-1])
        self._pattern = re.compile(rf"(?<![\w/-])({'|'.join(terms)})s?(?![\w/-])", re.IGNORECASE)

    def run(self, root: Element) -> None:
        self._explained: set[str] = set()
        for block in [each for each in root.iter() if each.tag in _PROSE]:
            children = list(block)
            block.text, marked = self._split(block.text)
            for child in children:
                child.tail, following = self._split(child.tail)
                marked += child, *following
            block[:] = marked

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text before the first new term, and an element for each new term."""
        for found in self._pattern.finditer(text or ""):
            if (term := " ".join(found[1].lower().split())) not in self._explained:
                self._explained.add(term)
                element = self._term(found[0], term)
                element.tail, others = self._split(found.string[found.end() :])
                return found.string[: found.start()], [element, *others]
        return text, []

    def _term(self, words: str, term: str) -> Element:
        id_ = "term-" + re.sub(r"\W+", "-", term)
        element = Element("span", {"class": "term"})
        SubElement(element, "button", type="button", popovertarget=id_).text = words
        note = SubElement(element, "span", {"id": id_, "popover": ""})
        note.text = self._meanings[term].replace("*", "")
        return element
