"""Moves, measured out in feet: whole, in halves, and ahead of time."""

from msgspec.structs import replace

from rulescore.engine.state import Act, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.systems.early.chainmail_mass import bouts
from rulescore.systems.early.common import STAND_OFF

MARCHED = Note(Span.ROUND, 0)
"""Feet that a shooter has moved this turn."""


def skirmish(table: Table, act: Act) -> None:
    """A shooter's move: towards its target, or away if the feet are negative."""
    who, target = act.actor, act.target
    if target is None:
        return
    if table.in_melee(who):
        table.tell("wait", act.rule, "{actor} is caught in melee, and cannot move.", who)
        return
    gap = table.distance(who, target)
    if feet := _skirmish_feet(act, gap):
        table.set_distance(who, target, gap - feet)
        table.note(MARCHED, table.recall(MARCHED, who) + abs(feet), who)
        table.tell(
            "move", act.rule, "{actor} moves {feet} feet {way} {target}, and is {left} feet off.",
            who, target, feet=abs(feet), way="towards" if feet > 0 else "away from",
            left=gap - feet,
        )  # fmt: skip


def _skirmish_feet(act: Act, gap: int) -> int:
    return min(act.feet, max(gap - STAND_OFF, 0))


class Forecast:
    """Where the moves scheduled so far will leave everyone, if nobody falls on the way.

    Shots and blows are put in order before anyone moves, so they are planned from this.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._gaps: dict[frozenset[Combatant], int] = {}

    def gap(self, one: Combatant, other: Combatant) -> int:
        return self._gaps.get(frozenset((one, other)), self._table.distance(one, other))

    def in_melee(self, who: Combatant) -> bool:
        return any(
            other.side is not who.side and self.gap(who, other) <= self._table.reach
            for other in self._table.standing()
        )

    def halves(self, act: Act) -> tuple[list[Act], list[Act]]:
        """The move up to its midpoint, which stops short of melee, and the rest."""
        if act.target is None:
            return [], [act]
        gap = self.gap(act.actor, act.target)
        length = _skirmish_feet(act, gap) if act.perform is skirmish else min(act.feet, gap)
        half = min(length // 2, gap - self._table.reach - 1)
        if half <= 0:
            return [], [act]
        return [replace(act, feet=half)], [replace(act, feet=act.feet - half)]

    def make(self, acts: list[Act]) -> None:
        reach = self._table.reach
        for act in acts:
            who, target = act.actor, act.target
            if target is None or (gap := self.gap(who, target)) <= reach:
                continue
            if act.perform is not skirmish:
                gap -= act.feet
            elif not self.in_melee(who):
                gap -= _skirmish_feet(act, gap)
            self._gaps[frozenset((who, target))] = gap
            if gap <= reach:
                self._table.note(bouts.MAKES_CONTACT, True, (who, target))
