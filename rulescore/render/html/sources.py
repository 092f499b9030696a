"""Citations, grades and lists of works."""

from collections.abc import Iterable

from rulescore.engine.system import System
from rulescore.render.citations import Piece, evidence, work_pieces
from rulescore.render.markup import Markup, join, tag
from rulescore.sources.citation import Citation, Grade, Work


def linked(pieces: Iterable[Piece]) -> Markup:
    return join(tag("a", text, href=url) if url else text for text, url in pieces)


def grade_badge(grade: Grade, *, repeated: bool = False) -> Markup:
    """A tap spells it out. Tab passes over one that is `repeated`."""
    return tag(
        "button",
        str(grade),
        type="button",
        class_=f"grade {grade}",
        title=grade.value.capitalize(),
        aria_expanded="false",
        tabindex="-1" if repeated else None,
    )


def citation_list(citations: Iterable[Citation]) -> Markup:
    items = []
    seen: set[Grade] = set()
    for each in citations:
        badge = grade_badge(each.grade, repeated=each.grade in seen)
        items.append(tag("li", badge, " ", linked(evidence(each))))
        seen.add(each.grade)
    return tag("ul", items, class_="citations")


def works_cited(system: System) -> list[Work]:
    """The system's own book, then the rest by author or title."""
    readings = (each for dispute in system.disputes for each in dispute.readings.values())
    passages = (each.at_issue for each in system.disputes if each.at_issue)
    citations = (
        *(citation for each in passages for citation in each.citations),
        *(citation for rule in system.rules for citation in rule.citations),
        *(citation for each in readings for citation in each.citations),
    )
    others = {work for citation in citations for work in citation.works} - {system.book}
    return [system.book, *by_author(others)]


def by_author(works: Iterable[Work]) -> list[Work]:
    return sorted(works, key=lambda work: ((work.author or work.title).casefold(), work.title))


def work_list(works: Iterable[Work]) -> Markup:
    return tag("ul", (tag("li", linked(work_pieces(work))) for work in works), class_="works")
