"""From totals to moments: everyone acts once, then come later attacks, then long spells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rulescore.engine.magic import finish_spell
from rulescore.engine.movement import move, pause, stand
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.names import series
from rulescore.model.terms import MELEE_ACTIONS, REPOSITION, TURN_UNDEAD, WEAPON_OF_SPEED, ZOMBIE
from rulescore.model.timeline import Slot
from rulescore.sources.card import under
from rulescore.sources.citation import TEXT
from rulescore.sources.rule import Rule
from rulescore.systems.advanced.adnd1.casting import casts
from rulescore.systems.advanced.adnd2 import casting, disputes, fighting, shooting
from rulescore.systems.advanced.adnd2.movement import charging, closing
from rulescore.systems.advanced.adnd2.rolls import CARRIED, TOTAL, Carried, carried_over
from rulescore.systems.advanced.adnd2.works import PHB
from rulescore.systems.advanced.common import after_parting_blows

rule = Rulebook("adnd2")

PROCEDURE = PHB.at("Standard Initiative Procedure", TEXT)
LAST_COUNT = 10
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_BEFORE_ALL, _AFTER_ALL = -1, 100
"""The waves of weapons of speed and of zombies."""

turning = rule.stated(
    "turning",
    "Turning undead",
    "A priest tries it once in an encounter, on the priest's own initiative, so the undead may act "
    "first. It is not a spell, and a wound does not interrupt it.",
    PHB.at("Turning Undead", TEXT),
    reads=(TURN_UNDEAD,),
    card="It comes on the priest's turn, and a wound does not spoil it.",
)


class Turn(NamedTuple):
    """What one combatant does on one total."""

    who: Combatant
    acts: list[Act]
    approach: tuple[Act, ...] = ()
    """The move that brings it within reach first."""
    idle: bool = False
    """It is reloading, or too slow to attack this round."""


def turns_of(table: Table, who: Combatant, why: Rule, rounds_late: int = 0) -> list[Turn]:
    """Its first action, and a further turn for each repeated attack."""
    action = table.action(who)
    approach: tuple[Act, ...] = ()
    if table.must_close(who):
        approach = (after_parting_blows(closing(table, who), fighting.parting_blows),)
    if action == "cast":
        return [Turn(who, [Act(who, "spell", why, finish_spell, table.target(who))])]
    if action == "flee":
        return [Turn(who, [Act(who, "move", fighting.fleeing, fighting.fleeing)])]
    if action == "shoot":
        volleys = shooting.missiles(table, who, rounds_late)
    elif action in MELEE_ACTIONS:
        volleys = fighting.melee(table, who, why, rounds_late)
    else:
        return [Turn(who, [*approach] or [on_the_spot(table, who, why)])]
    if volleys:
        return [Turn(who, volleys[0], approach), *(Turn(who, each) for each in volleys[1:])]
    if approach:
        return [Turn(who, [*approach])]
    return [Turn(who, [no_attack(table, who, why)], idle=True)]


def on_the_spot(table: Table, who: Combatant, why: Rule) -> Act:
    """For one who neither attacks, casts nor closes."""
    if table.does(who, REPOSITION):
        return move(table, who, why, 0)[0]
    return Act(who, "other", turning if table.does(who, TURN_UNDEAD) else why, stand)


def no_attack(table: Table, who: Combatant, why: Rule) -> Act:
    if table.action(who) == "shoot":
        return pause(who, shooting.missiles, "{actor} spends the round reloading.")
    return pause(who, why, "{actor} has no attack this round.")


@rule(
    "Ties",
    PROCEDURE,
    features={"ties": "simultaneous"},
    card="Sides with equal totals act at the same time: all of it takes effect.",
)
def ties(table: Table, tied: list[Combatant]) -> bool:
    """Sides with equal totals act simultaneously: every action is finished before any result
    applies. A wizard can be killed by the goblins that his spell puts to sleep."""
    return len({who.side for who in tied}) > 1


def schedule_turns(table: Table, slot: Slot, turns: list[Turn], *, together: bool) -> None:
    if len(turns) == 1 and not turns[0].approach and len(turns[0].acts) == 1:
        table.schedule(slot, turns[0].acts)
        return
    for sharing in [turns] if together else [[each] for each in turns]:
        if approaches := [act for each in sharing for act in each.approach]:
            table.schedule(slot, approaches)
        acts = [act for each in sharing for act in each.acts]
        movers = tuple(act.actor for act in (*approaches, *acts) if act.kind == "move")
        table.schedule(slot, [shooting.despite(act, movers) for act in acts])


def in_waves(
    table: Table, due: Iterable[tuple[int, list[Turn]]]
) -> dict[tuple[int, int], list[Turn]]:
    """Everyone's turns, by wave (first actions are wave 0) and then by total."""
    waves: defaultdict[tuple[int, int], list[Turn]] = defaultdict(list)
    for total, turns in due:
        who, first_wave = turns[0].who, 0
        strikes = turns[0].acts[0].kind == "blow"
        if strikes and fighting.zombies(table, who):
            if turns[0].approach:
                waves[0, total].append(Turn(who, [*turns[0].approach]))
            turns, first_wave = [_citing(each, fighting.zombies) for each in turns], _AFTER_ALL
        elif strikes and fighting.weapon_of_speed(table, who):
            waves[_BEFORE_ALL, 0].append(_citing(turns[0], fighting.weapon_of_speed))
            turns, first_wave = turns[1:], 1
        for wave, turn in enumerate(turns, first_wave):
            waves[wave, total].append(turn)
    if table.narrator:
        for (wave, _), turns in waves.items():
            for act in (act for turn in turns for act in turn.acts if wave):
                table.explain("placed", act.rule, _why_in(wave), act, by=wave)
    return dict(sorted(waves.items()))


