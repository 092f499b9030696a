"""The three motions of a round: open it, resolve each moment, close it.

Play and exact odds both go through these, and through nothing else.
"""

from rulescore.engine import conventions
from rulescore.engine.barring import tell_who_draws, turn_to_melee
from rulescore.engine.idleness import tell_if_idle
from rulescore.engine.magic import lose_spell
from rulescore.engine.record import Fate
from rulescore.engine.reports import ask_who_was_hit
from rulescore.engine.spell_reach import close_for_spells, take_up_spells
from rulescore.engine.state import Act, Note, Out, Span
from rulescore.engine.table import Table
from rulescore.engine.tactics import hold_the_engaged, pick_targets
from rulescore.model.encounter import Combatant, Intent

_PUT_OFF = Note[Intent | None](Span.FIGHT, None)
"""A plan that fell due while a spell was still being cast."""


def open_round(table: Table, number: int) -> None:
    """Declares, rolls and fills the agenda. No blow is resolved. Round 0 is surprise."""
    begin_round(table, number)
    schedule_round(table)


def begin_round(table: Table, number: int) -> None:
    table.enter_round(number)
    table.source.begin_round(number)
    table.partial_orders, table.replanner, table.waiting_on = [], None, {}
    if number:
        _follow_plans(table, number)
        tell_who_draws(table)
    pick_targets(table)


def schedule_round(table: Table) -> None:
    if len(table.sides()) > 1:
        close_for_spells(table)
        hold_the_engaged(table)
        for step in table.system.opening if table.surprise_round else table.system.round:
            step(table)
    table.forget(Span.SCHEDULING)


def _follow_plans(table: Table, number: int) -> None:
    for who in table.combatants:
        if who.arrives == number and table.status(who).out == "absent":
            arrive(table, who)
        planned = who.plan.get(number) if number > 1 or 0 in who.plan else None
        if not (planned := planned or table.recall(_PUT_OFF, who)):
            continue
        waits = table.system.plans_wait and table.is_casting(who)
        table.note(_PUT_OFF, planned if waits else None, who)
        if not waits and table.status(who).out in (None, "absent"):
            table.change(who, intent=planned, spell="ready")


def arrive(table: Table, who: Combatant) -> None:
    table.change(who, out=None)
    table.take_up_position(who)
    table.tell("arrival", conventions.intents, "{actor} joins the fight.", who)


def resolve_moment(table: Table) -> None:
    for act in begin_moment(table):
        perform(table, act)
    take_effect(table)


def begin_moment(table: Table) -> tuple[Act, ...]:
    beat = table.agenda.pop(0)
    if table.narrator:
        table.narrator.begin_moment(beat.slot, beat.follows)
    table.harms, table.leaving, table.unreported = [], [], []
    return beat.acts


def perform(table: Table, act: Act) -> None:
    able = table.stands(act.actor) or act.even_if_fallen
    if table.narrator:
        action, rule = table.intent(act.actor).action, table.system.in_force(act.rule).id
        fate: Fate = "fallen" if not able else "too late" if table.over else "nothing"
        table.narrator.record.begin(act, action, rule, fate)
    if able or act.kind == "check":
        table.acting, told = act, table.narrator and table.narrator.told
        act.perform(table, act)
        if table.narrator and table.narrator.told == told:
            tell_if_idle(table, act)
        table.acting = None


def take_effect(table: Table) -> None:
    """analysis/odds/folding.py takes the same stages, and test_odds_reduced.py holds it to them."""
    if table.unreported:
        ask_who_was_hit(table)
    falling: dict[Combatant, Out] = dict.fromkeys(table.leaving, "fled")
    cures = [harm for harm in table.harms if harm.heals]
    table.harms = [harm for harm in table.harms if not harm.heals]
    for harm in table.harms:
        if harm.by.kind == "blow" and table.stands(harm.by.actor):
            table.make_contact(harm.by.actor, harm.victim)
        if harm.disables:
            falling.setdefault(harm.victim, "disabled")
        wounds = harm.damage and not (harm.counted or table.order_only)
        if wounds and table.wound(harm.victim, harm.damage):
            falling[harm.victim] = "down"
    for cure in cures:
        if cure.victim not in falling and not cure.counted:
            _heal(table, cure.victim, cure.heals)
    for react in table.system.on_harm:
        for harm in table.harms:
            react(table, harm)
    for who, out in falling.items():
        if table.stands(who):
            put_out(table, who, out)


def _heal(table: Table, who: Combatant, amount: int) -> None:
    table.hit_points[who.index] = max(table.hp(who), min(table.hp(who) + amount, who.hp))
    if table.status(who).out == "down":
        table.change(who, out=None)


def put_out(table: Table, who: Combatant, out: Out) -> None:
    if table.is_casting(who):
        lose_spell(table, who, conventions.down, "{actor} never finishes {spell}.")
    table.change(who, out=out)
    table.lose_contact(who)
    if out == "down":
        table.tell("down", conventions.down, "{actor} goes down.", who)
    elif out == "disabled":
        table.tell("down", conventions.spell_effect, "{actor} is out of the fight.", who)


def close_round(table: Table) -> None:
    take_up_spells(table)
    turn_to_melee(table)
    table.forget(Span.ROUND)
