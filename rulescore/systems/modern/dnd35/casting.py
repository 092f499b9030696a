"""Spells: most are over within the caster's turn, and only damage during them matters."""

from typing import NamedTuple

from msgspec.structs import replace

from rulescore.engine.magic import begin_spell, finish_spell, lose_spell, spell
from rulescore.engine.schedulers.cyclic.commitments import commit, release
from rulescore.engine.schedulers.cyclic.edition import end_turn
from rulescore.engine.schedulers.cyclic.readying import cue
from rulescore.engine.state import Act, Harm, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.names import plus
from rulescore.model.notation import D20
from rulescore.model.terms import ATTACK
from rulescore.sources.citation import TEXT, ruling
from rulescore.sources.rule import Rule
from rulescore.systems.modern.common import CONCENTRATION, said_to_keep_spell
from rulescore.systems.modern.dnd35.figures import furthest, single_action, speed
from rulescore.systems.modern.dnd35.footing import first_turn
from rulescore.systems.modern.dnd35.opportunity import five_foot_step, opportunity, provoke, set_off
from rulescore.systems.modern.spell_reach import (
    DREW_NEAR,
    cast_next,
    draw_near,
    first_move,
    touches,
)
from rulescore.systems.modern.works import SRD_35

rule = Rulebook("dnd35")

CAST_A_SPELL = SRD_35.at("Combat: Cast a Spell", TEXT)


class _LongSpell(NamedTuple):
    turns_left: int
    """Whole turns still to be spent on it."""
    begun_in_surprise: bool


_LONG_SPELL = Note[_LongSpell | None](Span.FIGHT, None)


@rule(
    "Casting time",
    CAST_A_SPELL,
    SRD_35.at("Spell descriptions", TEXT, note="each spell's time"),
    SRD_35.at("Magic Items: Wands", TEXT, note="that a wand is no quicker"),
    ruling(
        "a stated casting time of less than 10 segments is a standard action, and each 10 "
        "segments or part beyond that is a round; the action that a free spell leaves goes on an "
        "attack"
    ),
    reads=("casting_time",),
)
def casting_time(table: Table, who: Combatant) -> int:
    """Most spells take a standard action, and so begin and end within the caster's turn. A few,
    such as *sleep*, take a round or more, even from a wand. *Feather fall* is a free action,
    which provokes nothing."""
    return table.spell(who).rounds


@rule(
    "One-round spells",
    CAST_A_SPELL,
    SRD_35.at("Combat: Start/Complete Full-Round Action", TEXT),
    ruling("one begun in a surprise round uses the next turn too, and takes effect in that turn"),
    card="These go off just before your next turn, and can be spoiled until then.",
)
def long_spell(table: Table, who: Combatant) -> list[Act]:
    """A spell with a casting time of one round takes effect just before the caster's next turn,
    which the caster then takes as usual. Everyone else has a turn in which to spoil it."""
    if not (long := table.recall(_LONG_SPELL, who)):
        return []
    if long.turns_left:
        return [Act(who, "other", long_spell, _keep_casting)]
    return [Act(who, "spell", long_spell, _finish), Act(who, "check", long_spell, _wind_up)]


def needs_this_turn(table: Table, who: Combatant) -> bool:
    """Whether a spell already begun will use up its coming turn."""
    long = table.recall(_LONG_SPELL, who)
    return long is not None and (long.turns_left > 0 or long.begun_in_surprise)


def _keep_casting(table: Table, act: Act) -> None:
    who = act.actor
    if long := table.recall(_LONG_SPELL, who):
        table.note(_LONG_SPELL, long._replace(turns_left=long.turns_left - 1), who)
        table.tell(
            "wait", act.rule, "{actor} goes on casting {spell}.", who, spell=table.spell(who)
        )
        first_turn(table, who, True)
        end_turn(table, who)


def _finish(table: Table, act: Act) -> None:
    finish_spell(table, replace(act, target=table.target(act.actor)))


def _wind_up(table: Table, act: Act) -> None:
    who = act.actor
    if needs_this_turn(table, who):
        release(table, who)
        first_turn(table, who, True)
        end_turn(table, who)
    table.note(_LONG_SPELL, None, who)


@rule(
    "Casting on the defensive",
    CAST_A_SPELL,
    reads=("spell_level", CONCENTRATION),
    asks=("concentration",),
    card="To provoke no attack, pass a Concentration check of 15 + the spell's level. Failure "
    "loses the spell.",
)
def defensive_casting(table: Table, who: Combatant) -> None:
    """A caster can avoid provoking attacks by passing a Concentration check against 15 plus the
    spell's level. Failure loses the spell."""
    level = table.spell(who).level
    _concentrate(table, who, defensive_casting, 15 + level, f"15 + level {level}, on the defensive")


