"""The functions that `rulescore` exports."""

import dataclasses
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rulescore.analysis.comparison.summary import Comparison, compare_scripts, scripts_to_compare
from rulescore.analysis.odds.asking import read_question, takes_rounds
from rulescore.analysis.odds.budget import finish
from rulescore.analysis.odds.enquiry import Enquiry, Odds
from rulescore.analysis.odds.rivals import with_rivals
from rulescore.analysis.odds.simulation import checked_trials
from rulescore.engine.system import System
from rulescore.model.addressed import take_commands
from rulescore.model.encounter import Encounter
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_BYTES, MAX_ROUNDS
from rulescore.model.names import pick
from rulescore.model.reader import parse, read_rulings, read_written
from rulescore.model.saved import Log, SavedPlay
from rulescore.model.timeline import Fight
from rulescore.render.text import fight_text
from rulescore.session.editions import commands_under
from rulescore.session.luck import answers_under, luck_as_played
from rulescore.session.outlook import from_here, from_the_start
from rulescore.session.play import play_fight
from rulescore.session.script import Script
from rulescore.systems import registry

T = TypeVar("T")


class SystemInfo(Struct, frozen=True):
    id: str
    name: str
    year: int | None


class ExampleInfo(Struct, frozen=True):
    name: str
    title: str


def systems() -> list[SystemInfo]:
    """Every system, in date order."""
    return [SystemInfo(each.id, each.name, each.year) for each in registry.all_systems()]


def encounter(**contents: object) -> Encounter:
    """An encounter from the keys of an encounter file."""
    return read_written(contents, registry.vocabulary())


def load(path: str | PathLike[str]) -> Encounter:
    """The encounter in a TOML or JSON file."""
    return _read_file(path, _as_encounter)


def load_from(file: BinaryIO, name: str) -> Encounter:
    """`name` is what messages call it."""
    return _read(file, name, _as_encounter)


def _as_encounter(content: bytes) -> Encounter:
    return read_written(parse(content), registry.vocabulary())


def _read_file(path: str | PathLike[str], make: Callable[[bytes], T]) -> T:
    try:
        with Path(path).open("rb") as file:
            return _read(file, str(path), make)
    except OSError as error:
        raise InputError(str(path), f"cannot be read. {error.strerror}.") from None


def _read(file: BinaryIO, name: str, make: Callable[[bytes], T]) -> T:
    try:
        return make(file.read(MAX_BYTES + 1))
    except InputError as error:
        raise InputError(f"{name}: {error.place}".removesuffix(": "), error.problem) from None


def house_rule(**keys: object) -> System:
    """A system from the keys of a house rule's file. Its `id` serves wherever an id does."""
    from rulescore.systems.workshop.reading import read_recipe  # Few visits need the workshop.

    return registry.system(read_recipe(keys).id)


def load_house_rule(path: str | PathLike[str]) -> System:
    return _read_file(path, lambda content: house_rule(**parse(content, of_a_fight=False)))


def examples() -> list[ExampleInfo]:
    """Every bundled encounter, by name."""
    return [
        ExampleInfo(name, str(parse(file.read_bytes()).get("title", "")))
        for name, file in _bundled().items()
    ]


def _bundled() -> dict[str, Path]:
    files = Path(__file__).with_name("examples").glob("*.toml")
    return dict(sorted((file.stem, file) for file in files))


def example(name: str, **changes: object) -> Encounter:
    """A bundled encounter. `changes` replace its top-level keys: `dice={}` frees its dice."""
    data = parse(pick(name, _bundled(), "example", "").read_bytes())
    return read_written(data | changes, registry.vocabulary())


def play(
    encounter: Encounter,
    system: str | System | None = None,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    rulings: Mapping[str, str] | None = None,
    answers: Mapping[str, int | str] | None = None,
    ask: bool = False,
    order_only: bool = False,
) -> Fight:
    """Plays one round with seed 0, unless told otherwise or the encounter is a saved fight.

    A die comes from `answers` (by address), else the encounter, else `seed`. With `ask`, play stops
    instead of using the seed, and the fight's `waiting_for` says what is needed.
    With `order_only` there is no attack, damage or saving roll, and each round has its `order`.
    """
    script = _script(encounter, system, rounds, seed, rulings, answers, ask=ask)
    return play_fight(dataclasses.replace(script, order_only=True) if order_only else script)


