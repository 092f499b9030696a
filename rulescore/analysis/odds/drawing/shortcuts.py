"""The way in: a question's outcomes from the opening of a round, where the rules allow it."""

from collections.abc import Callable
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.courses import Course
from rulescore.analysis.odds.drawing.openings import Entangled, Opened, Openings, Start
from rulescore.analysis.odds.drawing.ordering import orders
from rulescore.analysis.odds.drawing.placing import places
from rulescore.analysis.odds.drawing.turns import Band, Revived, Turns, bands_of, both_ways
from rulescore.analysis.odds.drawing.walk import Walk
from rulescore.analysis.odds.packing import Packing
from rulescore.analysis.odds.questions import Down, Place, Question, SpellLost, WholeOrder
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.contest import Contest

if TYPE_CHECKING:
    from rulescore.analysis.odds.transitions import Branches

_MOST_TURNS = 100
"""The walk goes one call deeper for each."""


class Shortcuts:
    def __init__(
        self,
        reckoning: Reckoning,
        question: Question,
        cycle: int,
        work: Budget,
        packing: Packing,
        branches: Callable[[int], Job["Branches"]],
    ) -> None:
        self._question, self._work, self._packing = question, work, packing
        self._openings = None if reckoning.winner else Openings(reckoning, cycle, work)
        self._turns = Turns(branches, packing, work)
        self._walks: dict[tuple[Contest, tuple[Band, ...]], Walk] = {}

    def settle(self, bits: int) -> Job[Course | None]:
        """None if each order must be tried after all."""
        packing, question = self._packing, self._question
        if not self._openings or packing.round.of(bits) != question.last_round:
            return None
        if not isinstance(question, Down | SpellLost | Place | WholeOrder):
            return None
        figures = packing.typed_used, packing.memo, packing.round
        start = Start(packing.unpack(bits), *(each.of(bits) for each in figures))
        try:
            if isinstance(question, Place):
                seen, chances = 0, (yield from places(self._openings, start, question.who))
            elif isinstance(question, WholeOrder):
                seen, chances = 0, (yield from orders(self._openings, start, question, self._work))
            else:
                seen, chances = yield from self._turn_by_turn(self._openings, start, bits)
        except Revived:
            self._turns.fallen_stay, self._walks = False, {}
            return (yield from self.settle(bits))
        except Entangled:
            self._openings, self._walks = None, {}
            return None
        total = lcm(*(each.denominator for each in chances.values()))
        ways = {(packing.memo.code(end), -1): int(n * total) for end, n in chances.items() if n}
        return Course(seen | ~packing.all_hit_points, total, ways)

    def _turn_by_turn(
        self, openings: Openings, start: Start, bits: int
    ) -> Job[tuple[int, dict[str, Fraction]]]:
        opened = yield from both_ways(openings, start, self._question.after_opening)
        packing, seen, yes = self._packing, 0, Fraction(0)
        bits = bits & (packing.all_hit_points | packing.round.mask) | packing.opened.code(True)
        for one, other in opened:
            walk = self._walk(one, other)
            state = packing.pack(replace(one.state, agenda=()))
            chance, read = yield from walk.chance(
                bits | state | packing.typed_used.code(one.typed_used)
            )
            if read & self._turns.undrawn:
                raise Entangled
            seen, yes = seen | read, yes + chance * Fraction(one.weight, one.total)
        return seen, {"yes": yes, "no": 1 - yes}

    def _walk(self, one: Opened, other: Opened) -> Walk:
        bands = bands_of(one, other)
        if (one.memo, other.memo) != (None, None) or sum(map(len, bands)) > _MOST_TURNS:
            raise Entangled
        for key, _ in one.state.notes ^ other.state.notes:
            self._turns.undrawn |= self._packing.note(key).mask
        if (one.contest, bands) not in self._walks:
            self._walks[one.contest, bands] = Walk(one.contest, bands, self._turns, self._work)
        return self._walks[one.contest, bands]
