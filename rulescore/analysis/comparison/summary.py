"""One fight, with the same luck, under several systems."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from rulescore.analysis.comparison.causes import DEEDS, Playing
from rulescore.analysis.comparison.divergence import Divergence, find_divergence
from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.timeline import Fight, Follows, Round
from rulescore.session.allowance import Allowance
from rulescore.session.play import play_fight

Fate = Literal["cast", "lost", "blocked", "unfinished", "not cast"]
_FATES: dict[str, Fate] = {"spell": "cast", "spell_lost": "lost", "spell_blocked": "blocked"}


class Turn(Struct, frozen=True):
    """Those who first strike, shoot or finish a spell at one moment."""

    actors: tuple[str, ...]
    follows: Follows


class SpellFate(Struct, frozen=True):
    caster: str
    fate: Fate
    rule: str | None


class Summary(Struct, frozen=True):
    system: str
    order: tuple[Turn, ...]
    spells: tuple[SpellFate, ...]
    fight: Fight


class Comparison(Struct, frozen=True):
    """These are the fields of the JSON output."""

    title: str
    seed: int
    systems: tuple[Summary, ...]
    parting: Divergence | None
    """For exactly two systems: the first place where they differ, if they do."""


def compare_systems(
    encounter: Encounter,
    systems: Sequence[System],
    *,
    rounds: int,
    seed: int,
    rulings: Mapping[str, str],
    answers: Mapping[str, int | str],
    own_readings: Mapping[str, Mapping[str, str]] | None = None,
) -> Comparison:
    """`own_readings` gives a system readings of its own, where `rulings` are silent."""
    allowance = Allowance()

    def play(system: System, changed: Mapping[str, int | str]) -> Fight:
        return play_fight(
            encounter,
            system,
            rounds=rounds,
            seed=seed,
            rulings={**(own_readings or {}).get(system.id, {}), **rulings},
            answers={**answers, **changed},
            set_aside=True,
            allowance=Allowance() if changed else allowance,  # a replay is no new input
        )

    played = [Playing(encounter, each, play(each, {}), partial(play, each)) for each in systems]
    return Comparison(
        encounter.title,
        seed,
        tuple(summarise(encounter, each.fight) for each in played),
        find_divergence(*played) if len(played) == 2 else None,
    )


def summarise(encounter: Encounter, fight: Fight) -> Summary:
    casters = [who.name for who in encounter.combatants if who.plan[1].action.like == "cast"]
    fates = tuple(_fate(fight, who) for who in casters)
    return Summary(fight.system, striking_order(fight.rounds), fates, fight)


def striking_order(rounds: Sequence[Round]) -> tuple[Turn, ...]:
    seen: set[str | None] = {None}
    turns: list[Turn] = []
    for moment in (moment for round_ in rounds for moment in round_.moments):
        actors = dict.fromkeys(each.actor for each in moment.events if each.kind in DEEDS)
        if new := tuple(who for who in actors if who and who not in seen):
            turns.append(Turn(new, moment.follows if turns else "after"))
            seen.update(new)
    return tuple(turns)


def _fate(fight: Fight, caster: str) -> SpellFate:
    own = [event for event in fight.events if event.actor == caster]
    for event in own:
        if event.kind in _FATES:
            return SpellFate(caster, _FATES[event.kind], event.rule)
    begun = next((event for event in own if event.kind == "spell_begun"), None)
    return SpellFate(caster, "unfinished" if begun else "not cast", begun.rule if begun else None)
