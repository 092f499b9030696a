"""The `rulescore` command."""

import io
import json
import re
import secrets
import sys
from dataclasses import replace
from pathlib import Path

import click
import msgspec

from rulescore import api
from rulescore.analysis.comparison.summary import compare_scripts, scripts_to_compare
from rulescore.analysis.odds.asking import takes_rounds
from rulescore.analysis.odds.enquiry import Enquiry, Odds
from rulescore.analysis.odds.rivals import with_rivals
from rulescore.analysis.odds.simulation import MAX_TRIALS, checked_trials
from rulescore.engine.system import System
from rulescore.links.digest import Outcome, digest
from rulescore.links.link import Kind, Link, read_link
from rulescore.links.trials import unstated_trials
from rulescore.model.encounter import Encounter
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_ROUNDS
from rulescore.model.names import quoted
from rulescore.model.reader import read_rulings
from rulescore.render.card import card_document, card_of
from rulescore.render.chances import odds_document
from rulescore.render.comparison import comparison_document
from rulescore.render.document import Document, Grid, Paragraph
from rulescore.render.narration import fight_document
from rulescore.render.percentages import in_full
from rulescore.render.terminal import with_progress
from rulescore.render.text import WRITERS
from rulescore.systems import registry

_FRESH_SEEDS = 1_000_000
_LINK = re.compile(r"\A\W*https?://|(?:#|%23)v[0-9]+-|\A\W*v[0-9]+-(?:\w{16}|[A-Za-z0-9]*[….]*\Z)")
_LONGEST_FILE_NAME = 200
_SYSTEM_HELP = "One of `rulescore systems`, or a house rule's file."


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None


