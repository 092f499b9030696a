"""Who stands, what each means to do, and what rules have noted."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from rulescore.engine.state import Beat, Note, NoteKey, Out, Span, State, Status, T
from rulescore.engine.system import System
from rulescore.model.encounter import Combatant, Encounter, Intent, Side
from rulescore.model.spells import Spell, spell_under
from rulescore.model.terms import Action, Basic
from rulescore.model.weapons import Weapon

SURPRISED = Note(Span.ROUND, False)
"""Sits out this round."""
ALREADY_FIGHTING = Note(Span.FIGHT, False)
"""Has been through a round under other rules, so the fight does not begin for it now."""


class Field:
    """The state of the fight: the half of the table that involves no dice and no rules."""

    def __init__(self, encounter: Encounter, system: System) -> None:
        self.system = system
        self.reach = system.reach
        self.statuses: list[Status] = []
        self.hit_points: list[int] = []
        self.seat(encounter)
        self.agenda: list[Beat] = []
        self._notes: dict[NoteKey, Any] = {}

    def seat(self, encounter: Encounter) -> None:
        """Takes an encounter that may have grown. Those who are here already stay as they are."""
        self.encounter = encounter
        self.combatants = encounter.combatants
        for who in self.combatants[len(self.statuses) :]:
            out: Out | None = "absent" if who.arrives > 1 else None
            self.statuses.append(Status(who.plan.get(0) or who.plan[1], out))
            self.hit_points.append(who.hp)

    def snapshot(self) -> State:
        return State(tuple(self.statuses), frozenset(self._notes.items()), tuple(self.agenda))

    def restore(self, state: State) -> None:
        self.statuses = list(state.statuses)
        self._notes = dict(state.notes)
        self.agenda = list(state.agenda)

    # Notes

    def note(self, note: Note[T], value: T, about: Hashable = None) -> None:
        key = note, about
        if value == note.default:
            self._notes.pop(key, None)
        else:
            self._notes[key] = value

    def recall(self, note: Note[T], about: Hashable = None) -> T:
        value: T = self._notes.get((note, about), note.default)
        return value

    def forget(self, span: Span) -> None:
        notes = self._notes
        for key in [key for key in notes if key[0].span is span]:
            del notes[key]

    def keep_only(self, *kept: Note[Any]) -> None:
        self._notes = {key: value for key, value in self._notes.items() if key[0] in kept}

    # Who is in the fight

    def status(self, who: Combatant) -> Status:
        return self.statuses[who.index]

    def change(self, who: Combatant, **changes: object) -> None:
        self.statuses[who.index] = replace(self.statuses[who.index], **changes)

    def hp(self, who: Combatant) -> int:
        return self.hit_points[who.index]

    def wound(self, who: Combatant, damage: int) -> bool:
        """Whether that leaves it with no hit points."""
        left = self.hit_points[who.index] = max(self.hp(who) - damage, 0)
        return not left

    def stands(self, who: Combatant) -> bool:
        return self.statuses[who.index].out is None

    def standing(self, side: Side | None = None) -> list[Combatant]:
        statuses, among = self.statuses, side.members if side else self.combatants
        return [who for who in among if statuses[who.index].out is None]

    def enemies(self, who: Combatant) -> list[Combatant]:
        statuses, side = self.statuses, who.side
        return [
            other
            for other in self.combatants
            if other.side is not side and statuses[other.index].out is None
        ]

    def able(self, side: Side | None = None) -> list[Combatant]:
        """Those who stand and are not sitting out a round of surprise."""
        return [who for who in self.standing(side) if not self.recall(SURPRISED, who)]

    def sides(self) -> list[Side]:
        """The sides with anyone standing."""
        statuses, found = self.statuses, []
        for side in self.encounter.sides:
            for who in side.members:
                if statuses[who.index].out is None:
                    found.append(side)
                    break
        return found

    @property
    def over(self) -> bool:
        """Whether no two sides are left, counting those still to arrive."""
        statuses, left = self.statuses, None
        for who in self.combatants:
            if who.side is not left and statuses[who.index].out in (None, "absent"):
                if left:
                    return False
                left = who.side
        return True

    # What each means to do

    def intent(self, who: Combatant) -> Intent:
        return self.statuses[who.index].intent

    def action(self, who: Combatant) -> Basic:
        return self.statuses[who.index].intent.action.like

    def does(self, who: Combatant, action: Action) -> bool:
        """Whether it takes one of a system's own actions."""
        return self.statuses[who.index].intent.action.key == action.key

    def weapon(self, who: Combatant) -> Weapon:
        return self.statuses[who.index].intent.weapon

    def spell(self, who: Combatant) -> Spell:
        return spell_under(self.intent(who).spell, self.system.spell_list, who.traits)

    def is_casting(self, who: Combatant) -> bool:
        return self.statuses[who.index].spell == "casting"
