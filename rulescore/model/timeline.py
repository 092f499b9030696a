"""What happened in a fight. These are the fields of the JSON output."""

from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import force_setattr

from rulescore.model.address import Address
from rulescore.model.names import with_minus_signs

Order = Literal["before", "together", "unordered", "conflict"]
Follows = Literal["after", "unordered", "conflict"]
Origin = Literal["seed", "typed", "default"]
EventKind = Literal[
    "arrival", "attack", "break", "choice", "complexity", "concentration", "condition", "conflict",
    "critical_event", "declare", "deed", "delay", "down", "effect", "flat_footed", "flee",
    "grapple", "initiative", "lapse", "losses", "marker", "mention", "morale", "move", "no_parry",
    "order", "parry", "provoke", "ready", "resume", "ruling", "spell", "spell_begun",
    "spell_blocked", "spell_ended", "spell_lost", "step", "struck", "surprise", "surprised", "tie",
    "trigger", "wait",
]  # fmt: skip

TOTAL = "total"
"""As a die: what a player has called out, modifiers and all."""


class Answer(Struct, frozen=True):
    """One roll or choice, and where it came from."""

    address: str
    label: str
    die: str | None
    """Such as `d20`, or `total`; none for a choice."""
    value: int | str
    origin: Origin
    options: tuple[str, ...] = ()
    """For a choice, all that it could have been."""
    overruled: str | None = None
    """For an attack roll: `hit` or `miss`, if the referee said so."""
    prompt: str = ""
    """For a choice, the question as a person is asked it."""
    wordings: tuple[str, ...] = ()
    """How a menu puts each of the options."""

    @property
    def at(self) -> Address:
        return cast(Address, Address.read(self.address))

    @property
    def menu(self) -> dict[str, str]:
        return dict(zip(self.options, self.wordings, strict=True))


class Declaring(Struct, frozen=True):
    """A combatant whose action is asked for, and what it will do unless told otherwise."""

    address: str
    id: str
    name: str
    action: str
    target: str
    weapon: str
    spell: str


class Upcoming(Struct, frozen=True):
    label: str
    actors: tuple[str, ...]


class Prompt(Struct, frozen=True):
    """A roll or choice that play is waiting for."""

    address: str
    label: str
    prompt: str
    die: str | None = None
    lowest: int | None = None
    highest: int | None = None
    options: tuple[str, ...] = ()
    """For a choice; the first is the default."""
    wordings: tuple[str, ...] = ()
    context: str = ""
    point: int = 0
    """Which of the round's moments is under way; 0 before the first."""
    declaring: tuple[Declaring, ...] = ()
    upcoming: tuple[Upcoming, ...] = ()
    """The rest of the round, when actions are being asked for too."""


class Event(Struct, frozen=True, kw_only=True):
    kind: EventKind
    actor: str | None = None
    target: str | None = None
    hit: bool | None = None
    damage: int | None = None
    spell: str | None = None
    among: tuple[str, ...] = ()
    """The combatants that a tie, or a remark with no actor, is about."""
    rule: str
    text: str
    answers: tuple[Answer, ...] = ()

    @property
    def subject(self) -> str | None:
        """Its actor, or the one combatant that it is about."""
        return self.actor or (self.among[0] if len(self.among) == 1 else None)


class Slot(Struct, frozen=True):
    """A place on the system's clock: the band `Goblins` and the tick `missiles`."""

    band: str
    tick: str = ""

    def __post_init__(self) -> None:
        if "-" in self.tick:
            force_setattr(self, "tick", with_minus_signs(self.tick))

    @property
    def count(self) -> int | None:
        """The tick's number, if it is one."""
        digits = self.tick.replace("−", "-")
        return int(digits) if digits.removeprefix("-").isdecimal() else None

    @property
    def label(self) -> str:
        joint = ": " if self.count is None else " "
        return joint.join(part for part in (self.band, self.tick) if part)


class Moment(Struct, frozen=True, kw_only=True):
    """Events that read the same prior state and take effect together."""

    label: str
    slot: int | None
    """An index into the round's clock; none for the declarations and dice that open a round."""
    follows: Follows = "after"
    """How the rules place it against the moment before."""
    events: tuple[Event, ...]

    @property
    def simultaneous(self) -> bool:
        """Whether several combatants act in it."""
        acting = {each.actor for each in self.events if each.kind in ("attack", "spell", "move")}
        return self.slot is not None and len(acting) > 1


class ActName(Struct, frozen=True):
    actor: str
    act: str
    nth: int


class Relation(Struct, frozen=True, kw_only=True):
    """How a pairwise system orders two acts."""

    first: ActName
    second: ActName
    relation: Order
    rule: str
    text: str


class Timing(Struct, frozen=True):
    """The segment that a rule gives an act, in order to set it against another."""

    actor: str
    what: str
    segment: int
    start: int | None = None
    """For an act that takes time, the segment in which it begins."""


class Standing(Struct, frozen=True):
    name: str
    side: str
    hp: int
    out: str | None = None
    """Why it is not fighting: `down`, `disabled`, `fled`, or `absent` until it arrives."""
    formerly: tuple[str, ...] = ()
    """Its earlier names, if the DM has changed it in the fight."""
    group: str = ""
    """The id of its entry, which those alike share."""


class Part(Struct, frozen=True):
    """What one combatant, or several alike, do at one place in the order."""

    name: str
    """Such as `Orcs 1–8`."""
    actors: tuple[str, ...]
    does: str


class Place(Struct, frozen=True, kw_only=True):
    """One step of a round's order."""

    label: str
    parts: tuple[Part, ...]
    together: bool = False
    follows: Follows = "after"
    tied: bool = False
    """The dice did not part it from the place before."""
    before: tuple[str, ...] = ()
    """What comes just before it, such as a spell's start or an effect's end."""
    after: tuple[str, ...] = ()


class Round(Struct, frozen=True, kw_only=True):
    number: int
    system: str
    clock: tuple[Slot, ...]
    """Every phase, segment or count of the round, the empty ones too."""
    moments: tuple[Moment, ...]
    relations: tuple[Relation, ...]
    timings: tuple[tuple[Timing, ...], ...]
    """Each comparison of segments: an act, and then those that are set against it."""
    after: tuple[Standing, ...]
    order: tuple[Place, ...] = ()
    """In order-only play."""

    @property
    def events(self) -> list[Event]:
        return [event for moment in self.moments for event in moment.events]


class Fight(Struct, frozen=True, kw_only=True):
    """A played fight."""

    system: str
    title: str
    seed: int
    combatants: tuple[Standing, ...]
    rounds: tuple[Round, ...]
    over: bool
    winner: str | None
    readings: dict[str, str]
    """The reading applied for each dispute that came up."""
    assumptions: tuple[str, ...]
    ignored: tuple[str, ...]
    """Facts that the encounter states and this system has no use for."""
    unused_dice: tuple[str, ...]
    waiting_for: Prompt | None

    @property
    def cast(self) -> tuple[Standing, ...]:
        """Everyone as they now stand, with those who have joined since the start."""
        return self.rounds[-1].after

    @property
    def places(self) -> dict[str, int]:
        """The index in `cast` for every name that an event may use."""
        return {name: at for at, who in enumerate(self.cast) for name in (who.name, *who.formerly)}

    @property
    def events(self) -> list[Event]:
        return [event for round_ in self.rounds for event in round_.events]
