"""A system is an outline of rules; an amendment states only what it changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from rulescore.engine.conventions import CONVENTIONS, durations
from rulescore.engine.state import Act, Harm
from rulescore.engine.step import AnyRule, Step
from rulescore.model.encounter import Combatant
from rulescore.model.spells import SpellList
from rulescore.model.terms import Term
from rulescore.sources.citation import Work
from rulescore.sources.dispute import Dispute
from rulescore.sources.rule import Durations, Feature, Rule

if TYPE_CHECKING:
    from rulescore.engine.table import Table

Line = Literal["original", "basic", "advanced", "modern"]
Amendment = Callable[["System"], "System"]
_SECTIONS = ("opening", "round", "on_harm", "conventions")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class System:
    id: str
    name: str
    year: int | None
    """None where the source is undated."""
    book: Work
    line: Line
    follows: str | None = None
    """The id of the system that it grew from."""
    official: bool = True
    """False for clones, playtests and house rules."""
    reach: int
    """Feet within which a pair is in melee."""
    spell_list: SpellList = "adnd1"
    """Whose levels and casting times its spells have."""
    low_wins: bool = False
    """Whether the lower initiative die is the better."""
    opening: tuple[Step[[], None], ...] = ()
    """Run once. Whatever they schedule is round 0."""
    round: tuple[Step[[], None], ...]
    """Run at the start of each round, to declare, roll and schedule."""
    on_harm: tuple[Step[[Harm], None], ...] = ()
    """Run for each attack or hostile spell, landed or not, as its moment takes effect."""
    lowers_bow: Callable[["Table", Combatant], bool] | None = None
    """Asked of each shooter who ends a round in melee: whether it could not well shoot on."""
    guard_lost: Callable[["Table", Act, Combatant], int] | None = None
    """Asked of each attack on an armour class: how much of it the target has given up."""
    engaged_stay: bool = False
    """Whether those in melee stay to fight, for want of a rule on leaving for another foe."""
    moves_and_casts: bool = False
    """Whether its own turns bring a caster within reach. If not, closing takes a round."""
    plans_wait: bool = False
    """Whether a spell that runs into a later round puts off what was planned for that round."""
    durations: Durations = durations
    conventions: tuple[Rule, ...] = CONVENTIONS
    defaults: Mapping[Dispute, str] = field(default_factory=dict)
    """Readings that differ here from a shared dispute's default."""
    replaced: Mapping[Rule, Rule] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<System {self.id}>"

    def in_force(self, rule: AnyRule) -> AnyRule:
        return self.replaced.get(rule, rule)  # type: ignore[return-value]  # A cast is a call.

    def amended(self, *amendments: Amendment, **heading: Any) -> "System":
        """A system that follows this one. `heading` gives its id, name, year and book."""
        heading.setdefault("follows", self.id)
        system = changed(self, **heading)
        for amend in amendments:
            system = amend(system)
        return system

    def parts_of(self, rule: Rule) -> tuple[Rule, ...]:
        return tuple(self.in_force(part) for part in rule.parts)

    @cached_property
    def outline(self) -> tuple[Rule, ...]:
        """The book's own top-level rules, in the order of play."""
        steps: tuple[Rule, ...] = (*self.opening, *self.round, *self.on_harm, self.durations)
        return tuple(map(self.in_force, steps))

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """Every rule that an event may cite, each once."""

        def walk(rules: tuple[Rule, ...]) -> Iterator[Rule]:
            for rule in rules:
                yield rule
                yield from walk(self.parts_of(rule))

        return tuple(dict.fromkeys(walk((*self.outline, *map(self.in_force, self.conventions)))))

    @cached_property
    def disputes(self) -> tuple[Dispute, ...]:
        return tuple(dict.fromkeys(each for rule in self.rules for each in rule.disputes))

    @cached_property
    def reads(self) -> tuple[str | Term, ...]:
        return tuple(dict.fromkeys(each for rule in self.rules for each in rule.reads))

    def default(self, dispute: Dispute) -> str:
        return self.defaults.get(dispute, dispute.default)


def rules_stating(system: System) -> dict[Feature, Rule]:
    # Where an amendment and its parent both speak, the later book has the last word.
    rules = sorted(system.rules, key=lambda rule: rule.id.startswith(f"{system.id}."))
    return {feature: rule for rule in rules for feature in rule.features}


def replace(rule: Rule, *, by: Rule) -> Amendment:
    """Wherever `rule` is called or cited, at any depth, `by` stands instead."""

    def amend(system: System) -> System:
        old = system.in_force(rule)
        if old not in system.rules:
            raise LookupError(f"{system.id} has no rule {rule.id} to replace")
        earlier = {was: by if now is old else now for was, now in system.replaced.items()}
        return changed(system, replaced={**earlier, old: by})

    return amend


def insert(step: Step[..., None], *, before: Rule) -> Amendment:
    return _splice(before, lambda found: (step, found))


def drop(rule: Rule) -> Amendment:
    """Removes a top-level rule. To remove a part, replace the rule that holds it."""
    return _splice(rule, lambda found: ())


def react(step: Step[[Harm], None]) -> Amendment:
    return lambda system: changed(system, on_harm=(*system.on_harm, step))


def _splice(rule: Rule, edit: Callable[[Rule], tuple[Rule, ...]]) -> Amendment:
    def amend(system: System) -> System:
        for section in _SECTIONS:
            rules = getattr(system, section)
            for at, found in enumerate(rules):
                if system.in_force(found) is system.in_force(rule):
                    edited: Any = (*rules[:at], *edit(found), *rules[at + 1 :])
                    return changed(system, **{section: edited})
        raise LookupError(f"{system.id} has no top-level rule {rule.id}")

    return amend
