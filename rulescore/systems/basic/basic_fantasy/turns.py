"""What one combatant does when its number comes: move, then attack."""

from fractions import Fraction

from msgspec.structs import replace

from rulescore.engine.attacks import attack, blows, shots, strike
from rulescore.engine.movement import leave, move, pause, waiting
from rulescore.engine.state import Act
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import ruling
from rulescore.systems.basic.basic_fantasy.book import rule, section
from rulescore.systems.basic.common import wields

LONG_WEAPONS = {"spear", "halberd"}
"""With all that resembles them: lances, tridents, pikes and pole arms."""

_CROSSBOWS = {"light crossbow": Fraction(1, 2), "heavy crossbow": Fraction(1, 3)}
_SHORTEST_CHARGE = 10
_WEAPON_READY = ("attack", "charge", "set", "parry", "move", "wait")


@rule(
    "Charging",
    section("Charging"),
    ruling(
        "any natural weapon will do; without a suitable weapon it is an ordinary move and attack; "
        "the penalty to Armour Class is not applied"
    ),
    reads=("weapon",),
)
def charging(table: Table, who: Combatant) -> bool:
    """With a spear, lance or pole arm, a fighter may run from 10 feet up to a double move and
    attack at +2, for double damage. The charger's Armour Class is 2 worse for the rest of the
    round. Some monsters charge with horns and the like."""
    target = table.target(who)
    if table.action(who) != "charge" or target is None:
        return False
    if not wields(table, who, LONG_WEAPONS | {"natural"}):
        table.assume("The {} is no weapon for a charge, and gains nothing.", table.weapon(who))
        return False
    return table.distance(who, target) >= _SHORTEST_CHARGE


def _pace(table: Table, who: Combatant) -> int:
    runs = table.action(who) == "move" or charging(table, who)
    return who.move * 10 // 3 * (2 if runs else 1)


def closes_on(table: Table, who: Combatant, other: Combatant) -> bool:
    """Whether its move this round will bring it up to the other."""
    return (
        table.target(who) is other
        and table.must_close(who)
        and table.distance(who, other) - _pace(table, who) <= table.reach
    )


@rule(
    "Parting shots",
    section("Defensive Movement"),
    ruling("a shooter or caster has no weapon ready; a fighting withdrawal is not played"),
)
def parting_shots(table: Table, act: Act) -> None:
    """Whoever turns to run from an adjacent enemy with a ready weapon takes one blow at +2, even
    if that enemy has already attacked this round."""
    who = act.actor
    for enemy in table.able():
        armed = enemy.side is not who.side and table.action(enemy) in _WEAPON_READY
        if armed and table.in_reach(enemy, who):
            attack(table, Act(enemy, "blow", parting_shots, strike, who, bonus=2), who)
    leave(table, who, parting_shots)


@rule(
    "Missiles",
    section("Missile Weapon Rate of Fire"),
    ruling("a crossbow is loaded for the surprise round and for round 1; range is not checked"),
)
def missiles(table: Table, who: Combatant) -> list[Act]:
    """A missile weapon shoots once a round. A light crossbow shoots once in two rounds and a heavy
    one once in three, and its user does nothing in between but reload."""
    acts = shots(table, who, missiles, _CROSSBOWS.get(table.weapon(who).name, 1))
    return acts or [pause(who, missiles, "{actor} reloads.")]


@rule(
    "A turn",
    section("Combat"),
    section("Running"),
    ruling("a move of 12 is 40 feet, `move` is a run, and a parry gains nothing"),
    parts=(missiles, charging, parting_shots),
    reads=("move",),
    features={"declarations": "none", "weapon_speed": "none; long weapons meet a closing foe"},
)
def turn(table: Table, who: Combatant) -> list[Act]:
    """On its number a combatant may move and then attack, or run twice as far and not attack.
    Enemies within 5 feet are engaged. Nothing is declared beforehand, and no weapon is slow."""
    if table.action(who) == "flee":
        return [Act(who, "move", parting_shots, parting_shots.function)]
    if table.action(who) == "shoot":
        return missiles(table, who)
    acts = move(table, who, turn, _pace(table, who)) + blows(table, who, turn) + waiting(table, who)
    if charging(table, who):
        return [replace(act, rule=charging, bonus=2, multiplier=2, retargets=False) for act in acts]
    return acts
