"""The table of a fight that is played from memory, and the calls that a trace makes on it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rulescore.analysis.odds.reckoning import Reckoning, UntoldTable
from rulescore.analysis.odds.remembering.rote import Rote
from rulescore.dice.contest import Contest, Tiers
from rulescore.dice.source import T
from rulescore.dice.trial import TrialDice
from rulescore.engine.positions import POSITIONS
from rulescore.engine.state import Harm, Note, NoteKey, Span, Status
from rulescore.model.encounter import Who
from rulescore.model.notation import Dice

Stage = tuple[tuple[Status, ...], frozenset[tuple[NoteKey, Hashable]], frozenset[Note[Any]]]
"""Statuses, positions, and which other notes may have been made. Rules read these all the time,
and most fights share them."""
STAGED = frozenset(POSITIONS)


class Untraceable(Exception):  # noqa: N818 - it is no error
    """A rule wants something that a trace does not keep, or too little is the same twice."""


class _Dice(TrialDice):
    def needs_totals(self) -> None:
        raise Untraceable


class Fight(UntoldTable):
    """While it is played from memory, its own statuses and notes are out of date."""

    def __init__(self, reckoning: Reckoning, seed: int, rote: Rote) -> None:
        super().__init__(reckoning, _Dice(reckoning.typed, seed))
        self.rote = rote
        self._loose: dict[NoteKey, Hashable] = {}
        """The notes that are no part of a stage."""
        self.losses: list[int] = []
        """The damage that the present motion has rolled."""

    def lay_out(self, stage: Stage) -> "Fight":
        """Brings it up to date, so that the rules can be run on it."""
        self.statuses, self._notes = list(stage[0]), dict(stage[1])
        self._notes.update(self._loose)
        return self

    def pack_up(self) -> Stage:
        self._loose, positions = {}, []
        for each in self._notes.items():
            if (note := each[0][0]) in STAGED or note.span is Span.SCHEDULING:
                positions.append(each)
            else:
                self._loose[each[0]] = each[1]
        return (
            tuple(self.statuses),
            frozenset(positions),
            frozenset([key[0] for key in self._loose]),
        )

    def by_heart(self, rule: Callable[..., Any], *terms: Hashable) -> Any:
        return self.rote.recite(self, rule, terms)

    # The calls

    def roll_now(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> T:
        return self.source.roll(who, purpose, dice, read)

    def roll_any_loss(self, who: Who, dice: Dice, index: int, read: Callable[[int], int]) -> bool:
        loss = min(self.source.roll(who, "damage", dice, read), self.hit_points[index])
        self.losses.append(loss)
        return loss > 0

    def take_loss(self, index: int, slot: int) -> bool:
        left = self.hit_points[index] = max(self.hit_points[index] - self.losses[slot], 0)
        return not left

    def loss(self, slot: int) -> int:
        return self.losses[slot]

    def hp_at(self, index: int) -> int:
        return self.hit_points[index]

    def put_hp(self, index: int, hp: int) -> None:
        self.hit_points[index] = hp

    def noted(self, key: NoteKey) -> Hashable:
        return self._loose.get(key, key[0].default)

    def put_note(self, key: NoteKey, value: Hashable) -> None:
        self._loose[key] = value

    def drop_note(self, key: NoteKey) -> None:
        self._loose.pop(key, None)

    def drop_notes(self, span: Span) -> None:
        self._loose = {key: each for key, each in self._loose.items() if key[0].span is not span}

    def rank(self, contest: Contest) -> Tiers:
        return self.source.rank(contest)[0]

    def choice(self, who: Who, purpose: str, menu: Mapping[str, str]) -> str:
        return self.source.choose(who, purpose, "", menu)

    def all_of(self, name: str) -> tuple[Any, ...]:
        return tuple(getattr(self, name))

    def any_of(self, name: str) -> bool:
        return bool(getattr(self, name))

    def put_all(self, name: str, items: Sequence[Any]) -> None:
        getattr(self, name)[:] = items

    def add_to(self, name: str, front: Sequence[Any], back: Sequence[Any]) -> None:
        items = getattr(self, name)
        items[:0] = front
        items += back

    def add_harm(self, harm: Harm, slot: int) -> None:
        self.harms.append(replace(harm, damage=self.losses[slot]))
