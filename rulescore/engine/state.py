"""The pieces of a fight in progress. All are hashable, so that equal states merge."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from rulescore.model.encounter import Combatant, Intent
from rulescore.model.timeline import Follows, Slot
from rulescore.sources.rule import Rule

if TYPE_CHECKING:
    from rulescore.engine.table import Table

T = TypeVar("T", bound=Hashable)

Out = Literal["down", "disabled", "fled", "absent"]
Casting = Literal["ready", "casting", "spent", "lost"]
ActKind = Literal["blow", "shot", "spell", "move", "other", "check"]
"""A `check` is bookkeeping, such as morale: nobody's action, and made even if its actor is out."""
HOSTILE = ("blow", "shot", "spell")


class Status(Struct, frozen=True, cache_hash=True):
    intent: Intent
    out: Out | None = None
    spell: Casting = "ready"


class Act(Struct, frozen=True, cache_hash=True):
    """Something that a combatant is due to do."""

    actor: Combatant
    kind: ActKind
    rule: Rule
    """The rule that puts it here; its events cite this."""
    perform: Callable[["Table", "Act"], None]
    """A module-level function, never a closure: equal acts must compare equal."""
    target: Combatant | None = None
    nth: int = 1
    """Which of the actor's blows or shots this is."""
    bonus: int = 0
    multiplier: int = 1
    feet: int = 0
    retargets: bool = True
    even_if_fallen: bool = False
    detail: Hashable = None
    """For a system's own use."""


class Beat(Struct, frozen=True, cache_hash=True):
    """A moment still to come: its acts read the same state and take effect together."""

    acts: tuple[Act, ...]
    slot: Slot | None = None
    follows: Follows = "after"
    opens: tuple[Combatant, ...] = ()
    """Those whose turn comes with it, and who may decide only now what to do."""


class Harm(Struct, frozen=True):
    """An attack or hostile spell as its target meets it, whether or not it lands."""

    victim: Combatant
    by: Act
    hit: bool = False
    """A blow or shot hit, or a spell that allows no save struck."""
    damage: int = 0
    """No more than the victim had left."""
    save: Literal["passed", "failed"] | None = None
    disables: bool = False
    heals: int = 0
    """Hit points restored. Such a one is no attack, and no rule reacts to it."""
    counted: bool = False
    """The DM has since set the victim's hit points, so its damage is not taken off them."""


class UndrawnHitPoints:
    """Everyone's hit points, as exact odds hold them: a look at one must try all it may be."""

    def at_most(self, index: int) -> int:
        """Enough to roll damage by. The odds cut that down before any rule sees its size."""
        raise NotImplementedError


class UndrawnHarms:
    """A moment's harms, as exact odds hold them: an attack is rolled only if a rule looks."""

    def add_attack(
        self, victim: Combatant, by: Act, roll: Callable[..., tuple[bool, int]], *terms: Hashable
    ) -> Harm:
        """`roll` gives the hit and the damage, from the table's dice and the `terms` alone."""
        raise NotImplementedError


class Span(Enum):
    """How long a note is kept. The shorter, the more states merge and the faster the odds."""

    SCHEDULING = auto()
    ROUND = auto()
    FIGHT = auto()


class Note(Generic[T]):
    """Something that a rule needs to remember, and the value that it has until it is set."""

    def __init__(self, span: Span, default: T) -> None:
        self.span = span
        self.default = default


NoteKey = tuple[Note[Any], Hashable]
"""A note, and whom or what it is about."""


class State(Struct, frozen=True, cache_hash=True):
    """All but hit points, which the odds follow separately."""

    statuses: tuple[Status, ...]
    notes: frozenset[tuple[NoteKey, Hashable]]
    agenda: tuple[Beat, ...]
