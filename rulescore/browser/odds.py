"""`<rules-odds>`: the panel of odds under a widget."""

import re
from collections.abc import Generator
from dataclasses import replace

import msgspec
from msgspec import Struct, structs

from rulescore.analysis.odds.asking import likely_questions, read_question
from rulescore.analysis.odds.enquiry import Enquiry, trials_of
from rulescore.analysis.odds.simulation import checked_trials
from rulescore.api import checked_rounds
from rulescore.browser.counting import Count, remembered
from rulescore.browser.request import Request
from rulescore.engine.system import System
from rulescore.links.digest import digest
from rulescore.links.link import Link, Trials
from rulescore.model.encounter import Encounter, Who
from rulescore.model.errors import InputError
from rulescore.model.reader import read_encounter
from rulescore.render.html.odds import odds_result
from rulescore.render.html.odds_menu import fixed_dice, given_winner, question_menu
from rulescore.render.markup import join
from rulescore.render.spoken_odds import spoken_odds
from rulescore.session.editions import commands_under
from rulescore.session.luck import answers_of, answers_under
from rulescore.session.outlook import Outlook, from_here, from_the_start
from rulescore.session.play import play_fight
from rulescore.session.script import Script
from rulescore.session.setup import Setup
from rulescore.systems import registry

Asked = tuple[str, ...]


class Progress(Struct, frozen=True):
    menu: str
    progress: float
    doing: str
    html: str
    """As much as is known."""


class Answered(Struct, frozen=True):
    menu: str
    html: str
    spoken: str


