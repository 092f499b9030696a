"""The numbers of figures, and how prose quotes them. `figures` describes the notation."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import msgspec

from rulescore import api
from rulescore.analysis.odds.enquiry import Odds, trials_of
from rulescore.links.digest import digest
from rulescore.links.link import Link, write_link
from rulescore.model.errors import InputError
from rulescore.render.percentages import SHORT_FRACTION, in_full, roughly
from rulescore.session.setup import Setup
from rulescore.systems import registry
from sitebuild.variations import Case

_QUOTATION = re.compile(r"\{\{\s*(.+?)\s*\}\}", re.DOTALL)


class Cell(NamedTuple):
    odds: Odds
    outcome: str
    link: str = ""
    """What follows the # of an address that works it out again."""

    @property
    def chance(self) -> Fraction:
        return self.odds.outcomes[self.outcome]

    @property
    def contested(self) -> bool:
        """A rival of an estimate takes seconds, which a mere optional rule is not worth."""
        disputes = registry.system(self.odds.system).disputes
        met = (each for each in disputes if each.id in self.odds.readings)
        return any(self.odds.exact or not each.optional for each in met)

    @property
    def detailed(self) -> bool:
        """Whether it has an interval to show, or a fraction short enough to read."""
        return not self.odds.exact or 1 < self.chance.denominator < SHORT_FRACTION


def cell_of(case: Case) -> Cell:
    outcome = case.outcome or "yes"
    # Without the outcome, so that rows which show several of one question work it out once.
    odds, link = _worked_out(msgspec.json.encode(msgspec.structs.replace(case, outcome=None)))
    if outcome.isdigit() and all(each.isdigit() for each in odds.outcomes):
        # A count or a place that never comes up is not listed.
        odds = msgspec.structs.replace(odds, outcomes={outcome: Fraction(0)} | odds.outcomes)
    if outcome not in odds.outcomes:
        raise InputError("outcome", f"{outcome} is not one of {', '.join(odds.outcomes)}.")
    return Cell(odds, outcome, link)


@cache
def _worked_out(encoded: bytes) -> tuple[Odds, str]:
    case = msgspec.json.decode(encoded, type=Case)
    if not (case.system and case.ask):
        raise InputError("", "a figure needs a `system` and a question to `ask`.")
    met, rounds = case.encounter(), case.rounds or 1
    odds = api.odds(met, case.system, *case.ask, rounds=rounds, rulings=case.rulings)
    # The example's title may name a weapon or a spell that the figure has changed.
    fight = {**met.data, "title": "", "check_surprise": met.check_surprise}
    setup = Setup(case.system, rounds=rounds, encounter=fight, rulings=case.rulings)
    link = Link("odds", setup, digest(odds), question=case.ask, trials=trials_of([odds]))
    return odds, write_link(link)


class Quoting:
    def __init__(self, figures: Mapping[str, Mapping[tuple[str, ...], Cell]]) -> None:
        self.figures = figures

    def quoted_in(self, text: str) -> str:
        return _QUOTATION.sub(lambda found: self._worded(found[1]), text)

    def cells_in(self, text: str) -> list[Cell]:
        meant = (cell for each in _QUOTATION.findall(text) for cell in self._meant(each))
        return [*{id(each): each for each in meant}.values()]

    def _meant(self, quotation: str) -> list[Cell]:
        match quotation.split():
            case [path, "|", "highest" | "lowest" as end]:
                choose = max if end == "highest" else min
                return [choose(self._all(path), key=lambda each: each.chance)]
            case [path, "-", other]:
                return [self.cell(path), self.cell(other)]
        return [self.cell(quotation.split()[0])]

    def _worded(self, quotation: str) -> str:
        match quotation.split():
            case [_] | [_, "|", "highest" | "lowest"]:
                return roughly(*self._meant(quotation)[0][:2])
            case [path, "|", "fraction"] if self.cell(path).odds.exact:
                return in_full(self.cell(path).chance)
            case [path, "-", other]:
                more, less = self.cell(path), self.cell(other)
                if more.chance < less.chance:
                    raise InputError(quotation, "the first is the smaller.")
                return f"{_about(more, less)}{float(more.chance - less.chance) * 100:.1f}"
        raise InputError(quotation, "cannot be quoted in this way.")

    def _all(self, path: str) -> list[Cell]:
        name, *wanted = path.split(".")
        found = [
            cell
            for keys, cell in self.figures.get(name, {}).items()
            if len(wanted) <= len(keys)
            and all(each in ("*", key) for each, key in zip(wanted, keys, strict=False))
        ]
        if not found:
            raise InputError(path, "no figure on this page has such a number.")
        return found

    def cell(self, path: str) -> Cell:
        first, *others = self._all(path)
        if others:
            raise InputError(path, "names more than one number.")
        return first


def _about(*cells: Cell) -> str:
    return "" if all(each.odds.exact for each in cells) else "about "
