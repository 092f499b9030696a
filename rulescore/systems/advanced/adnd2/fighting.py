"""Blows and shots: how many, and which of them land together."""

from fractions import Fraction

from msgspec.structs import replace

from rulescore.engine.attacks import aim, shoot, strike, this_round
from rulescore.engine.movement import flee
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import BREATHE, FIGHTER, HASTED, MELEE_ACTIONS, RANGER, SLOWED
from rulescore.model.weapons import WEAPONS
from rulescore.sources.citation import REPORTED, TEXT, UNVERIFIED, ruling
from rulescore.sources.rule import Rule
from rulescore.systems.advanced.adnd1.tables import FIGHTER_RATES, SHOTS, rate_at
from rulescore.systems.advanced.adnd2 import works
from rulescore.systems.advanced.adnd2.movement import WENT_TOO_FAR, charging
from rulescore.systems.advanced.adnd2.tables import OFF_HAND
from rulescore.systems.advanced.adnd2.works import PHB
from rulescore.systems.advanced.common import PALADIN, haste_factor

rule = Rulebook("adnd2")

MULTIPLE_ATTACKS = PHB.at("Multiple Attacks and Initiative", TEXT)

Volleys = list[list[Act]]
"""A combatant's attacks in the round. Those in one inner list land together."""


def attacks_now(table: Table, rate: Fraction) -> int:
    return this_round(table, rate, extra_last=rate > 1)


@rule(
    "Different attacks land together",
    MULTIPLE_ATTACKS,
    PHB.at("Attacking with Two Weapons", TEXT, note="the one extra blow"),
    ruling(
        "the `attacks` of a natural weapon are different forms; the penalties for two weapons are "
        "left to `hits_on`"
    ),
    reads=("weapon", "attacks", OFF_HAND),
)
def attack_forms(table: Table, who: Combatant) -> list[Act]:
    """Claws and a bite all come at once, on the creature's initiative. So does a weapon in each
    hand; the second adds one blow a round."""
    blow = Act(who, "blow", attack_forms, _blow, table.target(who))
    if table.weapon(who).name == "natural":
        if (count := attacks_now(table, who.attacks or Fraction(1))) > 1:
            table.assume("{}'s natural attacks are different forms, such as claws and a bite.", who)
        return [replace(blow, nth=nth) for nth in range(1, count + 1)]
    return [blow, replace(blow, perform=_off_hand_blow)] if who.fact(OFF_HAND) else [blow]


@rule(
    "Repeated attacks wait",
    MULTIPLE_ATTACKS,
    PHB.at("Attacking with Two Weapons", TEXT, note="which round has the extra attack"),
    PHB.at("", UNVERIFIED, note="the warriors' levels, and the rates of haste and slow"),
    reads=("attacks", "level", FIGHTER, PALADIN, RANGER, HASTED, SLOWED),
)
def repeated_attacks(table: Table, who: Combatant) -> Volleys:
    """A second blow with the same weapon waits until everyone has acted once. Second blows then go
    in order of initiative, and so do third ones. A warrior has three attacks in two rounds from
    level 7, the extra one in the second, and two a round from 13. *Haste* doubles attacks and
    movement, and *slow* halves them."""
    forms, natural = attack_forms(table, who), table.weapon(who).name == "natural"
    if not forms:
        return []
    warrior = who.has(FIGHTER) or who.has(PALADIN) or who.has(RANGER)
    rate = who.attacks or (rate_at(who.level, FIGHTER_RATES) if warrior else Fraction(1))
    count = attacks_now(table, haste_factor(who) * (1 if natural else rate))
    repeated = forms if natural else forms[:1]
    later = [
        [
            replace(each, rule=repeated_attacks, nth=each.nth + n * len(repeated))
            for each in repeated
        ]
        for n in range(1, count)
    ]
    return [forms, *later] if count else []


def melee(table: Table, who: Combatant, why: Rule) -> Volleys:
    """Its blows. A lone first blow needs no rule of its own, and cites `why`."""
    volleys = repeated_attacks(table, who)
    if volleys:
        first, *others = volleys[0]
        first = first if others else replace(first, rule=why)
        volleys[0] = [charging(table, first), *others]
    return volleys


def _blow(table: Table, act: Act) -> None:
    if table.recall(WENT_TOO_FAR, act.actor):
        return
    # What a charge adds is good only against its own target.
    strike(table, act if aim(table, act) is act.target else replace(act, bonus=0, multiplier=1))


def _off_hand_blow(table: Table, act: Act) -> None:
    who, intent = act.actor, table.intent(act.actor)
    table.change(who, intent=replace(intent, weapon=WEAPONS[str(who.fact(OFF_HAND))]))
    _blow(table, act)
    table.change(who, intent=intent)


@rule(
    "Missiles",
    PHB.at("Rate of Fire", TEXT),
    PHB.at("Table 45", REPORTED, works.ROLL20, note="the daggers, and the single shots"),
    ruling("a heavy crossbow starts loaded; a breath weapon is one shot, rolled to hit"),
    reads=("weapon", "attacks", BREATHE),
)
def missiles(table: Table, who: Combatant) -> Volleys:
    """A round allows three darts, two arrows or thrown daggers, or one of most other missiles. A
    heavy crossbow shoots every other round. Later shots wait their turn, just as later blows do."""
    shot = Act(who, "shot", missiles, shoot, table.target(who))
    if table.does(who, BREATHE):
        return [[shot]]
    rate = (who.attacks or SHOTS.get(table.weapon(who).name, 1)) * haste_factor(who)
    return [[replace(shot, nth=nth)] for nth in range(1, attacks_now(table, rate) + 1)]


@rule(
    "Fleeing",
    PHB.at("Retreat", TEXT),
    ruling("only enemies who are fighting hand to hand take them; no bonus for the rear is added"),
)
def fleeing(table: Table, act: Act) -> None:
    """Whoever turns and runs from melee gives the enemy a round's attacks at once. They are free,
    and initiative has no say in them."""
    free = [
        replace(blow, rule=fleeing, target=act.actor, retargets=False)
        for enemy in table.able()
        if enemy.side is not act.actor.side
        and table.action(enemy) in MELEE_ACTIONS
        and table.in_reach(enemy, act.actor)
        for volley in repeated_attacks(table, enemy)
        for blow in volley
    ]
    if free:
        template = "{actor} turns to run, and is open to free attacks."
        table.tell("order", fleeing, template, act.actor)
        table.interject(*free, replace(act, perform=flee))
    else:
        flee(table, act)
