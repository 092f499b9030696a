"""Artillery and missiles."""

from fractions import Fraction

from msgspec.structs import replace

from rulescore.engine.attacks import aim, shots
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.notation import D6
from rulescore.model.terms import Trait
from rulescore.model.timeline import Slot
from rulescore.sources.citation import QUOTED, REPORTED, ruling
from rulescore.systems.early import works
from rulescore.systems.early.chainmail_mass import disputes
from rulescore.systems.early.chainmail_mass.book import RATES_OF_FIRE, TURN_SEQUENCE, rule
from rulescore.systems.early.chainmail_mass.casualties import casualties
from rulescore.systems.early.chainmail_mass.magic import spells
from rulescore.systems.early.chainmail_mass.marching import MARCHED
from rulescore.systems.early.common import full_move
from rulescore.systems.early.works import CHAINMAIL

ARTILLERY = Trait("artillery", "a catapult or cannon, with its crew")

RATES: dict[str, Fraction | int] = {
    "short bow": 2,
    "long bow": 2,
    "composite bow": 2,
    "heavy crossbow": Fraction(1, 2),
}

SHOTS_SPENT = Note(Span.SCHEDULING, 0)
"""How many of its shots a shooter has used, or given up, during movement."""


@rule(
    "Missiles",
    RATES_OF_FIRE,
    CHAINMAIL.at("p. 16", QUOTED, works.FIRING_INTO_MELEE, note="no shooting into melee"),
    ruling("a shooter is always in range; a sling shoots once"),
    parts=(casualties,),
    reads=("weapon", "attacks"),
)
def missiles(table: Table, who: Combatant) -> list[Act]:
    """A bow shoots twice if its owner has not moved and is not in melee. A heavy crossbow shoots
    every other turn, and anything else once. Nobody may shoot into a melee."""
    rate = RATES.get(table.weapon(who).name, 1)
    return [replace(act, perform=_shoot) for act in shots(table, who, missiles, rate)]


def _shoot(table: Table, act: Act) -> None:
    who, target = act.actor, aim(table, act)
    marched = table.recall(MARCHED, who)
    if target is None or (act.nth > 1 and (marched or table.in_melee(target))):
        return
    if table.in_melee(target):
        template = "{actor} cannot shoot at {target}, who is in melee."
    elif act.nth > 1 and not who.attacks and table.in_melee(who):
        template = "{actor} is in melee, and has no second shot."
    else:
        if not marched or moving_fire(table, who, target):
            casualties(table, act, target)
        return
    table.tell("wait", missiles, template, who, target)


@rule(
    "Shooting after a move",
    RATES_OF_FIRE,
    ruling("the die is a d6, rolled afresh against the target's"),
    asks=("moving-fire",),
)
def moving_fire(table: Table, who: Combatant, target: Combatant) -> bool:
    """A shooter who has moved shoots once. After more than half a move, it shoots only if it beats
    the enemy's die."""
    if 2 * table.recall(MARCHED, who) <= full_move(who):
        return True
    theirs = table.roll(target, "moving-fire", D6)
    beats = table.check(who, "moving-fire", D6, theirs + 1)
    table.tell(
        "order" if beats else "wait", moving_fire,
        "{actor} has made more than half a move, and rolls {roll} against {theirs}: {result}.",
        who, target, theirs=theirs, result="time to shoot" if beats else "no time to shoot",
    )  # fmt: skip
    return beats


@rule(
    "Pass-through fire",
    TURN_SEQUENCE,
    CHAINMAIL.at("p. 12", REPORTED, works.ADAMS_SIMULATOR, note="who may shoot, and when"),
    ruling("it uses the shooter's first shot; halfway is half of the move actually made"),
    asks=("pass-through",),
)
def pass_through(table: Table, who: Combatant, target: Combatant) -> list[Act]:
    """A shooter who stands still may fire on an enemy halfway through that enemy's move. The shot
    takes effect at once."""
    if who.has(ARTILLERY) or not (own := missiles(table, who)):
        return []
    if table.choose(who, "pass-through", "shoot as the target moves?", "yes", "no") == "no":
        table.tell("choice", pass_through, "{actor} holds fire while {target} moves.", who, target)
        return []
    table.tell("choice", pass_through, "{actor} will shoot as {target} moves.", who, target)
    table.note(SHOTS_SPENT, 1, who)
    return [replace(own[0], rule=pass_through, retargets=False)]


@rule(
    "Artillery",
    TURN_SEQUENCE,
    ruling("it fires once a turn, as other shooters do; its aim and blast are not modelled"),
    reads=(ARTILLERY,),
)
def artillery(table: Table, who: Combatant) -> list[Act]:
    """Catapults and cannon fire when all movement is over, ahead of the missiles."""
    if not who.has(ARTILLERY):
        return []
    return [replace(act, perform=_shoot) for act in shots(table, who, artillery)]


def volleys(table: Table) -> list[Act]:
    """Every spell and shot that is left after movement, in the order of the steps."""
    able = table.able()
    cast = [act for who in able for act in spells(table, who)]
    guns = [act for who in able for act in artillery(table, who)]
    bows = [
        act
        for who in able
        if not who.has(ARTILLERY)
        for act in missiles(table, who)[table.recall(SHOTS_SPENT, who) :]
    ]
    with_missiles = cast and table.holds(disputes.SPELL_STEP, "missiles")
    return guns + bows + cast if with_missiles else cast + guns + bows


@rule("Artillery and missile fire", TURN_SEQUENCE, parts=(artillery, spells, missiles, moving_fire))
def fire(table: Table) -> None:
    """When all have moved, artillery fires and then missiles. The losses from both take effect
    together, just before melee, so a figure killed in this step still shoots."""
    table.schedule(Slot("Fire"), volleys(table))
