"""A roll for order: who rolls what, and what happens on a tie."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import Struct

from rulescore.model.encounter import Who
from rulescore.model.notation import Dice, ways

Tiers = tuple[tuple[Who, ...], ...]
"""First to last; those in one tier are tied."""

Score = tuple[int, ...]
Keep = Callable[[Iterable[int]], int]


class Entrant(Struct, frozen=True):
    who: Who
    dice: tuple[Dice, ...]
    """Empty for a fixed score."""
    modifier: int = 0
    tiebreak: tuple[int, ...] = ()
    """Compared, higher first, between equal totals. It is never part of the total."""
    keep: Keep = sum
    """How several dice become one number: `max` for advantage."""
    account: str = ""
    """What its dice or modifier stand for, for narration: "d6 to move, d8 to strike"."""
    reroll: int | None = None
    """If any of its dice shows this, one such is rolled again, and the new roll stands."""
    only: frozenset[int] | None = None
    """Set by a source, and never by a rule: the totals to which it is held."""


class Fall(NamedTuple):
    """One way for an entrant's dice to come down."""

    kept: int
    ways: int
    rolls: tuple[tuple[Dice, int], ...]
    """In the order in which they are asked for."""


def falls_of(entrant: Entrant) -> list[Fall]:
    """Lowest first."""
    falls, only = _falls(entrant.dice, entrant.keep, entrant.reroll), entrant.only
    return [each for each in falls if only is None or each.kept + entrant.modifier in only]


def totals_of(entrant: Entrant) -> dict[int, int]:
    """Its ways of making each total."""
    kept, only = _kept(entrant.dice, entrant.keep, entrant.reroll), entrant.only
    totals = ((roll + entrant.modifier, count) for roll, count in kept.items())
    return {total: count for total, count in totals if only is None or total in only}


@lru_cache(maxsize=256)
def _kept(dice: tuple[Dice, ...], keep: Keep, reroll: int | None) -> Counter[int]:
    counts: Counter[int] = Counter()
    for fall in _falls(dice, keep, reroll):
        counts[fall.kept] += fall.ways
    return counts


@lru_cache(maxsize=32)
def _falls(dice: tuple[Dice, ...], keep: Keep, reroll: int | None) -> list[Fall]:
    sizes = [sum(count for _, count in ways(die)) for die in dice]
    # With a reroll, a fall that needs none stands for all the ways in which one might have gone.
    scale = 1 if reroll is None else prod(sizes)

    def endings(rolls: list[int], count: int) -> Iterator[Fall]:
        asked = tuple(zip(dice, rolls, strict=True))
        if reroll is None or reroll not in rolls:
            yield Fall(keep(rolls), count * scale, asked)
            return
        at = rolls.index(reroll)
        for again, more in ways(dice[at]):
            kept = keep([*rolls[:at], again, *rolls[at + 1 :]])
            yield Fall(kept, count * more * scale // sizes[at], (*asked, (dice[at], again)))

    found = (
        fall
        for rolls in product(*map(ways, dice))
        for fall in endings([roll for roll, _ in rolls], prod(count for _, count in rolls))
    )
    return sorted(found, key=lambda fall: fall.kept)


class Contest(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    purpose: str = "initiative"
    low_first: bool = False
    roll_off: Dice | None = None
    """Rolled by those still tied until they part. Without it, ties stand."""
    roll_off_modified: bool = False
    independent: bool = False
    """Whether two entrants' turns are ordered by their own rolls alone, whatever others roll.
    A question about two of them can then ignore the rest."""
    tiebreak_name: str = ""
    """What the entrants' tie-breaks are, for narration: "Dexterity"."""
    whole_turns: bool = False
    """Whether the round is the entrants' turns, one after another, and no rule that lays them out
    asks more of the order than which of two is ahead. Odds can then draw it a place at a time."""
    winners_only: bool = False
    """Whether the rule looks no further than the first tier."""
    pairs: frozenset[frozenset[Who]] | None = None
    """Those whom the rule compares with each other, if it has no use for the whole order."""

    def score(self, entrant: Entrant, total: int) -> Score:
        """A sort key: higher goes first."""
        return (-total if self.low_first else total, *entrant.tiebreak)

    def tiers(self, totals: Mapping[Who, int]) -> Tiers:
        by_score: dict[Score, list[Who]] = {}
        for entrant in self.entrants:
            by_score.setdefault(self.score(entrant, totals[entrant.who]), []).append(entrant.who)
        return tuple(tuple(by_score[score]) for score in sorted(by_score, reverse=True))

    def between(self, tied: tuple[Who, ...]) -> "Contest":
        """The roll-off between those who tied."""
        assert self.roll_off
        entrants = tuple(
            Entrant(each.who, (self.roll_off,), each.modifier if self.roll_off_modified else 0)
            for each in self.entrants
            if each.who in tied
        )
        return Contest(entrants, self.purpose, self.low_first, self.roll_off, True)
