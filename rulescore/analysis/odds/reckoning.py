"""The tables of one enquiry, and what was used or taken for granted at any of them."""

from collections.abc import Iterable, Iterator

from rulescore.dice.source import DiceSource
from rulescore.dice.typed import Typed
from rulescore.engine.readings import Readings
from rulescore.engine.table import Table
from rulescore.engine.winner import Winner
from rulescore.model.encounter import TypedDice, Who
from rulescore.model.names import series
from rulescore.session.outlook import Outlook

_NAMES_AT_MOST = 4


class Reckoning:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.typed = Typed(outlook.encounter)
        self.readings = Readings(outlook.system.default, outlook.rulings)
        side = outlook.encounter.wins_initiative
        self.winner = Winner(side) if side else None
        self.assumed: dict[str, None] = {}
        self.choosers: dict[tuple[str, str], dict[Who, None]] = {}
        """Who left a choice unmade, by its purpose and its default."""

    def table(self, source: DiceSource) -> Table:
        table = UntoldTable(self, source)
        if self.winner:
            self.winner.attend(table)
        return table

    def defaults(self) -> Iterator[str]:
        yield from self.assumed
        for (purpose, option), choosers in self.choosers.items():
            few = len(choosers) <= _NAMES_AT_MOST
            whom = series(choosers) if few else f"{len(choosers)} combatants"
            yield f'The choice "{purpose}" is left at its default, "{option}", for {whom}.'

    def typed_dice(self) -> Iterator[str]:
        read = self._read()
        if fixed := [_written(each, each.values[:n]) for each, n in read if n]:
            yield f"These dice stay as given: {series(fixed)}. All others vary."
        if idle := [_written(each, each.values[n:]) for each, n in read if each.values[n:]]:
            yield f"These typed dice go unused, as nothing calls for them: {series(idle)}."

    def unused_dice(self) -> tuple[str, ...]:
        return tuple(each.label for each, n in self._read() if each.values[n:])

    def _read(self) -> list[tuple[TypedDice, int]]:
        return list(zip(self.outlook.encounter.dice, self.typed.furthest, strict=True))


def _written(dice: TypedDice, values: Iterable[int]) -> str:
    return f"{dice.label} {', '.join(map(str, values))}"


class UntoldTable(Table):
    """It has no narrator, but keeps the defaults that one would have listed."""

    def __init__(self, reckoning: Reckoning, source: DiceSource) -> None:
        outlook = reckoning.outlook
        super().__init__(outlook.encounter, outlook.system, source, reckoning.readings)
        self._reckoning = reckoning

    def assume(self, template: str, *values: object) -> None:
        self._reckoning.assumed[template.format(*values)] = None

    def choose(self, who: Who, purpose: str, prompt: str, *options: str | tuple[str, str]) -> str:
        chosen = super().choose(who, purpose, prompt, *options)
        if (who.id, purpose) not in self.encounter.choices:
            self._reckoning.choosers.setdefault((purpose, chosen), {})[who] = None
        return chosen
