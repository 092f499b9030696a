"""`<rules-compare>`: a fight under two systems, or under all."""

import dataclasses
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rulescore.analysis.comparison.summary import Comparison, compare_scripts, scripts_to_compare
from rulescore.browser.request import Request
from rulescore.browser.switching import Switch
from rulescore.render.html.cast import cast_list
from rulescore.render.html.comparison import chart, side_by_side
from rulescore.render.html.luck import luck
from rulescore.render.html.round import next_round, switches
from rulescore.render.markup import Markup, join
from rulescore.render.spoken import spoken_comparison
from rulescore.render.titles import title_of
from rulescore.session.luck import answers_of
from rulescore.session.play import play_fight
from rulescore.session.script import Script
from rulescore.session.setup import Setup
from rulescore.systems import registry


class Compared(Struct, frozen=True):
    html: str
    spoken: str
    title: str
    unmoved: bool
    """A reading was switched, and each fight is as it was."""


class CompareRequest(Request, tag="compare"):
    systems: tuple[str, ...] | None = None
    """Two are set side by side. More, or if none is named all, make a chart."""
    own_readings: dict[str, dict[str, str]] = {}  # noqa: RUF012 - msgspec copies it
    """Readings that a link fixes for one system alone."""
    switched: Switch | None = None

    def scripts(self) -> list[Script]:
        script, setup = self.setup.script(), self.setup
        return scripts_to_compare(
            script.encounter,
            [*map(registry.system, self.systems)] if self.systems else registry.all_systems(),
            rounds=setup.rounds,
            rulings=script.rulings,
            log=setup,
            own_readings=self.own_readings,
        )

    def comparison(self) -> Comparison:
        return compare_scripts(self.scripts())

    def reply(self) -> Compared:
        scripts = self.scripts()
        comparison, switched = compare_scripts(scripts), self.switched
        remarks = (
            switched.remarks(replace(self, setup=switched.undone(self.setup)).scripts(), scripts)
            if switched
            else {}
        )
        return Compared(
            str(self.html(comparison, remarks)),
            " ".join(remarks.values()) or spoken_comparison(comparison),
            title_of(scripts[0].encounter),
            bool(remarks),
        )

    def html(self, comparison: Comparison, remarks: Mapping[str, str] | None = None) -> Markup:
        script = self.setup.script()
        fights = [each.fight for each in comparison.systems]
        # The luck has its own control for who wins the roll.
        cast = cast_list(dataclasses.replace(script.encounter, wins_initiative=None))
        top = join(cast, luck(script.encounter, fights))
        if not self.systems or len(self.systems) != 2:
            return join(top, chart(comparison, self.root))
        defaults = {
            dispute: system.default(dispute)
            for system in map(registry.system, self.systems)
            for dispute in system.disputes
        }
        own = {k: e for each in self.systems for k, e in self.own_readings.get(each, {}).items()}
        unfinished = min(fights, key=lambda fight: fight.over)
        return join(
            top,
            switches(defaults, own | dict(script.rulings), folded=True, remarks=remarks),
            side_by_side(comparison, self.root),
            next_round(unfinished),
        )


class TakeOutRequest(CompareRequest, tag="take-out"):
    """The fight of the one system named, as the table would have it."""

    def reply(self) -> dict[str, Setup]:  # type: ignore[override]
        script = self.scripts()[0]
        given = (each for each in answers_of(play_fight(script)) if each.origin != "default")
        verdicts = {key: each for key, each in script.answers.items() if each in ("hit", "miss")}
        setup = replace(
            self.setup,
            system=script.system.id,
            rulings=dict(script.rulings),
            answers=verdicts | {each.address: each.value for each in given},
            commands=tuple(script.commands),
        )
        return {"setup": setup}
