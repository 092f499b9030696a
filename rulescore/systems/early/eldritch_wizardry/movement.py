"""Everyone moves at once, a segment at a time."""

from typing import NamedTuple

from rulescore.engine.movement import advance, flee
from rulescore.engine.schedulers.segments import Timed
from rulescore.engine.state import Act
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import Fact
from rulescore.sources.citation import ruling
from rulescore.systems.early.chainmail_mass.bouts import MAKES_CONTACT
from rulescore.systems.early.common import full_move
from rulescore.systems.early.eldritch_wizardry.book import BY_MAHNEY, MELEE_ROUND, SEGMENTS, rule
from rulescore.systems.early.eldritch_wizardry.surprise import first_free_part, lost_segments

SEGMENT_MOVE = Fact[int | None]("segment_move", "feet that it moves in a segment", None, range(501))

Pair = frozenset[Combatant]


class Moves(NamedTuple):
    timed: list[Timed]
    contacts: dict[Pair, int]
    """The segment in which each closing pair comes within range."""


@rule(
    "Movement",
    BY_MAHNEY,
    MELEE_ROUND,
    ruling(
        "without the chart, an inch is 10 feet, each segment takes a sixth of the move, and a "
        "charge adds nothing"
    ),
    reads=("move", SEGMENT_MOVE),
)
def movement(table: Table) -> Moves:
    """All move at the same time, segment by segment, on their ordinary allowance, which the
    referee is encouraged to adjust. A chart gives the distance for each segment. We have not seen
    it; an encounter can give the feet as `segment_move`."""
    moves, gaps = Moves([], {}), dict[Pair, int]()
    for who in table.able():
        if table.action(who) == "flee":
            at = first_free_part(table, who, SEGMENTS[0])
            moves.timed.append(Timed(at, Act(who, "move", movement, flee)))
    movers = [who for who in table.able() if table.must_close(who)]
    closing = {who: target for who in movers if (target := table.target(who))}
    for segment in SEGMENTS:
        for who, target in closing.items():
            pair, feet = frozenset((who, target)), _stride(table, who, segment)
            if not feet or moves.contacts.get(pair, segment) < segment:
                continue
            act = Act(who, "move", movement, advance, target, segment, feet=feet)
            moves.timed.append(Timed(segment, act))
            gaps[pair] = gaps.get(pair, table.distance(who, target)) - feet
            if gaps[pair] <= table.reach:
                moves.contacts[pair] = segment
    for who, target in closing.items():
        table.note(MAKES_CONTACT, frozenset((who, target)) in moves.contacts, (who, target))
    return moves


def _stride(table: Table, who: Combatant, segment: int) -> int:
    if segment <= lost_segments(table, who):
        return 0
    if (typed := who.fact(SEGMENT_MOVE)) is not None:
        return typed
    table.assume(
        "We have not seen the movement chart. Where no segment_move is given, each segment takes "
        "a sixth of the move, at 10 feet to the inch."
    )
    feet, count = full_move(who), len(SEGMENTS)
    return feet * segment // count - feet * (segment - 1) // count
