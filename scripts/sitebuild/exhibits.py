"""The fights that tell each dispute's readings apart. `scripts/pick_fights.py` chooses them."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import Any

import msgspec

from rulescore import api
from rulescore.analysis.odds.enquiry import Odds
from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.timeline import Fight
from rulescore.sources.dispute import Dispute
from rulescore.systems import registry

FILE = Path(__file__).with_name("exhibits.json")

Pair = tuple[str, str]
"""The ids of two readings."""

Step = tuple[str, str]
"""When something happens in a fight, and the sentence that tells it."""


class Exhibit(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A fight and a question about it. It holds no result."""

    system: str
    fight: dict[str, Any]
    """The keys of an encounter file."""
    ask: tuple[str, ...] = ()
    """Empty where no question tells the readings apart, so that the round itself is shown."""
    rounds: int = 1

    def encounter(self) -> Encounter:
        return api.encounter(**self.fight)

    def odds(self, dispute: Dispute) -> dict[str, Odds]:
        met = self.encounter()
        return {
            key: api.odds(
                met, self.system, *self.ask, rounds=self.rounds, rulings={dispute.id: key}
            )
            for key in dispute.readings
        }

    def fights(self, dispute: Dispute) -> dict[str, Fight]:
        met = self.encounter()
        return {
            key: api.play(met, self.system, rounds=self.rounds, rulings={dispute.id: key})
            for key in dispute.readings
        }

    def steps(self, dispute: Dispute) -> dict[str, list[Step]]:
        return {key: _steps(fight) for key, fight in self.fights(dispute).items()}

    def tells_apart(self, dispute: Dispute) -> set[Pair]:
        if self.ask:
            return set(gaps({key: each.outcomes for key, each in self.odds(dispute).items()}))
        told = self.steps(dispute)
        return {(one, other) for one, other in pairs(dispute) if told[one] != told[other]}


def _steps(fight: Fight) -> list[Step]:
    several = len(fight.rounds) > 1
    return [
        (
            f"Round {round_.number}, {moment.label}" if several and round_.number else moment.label,
            event.text,
        )
        for round_ in fight.rounds
        for moment in round_.moments
        for event in moment.events
    ]


def pairs(dispute: Dispute) -> set[Pair]:
    return set(combinations(dispute.readings, 2))


def gaps(chances: Mapping[str, Mapping[str, Fraction]]) -> dict[Pair, Fraction]:
    """For each two readings whose odds differ, the most by which any outcome does."""
    found = {
        (one, other): max(
            abs(chances[one].get(each, Fraction(0)) - chances[other].get(each, Fraction(0)))
            for each in (*chances[one], *chances[other])
        )
        for one, other in combinations(chances, 2)
    }
    return {pair: gap for pair, gap in found.items() if gap}


def systems_by_dispute() -> dict[Dispute, list[System]]:
    """Every dispute, with the systems that have it, oldest first."""
    having: dict[Dispute, list[System]] = {}
    for system in registry.all_systems():
        for dispute in system.disputes:
            having.setdefault(dispute, []).append(system)
    return having


def read_exhibits() -> dict[str, list[Exhibit]]:
    """By dispute. One with three readings or more may need a second fight."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, list[Exhibit]])


def write_exhibits(exhibits: Mapping[str, list[Exhibit]]) -> None:
    """A line for each dispute, so that changes merge."""
    lines = (msgspec.json.encode({key: exhibits[key]})[1:-1] for key in sorted(exhibits))
    FILE.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
