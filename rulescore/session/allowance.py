"""A bound on the work of playing, counted so that it is the same on every machine."""

from rulescore.engine.table import Table
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_EVENTS, MAX_PAIRS


class Allowance:
    def __init__(self) -> None:
        self._events = 0
        self._pairs = 0

    def spend(self, table: Table, number: int, events: int) -> None:
        self._events += events
        self._pairs += sum(len(order.acts) ** 2 // 2 for order in table.partial_orders)
        for spent, limit, what in (
            (self._events, MAX_EVENTS, "events"),
            (self._pairs, MAX_PAIRS, "pairs of acts to put in order"),
        ):
            if spent > limit:
                raise InputError(
                    f"{table.system.id}, round {number}",
                    f"play is over the limit of {limit:,} {what}. "
                    "Use fewer rounds, combatants or attacks, or compare fewer systems.",
                )
