"""What a combatant does when its count comes, within what it rolled for."""

from msgspec.structs import replace

from rulescore.engine.attacks import aim, attack, blows, shoot, shots, this_round
from rulescore.engine.magic import block_spell
from rulescore.engine.movement import advance, flee, stand
from rulescore.engine.state import Act, Harm, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import TEXT, ruling
from rulescore.sources.rule import Rule
from rulescore.systems.modern.common import speed
from rulescore.systems.modern.dnd5.casting import casting, drop_abandoned_spell
from rulescore.systems.modern.dnd5.fighting import LOADING, dodge, take_dodge
from rulescore.systems.modern.greyhawk.book import ARTICLE, SPELL_DISRUPTION, rule
from rulescore.systems.modern.greyhawk.dice import bonus_action, extra_action
from rulescore.systems.modern.greyhawk.plans import (
    BONUS_ACTION,
    EXTRA_ACTION,
    Extra,
    chosen_action,
    moves,
)

_DISRUPTED = Note(Span.ROUND, False)
_ROOTED = "no die for movement"


@rule(
    "Variant: spell disruption",
    ARTICLE.at("Variant: Spell Disruption", TEXT),
    ruling("a cantrip is a spell of level 0; one cast in place of a spell has no modelled effect"),
    disputes=(SPELL_DISRUPTION,),
    reads=("spell_level",),
    features={"spell_loss": "optional: only cantrips once hurt"},
)
def spell_disruption(table: Table, harm: Harm) -> None:
    """As an option, a caster who takes damage before its turn can cast nothing but a cantrip in
    that round. It has not yet chosen a spell, so it loses none."""
    who = harm.victim
    waiting = table.action(who) == "cast" and table.status(who).spell == "ready"
    if harm.damage and waiting and table.spell(who).level and table.holds(SPELL_DISRUPTION):
        table.note(_DISRUPTED, True, who)


def _cast(table: Table, act: Act) -> None:
    if table.recall(_DISRUPTED, act.actor):
        template = "{actor} has been hurt and can cast only a cantrip: {spell} must wait."
        block_spell(table, act.actor, spell_disruption, template)
    else:
        usual = casting(table, act.actor)
        usual.perform(table, usual)


@rule(
    "A turn",
    ARTICLE.at("Action Declaration and Resolution", TEXT),
    ruling("movement comes first, and only to close; a crossbow shoots once for each action"),
    parts=(casting, dodge),
)
def turn(table: Table, who: Combatant) -> list[Act]:
    """On its count a combatant takes its whole turn, as in the fifth edition. If its target has
    fallen it picks another, but it cannot walk over to one unless it rolled for movement."""
    drop_abandoned_spell(table, who)
    deed, target = chosen_action(table, who), table.target(who)
    if deed == "disengage":
        return [Act(who, "move", turn, flee)]
    acts = []
    if moves(table, who) and table.action(who) in ("attack", "charge", "set", "move"):
        feet = speed(who) * (2 if deed == "dash" else 1)
        acts.append(Act(who, "move", turn, advance, target, feet=feet))
    match deed:
        case "attack":
            acts += [replace(act, perform=_strike) for act in blows(table, who, turn)]
        case "shoot":
            acts += shots(table, who, turn)[: 1 if table.weapon(who).name in LOADING else None]
        case "cast":
            acts.append(replace(casting(table, who), perform=_cast))
        case "dodge":
            acts.append(Act(who, "other", dodge, take_dodge))
        case "other":
            acts.append(Act(who, "other", turn, stand))
    for cited, fact in ((extra_action, EXTRA_ACTION), (bonus_action, BONUS_ACTION)):
        made = sum(act.kind in ("blow", "shot") for act in acts)
        once = fact is BONUS_ACTION or table.weapon(who).name in LOADING
        count = 1 if once else this_round(table, who.attacks or 1)
        acts += _further(who, target, cited, who.fact(fact), range(made + 1, made + count + 1))
    if not moves(table, who):
        acts = [replace(act, detail=_ROOTED) if act.kind == "blow" else act for act in acts]
    return acts or [Act(who, "other", turn, stand)]


def _further(
    who: Combatant, target: Combatant | None, cited: Rule, extra: Extra, numbers: range
) -> list[Act]:
    match extra:
        case "none":
            return []
        case "attack":
            return [Act(who, "blow", cited, _strike, target, nth) for nth in numbers]
        case "shoot":
            return [Act(who, "shot", cited, shoot, target, nth) for nth in numbers]
    return [Act(who, "other", cited, _unmodelled)]


def _strike(table: Table, act: Act) -> None:
    """Unlike the common blow, it never waits for a charger: nothing can be readied."""
    target = aim(table, act)
    if target and table.in_reach(act.actor, target):
        attack(table, act, target)
    elif target and act.nth == 1:
        why = ", and did not roll for movement" if act.detail == _ROOTED else ""
        template = "{actor} is too far from {target} to strike{why}."
        table.tell("wait", turn, template, act.actor, target, why=why)


def _unmodelled(table: Table, act: Act) -> None:
    which = "a bonus" if act.rule is bonus_action else "a second"
    table.tell("wait", act.rule, "{actor} takes {which} action.", act.actor, which=which)
