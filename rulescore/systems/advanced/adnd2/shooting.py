"""Shots: how many, who may loose them, and whom they find."""

from fractions import Fraction
from typing import cast

from msgspec.structs import replace

from rulescore.engine.attacks import aim, attack, shoot
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE
from rulescore.sources.card import under
from rulescore.sources.citation import REPORTED, TEXT, ruling, simplified
from rulescore.systems.advanced.adnd2 import disputes, works
from rulescore.systems.advanced.adnd2.fighting import Volleys
from rulescore.systems.advanced.adnd2.tables import SHOTS
from rulescore.systems.advanced.adnd2.works import DMG, PHB
from rulescore.systems.advanced.card import A_DIE_PICKS, MAY_SHOOT, NO_BOW, shots_a_round
from rulescore.systems.advanced.common import (
    SHOT_EARLY,
    attacks_due,
    drawn_from,
    draws_a_bow,
    explain_rate,
    foes_in_reach,
    haste_factor,
    melee_around,
    tell_barred,
)

rule = Rulebook("adnd2")

SIXTHS = {"tiny": 2, "small": 3, "medium": 6, "large": 12, "huge": 24, "gargantuan": 36}


@rule(
    "Shooting in melee",
    ruling("we found no rule; a hand weapon may be hurled, and the surprised hinder nobody"),
    disputes=(disputes.SHOOTING_IN_MELEE,),
    card=under(disputes.SHOOTING_IN_MELEE, {"barred": NO_BOW, "allowed": MAY_SHOOT}),
)
def shooting_in_melee(table: Table, who: Combatant, foes: list[Combatant]) -> bool:
    """Nobody uses a bow, sling, dart or the like once an enemy is in reach."""
    hindered = draws_a_bow(table, who) and foes_in_reach(table, who, foes)
    return not hindered or table.holds(disputes.SHOOTING_IN_MELEE, "allowed")


def lowers_bow(table: Table, who: Combatant) -> bool:
    return not shooting_in_melee(table, who, table.standing())


@rule(
    "Firing into a melee",
    DMG.at("Firing Into a Melee", TEXT),
    simplified("in a round when nobody in that melee casts, the shot finds its chosen target"),
    reads=("size",),
    asks=("target",),
    card=(A_DIE_PICKS, "Bigger figures are likelier."),
)
def firing_into_melee(table: Table, who: Combatant, target: Combatant) -> Combatant:
    """A die decides whom a shot into a melee is rolled against, friend or foe. A man-sized figure
    has one share of it, a Tiny one ⅓, Small ½, Large 2, Huge 4 and Gargantuan 6."""
    melee = table.by_heart(melee_around, target, who)
    return drawn_from(table, firing_into_melee, who, melee, SIXTHS)


@rule(
    "Missiles",
    PHB.at("Rate of Fire", TEXT),
    PHB.at("Table 45", REPORTED, works.ROLL20, note="the daggers, and the single shots"),
    ruling("a heavy crossbow starts loaded; breath, or a monster's volley, comes all at once"),
    parts=(shooting_in_melee, firing_into_melee),
    reads=("weapon", "attacks", BREATHE),
    card=(shots_a_round(SHOTS), "Further shots wait, as further blows do."),
)
def missiles(table: Table, who: Combatant, rounds_late: int = 0) -> Volleys:
    """A round allows three darts, two arrows or thrown daggers, or one of most other missiles. A
    heavy crossbow shoots every other round. Later shots wait their turn, just as later blows do."""
    if table.does(who, BREATHE):
        return [[Act(who, "shot", missiles, shoot, table.target(who))]]
    rate = (who.attacks or _rate_of_fire(table, who)) * haste_factor(who)
    ahead = table.recall(SHOT_EARLY, who) - rounds_late
    if rate < 1 and table.surprise_round:
        table.note(SHOT_EARLY, True, who)
    shots = [
        Act(who, "shot", missiles, _shot, table.target_of(who, nth), nth)
        for nth in range(1, attacks_due(table, rate, ahead, extra_last=rate > 1) + 1)
    ]
    explain_rate(table, who, missiles, len(shots), "shot")
    size = who.per_routine if table.weapon(who).name == "natural" else 1
    return [shots[at : at + size] for at in range(0, len(shots), size)]


def _rate_of_fire(table: Table, who: Combatant) -> Fraction | int:
    likes = table.weapon(who).and_its_likes()
    return next((SHOTS[like.name] for like in likes if like.name in SHOTS), 1)


def despite(act: Act, movers: tuple[Combatant, ...]) -> Act:
    """A shot is not hindered by those who come up at the same time."""
    return replace(act, detail=movers) if act.kind == "shot" and movers else act


def _is_free_to_shoot(table: Table, who: Combatant, movers: tuple[Combatant, ...]) -> bool:
    return shooting_in_melee(table, who, [each for each in table.able() if each not in movers])


def _shot(table: Table, act: Act) -> None:
    who, movers = act.actor, cast(tuple[Combatant, ...], act.detail or ())
    if not table.by_heart(_is_free_to_shoot, who, movers):
        tell_barred(table, act, shooting_in_melee)
    elif target := aim(table, act):
        attack(table, act, firing_into_melee(table, who, target))
