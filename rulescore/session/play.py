"""Playing a fight, round after round, with narration."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rulescore.dice.played import PlayedDice, Suspended
from rulescore.dice.typed import Typed
from rulescore.engine.attacks import aim, describe_attack
from rulescore.engine.narrator import Narrator
from rulescore.engine.readings import Readings
from rulescore.engine.rounds import begin_round, close_round, resolve_moment, schedule_round
from rulescore.engine.system import System
from rulescore.engine.table import Table
from rulescore.model.encounter import Encounter
from rulescore.model.timeline import Fight, Prompt, Standing, Upcoming
from rulescore.session.allowance import Allowance
from rulescore.session.coverage import ignored_facts, stand_ins
from rulescore.session.declarations import Declarations
from rulescore.session.overrides import END, Overrides


def play_fight(
    encounter: Encounter,
    system: System,
    *,
    rounds: int,
    seed: int,
    rulings: Mapping[str, str],
    answers: Mapping[str, int | str],
    ask_from: int | None = None,
    ask_actions: bool = False,
    set_aside: bool = False,
    allowance: Allowance | None = None,
) -> Fight:
    """From round `ask_from`, play stops at the first roll or choice that has no answer.

    With `ask_actions` it also stops for each combatant's action, when the system calls for it.
    With `set_aside`, a number that its die cannot show is noted instead of refused.
    """
    typed, narrator = Typed(encounter, set_aside=set_aside), Narrator()
    readings = Readings(system.defaults, rulings)
    table = Table(encounter, system, PlayedDice(typed, seed, answers, ask_from), readings, narrator)
    combatants, waiting_for, overrides = _standings(table), None, Overrides(table, answers)
    allowance = allowance or Allowance()
    for number in range(rounds + 1):
        narrator.begin_round(number)
        asking = ask_actions and ask_from is not None and number >= ask_from
        waiting_for = _play_round(table, number, answers, overrides, ask_actions=asking)
        narrator.end_round(_standings(table), unfinished=bool(waiting_for))
        if narrator.rounds:
            allowance.spend(table, narrator.rounds[-1])
        if waiting_for or table.over:
            break
    over = table.over and not waiting_for
    return Fight(
        system=system.id,
        title=encounter.title,
        seed=seed,
        combatants=combatants,
        rounds=tuple(narrator.rounds),
        over=over,
        winner=table.sides()[0].name if over and table.sides() else None,
        readings=readings.consulted,
        assumptions=tuple(
            dict.fromkeys((*stand_ins(encounter, system), *narrator.assumptions, *typed.notes))
        ),
        ignored=ignored_facts(encounter, system),
        unused_dice=() if waiting_for else typed.unused(),
        waiting_for=waiting_for,
    )


def _play_round(
    table: Table,
    number: int,
    answers: Mapping[str, int | str],
    overrides: Overrides,
    *,
    ask_actions: bool,
) -> Prompt | None:
    """Returns the question that stopped it, if one did."""
    point, to_come = 0, tuple[Upcoming, ...]()
    try:
        begin_round(table, number)
        overrides.apply(number, point)
        declarations = Declarations(table, number, answers)
        declarations.apply()
        if ask_actions:
            declarations.ask_before_the_dice()
        schedule_round(table)
        while table.agenda:
            overrides.apply(number, point := point + 1)
            if ask_actions:
                to_come = tuple(_upcoming(table))
                declarations.ask_as_turns_come()
            resolve_moment(table)
        overrides.apply(number, END)
        close_round(table)
    except Suspended as stop:
        return replace(stop.question, point=point, context=_context(table), upcoming=to_come)
    return None


def _context(table: Table) -> str:
    """The act that the question is about."""
    act = table.acting
    if act is None or (target := aim(table, act)) is None:
        return ""
    if act.kind == "spell":
        return f"{act.actor} casts {table.spell(act.actor)} at {target}."
    return f"{describe_attack(table, act, target)}." if act.kind in ("blow", "shot") else ""


def _upcoming(table: Table) -> Iterator[Upcoming]:
    for beat in table.agenda:
        acts = [act for act in beat.acts if act.kind != "check"]
        actors = (act.actor.name for act in acts if table.stands(act.actor) or act.even_if_fallen)
        if names := tuple(dict.fromkeys(actors)):
            yield Upcoming(beat.slot.label if beat.slot else "", names)


def _standings(table: Table) -> tuple[Standing, ...]:
    return tuple(
        Standing(who.name, who.side.name, table.hp(who), status.out)
        for who, status in zip(table.combatants, table.statuses, strict=True)
    )
