"""`<rules-odds>`: the panel of odds under a widget."""

from collections.abc import Generator
from dataclasses import replace

import msgspec
from msgspec import Struct

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.enquiry import Enquiry, Odds
from rulescore.analysis.odds.grid import dice_grid
from rulescore.analysis.odds.questions import likely_questions, read_question
from rulescore.api import checked_rounds
from rulescore.browser.request import Request
from rulescore.model.errors import InputError
from rulescore.render.html.odds import odds_result, question_menu
from rulescore.render.spoken import spoken_odds
from rulescore.session.outlook import from_here, from_the_start
from rulescore.session.play import play_fight

_ODDS_KEPT = 8
_counted: dict[bytes, Odds] = {}


class Progress(Struct, frozen=True):
    menu: str
    progress: float
    estimating: bool


class Answered(Struct, frozen=True):
    menu: str
    html: str
    spoken: str


class OddsRequest(Request, tag="odds"):
    question: tuple[str, ...] = ()
    """Such as `first, A, B`. If it does not fit the fight, the likeliest question is asked."""
    rounds: int = 1
    now: bool = False
    """From where the fight stands, unless it is over, and not from its start."""
    grid: bool = True

    def enquiry(self) -> tuple[Enquiry, tuple[str, ...]]:
        """Every die to come varies, but choices and actions stay as the reader made them."""
        script = self.setup.script()
        if self.now and not play_fight(script).over:
            outlook = from_here(script)
        else:
            outlook = from_the_start(replace(script, encounter=replace(script.encounter, dice=())))
        asked, rounds = self.question or likely_questions(outlook)[0], checked_rounds(self.rounds)
        try:
            question = read_question(outlook, asked[0], asked[1:], rounds)
        except InputError:
            asked = likely_questions(outlook)[0]
            question = read_question(outlook, asked[0], asked[1:], rounds)
        return Enquiry(outlook, question), asked

    def odds(self, enquiry: Enquiry, asked: tuple[str, ...]) -> Job[Odds]:
        """Remembered, so that citing them does not mean counting them again."""
        key = msgspec.json.encode((self.setup, asked, self.rounds, self.now))
        if key not in _counted:
            found = yield from enquiry.odds()
            if len(_counted) >= _ODDS_KEPT:
                del _counted[next(iter(_counted))]
            _counted[key] = found
        return _counted[key]

    def reply(self) -> Generator[Progress, None, Answered]:
        enquiry, asked = self.enquiry()
        wordings = {
            each: read_question(enquiry.outlook, each[0], each[1:], self.rounds).wording
            for each in (*likely_questions(enquiry.outlook), asked)
        }
        menu = str(question_menu(wordings, asked, self.rounds))
        job = _result(
            enquiry, self.odds(enquiry, asked), with_grid=self.grid and asked[0] != "order"
        )
        while True:
            try:
                next(job)
            except StopIteration as done:
                return Answered(menu, *done.value)
            yield Progress(menu, enquiry.progress, enquiry.estimating)


def _result(enquiry: Enquiry, counting: Job[Odds], *, with_grid: bool) -> Job[tuple[str, str]]:
    odds = yield from counting
    grid = (yield from dice_grid(enquiry)) if with_grid and odds.exact else None
    return str(odds_result(odds, grid, enquiry.system)), spoken_odds(odds)
