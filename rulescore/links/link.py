"""What a link holds."""

import dataclasses
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rulescore.analysis.odds.simulation import MAX_TRIALS
from rulescore.engine.system import System
from rulescore.links.packing import DAMAGED, pack, unpack
from rulescore.links.readings import (
    Readings,
    as_written,
    differences,
    present_defaults,
    to_write,
    unknown,
)
from rulescore.model.commands import GoOn, When
from rulescore.model.encounter import Encounter
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_ROUNDS
from rulescore.model.reader import read_encounter, read_rulings
from rulescore.model.saved import Commands, Rounds, SavedPlay, Seed
from rulescore.session.editions import commands_under
from rulescore.session.luck import luck_as_played
from rulescore.session.play import survey
from rulescore.session.setup import Setup
from rulescore.systems import registry

Kind = Literal["round", "compare", "odds"]

Trials = dict[str, Annotated[int, Meta(ge=1, le=MAX_TRIALS)]]
"""For each system whose odds are an estimate, how many fights it is from."""

_SYSTEMS_AT_MOST = 200


class Link(Struct, frozen=True):
    """A cited result, in terms of the present defaults."""

    kind: Kind
    setup: Setup
    """For odds, its `rounds` is the period that the question covers."""
    digest: str
    systems: tuple[str, ...] = ()
    """For a comparison, or odds under several."""
    own_readings: Readings = {}
    """Readings that its systems do not share, so that no ruling can say them."""
    question: tuple[str, ...] = ()
    """For odds."""
    rounds_from_here: int = 0
    """For odds reckoned from where the fight stands, the period in place of the set-up's."""
    trials: Trials = {}

    def encounter(self) -> Encounter:
        """As a saved fight."""
        setup = self.setup
        saved = SavedPlay(**asdict(setup.log))
        data = {**setup.encounter, "rulings": setup.rulings, "saved": saved}
        return read_encounter(data, registry.vocabulary())


class _Written(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its names and defaults never change. Format 1 had its commands among the answers."""

    kind: Kind
    systems: Annotated[list[str], Meta(min_length=1, max_length=_SYSTEMS_AT_MOST)]
    encounter: dict[str, object]
    answers: dict[str, int | str] = {}
    commands: Commands = ()
    readings: Readings = {}
    question: list[str] = []
    seed: Seed = 0
    rounds: Rounds = 1
    ask: bool = False
    rounds_from_here: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 0
    trials: Trials = {}
    began_under: str = ""
    """For a comparison, the system that the commands were given under."""
    order_only: bool = False
    reached: When = When(0)
    """For odds from where the fight stands."""
    luck: Literal["by round", "shared"] = "by round"
    """For a comparison. Format 1 dealt each system its rolls round by round."""
    digest: str


def write_link(link: Link) -> str:
    """The part of the address after `#`."""
    setup, vocabulary = link.setup, registry.vocabulary()
    met = read_encounter(setup.encounter, vocabulary)
    rulings = {**met.rulings, **read_rulings(setup.rulings, vocabulary)}
    ids = [registry.system(each).id for each in link.systems or [setup.system]]
    readings = {}
    for system in map(registry.system, [*ids, *_later_systems(setup.commands)]):
        chosen = {**link.own_readings.get(system.id, {}), **rulings}
        if to_keep := to_write(system, chosen):
            readings[system.id] = to_keep
    written = _Written(
        kind=link.kind,
        # The dictionary lists the systems in the registry's order, so that order packs small.
        systems=[
            *(each for each in registry.IDS if each in ids),
            *filter(registry.is_a_recipe, ids),
        ]
        if len(ids) > 2
        else ids,
        encounter=_fight_alone(met),
        answers=setup.answers,
        commands=setup.commands,
        readings=readings,
        question=list(link.question),
        seed=setup.seed,
        rounds=setup.rounds,
        ask=setup.ask,
        rounds_from_here=link.rounds_from_here,
        trials=link.trials,
        began_under=setup.system if link.systems and setup.commands else "",
        order_only=setup.order_only,
        reached=setup.reached if link.rounds_from_here else When(0),
        luck="shared" if link.kind == "compare" else "by round",
        digest=link.digest,
    )
    return pack(msgspec.json.encode(written))


def read_link(address: str) -> Link:
    content = unpack(address)
    try:
        written = msgspec.json.decode(content, type=_Written)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise InputError("", DAMAGED) from None
    compares, asks = written.kind == "compare", written.kind == "odds"
    several = len(written.systems) > 1
    if asks != bool(written.question) or (compares != several and not asks):
        raise InputError("", DAMAGED)
    systems = [*map(_system, written.systems)]
    if len(systems) > 2:
        systems.sort(key=registry.place_in_history)
    try:
        met = read_encounter(written.encounter, registry.vocabulary())
    except InputError as error:
        raise InputError("", f"The fight in this link cannot be read: {error}") from None
    rulings, own_readings = _as_rulings(
        [*systems, *map(_system, _later_systems(written.commands))], written.readings
    )
    setup = Setup(
        written.began_under or systems[0].id,
        written.seed,
        written.rounds,
        written.answers,
        written.ask,
        written.commands,
        written.order_only,
        written.reached,
        encounter=_fight_alone(met),
        rulings=rulings,
    )
    if compares and written.luck == "by round":
        setup = _with_luck_kept(setup, systems, own_readings)
    compared = tuple(each.id for each in systems) if several else ()
    return Link(
        written.kind,
        setup,
        written.digest,
        compared,
        own_readings,
        tuple(written.question),
        written.rounds_from_here,
        written.trials,
    )


def _with_luck_kept(setup: Setup, systems: list[System], own_readings: Readings) -> Setup:
    """Its result stands, unless the systems had different numbers for the same roll."""
    script = setup.script()
    scripts = [
        dataclasses.replace(
            script,
            system=each,
            rulings={**own_readings.get(each.id, {}), **script.rulings},
            commands=commands_under(setup, each.id, throughout=True),
        )
        for each in systems
    ]
    survey(scripts)
    return replace(setup, answers=luck_as_played(setup.answers, scripts))


def _later_systems(commands: Commands) -> list[str]:
    return [each.system for each in commands if isinstance(each, GoOn)]


def _fight_alone(met: Encounter) -> dict[str, object]:
    return {
        key: value
        for key, value in met.data.items()
        if key not in ("rulings", "saved", "format") and value not in ({}, "")
    }


def _system(id: str) -> System:
    if id not in registry.IDS and not registry.is_a_recipe(id):
        raise unknown("system", id)
    return registry.system(id)


def _as_rulings(systems: list[System], written: Readings) -> tuple[dict[str, str], Readings]:
    """What must be switched today to get the link's readings: for all systems, and for one."""
    in_use = {each: as_written(each, written.get(each.id, {})) for each in systems}
    rulings: dict[str, str] = {}
    own_readings: Readings = {}
    for system, readings in in_use.items():
        for key, reading in differences(readings, present_defaults(system)).items():
            shared = all(other.get(key, reading) == reading for other in in_use.values())
            (rulings if shared else own_readings.setdefault(system.id, {}))[key] = reading
    return rulings, own_readings
