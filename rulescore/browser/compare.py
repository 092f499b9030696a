"""`<rules-compare>`: a fight under two systems, or under all."""

from msgspec import Struct

from rulescore.analysis.comparison.summary import Comparison, compare_systems
from rulescore.browser.request import Request
from rulescore.render.html.cast import cast_list
from rulescore.render.html.comparison import chart, side_by_side, typed_dice
from rulescore.render.html.round import next_round, switches
from rulescore.render.markup import Markup, join
from rulescore.render.spoken import spoken_comparison
from rulescore.systems import registry


class Compared(Struct, frozen=True):
    html: str
    spoken: str


class CompareRequest(Request, tag="compare"):
    systems: tuple[str, ...] | None = None
    """Two are set side by side. More, or if none is named all, make a chart."""
    own_readings: dict[str, dict[str, str]] = {}  # noqa: RUF012 - msgspec copies it
    """Readings that a link fixes for one system alone."""

    def comparison(self) -> Comparison:
        script, setup = self.setup.script(), self.setup
        return compare_systems(
            script.encounter,
            [*map(registry.system, self.systems)] if self.systems else registry.all_systems(),
            rounds=setup.rounds,
            seed=setup.seed,
            rulings=script.rulings,
            log=setup,
            own_readings=self.own_readings,
        )

    def reply(self) -> Compared:
        comparison = self.comparison()
        return Compared(str(self.html(comparison)), spoken_comparison(comparison))

    def html(self, comparison: Comparison) -> Markup:
        script = self.setup.script()
        top = join(cast_list(script.encounter), typed_dice(script.encounter))
        if not self.systems or len(self.systems) != 2:
            return join(top, chart(comparison, self.root))
        defaults = {
            dispute: system.default(dispute)
            for system in map(registry.system, self.systems)
            for dispute in system.disputes
        }
        unfinished = min((each.fight for each in comparison.systems), key=lambda fight: fight.over)
        return join(
            top,
            switches(defaults, script.rulings, folded=True),
            side_by_side(comparison, self.root),
            next_round(unfinished),
        )
