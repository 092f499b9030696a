"""Fences that list what the rule objects say."""

from collections.abc import Iterable

from rulescore.model import terms
from rulescore.model.weapons import WEAPON_NAMES
from rulescore.render.addresses import METHOD, card_page, system_page
from rulescore.render.citations import work_pieces
from rulescore.render.html import procedure
from rulescore.render.html.sources import by_author, grade_badge, linked, work_list, works_cited
from rulescore.render.markup import Content, Markup, join, separated, tag
from rulescore.sources.citation import HOUSE, Grade, Work
from rulescore.systems import registry
from rulescore.systems.workshop.options import KEYS, Option
from rulescore.systems.workshop.recipe import DEFAULTS, PHASES, written
from sitebuild.fence import Fence


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Markup:
    return tag(
        "table",
        tag("thead", tag("tr", (tag("th", each) for each in headings))),
        tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows)),
    )


class RulesHeading(Fence):
    system: str

    def html(self, root: str) -> Markup:
        system = registry.system(self.system)
        parts: list[Content] = [system.year or "Undated", tag("cite", system.book.title)]
        if system.book.author:
            parts.append(system.book.author)
        if system.follows:
            parent = registry.system(system.follows)
            parts.append(["after ", tag("a", parent.name, href=root + system_page(parent.id))])
        return tag("p", separated(parts, " · "), class_="dateline")


class RulesProcedure(Fence):
    system: str

    def html(self, root: str) -> Markup:
        return join(
            tag(
                "p",
                "The rules that run on this page, in the order of play and in our words. Each "
                "source carries a ",
                tag("a", "grade", href=f"{root}{METHOD}#evidence-grades"),
                " for how directly we saw it. For players, there is a ",
                tag("a", "one-page card", href=root + card_page(self.system)),
                ".",
                class_="aside",
            ),
            procedure.procedure(registry.system(self.system), root),
        )


class RulesDisputes(Fence):
    system: str

    def html(self, root: str) -> Markup:
        return procedure.disputes(registry.system(self.system), root)


class RulesSources(Fence):
    system: str

    def html(self, root: str) -> Markup:
        return work_list(works_cited(registry.system(self.system)))


class RulesBibliography(Fence):
    rulebooks: bool
    """The systems' own books, or everything else."""

    def html(self, root: str) -> Markup:
        systems = registry.all_systems()
        citing: dict[Work, list[Markup]] = {}
        for system in systems:
            for work in works_cited(system):
                link = tag("a", system.name, href=root + system_page(system.id, "sources"))
                citing.setdefault(work, []).append(link)
        books = dict.fromkeys(system.book for system in systems)
        return tag(
            "ul",
            (
                tag(
                    "li",
                    linked(work_pieces(work)),
                    " ",
                    tag("span", separated(citing[work], ", "), class_="cited-by"),
                )
                for work in (books if self.rulebooks else by_author(citing.keys() - books))
            ),
            class_="works",
        )


class RulesGrades(Fence):
    def html(self, root: str) -> Markup:
        rules = {rule for system in registry.all_systems() for rule in system.rules}
        return table(
            ("Grade", "Meaning", "Rules"),
            (
                (grade_badge(each), each.value.capitalize(), sum(r.grade is each for r in rules))
                for each in Grade
                if each is not HOUSE
            ),
        )


class RulesRecipe(Fence):
    """The keys of a house rule."""

    def html(self, root: str) -> Markup:
        def linked_value(value: str, option: Option) -> Markup:
            system, rule = option.origin()
            return tag("a", tag("code", value), href=root + system_page(system.id, rule.id))

        def values(name: str) -> Content:
            options = KEYS[name].options
            default = written(DEFAULTS[name])
            if name == "phases":
                return linked_value(", ".join(PHASES), options[default])
            listed = sorted(filter(None, options), key=lambda each: each != default)
            return separated((linked_value(each, options[each]) for each in listed), ", ")

        return table(
            ("Key", "Values"),
            (((tag("code", name), " ", key.question), values(name)) for name, key in KEYS.items()),
        )


class RulesVocabulary(Fence):
    """The words that the systems add to an encounter file."""

    def html(self, root: str) -> Markup:
        words = registry.vocabulary()
        lists = {
            "Dice and choice purposes": words.purposes,
            "Weapons": sorted(WEAPON_NAMES),
        }
        return join(
            self._terms("Key", words.facts.values()),
            self._terms("Action", words.actions.values()),
            self._terms("Trait", words.traits.values()),
            (tag("p", tag("b", f"{name}: "), ", ".join(each), ".") for name, each in lists.items()),
        )

    def _terms(self, heading: str, listed: Iterable[terms.Term]) -> Markup:
        return table(
            (heading, "Meaning"),
            ((tag("code", term.key), term.meaning + _values(term)) for term in listed),
        )


def _values(term: terms.Term) -> str:
    if not isinstance(term, terms.Fact):
        return ""
    if isinstance(term.values, range):
        return f" ({term.values[0]} to {term.values[-1]})"
    return f" ({', '.join(term.values) if isinstance(term.values, tuple) else 'true or false'})"