def _why_in(wave: int) -> str:
    if wave == _BEFORE_ALL:
        return "{actor} has a weapon of speed, and strikes first whatever the dice."
    if wave >= _AFTER_ALL:
        return "As a zombie, {actor} strikes last."
    return "{actor} attacks again only when everyone else has had as many turns."


def _citing(turn: Turn, why: Rule) -> Turn:
    return Turn(turn.who, [replace(act, rule=why) for act in turn.acts])


def wave_name(wave: int) -> str:
    if wave == _BEFORE_ALL:
        return "Weapons of speed"
    if wave >= _AFTER_ALL:
        return "Zombies last"
    return f"{_ORDINALS[wave]} attacks" if wave < len(_ORDINALS) else f"Attack {wave + 1}"


@lru_cache(maxsize=256)
def _slot(wave: int, total: int) -> Slot:
    if not wave:
        return Slot("Initiative", str(total))
    return Slot(wave_name(wave), f"on {total}" if _BEFORE_ALL < wave < _AFTER_ALL else "")


@rule(
    "Act in order",
    PROCEDURE,
    parts=(
        ties,
        closing,
        charging,
        fighting.attack_forms,
        fighting.repeated_attacks,
        fighting.weapon_of_speed,
        fighting.zombies,
        shooting.missiles,
        turning,
        fighting.fleeing,
        casting.long_spells,
    ),
    disputes=(disputes.ABOVE_TEN,),
    card=(
        "Go from the lowest total to the highest. Second attacks follow in the same order, then "
        "third attacks.",
        under(
            disputes.ABOVE_TEN,
            {
                "same-round": f"A total above {LAST_COUNT} still acts this round.",
                "next-round": (
                    f"A total above {LAST_COUNT} waits for the next round, and acts there on that "
                    f"total less {LAST_COUNT}, with no new roll."
                ),
            },
        ),
    ),
)
def take_turns(table: Table) -> None:
    """Actions are carried out from the lowest total to the highest. The totals are only an order:
    the round has no segments."""
    able = table.able()
    long_casters = [who for who in able if casting.casts_long(table, who)]
    totals = {who: _total(table, who) for who in able if who not in long_casters}
    starts = _casting_starts(table, totals)
    waves = in_waves(table, _due_this_round(table, totals))
    for wave, total in sorted({*waves, *starts}):
        slot, turns = _slot(wave, total), waves.get((wave, total), [])
        if beginning := starts.get((wave, total)):
            table.schedule(slot, beginning)
        tied = [each.who for each in turns]
        together = len(tied) > 1 and ties(table, tied)
        if together and not wave:
            template = "A tie on {total}: {names} act at the same time."
            table.tell("tie", ties, template, total=total, names=series(tied), among=tied)
        schedule_turns(table, slot, turns, together=together)
    if long_casters:
        template = "A spell of a round or more takes effect only as a round ends."
        table.explain("placed", casting.long_spells, template, *long_casters, by=2 * _AFTER_ALL)
        table.schedule(
            Slot("End of round"), [casting.long_spells(table, who) for who in long_casters]
        )


def _total(table: Table, who: Combatant) -> int:
    carried = carried_over(table, who)
    if carried:
        template = "{actor}'s action is carried over from the last round, and comes on {total}."
        table.explain("fixed", take_turns, template, who, total=carried.total)
    return carried.total if carried else table.recall(TOTAL, who)


def _carries_over(table: Table, total: int) -> bool:
    return total > LAST_COUNT and table.holds(disputes.ABOVE_TEN, "next-round")


def _due_this_round(table: Table, totals: Mapping[Combatant, int]) -> list[tuple[int, list[Turn]]]:
    late = {who: each.rounds_late for who in totals if (each := carried_over(table, who))}
    for who in table.combatants:
        table.note(CARRIED, None, who)
    due = []
    for who, total in totals.items():
        turns, by_the_dice = table.by_heart(_turns_due, who, late.get(who, 0))
        if by_the_dice and _carries_over(table, total):
            left = total - LAST_COUNT
            table.note(CARRIED, Carried(table.intent(who), left, late.get(who, 0) + 1), who)
            template = "{actor}'s {total} is carried over, and counts as {left} next round."
            table.tell("order", take_turns, template, who, total=total, left=left)
            table.so("withheld", who)
        else:
            due.append((total, turns))
    return due


def _turns_due(table: Table, who: Combatant, rounds_late: int) -> tuple[list[Turn], bool]:
    """With whether the dice say when."""
    turns = turns_of(table, who, take_turns, rounds_late)
    return turns, not (turns[0].idle or _ignores_the_dice(who, turns[0]))


def _ignores_the_dice(who: Combatant, first: Turn) -> bool:
    quick = who.has(WEAPON_OF_SPEED) and not first.approach
    return first.acts[0].kind == "blow" and (quick or who.has(ZOMBIE))


def _casting_starts(
    table: Table, totals: Mapping[Combatant, int]
) -> dict[tuple[int, int], list[Act]]:
    """For spells that were not at risk from the moment of declaring them."""
    starts: defaultdict[tuple[int, int], list[Act]] = defaultdict(list)
    for who, total in totals.items():
        if casts(table, who) and not table.is_casting(who):
            start = total - casting.casting_time(table, who)
            if not _carries_over(table, start):
                starts[0, start].append(Act(who, "check", casting.spoiled_spell, casting.begin))
    return starts
