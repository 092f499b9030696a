"""What being in melee costs whoever would rather shoot, or leave."""

from rulescore.engine.attacks import aim, attack, strike
from rulescore.engine.barring import give_up
from rulescore.engine.state import Act, Harm, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE, MELEE_ACTIONS
from rulescore.sources.card import under
from rulescore.sources.citation import REPORTED, TEXT, ruling, simplified
from rulescore.sources.rule import Rule
from rulescore.systems.advanced import works
from rulescore.systems.advanced.adnd1.disputes import BOW_IN_MELEE
from rulescore.systems.advanced.adnd1.sources import CAMPAIGN_NOTES
from rulescore.systems.advanced.card import A_DIE_PICKS, MAY_SHOOT
from rulescore.systems.advanced.common import drawn_from, melee_around
from rulescore.systems.advanced.works import DMG, SIFFERT, TRANSLATION

rule = Rulebook("adnd1")

PARTING_BONUS = 4
_GIANT = ("huge", "gargantuan")
_HALF_SHARES = {"tiny": 1, "small": 1, "medium": 2} | dict.fromkeys(("large", *_GIANT), 3)
RELOADS = "{actor} spends the round reloading."

_BESET_BY = Note[tuple[int, ...]](Span.ROUND, ())
"""About a shooter: the enemies who are in melee with it, by index."""
_STOPPED = Note(Span.ROUND, False)


def assailants(table: Table, who: Combatant) -> list[Combatant]:
    """Those in reach who mean to strike it."""
    return [
        foe
        for foe in table.able()
        if foe.side is not who.side
        and table.action(foe) in MELEE_ACTIONS
        and who in table.targets(foe)
        and table.in_reach(foe, who)
    ]


@rule(
    "Shooting in melee",
    SIFFERT.at("", REPORTED),
    ruling("we found no rule in the books; a hand weapon is ready by the next round"),
    disputes=(BOW_IN_MELEE,),
    card=under(
        BOW_IN_MELEE,
        {
            "barred": "You cannot shoot or throw once an enemy in reach is attacking you.",
            "allowed": MAY_SHOOT,
        },
    ),
)
def shooting_in_melee(table: Table, harm: Harm) -> None:
    """Nobody shoots or throws while an enemy in reach is striking at them. Shots not yet loosed
    when a charger strikes are lost."""
    if harm.by.kind == "blow":
        beset(table, harm.victim, [harm.by.actor])


def beset(table: Table, who: Combatant, foes: list[Combatant]) -> None:
    shoots = table.action(who) == "shoot" and not table.does(who, BREATHE)
    if foes and shoots and table.holds(BOW_IN_MELEE, "barred"):
        known = {*table.recall(_BESET_BY, who), *(foe.index for foe in foes)}
        table.note(_BESET_BY, tuple(sorted(known)), who)


def lowers_bow(table: Table, who: Combatant) -> bool:
    return bool(assailants(table, who)) and table.holds(BOW_IN_MELEE, "barred")


def may_shoot(table: Table, act: Act, barred_by: Rule = shooting_in_melee) -> bool:
    who = act.actor
    foes = (table.combatants[index] for index in table.recall(_BESET_BY, who))
    if not (foe := next(filter(table.stands, foes), None)):
        return True
    if not table.recall(_STOPPED, who):
        table.note(_STOPPED, True, who)
        give_up(table, who)
        template = "{actor} is in melee with {target}, and cannot shoot."
        table.tell("wait", barred_by, template, who, foe)
    return False


def reload(table: Table, act: Act) -> None:
    if may_shoot(table, act):
        table.tell("wait", act.rule, RELOADS, act.actor)


@rule(
    "Shooting into a melee",
    DMG.at("", REPORTED, TRANSLATION),
    simplified("in a round when nobody in that melee casts, the shot finds its chosen target"),
    reads=("size",),
    asks=("target",),
    card=A_DIE_PICKS,
)
def into_melee(table: Table, who: Combatant, target: Combatant) -> Combatant:
    """A die decides whom a shot into a melee is rolled against, friend or foe. A small figure has
    half a share, and a large one 1½. A giant can be picked out."""
    if target.size in _GIANT:
        return target
    melee = table.by_heart(melee_around, target, who)
    return drawn_from(table, into_melee, who, melee, _HALF_SHARES)


def shot(table: Table, act: Act) -> None:
    if not (may_shoot(table, act) and (target := aim(table, act))):
        return
    if not table.does(act.actor, BREATHE):
        target = into_melee(table, act.actor, target)
    attack(table, act, target)


@rule(
    "Breaking off",
    DMG.at("p. 70", REPORTED, CAMPAIGN_NOTES),
    works.OSRIC_2.at("Fleeing from Combat", TEXT, note="the +4"),
    ruling("the opponents are those who meant to strike it; leaving for another foe counts"),
    card=f"Leave a melee, and each foe attacking you gets a free routine at +{PARTING_BONUS}.",
)
def breaking_off(table: Table, who: Combatant) -> list[Act]:
    """Whoever runs from a melee first gives each opponent a free routine, at +4."""
    return [
        Act(foe, "blow", breaking_off, _parting_blow, who, nth, PARTING_BONUS, retargets=False)
        for foe in assailants(table, who)
        for nth in range(1, foe.per_routine + 1)
    ]


def _parting_blow(table: Table, act: Act) -> None:
    runner = aim(table, act)
    if not runner or not (table.action(runner) == "flee" or table.must_close(runner)):
        return
    if act.nth == 1:
        template = "{target} breaks off, which gives {actor} a free attack."
        table.tell("mention", act.rule, template, act.actor, runner)
        table.so("out of turn", act.actor)
    strike(table, act)
