"""The questions, a card for every candidate, and the picks for every way of answering."""

import json
from collections.abc import Iterable, Iterator

from rulescore.render.addresses import card_page, system_page
from rulescore.render.html.consequences import MEASURES, breakable, method
from rulescore.render.markup import Markup, join, prose, tag
from rulescore.sources.citation import Grade
from rulescore.sources.rule import Rule
from rulescore.systems import registry
from sitebuild.chooser.opinions import CANDIDATES, HOW, Candidate
from sitebuild.chooser.questions import QUESTIONS, TYPICAL, Answers, every_combination
from sitebuild.chooser.ranking import picks
from sitebuild.chooser.reasons import MEETS, MISSES, PARTLY, reason
from sitebuild.fence import Fence
from sitebuild.measures import figure

_VERDICTS = {MEETS: "Yes", PARTLY: "Partly", MISSES: "No"}
_WEAK = {
    Grade.REPORTED: "rule, at second hand",
    Grade.UNVERIFIED: "unverified: we saw no source for this rule",
    Grade.RULING: "our ruling",
}
_ANSWERS = [(key, answer) for key, each in QUESTIONS.items() for answer in each.options]


class RulesChooser(Fence):
    def html(self, root: str) -> Markup:
        opening = picks({})
        cards = (_card(each, _ANSWERS, root, shown=each in opening) for each in CANDIDATES)
        return tag(
            "rules-chooser",
            tag("link", rel="stylesheet", href=f"{root}assets/css/chooser.css"),
            tag(
                "div",
                tag("div", _questions(), _summary(opening), class_="asking"),
                tag(
                    "section",
                    tag("h2", "Three places to start", tabindex="-1"),
                    tag("div", cards, class_="picks"),
                    _measures(opening),
                    class_="results",
                ),
                class_="choosing",
            ),
            _typical(root),
            tag(
                "details",
                tag("summary", "How we rank them, which is our opinion"),
                (tag("p", each, class_="remark") for each in HOW),
                class_="fold how",
            ),
            data_picks=_lookup(),
        )


def _lookup() -> str:
    """By the answers in order, the places of the picks among the cards."""
    table = {
        " ".join(answers.values()): [CANDIDATES.index(each) for each in picks(answers)]
        for answers in every_combination()
    }
    return json.dumps(table, separators=(",", ":"))


def _questions() -> Markup:
    def option(key: str, value: str, label: str) -> Markup:
        radio = tag("input", type="radio", name=key, value=value, checked=not value)
        return tag("label", radio, label)

    return tag(
        "form",
        (
            tag(
                "fieldset",
                tag("legend", question.text),
                (option(key, value, each.label) for value, each in question.options.items()),
                option(key, "", "Any" if key == "game" else "Skip"),
            )
            for key, question in QUESTIONS.items()
        ),
        class_="widget",
        aria_label="Your table",
        autocomplete="off",
    )


def _summary(opening: Iterable[Candidate]) -> Markup:
    names = tag("ol", (tag("li", each.system.name) for each in opening))
    why = tag("button", "See why", type="button", name="why", class_="primary")
    return tag("div", tag("div", names, role="status"), why, class_="widget summary")


def _card(
    candidate: Candidate, answers: Iterable[tuple[str, str]], root: str, shown: bool | None = None
) -> Markup:
    """Unless `shown` is None, the script reveals it and its reasons as they are wanted."""
    system, live = candidate.system, shown is not None
    name = tag("a", system.name, href=root + system_page(system.id))
    return tag(
        "article",
        tag("h3", name, " ", tag("span", system.year, class_="year")),
        tag("ul", (_reason(candidate, *each, root, hidden=live) for each in answers)),
        tag(
            "p",
            tag("b", "Our opinion"),
            f" {candidate.good} ",
            tag("i", "The price:"),
            f" {candidate.price[0].lower()}{candidate.price[1:]}",
            class_="opinion",
        ),
        (tag("p", each, class_="remark") for each in _remarks(candidate, root)),
        tag(
            "p",
            tag("a", "How it works", href=root + system_page(system.id)),
            tag("a", "One-page card", href=root + card_page(system.id)) if live else None,
            tag("a", "Run a fight", href=f"{root}table/?rule={system.id}") if live else None,
            class_="onward",
        ),
        class_="widget pick",
        data_system=system.id if live else None,
        hidden=shown is False,
    )


def _reason(candidate: Candidate, key: str, answer: str, root: str, *, hidden: bool) -> Markup:
    verdict, fact, rule, opinion = reason(candidate, key, answer)
    return tag(
        "li",
        tag("span", _VERDICTS[verdict], class_="mark"),
        " ",
        tag(
            "span",
            tag("b", QUESTIONS[key].options[answer].wish, ":"),
            " ",
            prose(fact),
            " ",
            opinion and tag("i", opinion),
            _source(candidate, rule, root) if rule else None,
        ),
        class_=verdict.name.lower(),
        data_answer=answer,
        hidden=hidden,
    )


def _source(candidate: Candidate, rule: Rule, root: str) -> Markup:
    return tag(
        "a",
        _WEAK.get(rule.grade, "rule"),
        href=root + system_page(candidate.id, rule.id),
        class_="source weak" if rule.grade in _WEAK else "source",
    )


def _remarks(candidate: Candidate, root: str) -> Iterator[Markup]:
    notes = (each.note for rule in candidate.system.rules for each in rule.citations)
    for note in dict.fromkeys(each for each in notes if each.startswith("only the order of play")):
        yield join(f"On this site {note}.")
    if candidate.alike:
        alike = registry.system(candidate.alike)
        yield join("Close kin: ", tag("a", alike.name, href=root + system_page(alike.id)), ".")


def _measures(opening: list[Candidate]) -> Markup:
    def cell(element: str, each: Candidate, content: Markup, scope: str | None = None) -> Markup:
        return tag(element, content, scope=scope, data_system=each.id, hidden=each not in opening)

    names = (cell("th", each, breakable(each.system.name), "col") for each in CANDIDATES)
    rows = (
        tag(
            "tr",
            tag("th", prose(measure.label), scope="row"),
            (cell("td", each, figure(each.system, key)) for each in CANDIDATES),
        )
        for key, measure in MEASURES.items()
    )
    return tag(
        "div",
        tag("h3", "Side by side"),
        tag(
            "table",
            tag("thead", tag("tr", tag("td"), names)),
            tag("tbody", rows),
            class_="measures",
        ),
        method(),
        tag("p", "Watch one fight under two of them:", class_="remark"),
        tag("ul", class_="pairs"),
        class_="widget beside",
    )


def _typical(root: str) -> Markup:
    def fold(title: str, answers: Answers, first: bool) -> Markup:
        cards = (_card(each, answers.items(), root) for each in picks(answers))
        return tag("details", tag("summary", title), cards, class_="fold", open=first)

    return tag(
        "div",
        tag("p", "The questions need JavaScript. Here are our picks for some typical tables."),
        (fold(*each, first=at == 0) for at, each in enumerate(TYPICAL.items())),
        class_="scriptless",
    )
