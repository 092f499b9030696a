"""The source for an estimate's fights: the dice of seeded play, with no record kept of them."""

from collections.abc import Callable, Mapping

from rulescore.dice.seeded import below, seeded_roll
from rulescore.dice.source import DiceSource, T
from rulescore.dice.typed import Typed
from rulescore.model.encounter import Who
from rulescore.model.notation import Dice


class TrialDice(DiceSource):
    """It cannot favour a side."""

    def __init__(self, typed: Typed, seed: int) -> None:
        self._typed = typed
        self._any_typed = bool(typed.used)
        self._seed = seed
        self.begin_round(0)

    def begin_round(self, number: int) -> None:
        self._round, self._stem = number, f"{self._seed}/{number}/"
        self._occurrences: dict[str, int] = {}

    def roll(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> T:
        if not dice.count:
            return read(0)
        key = f"{who.id}/{purpose}"
        nth = self._occurrences[key] = self._occurrences.get(key, 0) + 1
        if self._any_typed and (value := self._typed.take(who, purpose, dice)) is not None:
            return read(value)
        if dice.count > 1 or dice.more:
            return read(seeded_roll(self._seed, f"{self._round}/{key}/{nth}", dice))
        # The same, written out for one die.
        return read(below(dice.faces, f"{self._stem}{key}/{nth}/0") + 1)

    def choose(self, who: Who, purpose: str, prompt: str, menu: Mapping[str, str]) -> str:
        key = f"{who.id}/{purpose}"
        self._occurrences[key] = self._occurrences.get(key, 0) + 1
        return self._typed.choice(who, purpose, tuple(menu)) or next(iter(menu))

    def needs_cycle(self, rounds: int) -> None:
        """Real rounds keep their real numbers."""

    def needs_totals(self) -> None:
        """Real dice always give them."""
