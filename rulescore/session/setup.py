"""Everything that decides a fight, as plain data."""

import msgspec

from rulescore.model.reader import read_encounter, read_rulings
from rulescore.model.saved import SavedPlay
from rulescore.session.play import Script, Session, played
from rulescore.systems import registry

_latest: dict[bytes, Session] = {}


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

    def session(self) -> Session:
        """Played. The latest is kept, as each step at the table starts where the last ended."""
        if (key := msgspec.json.encode(self)) not in _latest:
            session = played(self.script())
            _latest.clear()
            _latest[key] = session
        return _latest[key]
