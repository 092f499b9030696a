"""Everything that decides a fight, as plain data."""

from rulescore.model.reader import read_encounter, read_rulings
from rulescore.model.saved import SavedPlay
from rulescore.session.play import Script
from rulescore.systems import registry


class Setup(SavedPlay, frozen=True, kw_only=True):
    """What a widget keeps, and a link holds."""

    encounter: dict[str, object]
    """As the fight began. Later changes are commands."""
    rulings: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it

    def script(self, *speakers: str) -> Script:
        """Read with the words of these systems, or else of all."""
        words = registry.vocabulary(*speakers)
        met = read_encounter(self.encounter, words)
        return Script(
            met,
            registry.system(self.system),
            {**met.rulings, **read_rulings(self.rulings, words)},
            self.rounds,
            self.seed,
            self.answers,
            self.commands,
            self.ask_from,
            ask_actions=True,
            set_aside=True,
        )
