"""Running the rules so that all they learn of a fight, and all they do to it, is a list of calls.

Statuses and positions are known beforehand. The calls are for what differs too often for that:
dice, hit points, the agenda and other notes.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NoReturn

from msgspec.structs import replace

from rulescore.analysis.odds.reckoning import Reckoning, UntoldTable
from rulescore.analysis.odds.remembering.fight import STAGED, Fight, Stage, Untraceable
from rulescore.analysis.odds.remembering.veils import HitPoints, Loss, Veiled
from rulescore.dice.contest import Contest, Tiers
from rulescore.dice.source import DiceSource, T
from rulescore.engine.state import Note, NoteKey, Span
from rulescore.model.encounter import Combatant, Who
from rulescore.model.notation import Dice

Call = tuple[Callable[..., Hashable], tuple[Any, ...], Hashable]
"""A function, its arguments after the fight, and what it gave."""

_MOST_ROLLS = 200


class Tracer(UntoldTable):
    def __init__(self, reckoning: Reckoning) -> None:
        super().__init__(reckoning, _Tap(self))
        self.fixed = lru_cache(maxsize=256)(_fixed)
        self._looks = {
            name: (partial(self.call, Fight.all_of, name), partial(self.call, Fight.any_of, name))
            for name in ("agenda", "harms", "leaving")
        }
        present = reckoning.outlook.present
        at_first = present.hit_points if present else self.hit_points
        self.hit_points = HitPoints(  # type: ignore[assignment]
            [max(who.hp, hp) for who, hp in zip(self.combatants, at_first, strict=True)],
            partial(self.call, Fight.hp_at),
            partial(self.call, Fight.put_hp),
        )

    def begin(
        self, fight: Fight, stage: Stage, answers: list[Hashable], veiled: Sequence[str]
    ) -> None:
        """The first calls have been made already, and gave these `answers`."""
        self._fight, self._answers = fight, answers[::-1]
        self.calls: list[Call] = []
        self._losses = 0
        self._places: dict[int, int] = {}
        self.statuses, self._notes = list(stage[0]), dict(stage[1])
        self._loose: dict[NoteKey, Any] = {}
        self._made = stage[2]
        self.enter_round(fight.round_number)
        self.agenda, self.harms, self.leaving = [], [], []
        self._veils: dict[str, Veiled] = {}
        for name in veiled:
            self._veils[name] = veil = Veiled(*self._looks[name])
            setattr(self, name, veil)

    def end(self) -> Stage:
        """Passes on what has been done to its lists."""
        stage = _settled((tuple(self.statuses), frozenset(self._notes.items()), self._made))
        if "agenda" not in self._veils and self.agenda:
            self.call(Fight.put_all, "agenda", tuple(self.agenda))
        for name, veil in self._veils.items():
            if veil.seen or getattr(self, name) is not veil:
                self.call(Fight.put_all, name, tuple(map(_settled, getattr(self, name))))
            elif name == "harms" and not veil.front:
                for harm in veil.back:
                    if isinstance(loss := harm.damage, Loss):
                        self.call(Fight.add_harm, replace(harm, damage=0), loss.slot)
                    else:
                        self.call(Fight.add_to, name, (), (harm,))
            elif veil.front or veil.back:
                front, back = (tuple(map(_settled, each)) for each in (veil.front, veil.back))
                self.call(Fight.add_to, name, front, back)
        return stage

    def call(self, function: Callable[..., Hashable], *arguments: object) -> Any:
        if self._answers:
            return self._answers.pop()
        found = function(self._fight, *arguments)
        self.calls.append((function, arguments, found))
        return found

    def roll_loss(self, who: Who, dice: Dice, victim: Combatant, read: Callable[[int], int]) -> Any:
        self._losses += 1
        if self.call(Fight.roll_any_loss, who, dice, victim.index, self.fixed(dice, read)):
            return Loss(self._losses - 1, partial(self.call, Fight.loss))
        return 0

    def wound(self, who: Combatant, damage: int) -> bool:
        if isinstance(damage, Loss):
            return bool(self.call(Fight.take_loss, who.index, damage.slot))
        return super().wound(who, damage)

    def recall(self, note: Note[T], about: Hashable = None) -> Any:
        key = note, about
        if note not in self._made:
            return self._notes.get(key, note.default)
        if key not in self._loose:
            self._loose[key] = self.call(Fight.noted, key)
        return self._loose[key]

    def note(self, note: Note[T], value: T, about: Hashable = None) -> None:
        key = note, about
        if note in STAGED or note.span is Span.SCHEDULING:
            super().note(note, value, about)
        elif value != note.default:
            self._made |= {note}
            self._loose[key] = value
            self.call(Fight.put_note, key, _settled(value))
        elif note in self._made:
            self._loose[key] = value
            self.call(Fight.drop_note, key)

    def forget(self, span: Span) -> None:
        super().forget(span)
        if gone := {note for note in self._made if note.span is span}:
            self.call(Fight.drop_notes, span)
            self._loose, self._made = {}, self._made - gone

    def snapshot(self) -> NoReturn:
        raise Untraceable

    def place_in_cycle(self, rounds: int) -> int:
        # One call, however often it is asked: a rule given by heart asks less often.
        if rounds not in self._places:
            self._places[rounds] = self.call(Fight.place_in_cycle, rounds)
        return self._places[rounds]

    def by_heart(self, rule: Callable[..., Any], *terms: Hashable) -> Any:
        return self._fight.rote.recite(self, rule, terms)


def _fixed(dice: Dice, read: Callable[[int], Any]) -> Callable[[int], Any]:
    """Read now for every roll, since a rule may go on to change what `read` looks at.

    Larger handfuls are only ever damage, whose readers look at nothing that changes."""
    if len(dice.rolls) > _MOST_ROLLS:
        return read
    return {roll: read(roll) for roll in dice.rolls}.__getitem__


def _settled(item: T) -> T:
    """To hash it is to settle any damage in it, which must be done while the trace lasts."""
    hash(item)
    return item


class _Tap(DiceSource):
    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._call = tracer, tracer.call

    def roll(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> Any:
        return self._call(Fight.roll_now, who, purpose, dice, self._tracer.fixed(dice, read))

    def choose(self, who: Who, purpose: str, prompt: str, menu: Mapping[str, str]) -> str:
        return str(self._call(Fight.choice, who, purpose, menu))

    def rank(self, contest: Contest) -> tuple[Tiers, dict[Who, int]]:
        """Without the totals, as for exact odds, so that more rounds are alike."""
        return self._call(Fight.rank, contest), {}

    def totals(self, contest: Contest) -> dict[Who, int]:
        return super().rank(contest)[1]

    def begin_round(self, number: int) -> None:
        """The fight's own source has been told."""

    def needs_cycle(self, rounds: int) -> None:
        """`Tracer.place_in_cycle` sees to it."""

    def needs_totals(self) -> None:
        raise Untraceable
