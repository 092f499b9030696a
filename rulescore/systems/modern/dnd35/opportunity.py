"""Attacks of opportunity, and the step that avoids them."""

from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import MONK, Trait
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.modern.common import STEP, dexterity_modifier, speed
from rulescore.systems.modern.dnd35.fighting import TOTAL_DEFENCE, strike_once
from rulescore.systems.modern.dnd35.footing import GUARD, is_flat_footed
from rulescore.systems.modern.dnd35.rolls import INITIATIVE
from rulescore.systems.modern.works import SRD_35

rule = Rulebook("dnd35")

COMBAT_REFLEXES = Trait("combat-reflexes", "has the Combat Reflexes feat")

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
        "with no map, there is room to step unless its player says otherwise; every reach is "
        "5 feet, and the enemy steps after it, so their distance is unchanged"
    ),
    asks=("melee casting", "melee shot"),
)
def five_foot_step(table: Table, who: Combatant, purpose: str, *other_ways: str) -> str:
    """Anyone who does not otherwise move may step 5 feet, and provokes nothing by it. So a caster
    or archer with room behind it can step out of reach first."""
    ways = ("step", *other_ways, "stand") if speed(who) > STEP else (*other_ways, "stand")
    way = table.choose(
        who,
        purpose,
        "An enemy is in reach. What now?",
        *((each, _WAYS[each]) for each in ("step", *other_ways, "stand")),
    )
    if way == "step" and way in ways:
        table.tell("step", five_foot_step, "{actor} takes a 5-foot step out of reach.", who)
        return way
    return way if way in ways else ways[0]


@rule(
    "Attacks of opportunity",
    SRD_35.at("Combat: Attacks of Opportunity", TEXT),
    INITIATIVE,
    SRD_35.at("Feats: Combat Reflexes", TEXT),
    ruling("only casting and shooting provoke here, and only once in a turn"),
    parts=(five_foot_step,),
    reads=("weapon", "dex", COMBAT_REFLEXES, MONK),
)
def opportunity(table: Table, who: Combatant) -> list[Combatant]:
    """Casting or shooting within an armed enemy's reach gives it a free blow, which lands first.
    It has one such blow a round, and none while flat-footed. The Combat Reflexes feat allows them
    even then, and adds its Dexterity bonus to their number."""
    return [
        enemy
        for enemy in table.standing()
        if enemy.side is not who.side and table.in_reach(enemy, who) and _can_take(table, enemy)
    ]


def _can_take(table: Table, who: Combatant) -> bool:
    weapon, reflexes = table.weapon(who), who.has(COMBAT_REFLEXES)
    armed = weapon.use != "missile" and (weapon.name != "fist" or who.has(MONK))
    busy = table.is_casting(who) or table.recall(GUARD, who) == TOTAL_DEFENCE
    allowed = 1 + (max(dexterity_modifier(who), 0) if reflexes else 0)
    alert = reflexes or not is_flat_footed(table, who)
    return armed and alert and not busy and table.recall(_TAKEN, who) < allowed


def provoke(table: Table, who: Combatant) -> None:
    table.tell("provoke", opportunity, "{actor} provokes an attack of opportunity.", who)
    table.interject(
        *(
            Act(enemy, "blow", opportunity, _take, who, retargets=False)
            for enemy in opportunity(table, who)
        )
    )


def _take(table: Table, act: Act) -> None:
    if act.target and table.stands(act.target):
        table.note(_TAKEN, table.recall(_TAKEN, act.actor) + 1, act.actor)
        strike_once(table, act)


def take_aim(table: Table, act: Act) -> None:
    who = act.actor
    if opportunity(table, who) and five_foot_step(table, who, "melee shot") == "stand":
        provoke(table, who)
