"""`<rules-round>`: a fight under one system."""

from msgspec import Struct

from rulescore.browser.request import Request
from rulescore.browser.switching import Switch
from rulescore.model.errors import InputError
from rulescore.model.names import pick
from rulescore.model.timeline import Fight
from rulescore.render.html.round import round_body
from rulescore.render.spoken import spoken_fight
from rulescore.render.titles import title_of
from rulescore.session.play import play_fight


class Played(Struct, frozen=True):
    html: str
    fight: Fight
    spoken: str
    title: str
    unmoved: bool
    """A reading was switched, and the fight is as it was."""


class RoundRequest(Request, tag="round"):
    disputes: list[str] | None = None
    """The switches to offer, if not all."""
    switched: Switch | None = None

    def reply(self) -> Played:
        try:
            # Most fights use only their own system's words, and the rest need not be loaded.
            return self._played(self.setup.system)
        except InputError:
            return self._played()

    def _played(self, *speakers: str) -> Played:
        script = self.setup.script(*speakers)
        fight, known = play_fight(script), {each.id: each for each in script.system.disputes}
        offered = known if self.disputes is None else self.disputes
        remarks = (
            self.switched.remarks([self.switched.undone(self.setup).script(*speakers)], [script])
            if self.switched
            else {}
        )
        html = round_body(
            script.encounter,
            fight,
            script.system,
            offered=[pick(each, known, "dispute", "disputes") for each in offered],
            rulings=script.rulings,
            root=self.root,
            remarks=remarks,
        )
        spoken = " ".join(remarks.values()) or spoken_fight(fight)
        return Played(str(html), fight, spoken, title_of(script.encounter), bool(remarks))