def _script(
    encounter: Encounter,
    system: str | System | None,
    rounds: int | None,
    seed: int | None,
    rulings: Mapping[str, str] | None,
    answers: Mapping[str, int | str] | None,
    *,
    ask: bool,
) -> Script:
    if system is None and encounter.saved is None:
        raise InputError("", "name the system to play under, such as cook.")
    saved = encounter.saved or SavedPlay("")
    as_saved = saved.ask and rounds is None and not ask
    chosen = registry.system(saved.system if system is None else system)
    given, commands = take_commands(answers or {})
    return Script(
        encounter,
        chosen,
        rulings_for(encounter, rulings),
        checked_rounds(saved.rounds if rounds is None else rounds),
        saved.seed if seed is None else seed,
        answers_under(saved.answers, chosen.id) | given,
        (*commands_under(saved, chosen.id), *commands),
        ask_from=0 if ask else saved.ask_from if as_saved else None,
        ask_actions=as_saved,
        # A saved fight may hold dice from another edition, as it did at the table.
        set_aside=encounter.saved is not None,
        order_only=saved.order_only,
        reached=saved.reached,
    )


def compare(
    encounter: Encounter,
    *systems: str | System,
    rounds: int = 1,
    seed: int | None = None,
    rulings: Mapping[str, str] | None = None,
) -> Comparison:
    """One fight, with the same luck, under the systems named or else under all."""
    scripts = scripts_to_compare(
        encounter,
        [*map(registry.system, systems)] or registry.all_systems(),
        rounds=checked_rounds(rounds),
        rulings=rulings_for(encounter, rulings),
        log=log_to_compare(encounter, rounds, seed),
    )
    return compare_scripts(scripts)


def log_to_compare(encounter: Encounter, rounds: int, seed: int | None) -> Log:
    """The rolls of a saved fight, as it went under its own system, become everyone's luck."""
    if not (saved := encounter.saved):
        return Log("", seed or 0)
    own = _script(encounter, None, max(rounds, saved.rounds), seed, None, None, ask=False)
    return replace(saved.log, seed=own.seed, answers=luck_as_played(saved.answers, [own]))


def narrate(fight: Fight) -> str:
    """The fight as a referee would tell it."""
    return fight_text(fight, registry.system(fight.system))


def odds(
    encounter: Encounter,
    system: str | System,
    question: str,
    *names: str,
    rounds: int = 1,
    rulings: Mapping[str, str] | None = None,
    now: bool = False,
    each_reading: bool = False,
    trials: int | None = None,
) -> Odds:
    """The chance of each answer to a question. Typed dice stay fixed; all others vary.

    A saved fight is reckoned from its start or, with `now`, from where it stands.
    `each_reading` also finds the rival readings that change the answer.
    `trials` is how many fights to play, if the odds cannot be exact.
    """
    asked = enquiry(encounter, system, question, *names, rounds=rounds, rulings=rulings, now=now)
    found = finish(asked.odds(None if trials is None else checked_trials(trials)))
    return finish(with_rivals(asked, found)) if each_reading else found


def enquiry(
    encounter: Encounter,
    system: str | System,
    question: str,
    *names: str,
    rounds: int,
    rulings: Mapping[str, str] | None,
    now: bool,
) -> Enquiry:
    if now and encounter.saved is None:
        raise InputError("now", "only a saved fight has a present to reckon from.")
    script = _script(encounter, system, None, None, rulings, None, ask=False)
    outlook = from_here(script) if now else from_the_start(script)
    asked = read_question(outlook, question, names, checked_rounds(rounds))
    if rounds != 1 and not takes_rounds(question):
        note = f"The {rounds} rounds asked for go unused: that question takes no number."
        outlook = outlook._replace(assumptions=(note, *outlook.assumptions))
    return Enquiry(outlook, asked)


def rulings_for(encounter: Encounter, more: Mapping[str, str] | None) -> dict[str, str]:
    return {**encounter.rulings, **read_rulings(more or {}, registry.vocabulary())}


def checked_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise InputError("rounds", f"{rounds} is outside the limit of 1 to {MAX_ROUNDS} rounds.")
    return rounds