class OddsRequest(Request, tag="odds"):
    question: Asked = ()
    """Such as `first, A, B`. If it does not fit the fight, the likeliest question is asked."""
    rounds: int = 1
    now: bool = False
    """From where the fight stands, unless it is over, and not from its start."""
    replays: bool = True
    """Whether the widget can play its fight again from a cell, or under a rival reading."""
    by_id: bool = False
    """The question has ids, which outlast a change of name."""
    held: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it
    """Dice that do not vary, such as `#1/initiative`, with their rolls as typed."""
    systems: tuple[str, ...] | None = ()
    """To compare. None is all."""
    own_readings: dict[str, dict[str, str]] = {}  # noqa: RUF012
    trials: int | None = None
    """How many fights to play, for whatever cannot be counted."""
    cited: Trials = {}  # noqa: RUF012
    """Estimates to give again just as they were, whether or not they could be counted."""

    @staticmethod
    def cited_by(link: Link, root: str) -> "OddsRequest":
        now = bool(link.rounds_from_here)
        return OddsRequest(
            link.setup if now else structs.replace(link.setup, rounds=1),
            root,
            link.question,
            link.rounds_from_here or link.setup.rounds,
            now,
            held={} if now else held_dice(link.setup.script().encounter),
            systems=link.systems,
            own_readings=link.own_readings,
            cited=link.trials,
        )

    def _systems(self) -> list[System]:
        named = self.systems or [self.setup.system]
        return [*(registry.all_systems() if self.systems is None else map(registry.system, named))]

    def _fight(self, met: Encounter) -> dict[str, object]:
        """With no dice but those held. A typed surprise die has still asked for the check."""
        names, dice = _names(met), {}
        for key, typed in self.held.items():
            owner, _, purpose = key.partition("/")
            if owner in names and (rolls := [*map(int, re.findall("[0-9]{1,4}", typed))]):
                dice[f"{names[owner]} {purpose}"] = rolls if len(rolls) > 1 else rolls[0]
        return {**met.data, "dice": dice} | ({"check_surprise": True} if met.check_surprise else {})

    def outlooks(self) -> list[Outlook]:
        """Every die to come varies, but choices and actions stay as the reader made them."""
        script = self.setup.script()
        if self.now and not play_fight(script).over:
            return [from_here(script)]
        met = read_encounter(self._fight(script.encounter), registry.vocabulary())
        return [
            from_the_start(
                Script(
                    met,
                    system,
                    {**self.own_readings.get(system.id, {}), **script.rulings},
                    answers=answers_under(script.answers, system.id),
                    commands=commands_under(self.setup, system.id),
                )
            )
            for system in self._systems()
        ]

    def asked(self, outlook: Outlook) -> Asked:
        names = _names(outlook.encounter) if self.by_id else {}
        asked = (*self.question[:1], *(names.get(each, each) for each in self.question[1:]))
        try:
            read_question(outlook, asked[0], asked[1:], 1)
        except (InputError, IndexError):
            return likely_questions(outlook)[0]
        return asked

    def _reckoned_from(self, outlook: Outlook) -> Setup:
        """The set-up, without whatever has no bearing on the odds."""
        setup = self.setup
        if outlook.present:
            return setup
        return structs.replace(
            setup,
            encounter=self._fight(setup.script().encounter),
            seed=0,
            rounds=self.rounds,
            answers={key: each for key, each in setup.answers.items() if isinstance(each, str)},
            ask=False,
        )

    def count(self) -> Count:
        outlooks, rounds = self.outlooks(), checked_rounds(self.rounds)
        kind, *names = asked = self.asked(outlooks[0])
        enquiries = [
            Enquiry(each, read_question(each, kind, tuple(names), rounds)) for each in outlooks
        ]
        with_grid = self.replays and len(outlooks) == 1 and kind != "order"
        rules = [(each.system.id, each.rulings) for each in outlooks]
        key = self._reckoned_from(outlooks[0]), rules, asked, rounds, self.now, with_grid
        trials = None if self.trials is None else checked_trials(self.trials)
        count = Count(enquiries, with_grid=with_grid, trials=trials, cited=self.cited)
        return remembered(msgspec.json.encode(key, order="sorted"), count)

    def link(self, count: Count) -> Link:
        outlook = count.asked[0][0]
        return Link(
            "odds",
            self._reckoned_from(outlook),
            digest(count.odds),
            tuple(each.system for each in count.odds) if self.systems != () else (),
            self.own_readings,
            self.asked(outlook),
            self.rounds if outlook.present else 0,
            trials_of(count.odds),
        )

    def menu(self, count: Count) -> str:
        outlook = count.asked[0][0]
        asked, alone = self.asked(outlook), len(count.asked) == 1
        # A chart has room for one figure a system.
        spread_out = () if len(count.asked) <= 2 else ("order", "place")
        offered = (each for each in likely_questions(outlook) if each[0] not in spread_out)
        questions = [
            (each[0], read_question(outlook, each[0], each[1:], self.rounds))
            for each in (*offered, asked)
        ]
        fixable = alone and not outlook.present
        return str(
            join(
                question_menu(questions, self.rounds),
                None if outlook.present else given_winner(outlook.encounter),
                fixed_dice(outlook.encounter, _opening_dice(outlook)) if fixable else None,
            )
        )

    def reply(self) -> Generator[Progress, None, Answered]:
        count = self.count()
        menu, html = self.menu(count), ""
        drawn: object = None
        for _ in count.finish():
            if count.odds and (count.odds, count.grid) != drawn:
                html, drawn = self.html(count), (count.odds, count.grid)
            yield Progress(menu, count.progress, count.doing, html)
        return Answered(menu, self.html(count), spoken_odds(count.odds))

    def html(self, count: Count) -> str:
        of, aim = len(count.asked), self.trials or 0
        return str(
            odds_result(count.odds, count.grid, self.root, of=of, switches=self.replays, aim=aim)
        )


def held_dice(met: Encounter) -> dict[str, str]:
    return {each.key: ", ".join(map(str, each.values)) for each in met.dice}


def _names(met: Encounter) -> dict[str, str]:
    everyone: tuple[Who, ...] = (*met.combatants, *met.sides)
    return {each.id: each.name for each in everyone}


def _opening_dice(outlook: Outlook) -> dict[str, str]:
    """The label of each die that sets the first order, by its owner and purpose."""
    script = Script(replace(outlook.encounter, dice=()), outlook.system, outlook.rulings)
    return {
        f"{each.at.owner}/{each.at.purpose}": each.label
        for each in answers_of(play_fight(script))
        if each.die and each.at.purpose in ("surprise", "initiative")
    }
