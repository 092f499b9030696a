"""A system's procedure and disputes, generated from the rules that run, as outlines that unfold.

What a system takes from an earlier one is given in short, with the way to the rest."""

from collections.abc import Iterable

from rulescore.engine.system import System
from rulescore.render.addresses import system_page
from rulescore.render.html.controls import cite_button
from rulescore.render.html.sources import citation_list
from rulescore.render.markup import Content, Markup, join, prose, separated, tag
from rulescore.sources.dispute import Dispute, Reading
from rulescore.sources.rule import Rule
from rulescore.systems import registry


def procedure(system: System, root: str = "") -> Markup:
    """Every rule of the system, once, under its anchor."""
    listed: set[Rule] = set()

    def entries(rules: Iterable[Rule]) -> list[Markup]:
        found = []
        for rule in rules:
            if rule not in listed:
                listed.add(rule)
                parts = entries(system.parts_of(rule))
                entry = _rule(rule, system, root)
                found.append(tag("li", entry, tag("ul", parts) if parts else None))
        return found

    return join(
        tag("ul", entries(system.outline), class_="procedure"),
        tag(
            "details",
            tag("summary", "Our conventions, the same in every edition"),
            tag("ul", entries(map(system.in_force, system.conventions)), class_="procedure"),
            class_="conventions",
        ),
    )


def _entry(
    kind: str, id: str, name: str, note: str, home: System | None, *content: Content
) -> Markup:
    # The anchor is inside the fold, so that a link to it opens the fold even without scripts.
    return tag(
        "details",
        tag(
            "summary",
            tag("span", name, class_="rule-name"),
            " ",
            tag("span", f"as in {home.name}" if home else note, class_="gloss"),
        ),
        tag("div", content, id=id, class_=kind),
        class_="entry inherited" if home else "entry",
    )


def _rule(rule: Rule, system: System, root: str) -> Markup:
    book = rule.id.partition(".")[0]
    home = registry.system(book) if book != system.id and book in registry.IDS else None
    switches = (tag("a", each.question, href=f"#{each.id}") for each in rule.disputes)
    return _entry(
        "rule",
        rule.id,
        rule.title,
        f"grade: {rule.grade}",
        home,
        tag("p", prose(rule.text), " ", cite_button(f"{system.id}#{rule.id}")),
        citation_list(rule.citations[:1] if home else rule.citations),
        _the_rest("Its other sources, and any choices of ours", home, rule.id, root)
        if home and rule.citations[1:]
        else None,
        tag("p", "See also: ", separated(switches, " · "), class_="switches")
        if rule.disputes
        else None,
    )


def _the_rest(what: str, home: System, anchor: str, root: str) -> Markup:
    link = tag("a", home.name, href=root + system_page(home.id, anchor))
    return tag("p", f"{what}: ", link, class_="switches")


def disputes(system: System, root: str = "") -> Markup:
    """Its own before those that it inherits, and open questions before optional rules."""
    homes = {each: _first_to_raise(each, system) for each in system.disputes}
    ordered = sorted(homes, key=lambda each: (homes[each] is not None, each.optional))
    return join(_dispute(each, system, homes[each], root) for each in ordered)


def _first_to_raise(dispute: Dispute, system: System) -> System | None:
    first = next((each for each in registry.all_systems() if dispute in each.disputes), system)
    return None if first is system else first


def _dispute(dispute: Dispute, system: System, home: System | None, root: str) -> Markup:
    default = system.default(dispute)
    content = argued(dispute, default)
    if home:
        readings = (tag("li", _stated(e, dispute, default)) for e in dispute.readings.values())
        what = "Its sources" if dispute.optional else "The sources, and who holds each reading"
        content = join(
            tag("ul", readings, class_="readings"), _the_rest(what, home, dispute.id, root)
        )
    return _entry(
        "dispute",
        dispute.id,
        dispute.question,
        "optional rule" if dispute.optional else "",
        home,
        content,
        tag("p", cite_button(f"{system.id}#{dispute.id}")),
    )


def argued(dispute: Dispute, default: str) -> Markup:
    """The passage at issue, then each reading and who holds it."""
    readings = (_reading(each, dispute, default) for each in dispute.readings.values())
    return join(
        (
            tag(
                "div",
                tag("p", tag("i", "At issue: "), prose(dispute.at_issue.text)),
                citation_list(dispute.at_issue.citations),
                class_="at-issue",
            )
            if dispute.at_issue
            else None
        ),
        tag("ul", readings, class_="readings"),
    )


def _reading(reading: Reading, dispute: Dispute, default: str) -> Markup:
    held = "We saw nobody hold it." if reading.is_ours else "Who holds or reports it:"
    return tag(
        "li",
        _stated(reading, dispute, default),
        None if dispute.optional else tag("p", held, class_="held"),
        citation_list(reading.citations),
    )


def _stated(reading: Reading, dispute: Dispute, default: str) -> Markup:
    ours = dispute.only_our_choice(reading, default)
    mark = "the default, by our choice alone" if ours else "used unless you switch"
    return join(
        tag("b", reading.label.rstrip("."), "."),
        " ",
        prose(reading.text),
        tag("span", mark, class_="new") if reading.id == default else None,
    )