@rule(
    "Casting",
    CAST_A_SPELL,
    SRD_35.at("Combat: Activate Magic Item", TEXT, note="scrolls and wands"),
    parts=(casting_time, long_spell, defensive_casting),
    reads=("cast_from",),
    card="Most spells begin and end on your turn, so earlier wounds do not matter.",
)
def casting(table: Table, who: Combatant) -> list[Act]:
    """A spell begins on its caster's turn, so wounds taken earlier in the round do not touch it.
    Reading a scroll is like casting; a wand provokes no attack and needs no concentration.
    A touch spell can be cast before the move that delivers it, and so out of the enemy's reach."""
    start = [Act(who, "other", casting, _begin), cue(who, casting, "casts", _has_begun)]
    if not casting_time(table, who):
        return start + spell(table, who, casting)
    template = "{actor}'s {name} takes a whole round or more, and is not finished in this one."
    table.explain("withheld", long_spell, template, who, name=table.spell(who))
    return start


def is_free(table: Table, who: Combatant) -> bool:
    return table.spell(who).takes in ("reaction", "bonus action")


def _has_begun(table: Table, who: Combatant) -> bool:
    return table.is_casting(who)


def _begin(table: Table, act: Act) -> None:
    who, rounds = act.actor, casting_time(table, act.actor)
    if table.target(who) is None:
        return
    if move := first_move(table, act, _draw_near):
        set_off(table, move)
        return
    moved, touch = table.recall(DREW_NEAR, who), touches(table, who)
    safe = table.intent(who).cast_from == "wand" or is_free(table, who) or (moved and touch)
    threats = [] if safe else opportunity(table, who)
    way = None
    if threats:
        way = five_foot_step(table, who, "melee casting", "defensive", rooted=moved or touch)
    if rounds:
        takes = "a whole round" if rounds == 1 else "several rounds"
        begin_spell(table, who, long_spell, f"{{actor}} begins {{spell}}, which takes {takes}.")
        table.note(_LONG_SPELL, _LongSpell(rounds - 1, table.surprise_round), who)
        commit(table, who, then=replace(table.intent(who), action=ATTACK))
    else:
        begin_spell(table, who, casting)
    if way == "defensive":
        defensive_casting(table, who)
    elif way == "stand":
        provoke(table, who, threats)


def _draw_near(table: Table, move: Act) -> None:
    who = move.actor
    spare = 0 if single_action(table, who) else speed(table, who)
    if draw_near(table, move, spare=spare, most=furthest(table, who)):
        cast_next(table, move)
    else:
        end_turn(table, who)


@rule(
    "Concentration",
    SRD_35.at("Magic Overview: Concentration", TEXT),
    SRD_35.at("Spell descriptions", TEXT, note="each spell's level"),
    ruling("nothing here deals continuous damage"),
    reads=("spell_level", "cast_from", CONCENTRATION),
    asks=("concentration",),
    features={"spell_loss": "if hurt while casting, on a failed check"},
    card="If you take damage *while casting*, roll d20 + Concentration. You need 10 + the damage "
    "+ the spell's level, or the spell is lost. A wand needs no check.",
)
def concentration(table: Table, harm: Harm) -> None:
    """A caster hurt *while casting* rolls a d20 and adds its Concentration skill. It needs 10 plus
    the damage plus the spell's level, or the spell is lost. Only an attack of opportunity, a
    readied action or a hit during a spell of a round or more comes at the right time. Continuous
    damage counts at half its amount."""
    who = harm.victim
    at_risk = table.is_casting(who) and table.intent(who).cast_from != "wand"
    if at_risk and harm.damage > 0 and table.hp(who) > 0:
        level = table.spell(who).level
        sums = f"10 + {harm.damage} damage + level {level}"
        _concentrate(table, who, concentration, 10 + harm.damage + level, sums)


def _concentrate(table: Table, who: Combatant, cited: Rule, difficulty: int, sums: str) -> None:
    if _keeps_spell(table, who, cited, difficulty, sums):
        return
    lose_spell(table, who, cited, "{actor} loses {spell}.")
    if table.recall(_LONG_SPELL, who):
        table.note(_LONG_SPELL, None, who)
        commit(table, who, then=table.intent(who))


def _keeps_spell(table: Table, who: Combatant, cited: Rule, difficulty: int, sums: str) -> bool:
    if table.order_only:
        return said_to_keep_spell(table, who, cited)
    bonus = who.fact(CONCENTRATION)
    if CONCENTRATION.key not in who.stated:
        table.assume("No Concentration bonus is given for {}, so it is taken as 0.", who)
    kept = table.check(who, "concentration", D20, difficulty - bonus)
    # With no actor, the check is not drawn as an act simultaneous with the hit.
    table.tell(
        "concentration", cited,
        "{target} rolls {roll}{bonus} for Concentration against DC {dc} ({sums}), and {result}.",
        target=who, bonus=plus(bonus) if bonus else "",
        dc=difficulty, sums=sums, result="passes" if kept else "fails",
    )  # fmt: skip
    return kept
