"""A readied action or a long spell runs into the next round, whatever is planned for that round."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulescore.engine.schedulers.cyclic.terms import without_waiting
from rulescore.engine.state import Casting, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Intent


class _Commitment(NamedTuple):
    intent: Intent
    spell: Casting
    then: Intent


_COMMITMENT = Note[_Commitment | None](Span.FIGHT, None)


def commit(table: Table, who: Combatant, then: Intent) -> None:
    """It keeps its intent until released. `then` follows, unless a plan names something else."""
    status, earlier = table.status(who), table.recall(_COMMITMENT, who)
    then = earlier.then if earlier else then
    table.note(_COMMITMENT, _Commitment(status.intent, status.spell, then), who)


def change_mind(table: Table, who: Combatant, intent: Intent) -> None:
    """Whatever it is committed to runs its course first."""
    if commitment := table.recall(_COMMITMENT, who):
        table.note(_COMMITMENT, commitment._replace(then=intent), who)
    else:
        table.change(who, intent=intent, spell="ready")


def release(table: Table, who: Combatant) -> None:
    if commitment := table.recall(_COMMITMENT, who):
        table.note(_COMMITMENT, None, who)
        table.change(who, intent=commitment.then, spell="ready")


def fulfil(table: Table, who: Combatant) -> None:
    """It has done what it waited to do, so it waits no more unless a plan says so."""
    commitment = table.recall(_COMMITMENT, who)
    if commitment and commitment.then != commitment.intent:
        release(table, who)
    else:
        table.note(_COMMITMENT, None, who)
        table.change(who, intent=without_waiting(table.intent(who)))


@contextmanager
def looking_ahead(table: Table) -> Iterator[None]:
    """Within this, everyone has the intent that it will have once its turn has come."""
    committed = {who: each for who in table.standing() if (each := table.recall(_COMMITMENT, who))}
    for who, each in committed.items():
        status = table.status(who)
        planned = (status.intent, status.spell) != (each.intent, each.spell)
        then = status.intent if planned else each.then
        table.note(_COMMITMENT, each._replace(then=then), who)
        table.change(who, intent=then, spell="ready")
    yield
    for who, each in committed.items():
        table.change(who, intent=each.intent, spell=each.spell)