_file = click.argument("file")
_system = click.option("--system", "system_id", metavar="ID", help=_SYSTEM_HELP)
_rounds = click.option(
    "--rounds", type=int, metavar="N", help=f"How many rounds, from 1 (default) to {MAX_ROUNDS}."
)
_seed = click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Repeat a fight. Default: a fresh seed.",
)
_rulings = click.option(
    "--ruling",
    "typed_rulings",
    multiple=True,
    metavar="DISPUTE=READING",
    help="Switch a disputed or optional rule. May be repeated.",
)
_format = click.option(
    "--format", type=click.Choice([*WRITERS, "json"], case_sensitive=False), default="text"
)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulescore")
def main() -> None:
    """Play a fight under the initiative rules of any edition of D&D.

    \b
    Try: rulescore play gatehouse --system cook
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@_format
def systems(format: str) -> None:
    """List the systems, oldest first."""
    listed = api.systems()
    rows = [(each.id, str(each.year or "undated"), each.name) for each in listed]
    _show(format, listed, [Grid(("Id", "Year", "Name"), rows)])


@main.command()
@_format
def examples(format: str) -> None:
    """List the bundled fights, whose names serve as FILE."""
    listed = api.examples()
    _show(format, listed, [Grid(("Name", "Title"), [(each.name, each.title) for each in listed])])


@main.command()
@_file
@_system
@_rounds
@_seed
@_rulings
@click.option("--order-only", is_flag=True, help="Roll no attack, damage or save: give the order.")
@_format
def play(
    file: str,
    system_id: str | None,
    rounds: int | None,
    seed: int | None,
    typed_rulings: tuple[str, ...],
    order_only: bool,
    format: str,
) -> None:
    """Play a fight and narrate it.

    FILE is an encounter in TOML or JSON, the name of a bundled example such as gatehouse, or a
    link from the site, in quotes; - reads an encounter from standard input. A link or a saved
    fight replays as it was, and needs no options.
    """
    encounter, link = _open(file)
    system = _system_for(encounter, system_id)
    fight = api.play(
        encounter,
        system.id,
        rounds=rounds,
        seed=_seed_for(encounter, seed),
        rulings=_read_rulings(typed_rulings, system),
        order_only=order_only,
    )
    if not (system_id or rounds or typed_rulings or order_only) and seed is None:
        _check(link, "round", fight)
    _show(format, fight, fight_document(fight, system))


@main.command()
@_file
@click.option(
    "--system", "system_ids", multiple=True, metavar="ID", help="May be repeated. Default: all."
)
@_rounds
@_seed
@_rulings
@_format
def compare(
    file: str,
    system_ids: tuple[str, ...],
    rounds: int | None,
    seed: int | None,
    typed_rulings: tuple[str, ...],
    format: str,
) -> None:
    """Play one fight, with the same luck, under several systems.

    FILE is as for play. Given two systems, it tells both fights and where they first differ.
    """
    encounter, link = _open(file)
    ids = system_ids or (link.systems if link else ())
    compared = [*map(_system_named, ids)] or registry.all_systems()
    period, luck = _rounds_for(link, rounds), _seed_for(encounter, seed)
    scripts = scripts_to_compare(
        encounter,
        compared,
        rounds=period,
        rulings=api.rulings_for(encounter, _read_rulings(typed_rulings, *compared)),
        log=(
            msgspec.structs.replace(link.setup.log, seed=luck)
            if link and link.kind == "compare"
            else api.log_to_compare(encounter, period, luck)
        ),
        own_readings=link.own_readings if link else None,
    )
    found = compare_scripts(scripts)
    if not (system_ids or rounds or typed_rulings) and seed is None:
        _check(link, "compare", found)
    _show(format, found, comparison_document(found))


@main.command()
@_file
@click.argument("question", required=False)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--system", "system_ids", multiple=True, metavar="ID", help="May be repeated, or be `all`."
)
@_rounds
@_rulings
@click.option("--free-dice", is_flag=True, help="Let the file's typed dice vary too.")
@click.option("--now", is_flag=True, help="Reckon a saved fight from where it stands.")
@click.option("--each-reading", is_flag=True, help="Also under each reading that changes them.")
@click.option(
    "--trials",
    type=int,
    metavar="N",
    help=f"How many fights to play, if the odds cannot be exact. At most {MAX_TRIALS:,}.",
)
@_format
def odds(
    file: str,
    question: str | None,
    names: tuple[str, ...],
    system_ids: tuple[str, ...],
    rounds: int | None,
    typed_rulings: tuple[str, ...],
    free_dice: bool,
    now: bool,
    each_reading: bool,
    trials: int | None,
    format: str,
) -> None:
    """Give the odds of a question about a fight: exact, or for a large fight an estimate.

    FILE is as for play. Its typed dice stay fixed, and all others vary. A link to odds brings its
    own question and system. QUESTION is one of:

    \b
      first A B      A's first action against B's
      blows A B      how many blows A strikes before B acts, within --rounds
      place A        A's place in the order
      order          everyone's order
      spell-lost A   A loses the spell, within --rounds
      down A         A is put out of the fight, within --rounds
      twice SIDE     it goes last in round 1 and first in round 2
      wins SIDE      it wins a fight to the end
    """
    trials = None if trials is None else checked_trials(trials)
    encounter, link = _open(file)
    cited = None if question else link
    every = [each.id for each in api.systems()] if system_ids == ("all",) else None
    ids = every or system_ids or (cited and cited.systems)
    compared = [*map(_system_named, ids)] if ids else [_system_for(encounter, None)]
    asked = (question, *names) if question else link.question if link else ()
    if not asked:
        raise InputError("QUESTION", "ask one, such as `first A B`. --help lists them.")
    if free_dice:
        encounter = replace(encounter, dice=())
    rulings = api.rulings_for(encounter, _read_rulings(typed_rulings, *compared))
    now = now or bool(cited and cited.rounds_from_here)
    period = cited.rounds_from_here if cited and rounds is None else 0
    period = period or _rounds_for(cited, rounds)
    if not takes_rounds(asked[0]):
        period = 1 if rounds is None else period
        if rounds is not None:
            click.echo(f"Note: {asked[0]} has no use for --rounds, which goes unused.", err=True)
    own = link.own_readings if link else {}
    changed = question or system_ids or rounds or typed_rulings or free_dice or trials
    replayed, found = None if changed else link, []
    for nth, each in enumerate(compared, 1):
        chosen = own.get(each.id, {}) | rulings
        enquiry = api.enquiry(encounter, each.id, *asked, rounds=period, rulings=chosen, now=now)
        name = each.name + (f" ({nth} of {len(compared)})" if len(compared) > 1 else "")
        found.append(_worked_out(enquiry, name, trials, replayed, each_reading=each_reading))
    _check(replayed, "odds", found)
    document = odds_document(found, encounter.title)
    if format == "text" and not each_reading and any(each.readings for each in found):
        document.append(Paragraph("Another reading may change this: add --each-reading."))
    _show(format, found if len(found) > 1 else found[0], document)


def _worked_out(
    enquiry: Enquiry, name: str, trials: int | None, link: Link | None, *, each_reading: bool
) -> Odds:
    cited = link.trials.get(enquiry.system.id) if link else None

    def doing() -> str:
        if not (cited or enquiry.estimating):
            return f"Counting, {enquiry.progress:.0%} of the budget spent: {name}"
        played, share = len(enquiry.sample.outcomes), enquiry.sample.progress(cited or trials)
        return f"Estimating, {share:.0%}, {played:,} fights: {name}"

    odds = with_progress(enquiry.estimate(cited) if cited else enquiry.odds(trials), doing)
    if (
        link
        and not link.systems
        and (cited := with_progress(unstated_trials(link, enquiry, odds), doing))
    ):
        odds = with_progress(enquiry.estimate(cited), doing)
    if not each_reading:
        return odds
    return with_progress(
        with_rivals(enquiry, odds), lambda: f"Trying other reading {enquiry.rivals_tried}: {name}"
    )


@main.command()
@click.option("--system", "system_id", required=True, metavar="ID", help=_SYSTEM_HELP)
@_rulings
@_format
def card(system_id: str, typed_rulings: tuple[str, ...], format: str) -> None:
    """Give the combat sequence on one page, for players."""
    system = _system_named(system_id)
    made = card_of(system, _read_rulings(typed_rulings, system))
    _show(format, made, card_document(made))


def _open(file: str) -> tuple[Encounter, Link | None]:
    """A link is read from its own text. Nothing is fetched."""
    if file == "-":
        return api.load_from(sys.stdin.buffer, "standard input"), None
    if _LINK.search(file) and (len(file) > _LONGEST_FILE_NAME or not Path(file).is_file()):
        link = read_link(file)
        return link.encounter(), link
    return _open_file(file), None


def _check(link: Link | None, kind: Kind, outcome: Outcome) -> None:
    if link and link.kind == kind and link.digest != digest(outcome):
        click.echo(
            "Note: the result has changed since this link was made, most likely because a rule "
            "was corrected. This is what the same fight gives now.",
            err=True,
        )


def _system_named(text: str) -> System:
    """By its id, or by the file of a house rule."""
    if registry.is_a_recipe(text) or text in registry.IDS:
        return registry.system(text)
    is_a_path = "." in text or (len(text) <= _LONGEST_FILE_NAME and Path(text).is_file())
    return api.load_house_rule(text) if is_a_path else registry.system(text)


def _system_for(encounter: Encounter, named: str | None) -> System:
    if named is not None:
        return _system_named(named)
    if encounter.saved:
        return registry.system(encounter.saved.system)
    raise InputError("--system", "name the rules to play under. `rulescore systems` lists them.")


def _rounds_for(link: Link | None, rounds: int | None) -> int:
    return api.checked_rounds(rounds) if rounds is not None else link.setup.rounds if link else 1


def _open_file(file: str) -> Encounter:
    """A bare word names a bundled example, unless a file has that name."""
    if not re.fullmatch(r"[A-Za-z0-9_ -]{1,100}", file) or Path(file).is_file():
        return api.load(file)
    try:
        return api.example(file)
    except InputError as error:
        problem = error.problem.partition(" Choose from")[0]
        raise InputError(
            file, f"no such file, and {problem} `rulescore examples` lists them."
        ) from None


def _seed_for(encounter: Encounter, seed: int | None) -> int:
    if seed is not None:
        return seed
    return encounter.saved.seed if encounter.saved else secrets.randbelow(_FRESH_SEEDS)


def _read_rulings(typed: tuple[str, ...], *systems: System) -> dict[str, str]:
    rulings: dict[str, str] = {}
    for each in typed:
        dispute, equals, reading = each.partition("=")
        if not equals:
            raise InputError("--ruling", f"write {quoted(each)} as DISPUTE=READING.")
        rulings |= read_rulings({dispute: reading}, registry.vocabulary(), "--ruling")
    for idle in sorted(
        rulings.keys() - {each.id for system in systems for each in system.disputes}
    ):
        ids = " or ".join(
            system.name if registry.is_a_recipe(system.id) else system.id for system in systems
        )
        click.echo(f"Note: {ids} has no dispute {idle}; that ruling is idle.", err=True)
    return rulings


def _show(format: str, data: object, document: Document) -> None:
    if format == "json":
        # `json` keeps to ASCII, so no console can spoil a name.
        click.echo(json.dumps(msgspec.to_builtins(data, enc_hook=in_full), indent=2))
    else:
        click.echo(WRITERS[format](document))
