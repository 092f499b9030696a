"""Movement, missiles and hand-to-hand, with the manoeuvres that change their timing."""

from rulescore.engine.attacks import blows, shots, strike
from rulescore.engine.movement import move, pause, waiting
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import Action
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.basic.common import shoot_or_reload, wields
from rulescore.systems.basic.cyclopedia.disputes import COMBAT
from rulescore.systems.basic.works import RULES_CYCLOPEDIA

rule = Rulebook("cyclopedia")

SMASH = Action("smash", "make one great blow, last and at −5 to hit", "attack")
TALK = Action("talk", "speak rather than fight", "wait")

_MANOEUVRES = RULES_CYCLOPEDIA.at("p. 104", TEXT)
_SMASH_PENALTY = -5
_CAN_BE_SET = {"spear", "awl pike"}
_CANNOT_BE_SET = {"javelin", "trident"}
"""They resemble the spear, but have entries of their own."""


def _encounter_speed(who: Combatant) -> int:
    return who.move * 10 // 3


@rule(
    "Set spear",
    _MANOEUVRES,
    ruling(
        "any charge counts, though the book asks for a run of 20 yards, or 20 feet indoors; "
        "class is not checked"
    ),
    reads=("weapon",),
    declares=("set",),
)
def set_spear(table: Table, charger: Combatant) -> list[Act]:
    """A spear, pike or lance may be set against a charge, if this is declared before contact. It
    strikes in the charger's own movement step, for double damage, whoever won initiative."""
    setter = table.target(charger)
    if setter is None or not _meets_charge(table, setter, charger):
        return []
    return [Act(setter, "blow", set_spear, strike, charger, multiplier=2, retargets=False)]


def _meets_charge(table: Table, setter: Combatant, charger: Combatant | None) -> bool:
    return (
        charger is not None
        and table.is_doing(setter, "set", charger)
        and table.is_doing(charger, "charge", setter)
        and wields(table, setter, _CAN_BE_SET)
        and not wields(table, setter, _CANNOT_BE_SET)
        and {setter, charger} <= set(table.able())
        and 0 < table.distance(setter, charger) - table.reach <= _encounter_speed(charger)
    )


@rule(
    "Movement",
    COMBAT,
    RULES_CYCLOPEDIA.at("p. 103", TEXT, note="the rate"),
    ruling("nobody runs; a withdrawal or retreat is played as fleeing; a charge adds nothing"),
    parts=(set_spear,),
    reads=("move", TALK),
)
def movement(table: Table, members: list[Combatant]) -> list[Act]:
    """The side moves. A combatant may cover a third of its normal rate, 40 feet for a move of 12,
    and still attack."""
    acts = []
    for who in members:
        if table.does(who, TALK):
            acts.append(pause(who, movement, "{actor} talks."))
        else:
            acts += move(table, who, movement, _encounter_speed(who))
            acts += waiting(table, who, movement) + set_spear(table, who)
    return acts


@rule(
    "Missiles",
    COMBAT,
    RULES_CYCLOPEDIA.at("p. 64", TEXT, note="the heavy crossbow"),
    ruling("range is not checked; for Strength 18, state one attack a round"),
    reads=("weapon",),
)
def missiles(table: Table, members: list[Combatant]) -> list[Act]:
    """The side shoots and throws. A heavy crossbow shoots every second round, unless its user has
    Strength 18."""
    acts = []
    for who in members:
        heavy = table.weapon(who).name == "heavy crossbow"
        acts += shoot_or_reload(table, who, missiles) if heavy else shots(table, who, missiles)
    return acts


@rule(
    "Melee",
    COMBAT,
    RULES_CYCLOPEDIA.at("p. 104", TEXT, note="Smash"),
    ruling(
        "for a Smash, Strength is written into the combatant's damage and level is not checked; "
        "Parry and Disarm are not played"
    ),
    reads=(SMASH,),
)
def melee(table: Table, members: list[Combatant]) -> list[Act]:
    """The side fights hand to hand, and anyone with several attacks makes them all now. From 9th
    level a fighter may Smash instead: one blow at −5 that adds the whole Strength score to its
    damage."""
    acts = []
    for who in members:
        if table.does(who, SMASH):
            table.assume("The damage given for {} is taken to include Strength, for Smash.", who)
            acts += blows(table, who, melee, 1, bonus=_SMASH_PENALTY)
        elif not _meets_charge(table, who, table.target(who)):
            acts += blows(table, who, melee)
    return acts
