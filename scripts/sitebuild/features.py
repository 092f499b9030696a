"""The table of what each system does, each cell linked to the rule that says so."""

from rulescore.engine.system import System, rules_stating
from rulescore.render.addresses import system_page
from rulescore.render.markup import Markup, tag
from rulescore.sources.rule import Feature
from rulescore.systems import registry
from sitebuild.fence import Fence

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


class RulesFeatures(Fence):
    def html(self, root: str) -> Markup:
        head = tag("tr", (tag("th", each, scope="col") for each in ("System", *HEADINGS.values())))
        rows = (_row(each, root) for each in registry.all_systems())
        return tag(
            "div",
            tag("table", tag("thead", head), tag("tbody", rows), class_="features"),
            class_="scrolls",
            tabindex="0",
            role="region",
            aria_label="Features of each system",
        )


def _row(system: System, root: str) -> Markup:
    stating = rules_stating(system)
    return tag(
        "tr",
        tag(
            "th",
            tag("a", system.name, href=root + system_page(system.id)),
            tag("span", system.year or "undated", class_="year"),
            scope="row",
        ),
        (
            tag(
                "td",
                tag(
                    "a",
                    stating[each].features[each],
                    href=root + system_page(system.id, stating[each].id),
                ),
            )
            for each in HEADINGS
        ),
    )
