"""Attacks of opportunity, and the step that avoids them."""

from rulescore.engine.attacks import aim
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.names import series
from rulescore.model.terms import MONK, MONSTER, UNDEAD, ZOMBIE, Trait
from rulescore.sources.citation import TEXT, ruling, simplified
from rulescore.systems.modern.common import STEP, dexterity_modifier
from rulescore.systems.modern.dnd35.fighting import TOTAL_DEFENCE, can_attack, strike_once
from rulescore.systems.modern.dnd35.figures import has_reach_weapon, reach, speed
from rulescore.systems.modern.dnd35.footing import GUARD, is_flat_footed
from rulescore.systems.modern.dnd35.rolls import INITIATIVE
from rulescore.systems.modern.works import SRD_35

rule = Rulebook("dnd35")

COMBAT_REFLEXES = Trait("combat-reflexes", "has the Combat Reflexes feat")

_ARMED_BAREHANDED = (MONK, MONSTER, UNDEAD, ZOMBIE)
_TAKEN = Note(Span.ROUND, 0)

_WAYS = {
    "step": "Take a 5-foot step",
    "defensive": "Cast defensively",
    "stand": "Stand and provoke",
}


@rule(
    "The 5-foot step",
    SRD_35.at("Combat: Take 5-Foot Step", TEXT),
    ruling(
        "with no map, there is room to step unless its player says otherwise, and the enemy "
        "steps after it; a caster whom no step can save, or who must touch, casts on the defensive"
    ),
    asks=("melee casting", "melee shot", "melee potion"),
    card=f"If you make no other move, you may step {STEP} feet without provoking.",
)
def five_foot_step(
    table: Table, who: Combatant, purpose: str, *other_ways: str, rooted: bool = False
) -> str:
    """Anyone who does not otherwise move may step 5 feet, and provokes nothing by it. So a caster
    or archer with room behind it can step away from a human first, but not from an ogre."""
    ways = (*other_ways, "stand")
    menu = ((each, _WAYS[each]) for each in (ways if rooted else ("step", *ways)))
    way = table.choose(who, purpose, "An enemy is in reach. What now?", *menu)
    if way != "step":
        return way
    if threats := threats_after_a_step(table, who):
        template = "A 5-foot step would leave {actor} within reach of {names}."
        table.tell("mention", five_foot_step, template, who, names=series(threats))
    elif speed(table, who) > STEP:
        table.tell("step", five_foot_step, "{actor} takes a 5-foot step out of reach.", who)
        return way
    return ways[0]


def threats_after_a_step(table: Table, who: Combatant) -> list[Combatant]:
    """A reach weapon threatens only a ring, which one step always leaves."""
    return [
        enemy
        for enemy in opportunity(table, who)
        if max(table.distance(enemy, who), STEP) + STEP <= reach(table, enemy)
        and not has_reach_weapon(table, enemy)
    ]


@rule(
    "Attacks of opportunity",
    SRD_35.at("Combat: Attacks of Opportunity", TEXT),
    INITIATIVE,
    SRD_35.at("Feats: Combat Reflexes", TEXT),
    ruling("whoever closes passes through its target's reach alone; a monster's fist is a slam"),
    simplified("a turn's shots and loading provoke only once; no blow spills a potion"),
    parts=(five_foot_step,),
    reads=("weapon", "dex", COMBAT_REFLEXES, *_ARMED_BAREHANDED),
    card="An armed enemy gets a free blow, which lands first, if you cast, shoot, load, drink or "
    "move within its reach, or attack it unarmed. Each has one a round. Spend your turn "
    f"withdrawing, and the first {STEP} feet are safe.",
)
def opportunity(table: Table, who: Combatant) -> list[Combatant]:
    """Casting, shooting, loading or drinking within an armed enemy's reach gives it a free blow,
    which lands first. So does moving within that reach, as when closing with an ogre or a pike,
    or attacking that enemy unarmed. It has one such blow a round, and none while flat-footed.
    The Combat Reflexes feat allows them even then, and adds its Dexterity bonus to their number."""
    return [
        enemy
        for enemy in table.enemies(who)
        if max(table.distance(enemy, who), STEP) <= reach(table, enemy) and can_take(table, enemy)
    ]


def is_unarmed(table: Table, who: Combatant) -> bool:
    return table.weapon(who).name == "fist" and not any(map(who.has, _ARMED_BAREHANDED))


def can_take(table: Table, who: Combatant) -> bool:
    weapon, reflexes = table.weapon(who), who.has(COMBAT_REFLEXES)
    armed = weapon.use != "missile" and weapon.name != "whip" and not is_unarmed(table, who)
    busy = table.is_casting(who) or table.recall(GUARD, who) == TOTAL_DEFENCE
    allowed = 1 + (max(dexterity_modifier(who), 0) if reflexes else 0)
    alert = reflexes or not is_flat_footed(table, who)
    return armed and alert and not busy and table.recall(_TAKEN, who) < allowed


def provoke(
    table: Table, who: Combatant, threats: list[Combatant], why: str = "", then: Act | None = None
) -> None:
    template = "{actor} provokes an attack of opportunity{why}."
    table.tell("provoke", opportunity, template, who, why=why)
    free_blows = [Act(enemy, "blow", opportunity, _take, who, retargets=False) for enemy in threats]
    table.interject(*free_blows, *([then] if then else []))


def set_off(table: Table, move: Act) -> None:
    """Makes a move towards its target, after the free blows of any others in reach."""
    if threats := [each for each in opportunity(table, move.actor) if each is not move.target]:
        provoke(table, move.actor, threats, " by moving off", then=move)
    else:
        move.perform(table, move)


def _take(table: Table, act: Act) -> None:
    if act.target and table.stands(act.target):
        table.note(_TAKEN, table.recall(_TAKEN, act.actor) + 1, act.actor)
        strike_once(table, act)


def take_aim(table: Table, act: Act) -> None:
    _lower_guard(table, act.actor, "melee shot")


def uncork(table: Table, act: Act) -> None:
    _lower_guard(table, act.actor, "melee potion")


def _lower_guard(table: Table, who: Combatant, purpose: str) -> None:
    if (threats := opportunity(table, who)) and five_foot_step(table, who, purpose) == "stand":
        provoke(table, who, threats)


def raise_fists(table: Table, act: Act) -> None:
    who, target = act.actor, aim(table, act)
    if target and can_attack(table, who) and target in opportunity(table, who):
        provoke(table, who, [target], " by attacking unarmed")
