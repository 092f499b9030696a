"""`<rules-link>`: the result that a link holds, played afresh and checked against its digest."""

from collections.abc import Generator

from msgspec import Struct
from msgspec.structs import replace

from rulescore.analysis.odds.budget import finish
from rulescore.browser.compare import CompareRequest
from rulescore.browser.odds import OddsRequest, Progress
from rulescore.browser.round import RoundRequest
from rulescore.links.digest import digest
from rulescore.links.link import Kind, Link, read_link
from rulescore.links.packing import DAMAGED
from rulescore.model.errors import InputError
from rulescore.render.html.cast import cast_list
from rulescore.render.html.widget import compare_widget, odds_panel, widget
from rulescore.render.markup import Markup
from rulescore.render.notes import edition
from rulescore.systems import registry


class Followed(Struct, frozen=True):
    kind: Kind
    html: str
    changed: bool
    """The rules now give another outcome than the one that was cited."""


class LinkRequest(Struct, forbid_unknown_fields=True, tag_field="kind", tag="link"):
    root: str
    link: str

    def reply(self) -> Generator[Progress, None, Followed]:
        link = read_link(self.link)
        setup = link.setup
        if link.kind == "odds":
            return (yield from self._odds(link))
        if link.kind == "compare":
            request = CompareRequest(setup, self.root, link.systems, link.own_readings)
            found = request.comparison()
            html = compare_widget([setup], link.systems, request.html(found), link.own_readings)
            return Followed(link.kind, str(html), digest(found) != link.digest)
        played = RoundRequest(setup, self.root).reply()
        html = widget("rules-round", [setup], _byline(link), Markup(played.html), odds_panel())
        return Followed(link.kind, str(html), digest(played.fight) != link.digest)

    def _odds(self, link: Link) -> Generator[Progress, None, Followed]:
        """Odds from the start cite no round, so none is shown until the reader asks for one."""
        now = bool(link.rounds_from_here)
        setup = link.setup if now else replace(link.setup, rounds=1)
        period = link.rounds_from_here or link.setup.rounds
        request = OddsRequest(setup, self.root, link.question, period, now)
        enquiry, asked = request.enquiry()
        if asked != link.question:
            raise InputError("", DAMAGED)
        answered = yield from request.reply()
        panel = odds_panel(Markup(answered.menu), Markup(answered.html), now=now)
        body = (
            Markup(RoundRequest(setup, self.root).reply().html)
            if now
            else cast_list(enquiry.encounter)
        )
        html = widget("rules-round", [setup], _byline(link), body, panel)
        return Followed(
            link.kind, str(html), digest(finish(request.odds(enquiry, asked))) != link.digest
        )


def _byline(link: Link) -> str:
    return edition(registry.system(link.setup.system))
