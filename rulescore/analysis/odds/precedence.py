"""Reading who goes before whom off a round's agenda."""

from typing import Literal, NamedTuple

from rulescore.engine.state import HOSTILE, Act
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant

Between = Literal["before", "together", "after", "unordered", "conflict"]


class Placed(NamedTuple):
    moment: int
    act: Act


def first_actions(table: Table) -> dict[Combatant, Placed]:
    """Each combatant's first blow, shot or finished spell; failing that, its first act."""
    first: dict[Combatant, Placed] = {}
    for moment, beat in enumerate(table.agenda):
        for act in beat.acts:
            known = first.get(act.actor)
            if act.kind != "check" and (
                known is None or (act.kind in HOSTILE and known.act.kind not in HOSTILE)
            ):
                first[act.actor] = Placed(moment, act)
    return first


def between(table: Table, one: Placed, other: Placed) -> Between:
    for order in table.partial_orders:
        if one.act in order.acts and other.act in order.acts:
            return order.between(order.acts.index(one.act), order.acts.index(other.act))
    if one.moment == other.moment:
        return "together"
    return "before" if one.moment < other.moment else "after"
