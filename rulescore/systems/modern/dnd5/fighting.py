"""Moving, striking and shooting, and the one reaction that each creature has between turns."""

from typing import Literal

from rulescore.engine import conventions
from rulescore.engine.attacks import aim, attack
from rulescore.engine.movement import flee
from rulescore.engine.schedulers.cyclic.readying import HELD
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.modern.common import speed
from rulescore.systems.modern.dnd5.ambush import is_reeling
from rulescore.systems.modern.dnd5.works import SRD

rule = Rulebook("dnd5")

LOADING = {"light crossbow", "heavy crossbow"}

REACTED = Note(Span.FIGHT, False)
"""It has had its reaction since its last turn began."""
DEED = Note[Literal["none", "moved", "fell short", "dashed", "attacked", "cast"]](
    Span.ROUND, "none"
)
"""The latest thing that it has done on its turn."""

dodge = rule.stated(
    "dodge",
    "Dodge",
    "Instead of attacking, a creature can give disadvantage to attacks against it until its next "
    "turn.",
    SRD.at("Combat: Dodge", TEXT),
    ruling("this is what a parry counts as; it is shown, but changes no roll"),
)


@rule("Dash", SRD.at("Combat: Dash", TEXT), ruling("a charge is only a move and an attack"))
def dash(table: Table, who: Combatant) -> int:
    """A creature whose enemy is more than one move away can spend its action on moving twice as
    far. There is no charge."""
    return 2 * speed(who)


def close_in(table: Table, act: Act) -> None:
    who, target = act.actor, aim(table, act)
    if target is None or table.in_reach(who, target):
        return
    gap, most = table.distance(who, target), dash(table, who)
    needed = gap - table.reach
    dashes = min(needed, most) > speed(who)
    if needed > most:
        template = "{actor} {verb} {most} feet towards {target}, and is still {left} feet away."
    else:
        template = "{actor} {verb} into melee with {target}, from {gap} feet away."
    table.set_distance(who, target, gap - most if needed > most else 0)
    table.note(DEED, "dashed" if dashes else "fell short" if needed > most else "moved", who)
    table.tell(
        "move", dash if needed > speed(who) else act.rule, template, who, target,
        verb="dashes" if dashes else "moves", gap=gap, most=most, left=gap - most,
    )  # fmt: skip


def has_closed_in(table: Table, who: Combatant) -> bool:
    return table.recall(DEED, who) != "none" and speed(who) > 0


def has_attacked(table: Table, who: Combatant) -> bool:
    return table.recall(DEED, who) == "attacked"


def attack_in_turn(table: Table, act: Act) -> None:
    if table.recall(DEED, act.actor) not in ("dashed", "fell short") and attack_once(table, act):
        table.note(DEED, "attacked", act.actor)


def attack_once(table: Table, act: Act) -> bool:
    target = aim(table, act)
    if target and (act.kind == "shot" or table.in_reach(act.actor, target)):
        attack(table, act, target)
        return True
    if target:
        template = "{actor} is too far from {target} to strike."
        table.tell("wait", conventions.distance, template, act.actor, target)
    return False


def attack_as_reaction(table: Table, act: Act) -> None:
    if aim(table, act):
        table.note(REACTED, True, act.actor)
        attack_once(table, act)


def take_dodge(table: Table, act: Act) -> None:
    table.assume("Dodging is shown, but changes no roll.")
    table.tell("wait", act.rule, "{actor} takes the Dodge action.", act.actor)


@rule(
    "Opportunity attacks",
    SRD.at("Combat: Opportunity Attacks", TEXT),
    ruling(
        "whoever flees takes the Disengage action unless its player says otherwise; a creature "
        "with an action readied saves its reaction for that"
    ),
    asks=("escape",),
)
def opportunity(table: Table, who: Combatant) -> list[Combatant]:
    """A creature that leaves an enemy's reach without disengaging gives it one free blow. Casting
    and shooting provoke nothing."""
    return [
        enemy
        for enemy in table.standing()
        if enemy.side is not who.side
        and table.in_reach(enemy, who)
        and not (is_reeling(table, enemy) or table.recall(REACTED, enemy))
        and not table.recall(HELD, enemy)
    ]


def withdraw(table: Table, act: Act) -> None:
    who, prompt = act.actor, "An enemy is in reach. Disengage, or dash away?"
    if not (threats := opportunity(table, who)):
        flee(table, act)
    elif table.choose(who, "escape", prompt, "disengage", "dash") == "disengage":
        table.tell("mention", opportunity, "{actor} disengages, and so provokes no attack.", who)
        flee(table, act)
    else:
        table.tell("provoke", opportunity, "{actor} turns to run, and provokes an attack.", who)
        table.interject(
            *(
                Act(enemy, "blow", opportunity, attack_as_reaction, who, retargets=False)
                for enemy in threats
            ),
            Act(who, "move", act.rule, flee),
        )
