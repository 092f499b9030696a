"""`<rules-link>`: the result that a link holds, played afresh and checked against its digest."""

from collections.abc import Generator

from msgspec import Struct

from rulescore.browser.compare import CompareRequest
from rulescore.browser.odds import OddsRequest
from rulescore.browser.request import working
from rulescore.browser.round import RoundRequest
from rulescore.links.digest import digest
from rulescore.links.link import Kind, Link, read_link
from rulescore.links.packing import DAMAGED
from rulescore.links.trials import unstated_trials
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

    def reply(self) -> Generator[dict[str, bool], None, Followed]:
        link = read_link(self.link)
        setup = link.setup
        if link.kind == "odds":
            return (yield from self._odds(link))
        if link.kind == "compare":
            request = CompareRequest(setup, self.root, link.systems, link.own_readings)
            found = request.comparison()
            body = request.html(found)
            html = compare_widget([setup], link.systems, body, odds_panel(), link.own_readings)
            return Followed(link.kind, str(html), digest(found) != link.digest)
        played = RoundRequest(setup, self.root).reply()
        html = widget("rules-round", [setup], _byline(link), Markup(played.html), odds_panel())
        return Followed(link.kind, str(html), digest(played.fight) != link.digest)

    def _odds(self, link: Link) -> Generator[dict[str, bool], None, Followed]:
        """Odds from the start cite no round, so none is shown until the reader asks for one."""
        request = OddsRequest.cited_by(link, self.root)
        count, setup = request.count(), request.setup
        outlook = count.asked[0][0]
        if request.asked(outlook) != link.question:
            raise InputError("", DAMAGED)
        # The panel goes on to the rival readings by itself.
        yield from working(count.finish(rivals=False))
        if len(count.odds) == 1 and (
            trials := (yield from working(unstated_trials(link, count.enquiries[0], count.odds[0])))
        ):
            request.cited = {count.odds[0].system: trials}
            count = request.count()
            yield from working(count.finish(rivals=False))
        menu, result = Markup(request.menu(count)), Markup(request.html(count))
        panel = odds_panel(menu, result, now=request.now, unfinished=not count.argued)
        body = (
            Markup(RoundRequest(setup, self.root).reply().html)
            if request.now
            else cast_list(outlook.encounter, in_full=True)
        )
        html = (
            compare_widget([setup], link.systems, body, panel, link.own_readings)
            if link.systems
            else widget("rules-round", [setup], _byline(link), body, panel)
        )
        return Followed(link.kind, str(html), digest(count.odds) != link.digest)


def _byline(link: Link) -> str:
    return edition(registry.system(link.setup.system))
