"""The way in: a question's outcomes from the opening of a round, where the rules allow it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import lcm
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rulescore.analysis.odds.budget import Budget, Job
from rulescore.analysis.odds.courses import Course
from rulescore.analysis.odds.drawing.openings import Entangled, Opened, Openings, Start
from rulescore.analysis.odds.drawing.placing import places
from rulescore.analysis.odds.drawing.turns import Band, Revived, Turns, cut_up
from rulescore.analysis.odds.drawing.walk import Walk
from rulescore.analysis.odds.packing import Packing
from rulescore.analysis.odds.questions import Down, Place, Question, SpellLost
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.dice.contest import Contest, Tiers

if TYPE_CHECKING:
    from rulescore.analysis.odds.transitions import Branches

_ENTRANTS = range(3, 13)
"""Fewer have too few orders to be worth it, and more have too many sets of those left."""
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
        if not isinstance(question, Down | SpellLost | Place):
            return None
        figures = packing.typed_used, packing.memo, packing.round
        start = Start(packing.unpack(bits), *(each.of(bits) for each in figures))
        try:
            if isinstance(question, Place):
                seen, chances = 0, (yield from places(self._openings, start, question.who))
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
        forwards, backwards = partial(_as_listed, 1), partial(_as_listed, -1)
        opened = yield from openings.both(start, forwards, backwards, self._question.after_opening)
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
        """Any two entrants are each way round in one of these. So if the turns are the same in
        both, no rule that compares two places has a say in them."""
        order = [each.who for each in one.contest.entrants]
        bands = cut_up(one.state.agenda, order)
        if (
            bands[::-1] != cut_up(other.state.agenda, order[::-1])
            or one.state.statuses != other.state.statuses
            or (one.memo, other.memo) != (None, None)
            or sum(map(len, bands)) > _MOST_TURNS
        ):
            raise Entangled
        for key, _ in one.state.notes ^ other.state.notes:
            self._turns.undrawn |= self._packing.note(key).mask
        if (one.contest, bands) not in self._walks:
            self._walks[one.contest, bands] = Walk(one.contest, bands, self._turns, self._work)
        return self._walks[one.contest, bands]


def _as_listed(direction: int, contest: Contest) -> Tiers:
    if not (contest.whole_turns and contest.roll_off and len(contest.entrants) in _ENTRANTS):
        raise Entangled
    return tuple((each.who,) for each in contest.entrants[::direction])
