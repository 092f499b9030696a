"""The front door: one round, and how a few well-known editions answer it."""

from msgspec import Struct

from rulescore import api
from rulescore.model.errors import InputError
from rulescore.render.addresses import system_page
from rulescore.render.markup import Markup, prose, tag
from rulescore.systems import registry
from sitebuild.fence import Fence
from sitebuild.tour.casting import Outcome, played
from sitebuild.tour.frames import Frame, choice, figure

_ANSWERS: dict[Outcome, str] = {
    "first": "Her spell comes first",
    "together": "Both strike at once",
    "anyway": "She is hit, but casts",
    "lost": "She loses the spell",
    "blocked": "She cannot cast",
}


class Reason(Struct, forbid_unknown_fields=True):
    """Ours are only the words. The build fails unless the round has this outcome, and cites
    the rule."""

    rule: str
    words: str


class Edition(Struct, forbid_unknown_fields=True):
    system: str
    known_as: str
    reasons: dict[Outcome, Reason]


class RulesAnswers(Fence):
    name: str
    example: str
    winners: dict[str, str]
    """Each side that may win the roll, and what to call it."""
    editions: list[Edition]
    the_rest: str
    """The anchor at which every system answers."""

    def html(self, root: str) -> Markup:
        frames = {side: self._frame(side, root) for side in self.winners}
        shown = next(iter(frames))
        control = choice(self.name, "The roll goes to", self.winners, shown, "beside")
        link = tag("a", f"All {len(registry.IDS)} sets of rules", href=f"#{self.the_rest}")
        below = tag("p", tag("span", "By our default readings."), " ", link, class_="remark")
        return figure(self.name, "", control, frames, shown, root, style="answers", below=below)

    def _frame(self, side: str, root: str) -> Frame:
        rows, spoken = [], []
        for edition in self.editions:
            system = registry.system(edition.system)
            fight, outcome = played(api.example(self.example, wins_initiative=side), system.id)
            reason = edition.reasons[outcome]
            if reason.rule not in {each.rule for each in fight.events}:
                raise InputError(reason.rule, "it plays no part in this round.")
            name = tag("a", edition.known_as, href=root + system_page(system.id))
            why = tag("a", prose(reason.words), href=root + system_page(system.id, reason.rule))
            rows.append(
                tag(
                    "tr",
                    tag("th", name, tag("small", system.year), scope="row"),
                    tag("td", tag("b", _ANSWERS[outcome], class_=outcome), tag("small", why)),
                )
            )
            spoken.append(f"{edition.known_as}: {_ANSWERS[outcome]}.")
        return Frame(side, " ".join(spoken), tag("table", tag("tbody", rows), class_="answered"))
