"""Each combatant's acts, placed on the ten segments of a round."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from rulescore.engine.movement import move, pause, waiting
from rulescore.engine.schedulers.segments import segments
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import DRINK, MELEE_ACTIONS, REPOSITION, TURN_UNDEAD, ZOMBIE
from rulescore.model.timeline import Slot
from rulescore.sources.citation import TEXT, simplified
from rulescore.sources.rule import Rule
from rulescore.systems.advanced.adnd1.contact import CHARGE_BONUS
from rulescore.systems.advanced.common import SEGMENTS, after_parting_blows
from rulescore.systems.advanced.osric2 import contact
from rulescore.systems.advanced.osric2.blows import first_to_come, in_first_routine
from rulescore.systems.advanced.osric2.casting import casting_time, devices, magic, potions
from rulescore.systems.advanced.osric2.clock import (
    FIRST,
    LAST,
    Due,
    Stage,
    When,
    run_clock,
    ties,
)
from rulescore.systems.advanced.osric2.rolls import SEGMENT, holding, own_segment
from rulescore.systems.advanced.osric2.routines import (
    attack_routines,
    melee,
    weapon_of_speed,
    zombies,
)
from rulescore.systems.advanced.osric2.shooting import missiles, shots
from rulescore.systems.advanced.works import OSRIC_2

rule = Rulebook("osric2")

_CLOCK = {FIRST: Slot("First"), **segments(1, SEGMENTS), LAST: Slot("Last")}


class Charge(NamedTuple):
    strikes: int
    arrives: int
    target: Combatant


@rule(
    "Count the segments",
    OSRIC_2.at("Combat", TEXT),
    simplified("a parry changes no number, a grapple is an ordinary attack, and nobody parleys"),
    parts=(
        holding, melee, zombies, weapon_of_speed, missiles, casting_time, devices, potions,
        contact.movement, contact.closing, contact.charging, contact.longer_weapon,
        contact.set_weapon, contact.fleeing, ties,
    ),
    card=f"Count from 1 to {SEGMENTS}, and act when your segment comes. Results apply at once.",
)  # fmt: skip
def count_segments(table: Table) -> None:
    """Each side acts when its segment comes. Results apply at once, so a creature killed in segment
    1 does nothing in segment 5. Spells take effect later, when they are finished."""
    charges = tuple(_charges(table).items())
    dues = [due for who in table.able() for due in table.by_heart(_dues, who, charges)]
    used = {due.when.segment for due in dues}
    shown = {at: slot for at, slot in _CLOCK.items() if at in used or FIRST < at < LAST}
    run_clock(table, shown, dues)


def idle(table: Table, who: Combatant) -> Act:
    if table.does(who, TURN_UNDEAD):
        return waiting(table, who, devices)[0]
    if table.does(who, REPOSITION):
        return move(table, who, contact.movement, 0)[0]
    if table.action(who) == "set":
        return pause(who, contact.set_weapon, "{actor} stays braced, and makes no attack.")
    nobody = pause(who, contact.closing, "{actor} has nobody to strike.")
    return next(iter(waiting(table, who)), nobody)


def _charges(table: Table) -> dict[Combatant, Charge]:
    """Those who charge home this round."""
    found = {}
    for who in table.able():
        feet, target = contact.charging(table, who), table.target(who)
        if target and 0 < (gap := table.distance(who, target) - table.reach) <= feet * SEGMENTS:
            segment = max(table.recall(SEGMENT, who), holding(table, who))
            arrives = contact.movement(table, segment, gap, feet)
            found[who] = Charge(max(segment, arrives), arrives, target)

    def forestalled(who: Combatant, charge: Charge) -> bool:
        other = found.get(charge.target)
        return other is not None and other.target is who and other.strikes < charge.strikes

    return {who: charge for who, charge in found.items() if not forestalled(who, charge)}


def _dues(table: Table, who: Combatant, charges: tuple[tuple[Combatant, Charge], ...]) -> list[Due]:
    return [zombies(table, weapon_of_speed(table, due)) for due in _turn(table, who, dict(charges))]


def _turn(table: Table, who: Combatant, charges: dict[Combatant, Charge]) -> list[Due]:
    action, target = table.action(who), table.target(who)
    assert target, "a round is played only while two sides stand"
    if action == "cast":
        return magic(table, who)
    if action == "shoot":
        return shots(table, who, target, {each: run.arrives for each, run in charges.items()})
    if action == "flee":
        return contact.fleeing(table, who, own_segment(table, who), table.able())
    if table.does(who, DRINK):
        return [potions(table, who)]
    if who in charges:
        return _charge(table, who, charges)

    coming = [each for each, charge in charges.items() if charge.target is who]
    charger = min(coming, key=lambda each: (each is not target, charges[each][:2]), default=None)
    if action == "set" and charger:
        target = charger
    in_melee = action in ("attack", "charge") and table.in_reach(who, target)
    defends = action in MELEE_ACTIONS or (table.must_close(who) and _too_late(table, who, charges))
    if in_melee or (defends and target is charger):
        if not (dues := melee(table, who, target)):
            no_attack = pause(who, attack_routines, "{actor} has no attack this round.")
            return [Due(When(table.recall(SEGMENT, who)), no_attack)]
        if charger and not who.has(ZOMBIE):
            later = sorted(coming, key=lambda each: charges[each][:2])
            return _receive(table, dues, {each: charges[each] for each in (charger, *later)})
        return dues
    if table.must_close(who):
        when, walk = contact.closing(table, who, target, own_segment(table, who))
        return [Due(when, after_parting_blows(walk, contact.parting_blows))]
    return [Due(own_segment(table, who), idle(table, who))]


def _too_late(table: Table, who: Combatant, charges: dict[Combatant, Charge]) -> bool:
    """Whether its target charges home before it can close."""
    target = table.target(who)
    if target is None or target not in charges:
        return False
    return charges[target].arrives <= max(table.recall(SEGMENT, who), holding(table, who))


def _charge(table: Table, who: Combatant, charges: dict[Combatant, Charge]) -> list[Due]:
    strikes, arrives, target = charges[who]
    feet = ceil(contact.charging(table, who) * SEGMENTS)
    run = Act(who, "move", contact.charging, contact.run, target, feet=feet)
    if arrives > table.recall(SEGMENT, who):
        template = "{actor}'s charge arrives only in segment {arrives}."
        table.explain("fixed", contact.movement, template, who, arrives=arrives)
    head_on = target in charges and charges[target].target is who
    outreaches = head_on and contact.longer_weapon(table, who, target)
    dues = [Due(When(arrives, Stage.STARTING), after_parting_blows(run, contact.parting_blows))]
    for when, act in melee(table, who, target):
        if in_first_routine(act):
            first = When(strikes, Stage.INTERRUPTING if outreaches else Stage.MAIN)
            dues.append(Due(first, replace(act, rule=contact.charging, bonus=CHARGE_BONUS)))
        else:
            dues.append(Due(max(when, When(strikes, Stage.AFTER)), act))
    return dues


def _receive(table: Table, blows: list[Due], coming: dict[Combatant, Charge]) -> list[Due]:
    """A defender's blows: they wait for the first charger, and one routine may get in ahead of it.

    If that one never arrives, a set weapon meets the next, and any other strikes in its own time.
    """
    charger, charge = next(iter(coming.items()))
    waited = [
        Due(When(charge.arrives, Stage.AFTER), act)
        if act.target is charger and when < When(charge.arrives, Stage.MAIN)
        else Due(when, act)
        for when, act in blows
    ]
    who, ahead = blows[0].act.actor, When(charge.strikes, Stage.INTERRUPTING)
    first, rest = waited[: who.per_routine], waited[who.per_routine :]
    routine = [act for _, act in first]
    if first[0].when != blows[0].when:
        template = "{actor} cannot strike until {charger}'s charge arrives, in segment {arrives}."
        table.explain(
            "fixed", contact.charging, template, who, charger=charger, arrives=charge.arrives
        )
    if contact.set_weapon(table, who):
        routine[0], chances = replace(routine[0], multiplier=2), []
        template = "{actor}'s weapon is set against the charge, and strikes as it arrives."
        table.explain("out of turn", contact.set_weapon, template, who)
        for each, run in coming.items():
            meets = When(max(run.strikes, charge.strikes), Stage.INTERRUPTING)
            when = min(first[0].when, meets) if each is charger else meets
            chances.append((when, _meeting(routine, each, contact.set_weapon)))
    elif first[0].when > ahead and contact.longer_weapon(table, who, charger):
        chances = [(ahead, _meeting(routine, charger, contact.longer_weapon))]
        chances.append((first[0].when, routine))
    else:
        return waited
    return [*first_to_come(chances), *rest]


def _meeting(routine: list[Act], charger: Combatant, why: Rule) -> list[Act]:
    return [replace(act, rule=why, target=charger, retargets=False) for act in routine]
