"""Fences that show a fight."""

import msgspec

from rulescore.analysis.odds.budget import finish
from rulescore.browser.card import CardRequest
from rulescore.browser.compare import CompareRequest
from rulescore.browser.odds import OddsRequest, held_dice
from rulescore.browser.round import RoundRequest
from rulescore.browser.tracker import TrackerRequest
from rulescore.browser.workshop import ConsequencesRequest, WorkshopRequest
from rulescore.model.errors import InputError
from rulescore.render.html.card import card_frame
from rulescore.render.html.comparison import side_by_side
from rulescore.render.html.controls import cite_button
from rulescore.render.html.tracker_frame import tracker_widget
from rulescore.render.html.widget import compare_widget, odds_panel, widget
from rulescore.render.html.workshop import workshop_frame
from rulescore.render.markup import Markup, tag
from rulescore.session.seating import blank_table
from rulescore.session.setup import Setup
from rulescore.systems import registry
from rulescore.systems.workshop.presets import PRESETS
from sitebuild.examples import Example, setup_for
from sitebuild.fence import Fence
from sitebuild.prepared import prepared_rolls


class RulesRound(Fence):
    """The live widget, with its first example already played."""

    system: str
    examples: list[Example | str]
    disputes: list[str] | None = None
    odds: tuple[str, ...] = ()
    """A question, such as `["spell-lost", "Mira"]`, to show already answered."""
    held: dict[str, int] = {}  # noqa: RUF012 - msgspec copies it
    """Dice that do not vary in those odds."""

    def html(self, root: str) -> Markup:
        setups = [setup_for(each, self.system) for each in self.examples]
        # Playing them all makes a broken example fail the build.
        replies = [RoundRequest(setup, root, self.disputes).reply() for setup in setups]
        for reply in replies:
            if any("set aside" in note for note in reply.fight.assumptions):
                raise InputError(reply.fight.title, " ".join(reply.fight.assumptions))
        offered = {} if self.disputes is None else {"disputes": self.disputes}
        return widget(
            "rules-round",
            setups,
            registry.system(self.system).name,
            Markup(replies[0].html),
            self._odds(setups[0], root),
            data_disputes=None if self.disputes is None else " ".join(self.disputes),
            data_prepared=prepared_rolls(setups[0], root, kind="round", **offered),
        )

    def _odds(self, setup: Setup, root: str) -> Markup:
        if not self.odds:
            return odds_panel()
        fixed = msgspec.structs.replace(setup, encounter=setup.encounter | {"dice": self.held})
        request = OddsRequest(setup, root, self.odds, held=held_dice(fixed.script().encounter))
        if request.asked(request.outlooks()[0]) != self.odds:
            raise InputError("odds", f"{self.odds} does not fit the first example.")
        answered = finish(request.reply())
        return odds_panel(Markup(answered.menu), Markup(answered.html))


class RulesCompare(Fence):
    """The live comparison: two systems side by side or, without `systems`, the chart of all."""

    examples: list[Example | str]
    systems: tuple[str, str] | None = None

    def html(self, root: str) -> Markup:
        first = self.systems[0] if self.systems else registry.IDS[0]
        setups = [setup_for(each, first) for each in self.examples]
        body = Markup(CompareRequest(setups[0], root, self.systems).reply().html)
        rolls = prepared_rolls(
            setups[0], root, kind="compare", systems=self.systems, own_readings={}
        )
        return compare_widget(setups, self.systems, body, odds_panel(), data_prepared=rolls)


class RulesVersus(Fence):
    """One fight under two systems, as a still figure."""

    systems: tuple[str, str]
    example: Example | str

    def html(self, root: str) -> Markup:
        request = CompareRequest(setup_for(self.example, self.systems[0]), root, self.systems)
        return tag(
            "div",
            cite_button(),
            side_by_side(request.comparison(), root),
            class_="widget",
            data_subject=msgspec.json.encode(request).decode(),
        )


class RulesTable(Fence):
    """The full table, with a blank fight."""

    system: str

    def html(self, root: str) -> Markup:
        setup = blank_table(self.system)
        return tracker_widget(setup, Markup(TrackerRequest(setup, root).reply().html), root)


class RulesWorkshop(Fence):
    """The workshop, opened on the preset that is near this system."""

    near: str
    examples: list[Example | str]

    def html(self, root: str) -> Markup:
        preset = next(each for each in PRESETS if each.system == self.near)
        worked = WorkshopRequest(root, preset.recipe.id, self.near).reply()
        measured = finish(ConsequencesRequest((worked.rule, self.near)).reply())
        return workshop_frame(
            preset,
            root,
            controls=Markup(worked.controls),
            words=Markup(worked.words),
            measures=Markup(measured.html),
            live=RulesRound(worked.rule, self.examples).html(root),
        )


class RulesCard(Fence):
    """A DM's readings and the players' card, opened on this system's defaults."""

    system: str

    def html(self, root: str) -> Markup:
        made = CardRequest(root, self.system).reply()
        return card_frame(self.system, Markup(made.switches), Markup(made.html), root)
