"""Four combatants whose pairs of rules make a ring. Whoever is put first has someone ahead."""

from collections.abc import Iterator, Mapping
from typing import cast

from rulescore import api
from rulescore.model.errors import InputError
from rulescore.model.timeline import Relation
from rulescore.render.markup import Markup, prose, tag
from rulescore.render.picture.frames import label, line
from rulescore.render.picture.scene import colours
from rulescore.systems import registry
from sitebuild.fence import Fence
from sitebuild.tour.frames import Frame, Guess, choice, figure, source, verdict

_WIDTH, _HEIGHT = 330, 176
_CORNERS = ((62, 24), (268, 24), (268, 140), (62, 140))
_CLEAR_OF_NAME = (50, 26)


class RulesRing(Fence):
    name: str
    title: str
    system: str
    example: str
    guess: Guess | None = None

    def html(self, root: str) -> Markup:
        encounter, system = api.example(self.example), registry.system(self.system)
        fight = api.play(encounter, system, seed=0)
        round_, colour = fight.rounds[-1], colours(fight.cast)
        ahead = {e.second.actor: e for e in round_.relations if e.relation == "conflict"}
        if len(ahead) != len(_CORNERS):
            raise InputError(self.example, "it has no ring of four.")
        behind = {each.first.actor: who for who, each in ahead.items()}
        ring = [encounter.combatants[0].name]
        while len(ring) < len(behind):
            ring.append(behind[ring[-1]])
        typed = cast(list[dict[str, str]], encounter.data["combatant"])
        arms = {each["name"]: each.get("spell") or each["weapon"] for each in typed}
        tied = {who for who, each in ahead.items() if each.rule.endswith(".ties")}
        frames = {}
        for who in ring:
            words = _objection(who, ahead, tied)
            content = (
                _picture(ring, who, tied, arms, colour),
                verdict(words, bad=True),
                tag("p", prose(ahead[who].text), class_="why"),
                source(system, ahead[who].rule, root),
            )
            frames[who] = Frame("together" if who in tied else "waits", words, content)
        control = choice(self.name, "Put someone first:", {e: e for e in ring}, ring[0], "wide")
        return figure(self.name, self.title, control, frames, ring[0], root, guess=self.guess)


def _objection(who: str, ahead: Mapping[str, Relation], tied: set[str]) -> str:
    other = ahead[who].first.actor
    if who in tied:
        last = ahead[other].first.actor
        return f"{who} acts at the same moment as {other}, who must wait for {last}."
    return f"{who} must wait for {other}."


def _picture(
    ring: list[str], first: str, tied: set[str], arms: Mapping[str, str], colour: Mapping[str, int]
) -> Markup:
    def parts() -> Iterator[Markup]:
        for at, who in enumerate(ring):
            x, y = _CORNERS[at]
            yield tag(
                "g",
                tag("rect", x=x - 46, y=y - 20, width=92, height=44, rx=4, class_="together")
                if who == first
                else None,
                label(who, (x, y), "name"),
                label(arms[who], (x, y + 15), "note spell"),
                class_=f"c{colour[who]}",
            )
            yield _link(_CORNERS[at - 1], (x, y), tied=who in tied, blocking=who == first)

    told = (f"{ring[at - 1]} {'with' if e in tied else 'before'} {e}" for at, e in enumerate(ring))
    return tag(
        "svg",
        parts(),
        class_="picture ruler ring",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=f"A ring: {', '.join(told)}.",
    )


def _link(start: tuple[int, int], end: tuple[int, int], *, tied: bool, blocking: bool) -> Markup:
    dx, dy = ((to > at) - (to < at) for at, to in zip(start, end, strict=True))
    gap_x, gap_y = dx * _CLEAR_OF_NAME[0], dy * _CLEAR_OF_NAME[1]
    (x, y), (tip_x, tip_y) = (start[0] + gap_x, start[1] + gap_y), (end[0] - gap_x, end[1] - gap_y)
    head = f"M{tip_x} {tip_y} l{-9 * dx - 4 * dy} {-9 * dy - 4 * dx} l{8 * dy} {8 * dx}Z"
    words = (x + tip_x) / 2 - 8 * dy, (y + tip_y) / 2 + (4 if dy else -7)
    return tag(
        "g",
        line((x, y), (tip_x, tip_y), "shaft"),
        None if tied else tag("path", d=head, class_="head"),
        label(
            "together with" if tied else "before",
            words,
            "tick",
            {0: "middle", 1: "end", -1: "start"}[dy],
        ),
        label("?", words, "tick unguessed") if tied else None,
        class_="link blocking" if blocking else "link",
    )
