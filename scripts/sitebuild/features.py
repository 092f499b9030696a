"""The table of what each system does, each cell linked to the rule that says so."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from mkdocs.utils.meta import get_data

from rulescore.engine.system import System, rules_stating
from rulescore.render.addresses import system_page
from rulescore.render.html.consequences import MEASURES, method
from rulescore.render.markup import Content, Markup, bare, join, prose, tag
from rulescore.sources.citation import Grade
from rulescore.sources.rule import Feature
from rulescore.systems import registry
from sitebuild.feature_classes import CLASSES, classes_of
from sitebuild.fence import Fence
from sitebuild.measures import figure

Key = TypeVar("Key", bound=str)

HEADINGS: dict[Feature, str] = {
    "die": "Die",
    "who_rolls": "Side or individual",
    "rerolled": "Rerolled",
    "declarations": "Declarations",
    "ties": "Ties",
    "surprise": "Surprise",
    "weapon_speed": "Weapon speed",
    "spell_loss": "Spell loss",
}
FAMILIES = {
    "original": "The original game",
    "basic": "The Basic line",
    "advanced": "Advanced D&D",
    "modern": "Third edition onward",
    "descendants": "Descendants",
}
_DESCENDANTS = ("swords-and-wizardry", "popcorn", "demon-lord", "shadowdark")
_PAGES = Path(__file__).parents[2] / "docs/systems"
_LABELS = {key: each.label for key, each in MEASURES.items()}


class RulesFeatures(Fence):
    def html(self, root: str) -> Markup:
        return tag(
            "rules-features",
            tag("link", rel="stylesheet", href=f"{root}assets/css/features.css"),
            _filters(),
            _table("rules", "The rules", HEADINGS, partial(_stated, root=root), root),
            _table("measures", "What they do to play", _LABELS, figure, root, method()),
            tag("p", "No system has all of that. ", _clear(), class_="nothing", hidden=True),
        )


def _filters() -> Markup:
    classes = (
        _menu(
            HEADINGS[feature], feature, _options({"": "Any"} | {k: e.label for k, e in of.items()})
        )
        for feature, of in CLASSES.items()
    )
    views = (
        tag("optgroup", _options({"": "All the rules"}), _options(HEADINGS), label="Rules"),
        tag("optgroup", _options({"measures": "All the measures"} | _LABELS), label="Measures"),
    )
    name = tag("input", type="search", name="name", placeholder="B/X, 5e, OSRIC…")
    return tag(
        "form",
        tag(
            "div",
            tag("label", tag("span", "Name"), name),
            _menu("Family", "family", _options({"": "Any"} | FAMILIES)),
            classes,
            class_="filters",
        ),
        tag(
            "div",
            tag("p", f"All {len(registry.IDS)} systems", role="status"),
            _clear(),
            _menu("Show", "show", views),
            class_="tally",
        ),
        class_="widget",
        aria_label="Filter the systems",
        autocomplete="off",
    )


def _clear() -> Markup:
    return tag("button", "Clear", type="button", name="clear", hidden=True)


def _menu(label: str, name: str, options: Content) -> Markup:
    return tag("label", tag("span", label), tag("select", options, name=name))


def _options(labels: Mapping[Key, str]) -> Iterable[Markup]:
    return [tag("option", bare(label), value=key) for key, label in labels.items()]


def _table(
    view: str,
    caption: str,
    headings: Mapping[Key, str],
    cell: Callable[[System, Key], Markup],
    root: str,
    before: Content = None,
) -> Markup:
    head = (tag("th", prose(each), scope="col", data_column=key) for key, each in headings.items())
    rows = (
        tag(
            "tr",
            tag(
                "th",
                tag("a", system.name, href=root + system_page(system.id)),
                " ",
                tag("span", system.year or "undated", class_="year"),
                scope="row",
            ),
            (
                tag("td", cell(system, key), data_column=key, data_label=bare(heading))
                for key, heading in headings.items()
            ),
            data_names=_names(system),
            data_classes=" ".join(_classes(system)),
        )
        for system in registry.all_systems()
    )
    return tag(
        "section",
        before,
        tag(
            "table",
            tag("caption", caption),
            tag("thead", tag("tr", tag("th", "System", scope="col"), head)),
            tag("tbody", rows),
            class_="features",
        ),
        data_view=view,
    )


def _stated(system: System, feature: Feature, root: str) -> Markup:
    rule = rules_stating(system)[feature]
    link = tag("a", rule.features[feature], href=root + system_page(system.id, rule.id))
    return join(link, " ", tag("small", "unverified")) if rule.grade is Grade.UNVERIFIED else link


def _classes(system: System) -> list[str]:
    family = "descendants" if system.id in _DESCENDANTS else system.line
    found = (f"{feature}={each}" for feature in CLASSES for each in classes_of(system, feature))
    return [f"family={family}", *found]


def _names(system: System) -> str:
    """The words that find it. A variant also answers to its edition's nicknames."""
    editions = (each for each in registry.IDS if f"{system.id}-".startswith(f"{each}-"))
    names = " ".join((system.name, str(system.year or ""), *map(_nicknames, editions))).lower()
    return " ".join(dict.fromkeys((*names.split(), *names.replace("/", " ").split())))


@cache
def _nicknames(system_id: str) -> str:
    _, meta = get_data((_PAGES / f"{system_id}.md").read_text(encoding="utf-8"))
    return " ".join(map(str, meta.get("tags", ())))
