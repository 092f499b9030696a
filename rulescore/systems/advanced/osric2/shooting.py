"""Shots: how many, who may loose them, and whom they find."""

from collections.abc import Collection, Mapping
from typing import cast

from rulescore.engine.attacks import aim, attack, shoot
from rulescore.engine.movement import pause
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE
from rulescore.sources.card import under
from rulescore.sources.citation import TEXT, ruling, simplified
from rulescore.sources.rule import Rule
from rulescore.systems.advanced.adnd1 import routines as adnd1
from rulescore.systems.advanced.adnd1.tables import SHOTS
from rulescore.systems.advanced.card import A_DIE_PICKS, MAY_SHOOT, NO_BOW, shots_a_round
from rulescore.systems.advanced.common import (
    SHOT_EARLY,
    attacks_due,
    drawn_from,
    draws_a_bow,
    explain_rate,
    foes_in_reach,
    melee_around,
    tell_barred,
)
from rulescore.systems.advanced.osric2.clock import Due
from rulescore.systems.advanced.osric2.contact import just_closed
from rulescore.systems.advanced.osric2.disputes import SHOOTING_IN_MELEE
from rulescore.systems.advanced.osric2.rolls import held, missile_dexterity, own_segment
from rulescore.systems.advanced.works import OSRIC_2

rule = Rulebook("osric2")


@rule(
    "Shooting in melee",
    ruling("we found no rule; a hand weapon may be hurled, and the surprised hinder nobody"),
    disputes=(SHOOTING_IN_MELEE,),
    card=under(SHOOTING_IN_MELEE, {"barred": NO_BOW, "allowed": MAY_SHOOT}),
)
def shooting_in_melee(table: Table, foes: list[Combatant]) -> bool:
    """Nobody uses a bow, sling, dart or the like once an enemy is in reach."""
    return table.holds(SHOOTING_IN_MELEE, "allowed")


def lowers_bow(table: Table, who: Combatant) -> bool:
    return draws_a_bow(table, who) and table.holds(SHOOTING_IN_MELEE, "barred")


@rule(
    "Shooting into a melee",
    OSRIC_2.at("Missile Attacks", TEXT),
    simplified("in a round when nobody in that melee casts, the shot finds its chosen target"),
    asks=("target",),
    card=A_DIE_PICKS,
)
def into_melee(table: Table, who: Combatant, target: Combatant) -> Combatant:
    """A die decides whom a shot into a melee is rolled against, friend or foe."""
    return drawn_from(table, into_melee, who, table.by_heart(melee_around, target, who))


missiles = rule.restated(
    adnd1.missiles,
    "A bow's two arrows, or a thrower's three darts, all fly in the shooter's segment. A heavy "
    "crossbow shoots every other round.",
    ruling(
        "the shots fly together; a heavy crossbow starts loaded; breath comes in the side's segment"
    ),
    OSRIC_2.at("", TEXT, note="the rates"),
    disputes=(),
    parts=(missile_dexterity, shooting_in_melee, into_melee),
    card=(shots_a_round(SHOTS), "They all fly in one segment."),
)


def shots(
    table: Table, who: Combatant, target: Combatant, arrivals: Mapping[Combatant, int]
) -> list[Due]:
    """`arrivals` are the chargers' segments. One who ties with the shot does not hinder it."""
    if table.does(who, BREATHE):
        return [Due(own_segment(table, who), Act(who, "shot", missiles, shoot, target))]
    if not (count := attacks_due(table, missiles(table, who), table.recall(SHOT_EARLY, who))):
        reloading = pause(who, missiles, "{actor} spends the round reloading.")
        return [Due(own_segment(table, who), reloading)]
    explain_rate(table, who, missiles, count, "shot")
    when = held(table, who, missile_dexterity(table, who, target))
    tied = [each for each, segment in arrivals.items() if segment == when.segment]
    return [Due(when, shot) for shot in volley(table, who, missiles, count, tied)]


def volley(
    table: Table, who: Combatant, why: Rule, count: int, harmless: Collection[Combatant]
) -> list[Act]:
    return [
        Act(who, "shot", why, _shot, table.target_of(who, nth), nth, detail=tuple(harmless))
        for nth in range(1, count + 1)
    ]


def _shot(table: Table, act: Act) -> None:
    who, target, harmless = act.actor, aim(table, act), cast(tuple[Combatant, ...], act.detail)
    if target is None or just_closed(table, act, target):
        return
    foes = foes_in_reach(table, who, (each for each in table.standing() if each not in harmless))
    if foes and draws_a_bow(table, who) and not shooting_in_melee(table, foes):
        tell_barred(table, act, shooting_in_melee)
    else:
        attack(table, act, into_melee(table, who, target))
