"""Rules that run, and how a system's module writes them."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc
from typing import TYPE_CHECKING, Concatenate, Generic, ParamSpec, TypedDict, TypeVar, Unpack, cast

from rulescore.model.terms import Basic, Term
from rulescore.sources.card import Wording
from rulescore.sources.citation import Citation
from rulescore.sources.dispute import Dispute
from rulescore.sources.rule import Clock, Durations, Feature, Rule

if TYPE_CHECKING:
    from rulescore.engine.table import Table

P = ParamSpec("P")
R_co = TypeVar("R_co", covariant=True)
AnyRule = TypeVar("AnyRule", bound=Rule)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Step(Rule, Generic[P, R_co]):
    """A rule with a function. Calling it runs whichever version the system at the table has."""

    function: Callable[Concatenate["Table", P], R_co]

    def __call__(self, table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> R_co:
        # As `System.in_force`, without the call: every rule that runs comes through here.
        step: Step[P, R_co] = table.system.replaced.get(self, self)  # type: ignore[assignment]
        return step.function(table, *args, **kwargs)


class Details(TypedDict, total=False):
    """See `Rule`."""

    parts: tuple[Rule, ...]
    disputes: tuple[Dispute, ...]
    reads: tuple[str | Term, ...]
    asks: tuple[str, ...]
    declares: tuple[Basic, ...]
    declares_under: tuple[Dispute, str] | None
    features: dict[Feature, str]
    card: Wording


class Rulebook:
    """Makes the rules of one system. Ids are `<system>.<name>`, and never change once published."""

    def __init__(self, system: str) -> None:
        self._system = system

    def __call__(
        self, title: str, cite: Citation, *more: Citation, **details: Unpack[Details]
    ) -> Callable[[Callable[Concatenate["Table", P], R_co]], Step[P, R_co]]:
        """Decorates a function. Its name gives the id, and its docstring is our paraphrase."""

        def make(function: Callable[Concatenate["Table", P], R_co]) -> Step[P, R_co]:
            return Step(
                id=self._id(function.__name__),
                title=title,
                text=cleandoc(function.__doc__ or ""),
                citations=(cite, *more),
                function=function,
                **details,
            )

        return make

    def stated(
        self,
        name: str,
        title: str,
        text: str,
        cite: Citation,
        *more: Citation,
        **details: Unpack[Details],
    ) -> Rule:
        """A rule with no function of its own: other rules' events cite it."""
        return Rule(id=self._id(name), title=title, text=text, citations=(cite, *more), **details)

    def durations(
        self, clock: Clock, text: str, cite: Citation, *more: Citation, card: Wording = ""
    ) -> Durations:
        return Durations(
            id=self._id("durations"),
            title="When an effect ends",
            text=text,
            citations=(cite, *more),
            clock=clock,
            card=card,
        )

    def restated(
        self,
        rule: AnyRule,
        text: str,
        cite: Citation,
        *more: Citation,
        **details: Unpack[Details],
    ) -> AnyRule:
        """Another book's rule that works the same here, under this book's words and citation."""
        own = {"id": self._id(rule.id.partition(".")[2]), "text": text, "citations": (cite, *more)}
        return cast(Callable[..., AnyRule], type(rule))(**vars(rule) | own | details)

    def _id(self, name: str) -> str:
        return f"{self._system}.{name.strip('_').replace('_', '-')}"
