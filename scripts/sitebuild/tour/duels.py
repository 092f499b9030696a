"""The tour's duels: one round as a die or the spell is changed, and all 36 rolls at once."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal

from rulescore.engine.system import rules_stating
from rulescore.model.errors import InputError
from rulescore.model.timeline import Event, Round
from rulescore.render.addresses import system_page
from rulescore.render.markup import Content, Markup, join, prose, tag
from rulescore.render.picture import ruler
from rulescore.render.picture.scene import colours
from rulescore.systems import registry
from sitebuild.fence import Fence
from sitebuild.tour.casting import CASTER, FOES, Foe, Outcome, Played, duel, played
from sitebuild.tour.frames import Frame, Guess, choice, figure, radio, source, verdict

Dice = tuple[int, int]
_FACES = range(1, 7)
_ROLLS: list[Dice] = [*product(_FACES, _FACES)]
_VERDICTS: dict[Outcome, str] = {
    "first": "The spell comes first.",
    "together": "Both at once, so the spell is cast.",
    "anyway": "Mira is hit, and casts anyway.",
    "lost": "Mira is hit first. The spell is lost.",
}


class RulesDuel(Fence):
    name: str
    title: str
    system: str
    dice: Dice
    """The caster's and the foe's, as first shown."""
    vary: Literal["winner", "foe", "spell", "both"]
    foe: Foe = "archer"
    spells: tuple[str, ...] = ("fireball",)
    """To vary the spell, one for each casting time from 1 up."""
    guess: Guess | None = None

    def html(self, root: str) -> Markup:
        ours, theirs = self.dice
        foe = FOES[self.foe]["name"].lower()
        control: Content
        match self.vary:
            case "winner":
                rounds = {"caster": self._play(self.dice), "foe": self._play((theirs, ours))}
                options, shown = {"caster": CASTER, "foe": f"The {foe}"}, "caster"
                control = choice(self.name, "Who rolls higher?", options, shown, "wide")
            case "foe":
                rounds, shown = {str(e): self._play((ours, e)) for e in _FACES}, str(theirs)
                legend = f"Mira’s side rolls {ours}. The {foe}’s side rolls:"
                control = choice(self.name, legend, {e: e for e in rounds}, shown, "faces")
            case "spell":
                rounds = {str(at): self._play(self.dice, e) for at, e in enumerate(self.spells, 1)}
                shown, control = "1", _stretcher(self.name, rounds)
            case "both":
                rounds, shown = {_key(e): self._play(e) for e in _ROLLS}, _key(self.dice)
                control = _grid(rounds, picked=(self.name, shown))
        frames = {key: _frame(each, root) for key, each in rounds.items()}
        style = f"by-{self.vary}"
        return figure(
            self.name, self.title, control, frames, shown, root, guess=self.guess, style=style
        )

    def _play(self, dice: Dice, spell: str = "") -> Played:
        return _play(self.system, self.foe, spell or self.spells[0], dice)


class RulesReadings(Fence):
    """All 36 rolls, under each reading of a dispute."""

    name: str
    title: str
    system: str
    dispute: str
    labels: dict[str, str]
    """For each reading, short enough for a button."""
    guess: Guess | None = None

    def html(self, root: str) -> Markup:
        system = registry.system(self.system)
        dispute = next(each for each in system.disputes if each.id == self.dispute)
        address, frames = root + system_page(system.id, dispute.id), {}
        for key, reading in dispute.readings.items():
            rulings = {dispute.id: key}
            rounds = {_key(e): _play(system.id, "archer", "fireball", e, rulings) for e in _ROLLS}
            held = "Possible, but we saw nobody argue it" if reading.is_ours else "Who reads it so"
            words = tag(
                "div",
                tag("p", tag("b", reading.label, "."), " ", prose(reading.text)),
                tag("p", tag("a", held, href=address), class_="remark"),
            )
            frames[key] = Frame(str(_lost(rounds)), _tally(rounds), (_grid(rounds), words))
        labels = {key: self.labels[key] for key in frames}
        shown = system.default(dispute)
        control = choice(self.name, "Whose die times the arrow?", labels, shown, "wide")
        return figure(
            self.name,
            self.title,
            control,
            frames,
            shown,
            root,
            guess=self.guess,
            style="by-reading",
        )


def _play(
    system: str, foe: Foe, spell: str, dice: Dice, rulings: Mapping[str, str] | None = None
) -> Played:
    by_sides = rules_stating(registry.system(system))["who_rolls"].features["who_rolls"] == "side"
    return played(duel(foe, spell, dice, by_sides=by_sides), system, rulings)


def _key(dice: Dice) -> str:
    return "{}-{}".format(*dice)


def _frame(round_of: Played, root: str) -> Frame:
    """A ruler where a rule compares segments, and otherwise the round in a few words."""
    fight, outcome = round_of
    round_, colour, words = fight.rounds[-1], colours(fight.cast), _VERDICTS[outcome]
    told = (
        (ruler.ruler(round_.timings[0], colour), tag("p", round_.relations[0].text, class_="why"))
        if round_.timings
        else (tag("ol", _beats(round_, colour), class_="beats"), None)
    )
    rule = source(registry.system(fight.system), _deciding(round_), root)
    return Frame(outcome, words, (told[0], verdict(words, bad=outcome == "lost"), told[1], rule))


def _deciding(round_: Round) -> str:
    if round_.relations:
        return round_.relations[0].rule
    rules = {each.kind: each.rule for each in round_.events}
    return rules.get("spell_lost") or rules.get("tie") or rules["initiative"]


def _beats(round_: Round, colour: Mapping[str, int]) -> Iterator[Markup]:
    rolls = [
        str(e.value) for event in round_.events if event.kind == "initiative" for e in event.answers
    ]
    told: set[str] = set()
    for moment in round_.moments:
        items = []
        for event in moment.events:
            if (words := _in_short(event, rolls)) and words not in told:
                told.add(words)
                who = event.actor if event.kind != "initiative" else None
                name = tag("b", who, class_=f"c{colour[who]}") if who else None
                items.append(join(name, " ", prose(words)))
        if moment.simultaneous:
            items = [join(items[0], (join(", as ", each) for each in items[1:]))]
        yield from (tag("li", each) for each in items)


def _in_short(event: Event, rolls: list[str]) -> str | None:
    return {
        "spell_begun": f"declares *{event.spell}*",
        "initiative": f"The dice: {' against '.join(rolls)}",
        "attack": f"hits {event.target}",
        "spell": f"casts *{event.spell}*",
        "spell_lost": "loses the spell",
    }.get(event.kind)


def _stretcher(name: str, rounds: Mapping[str, Played]) -> Markup:
    """A slider that lies over the ruler, with its handle on the end of the spell."""
    for key, each in rounds.items():
        if (spell := each.fight.rounds[-1].timings[0][0]).segment != int(key):
            raise InputError(spell.what, f"it takes {spell.segment} segments, not {key}.")
    first, last = (ruler.place(each) / ruler.WIDTH for each in (1, len(rounds)))
    slider = tag(
        "input",
        type="range",
        name=name,
        min=1,
        max=len(rounds),
        value=1,
        autocomplete="off",
        aria_label="Casting time, in segments",
        style=f"--from:{first:.2%};--span:{last - first:.2%};"
        f"--down:{ruler.track(0) / ruler.WIDTH:.2%}",
    )
    hint = "Drag the end of the spell, or tap along its row."
    return tag("div", tag("p", hint), tag("div", slider, class_="handle"), class_="pick")


def _lost(rounds: Mapping[str, Played]) -> int:
    return sum(each.outcome == "lost" for each in rounds.values())


def _tally(rounds: Mapping[str, Played]) -> str:
    return f"The spell is lost on {_lost(rounds)} rolls of {len(rounds)}."


def _grid(rounds: Mapping[str, Played], picked: tuple[str, str] | None = None) -> Markup:
    """`picked` names the control, and the cell that it starts on."""

    def cell(dice: Dice) -> Markup:
        lost = rounds[_key(dice)].outcome == "lost"
        sign: Content = "✕" if lost else "·"
        words = "Mira {}, goblin {}: ".format(*dice) + ("lost" if lost else "cast")
        if picked:
            sign = tag("label", radio(picked[0], _key(dice), picked[1], aria_label=words), sign)
        return tag("td", sign, class_="lost" if lost else None)

    head = tag("tr", tag("td"), (tag("th", each, scope="col") for each in _FACES))
    body = (
        tag("tr", tag("th", ours, scope="row"), (cell((ours, theirs)) for theirs in _FACES))
        for ours in _FACES
    )
    return tag(
        "div",
        tag("span", "The goblin’s side", class_="when across"),
        tag("span", "Mira’s side", class_="when down"),
        tag("table", tag("thead", head), tag("tbody", body), class_="rolls"),
        tag("p", "✕ ", _tally(rounds), class_="tally"),
        class_="all-rolls",
    )
