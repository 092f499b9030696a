"""`<rules-table>`: a whole fight, run by a DM."""

from msgspec import Struct

from rulescore.browser.request import Request, opened
from rulescore.browser.round import Played
from rulescore.model.reader import parse, read_encounter
from rulescore.model.saved import SavedPlay
from rulescore.render.html.tracker import tracker_body
from rulescore.render.spoken import spoken_tracker
from rulescore.session.setup import Setup
from rulescore.systems import registry


class TrackerRequest(Request, tag="tracker"):
    def reply(self) -> Played:
        read = opened(self.setup)
        fight = read.play()
        html = tracker_body(read.encounter, fight, read.system, read.rulings, self.root)
        return Played(str(html), fight, spoken_tracker(fight))


class Loaded(Struct, frozen=True):
    setup: Setup


class FileRequest(Request, tag="file"):
    """Opens an encounter file. One that is no saved fight starts under the present system."""

    content: bytes

    def reply(self) -> Loaded:
        met = read_encounter(parse(self.content), registry.vocabulary())
        saved = met.saved or SavedPlay(self.setup.system, self.setup.seed, ask=True)
        data = {key: value for key, value in met.data.items() if key != "saved"}
        system = registry.system(saved.system).id
        return Loaded(
            Setup(system, saved.seed, saved.rounds, saved.answers, saved.ask, encounter=data)
        )
