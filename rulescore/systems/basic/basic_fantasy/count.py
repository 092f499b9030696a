"""The count from the highest number down."""

from rulescore.engine.attacks import blows
from rulescore.engine.schedulers.phases import one_by_one
from rulescore.engine.state import Act
from rulescore.engine.surprise import grant_free_round, stated_surprise
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.timeline import Slot
from rulescore.sources.citation import ruling
from rulescore.systems.basic.basic_fantasy.book import rule, section
from rulescore.systems.basic.basic_fantasy.casting import cuts_in, spells
from rulescore.systems.basic.basic_fantasy.rolls import initiative, surprise_die
from rulescore.systems.basic.basic_fantasy.turns import turn
from rulescore.systems.basic.basic_fantasy.waiting import (
    Places,
    awaited,
    long_reach,
    set_weapon,
    wait_for,
)

# Within one number, a blow must find whoever arrives, and a spell must know of every attack.
_WITHIN_A_NUMBER = {"move": -1, "spell": 1}


@rule(
    "The count",
    section("Initiative"),
    parts=(initiative, turn, spells, wait_for, long_reach, set_weapon),
    features={"ties": "simultaneous"},
)
def count_down(table: Table) -> None:
    """The referee counts down from the highest number, and each acts on their own. Those on the
    same number act at the same time."""
    linked = any(awaited(table, who) or table.must_close(who) for who in table.able())
    numbers = initiative(table, independent=not linked)
    rolled = {who: place for place, (_, tier) in enumerate(numbers) for who in tier}
    places = wait_for(table, rolled, last=len(numbers) - 1)
    meeting = {who: foe for who in table.able() if (foe := long_reach(table, who, places))}
    places |= {who: places[foe] for who, foe in meeting.items()}
    table.waiting_on = {who: other for who in rolled if (other := awaited(table, who))} | meeting
    for place, (number, _) in enumerate(numbers):
        table.turn_comes(who for who in rolled if rolled[who] == place)
        due = [who for who in table.able() if places[who] == place]
        early = [who for who in due if cuts_in(table, who, rolled)]
        for slot, these in (
            (Slot("Just before", number), early),
            (Slot("Count", number), [who for who in due if who not in early]),
        ):
            turns = [
                blows(table, who, long_reach)
                if who in meeting
                else _acts(table, who, rolled, places)
                for who in these
            ]
            _schedule(table, slot, turns)


def _acts(table: Table, who: Combatant, rolled: Places, places: Places) -> list[Act]:
    if table.action(who) == "cast":
        return spells(table, who, rolled, places)
    return set_weapon(table, who, rolled) or turn(table, who)


def _schedule(table: Table, slot: Slot, turns: list[list[Act]]) -> None:
    if len(turns) == 1:
        one_by_one(table, slot, turns[0])
    elif turns:
        acts = (act for each in turns for act in each)
        table.schedule(slot, sorted(acts, key=lambda act: _WITHIN_A_NUMBER.get(act.kind, 0)))


@rule(
    "Surprise",
    section("Surprise"),
    ruling("if everyone is surprised, the empty round is skipped"),
    parts=(surprise_die,),
    reads=("surprised",),
    features={"surprise": "1–2 on d6: a free round"},
)
def surprise(table: Table) -> None:
    """The surprised cannot move or attack for one round, but keep their Armour Class. Everyone
    else rolls initiative and acts."""
    if grant_free_round(table, surprise, stated_surprise(table, surprise) + surprise_die(table)):
        count_down(table)
