"""Changing the rest of a round that is already laid out."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from rulescore.engine import conventions
from rulescore.engine.state import Act, Beat
from rulescore.model.commands import Place
from rulescore.model.encounter import Combatant, Intent


class Replanner(Protocol):
    """Keeps the agenda true to changes made in mid-round. It never touches what has happened."""

    planned: dict[Combatant, Intent]
    """Those who have a place in this round, and the intent that each one's acts came from."""

    def intent_of(self, who: Combatant) -> Intent:
        """What it will do when its turn comes."""

    def redirect(self, who: Combatant, intent: Intent) -> None:
        """Gives it a new intent. Its acts stay as they are until `replan`."""

    def replan(self, changed: Sequence[Combatant], deeds: Sequence[Act]) -> None:
        """For those who have changed, joined or come back. `deeds` are the acts told so far."""

    def reorder(self, who: Combatant, to: Place) -> bool:
        """All that it has yet to do comes next, or last. False if there is nothing."""


def retargeted(
    acts: Iterable[Act], who: Combatant, old: Combatant | None, new: Combatant | None
) -> tuple[Act, ...]:
    return tuple(
        replace(act, target=new) if new and act.actor is who and act.target is old else act
        for act in acts
    )


def moved(agenda: list[Beat], movers: Collection[Combatant], to: Place) -> list[Beat] | None:
    """The agenda with their acts taken out and put at one end; None if they have none."""
    taken, others = [], []
    for beat in agenda:
        if own := tuple(act for act in beat.acts if act.actor in movers):
            taken.append(Beat(own, conventions.RULED))
        rest = tuple(act for act in beat.acts if act.actor not in movers)
        # An emptied moment still marks the clock, unless an earlier ruling made it.
        if rest or beat.slot != conventions.RULED:
            opens = tuple(who for who in beat.opens if who not in movers)
            others.append(replace(beat, acts=rest, opens=opens))
    if not taken:
        return None
    to_come = [who for beat in agenda for who in beat.opens if who in movers]
    for who in to_come:
        own_moments = (at for at, beat in enumerate(taken) if who in {a.actor for a in beat.acts})
        at = next(own_moments, 0)
        taken[at] = replace(taken[at], opens=(*taken[at].opens, who))
    return taken + others if to == "next" else others + taken
