"""Missiles and breath."""

from fractions import Fraction

from msgspec.structs import replace

from rulescore.engine.attacks import aim, full_damage, roll_damage, shoot, shots
from rulescore.engine.state import Act, Harm
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.notation import D20
from rulescore.model.terms import BREATHE, UNREADY
from rulescore.sources.citation import ruling
from rulescore.systems.early.common import SPLIT_MOVE
from rulescore.systems.early.swords_and_spells.book import (
    FIRING_STEPS,
    MID_TURN,
    OPENING,
    TURN_SEQUENCE,
    choose_step,
    rule,
)


@rule(
    "Breath weapons",
    TURN_SEQUENCE,
    ruling("breath has one target, does the creature's damage, and a save halves it"),
    reads=(BREATHE,),
    asks=("save", "damage"),
)
def breath(table: Table, act: Act) -> None:
    """A breath weapon can be used at the same steps as a missile."""
    who, target = act.actor, aim(table, act)
    if target is None:
        return
    saved = table.check(target, "save", D20, target.saves_on)
    save, share = table.last_roll, Fraction(1, 2) if saved else 1
    damage = roll_damage(table, who, who.damage, target, share)
    table.tell(
        "attack", breath,
        "{actor} breathes on {target}, who rolls {save}, needing {needs}: {damage} damage{half}.",
        who, target, hit=True, damage=full_damage(table.last_roll, who.damage, share),
        save=save, needs=target.saves_on, half=", after halving" if saved else "",
    )  # fmt: skip
    table.harms.append(Harm(target, act, damage=damage, save="passed" if saved else "failed"))


@rule(
    "Missiles",
    TURN_SEQUENCE,
    ruling(
        "we have not seen the rates of fire, so a figure shoots once a turn, or as its attacks say "
        "but once a step; the bar on firing from melee holds at every step; firing into melee is "
        "allowed"
    ),
    parts=(breath,),
    reads=("attacks", UNREADY),
    asks=("firing-step",),
)
def missiles(table: Table, who: Combatant) -> dict[int, Act]:
    """A figure may shoot at a firing step if it is not in melee. For step 1 its weapon must
    already be loaded."""
    if not (own := shots(table, who, missiles)):
        return {}
    if table.does(who, SPLIT_MOVE):
        first = MID_TURN
    else:
        unloaded = table.first_round and who.has(UNREADY)
        first = choose_step(table, who, MID_TURN if unloaded else OPENING)
        table.tell("order", missiles, "{actor} will open fire at step {step}.", who, step=first)
    if not who.attacks:
        table.assume(
            "We have not seen the book's rates of fire. Where no attacks are given, a figure "
            "fires once a turn."
        )
    steps = [step for step in FIRING_STEPS if step >= first]
    return {step: replace(act, perform=_fire) for step, act in zip(steps, own, strict=False)}


def _fire(table: Table, act: Act) -> None:
    if table.in_melee(act.actor):
        table.tell("wait", missiles, "{actor} is in melee, and cannot fire.", act.actor)
    elif table.does(act.actor, BREATHE):
        breath(table, act)
    else:
        shoot(table, act)
