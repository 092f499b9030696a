"""What every request has in common."""

from typing import NamedTuple

from msgspec import Struct

from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.reader import read_encounter, read_rulings
from rulescore.model.timeline import Fight
from rulescore.session.play import play_fight
from rulescore.session.setup import Setup
from rulescore.systems import registry


class Request(Struct, forbid_unknown_fields=True, tag_field="kind"):
    """Each kind has a `reply` method. The site build calls it too."""

    setup: Setup
    root: str
    """The way to the top of the site, for links."""


class Opened(NamedTuple):
    """A set-up, read and checked."""

    setup: Setup
    system: System
    encounter: Encounter
    rulings: dict[str, str]

    def play(self) -> Fight:
        return play_fight(
            self.encounter,
            self.system,
            rounds=self.setup.rounds,
            seed=self.setup.seed,
            rulings=self.rulings,
            answers=self.setup.answers,
            ask_from=self.setup.ask_from,
            ask_actions=True,
            set_aside=True,
        )


def opened(setup: Setup, *speakers: str) -> Opened:
    """Read with the words of these systems, or else of all."""
    words = registry.vocabulary(*speakers)
    met = read_encounter(setup.encounter, words)
    rulings = {**met.rulings, **read_rulings(setup.rulings, words)}
    return Opened(setup, registry.system(setup.system), met, rulings)
