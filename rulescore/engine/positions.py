"""How far apart enemies are, and so whom each goes for.

A pair with a known gap stands on a line: the gap is where they began, less the ground that each
has gained on the other's side. So one move changes the mover's distance to all of that side.
"""

from typing import Any

from rulescore.engine.field import Field
from rulescore.engine.state import Note, Span
from rulescore.model.encounter import Combatant
from rulescore.model.spacing import CLOSING, UNSTATED_DISTANCE, pair_of
from rulescore.model.terms import MELEE_ACTIONS, REPOSITION, Basic

_A_STEP = 5
_HAND_TO_HAND = (*MELEE_ACTIONS, "move")

_BEGAN = Note[int | None](Span.FIGHT, None)
"""For a pair, in place of the encounter's gap."""
_GAINED = Note(Span.FIGHT, 0)
"""By a combatant, on a side."""
IN_CONTACT = Note(Span.FIGHT, False)
"""The pair have met, so they are in melee for as long as neither moves off."""
POSITIONS: tuple[Note[Any], ...] = (_BEGAN, _GAINED, IN_CONTACT)


class Positions(Field):
    def forget_all_but_positions(self) -> None:
        self.keep_only(*POSITIONS)

    # Targets

    def target(self, who: Combatant) -> Combatant | None:
        """Its chosen target while that stands; then an enemy at hand, or the first standing."""
        statuses = self.statuses
        if (named := statuses[who.index].intent.target) is not None:
            if statuses[named].out is None:
                return self.combatants[named]
            if chosen := self.chosen_target(who):
                return chosen
        if self.encounter.gaps:
            if at_hand := self.foe_at_hand(who):
                return at_hand
            for foe in self.enemies(who) if self.action(who) == "cast" else ():
                if not self.spell_falls_short(who, foe):
                    return foe
        if self.encounter.tactics == "front":
            return min(self.enemies(who), key=lambda foe: self._rank(who, foe), default=None)
        for other in self.combatants:
            if other.side is not who.side and statuses[other.index].out is None:
                return other
        return None

    def _rank(self, who: Combatant, foe: Combatant) -> int:
        """Archers and casters are taken to stand behind their friends."""
        return 0 if self.in_contact(who, foe) else 1 if self.action(foe) in _HAND_TO_HAND else 2

    def chosen_target(self, who: Combatant) -> Combatant | None:
        statuses = self.statuses
        intent = statuses[who.index].intent
        if intent.target is None:
            return None
        for index in (intent.target, *intent.targets):
            if statuses[index].out is None:
                return self.combatants[index]
        group = self.combatants[intent.target].group if intent.at_group else None
        return (
            next((each for each in self.standing() if each.group == group), None) if group else None
        )

    def foe_at_hand(self, who: Combatant) -> Combatant | None:
        """For one who means to fight hand to hand: an enemy in reach, by preference one met."""
        first = None
        if self.encounter.gaps and self.action(who) in _HAND_TO_HAND:
            for foe in self.enemies(who):
                if self.is_at_hand(who, foe):
                    if self.in_contact(who, foe):
                        return foe
                    first = first or foe
        return first

    def is_at_hand(self, who: Combatant, foe: Combatant) -> bool:
        """Whether it could strike that one without moving, whatever either now means to do."""
        return (gap := self._gap(who, foe)) is not None and abs(gap) <= self.reach

    def targets(self, who: Combatant) -> list[Combatant]:
        """Those of its `targets` that stand, or else its one target."""
        named = (self.combatants[index] for index in self.intent(who).targets)
        return [*filter(self.stands, named)] or [*filter(None, [self.target(who)])]

    def area(self, who: Combatant) -> list[Combatant]:
        """Whom it catches in an area: its target's whole group, unless it has named creatures."""
        intent, target = self.intent(who), self.target(who)
        if not target or intent.targets or (intent.target == target.index and not intent.at_group):
            return self.targets(who)
        return [each for each in self.standing(target.side) if each.group == target.group]

    def target_of(self, who: Combatant, nth: int) -> Combatant | None:
        """Split attacks go round their targets in turn."""
        if not self.statuses[who.index].intent.targets:
            return self.target(who)
        standing = self.targets(who)
        return standing[(nth - 1) % len(standing)] if standing else None

    def is_doing(self, who: Combatant, action: Basic, to: Combatant) -> bool:
        return self.action(who) == action and self.target(who) is to

    # Distances

    def distance(self, one: Combatant, other: Combatant) -> int:
        # The busiest code of the odds, so `pair_of` and `_gap` are written out.
        pair = (one.index, other.index) if one.index < other.index else (other.index, one.index)
        began = self.recall(_BEGAN, pair)
        if began is None and (began := self.encounter.gaps.get(pair)) is None:
            return 0 if self.recall(IN_CONTACT, pair) else self._unstated(one, other)
        gap = abs(began - self._gained(one, other))
        if gap > self.reach or self._have_met(one, other):
            return gap
        # An archer is not in melee just because an enemy fights the ally beside him.
        return self.reach + _A_STEP

    def _gap(self, one: Combatant, other: Combatant) -> int | None:
        """Negative once they have passed each other."""
        pair = pair_of(one, other)
        began = self.recall(_BEGAN, pair)
        if began is None and (began := self.encounter.gaps.get(pair)) is None:
            return None
        return began - self._gained(one, other)

    def _gained(self, one: Combatant, other: Combatant) -> int:
        ones, others = (one.index, other.side.id), (other.index, one.side.id)
        return self.recall(_GAINED, ones) + self.recall(_GAINED, others)

    def _have_met(self, one: Combatant, other: Combatant) -> bool:
        stated = self.encounter.distances.get(pair_of(one, other))
        return (
            self.in_contact(one, other)
            or (stated is not None and stated <= self.reach)
            or (self.action(one) in _HAND_TO_HAND and self._aims_at(one, other))
            or (self.action(other) in _HAND_TO_HAND and self._aims_at(other, one))
        )

    def _aims_at(self, who: Combatant, foe: Combatant) -> bool:
        return self.target(who) is foe or foe.index in self.statuses[who.index].intent.targets

    def _unstated(self, one: Combatant, other: Combatant) -> int:
        """For a pair that has not met: they are engaged if one attacks, and neither charges."""
        ones = self.statuses[one.index].intent.action.like
        others = self.statuses[other.index].intent.action.like
        if not (
            (ones == "attack" and self._aims_at(one, other))
            or (others == "attack" and self._aims_at(other, one))
        ):
            return UNSTATED_DISTANCE
        if "charge" not in (ones, others):
            return 0
        if self._aims_at(one, other) if ones == "charge" else self._aims_at(other, one):
            return UNSTATED_DISTANCE
        return self._left_to_charge(one, other) or self._left_to_charge(other, one)

    def _left_to_charge(self, who: Combatant, foe: Combatant) -> int:
        """A charger is as far from its target's allies as from its target."""
        target = self.target(who) if self.action(who) == "charge" else None
        if target is None or target.side is not foe.side or self.in_reach(who, target):
            return 0
        return self.distance(who, target)

    def in_reach(self, one: Combatant, other: Combatant) -> bool:
        return self.distance(one, other) <= self.reach

    def in_melee(self, who: Combatant) -> bool:
        return any(self.in_reach(who, other) for other in self.enemies(who))

    def must_close(self, who: Combatant) -> bool:
        """Whether it has ground to cover. The target of a charge stands instead."""
        action = self.action(who)
        if action not in CLOSING or self.does(who, REPOSITION):
            return False
        target = self.target(who)
        if target is None or self.in_reach(who, target):
            return False
        return action != "attack" or not self.is_doing(target, "charge", who)

    def spell_falls_short(self, who: Combatant, foe: Combatant) -> int:
        """By how many feet, if it means to cast. A fight that states no distance has no ranges."""
        if not self.encounter.gaps or self.action(who) != "cast":
            return 0
        spell, gap = self.spell(who), self._gap(who, foe)
        if spell.reach is None or gap is None or not spell.hostile:
            return 0
        return max(abs(gap) - max(spell.reach, self.reach), 0)

    def is_placed(self, one: Combatant, other: Combatant) -> bool:
        """Whether their distance is known, and does not just follow from what they do."""
        return self._gap(one, other) is not None

    def has_moved(self, one: Combatant, other: Combatant) -> bool:
        """Whether either has changed the distance between them."""
        return self.is_placed(one, other) and self._gained(one, other) != 0

    # Changing them

    def set_distance(self, mover: Combatant, other: Combatant, feet: int) -> None:
        """Moves the first of them, and so changes its distance to the other's allies too."""
        left = [foe for foe in self.standing(other.side) if self.in_contact(mover, foe)]
        for foe in (other, *left):
            if not self.is_placed(mover, foe):
                self.fix_distance(mover, foe, self.distance(mover, foe))
        gap, about = self._gap(mover, other) or 0, (mover.index, other.side.id)
        self.note(_GAINED, self.recall(_GAINED, about) + gap - (feet if gap >= 0 else -feet), about)
        for foe in left:
            self.note(IN_CONTACT, self.in_reach(mover, foe), pair_of(mover, foe))
        if feet <= self.reach:
            self.make_contact(mover, other)

    def fix_distance(self, one: Combatant, other: Combatant, feet: int) -> None:
        """Says how far apart just these two are. Nobody moves."""
        self.note(_BEGAN, feet + self._gained(one, other), pair_of(one, other))

    def place(self, who: Combatant, target: Combatant, feet: int) -> None:
        """Puts it so far from its target, with the target's allies where they stand."""
        allies = (each for each in self.standing(who.side) if each is not who)
        guide = next((each for each in allies if self.is_placed(each, target)), None)
        for foe in target.side.members:
            beyond = self._gap(guide, foe) if guide else None
            beyond = beyond - (self._gap(guide, target) or 0) if guide and beyond is not None else 0
            self.fix_distance(who, foe, feet + beyond)
        self.note(IN_CONTACT, feet <= self.reach, pair_of(who, target))

    def take_up_position(self, who: Combatant) -> None:
        """A newcomer stands where it is said to, or else with its fellows."""
        target = self.target(who)
        if target and target.side is not who.side and who.distance is not None:
            return self.place(who, target, who.distance)
        for foe in self.enemies(who):
            if (feet := self.encounter.distances.get(pair_of(who, foe))) is not None:
                return self.place(who, foe, feet)
        allies = [each for each in self.standing(who.side) if each is not who]
        guide = min(allies, key=lambda each: each.group != who.group, default=None)
        for foe in (each for each in self.combatants if each.side is not who.side):
            gap = self._gap(guide, foe) if guide else self.encounter.distance
            if gap is not None and self.encounter.gaps:
                self.fix_distance(who, foe, gap)
        return None

    def make_contact(self, one: Combatant, other: Combatant) -> None:
        self.note(IN_CONTACT, True, pair_of(one, other))

    def in_contact(self, one: Combatant, other: Combatant) -> bool:
        return self.recall(IN_CONTACT, pair_of(one, other))

    def lose_contact(self, who: Combatant) -> None:
        """Lets the odds merge fights that differ only in whom the fallen had fought."""
        for other in self.combatants:
            self.note(IN_CONTACT, False, pair_of(who, other))
