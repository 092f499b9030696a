"""The "Cite" dialog: a link, text to paste and pictures."""

from collections.abc import Generator

from msgspec import Struct
from msgspec.structs import replace

from rulescore.analysis.odds.budget import Job
from rulescore.browser.compare import CompareRequest
from rulescore.browser.odds import OddsRequest
from rulescore.browser.round import RoundRequest
from rulescore.browser.tracker import TrackerRequest
from rulescore.links.digest import digest
from rulescore.links.link import Link, write_link
from rulescore.model.names import pick
from rulescore.model.timeline import Fight
from rulescore.render.addresses import LINK, system_page
from rulescore.render.citing.excerpt import Excerpt
from rulescore.render.citing.figures import Figure, figure_excerpt
from rulescore.render.citing.results import comparison_excerpt, fight_excerpt, odds_excerpt
from rulescore.render.citing.rules import dispute_excerpt, rule_excerpt
from rulescore.render.html.fight import round_name
from rulescore.render.notes import edition
from rulescore.render.picture.scene import scene
from rulescore.render.picture.sheet import picture_file
from rulescore.render.text import WRITERS
from rulescore.session.play import play_fight
from rulescore.systems import registry


class Cited(Struct, frozen=True):
    title: str
    link: str
    texts: dict[str, dict[str, str]]
    """By format, then `short` or `full`."""
    pictures: dict[str, str]
    """What there is to draw, under the key that asks for it."""


class Drawn(Struct, frozen=True):
    svg: str


class RuleSubject(Struct, forbid_unknown_fields=True, tag_field="kind", tag="rule"):
    root: str
    system: str
    anchor: str
    """A rule's id, or a dispute's."""


class FigureSubject(Struct, forbid_unknown_fields=True, tag_field="kind", tag="figure"):
    link: str
    figure: Figure


class CiteRequest(Struct, forbid_unknown_fields=True, tag_field="kind", tag="cite"):
    subject: (
        RuleSubject | FigureSubject | RoundRequest | TrackerRequest | CompareRequest | OddsRequest
    )
    """The request that drew what is cited. Its root is the address at which the site was found."""
    picture: str | None = None
    """Asks for one of the pictures instead."""

    def reply(self) -> Generator[dict[str, bool], None, Cited | Drawn]:
        subject, fights = self.subject, []
        match subject:
            case RuleSubject():
                return _rule(subject)
            case FigureSubject():
                return _cited(figure_excerpt(subject.figure), subject.link, {})
            case OddsRequest():
                job = _odds(subject)
                while True:
                    try:
                        next(job)
                    except StopIteration as done:
                        link, excerpt = done.value
                        break
                    yield {"working": True}
            case CompareRequest():
                found = subject.comparison()
                ids = tuple(each.system for each in found.systems)
                link = Link("compare", subject.setup, digest(found), ids, subject.own_readings)
                excerpt = comparison_excerpt(subject.setup.script().encounter, found)
                fights = [each.fight for each in found.systems] if len(ids) == 2 else []
            case _:
                script = subject.setup.script()
                fights = [play_fight(script)]
                link = Link("round", subject.setup, digest(fights[0]))
                excerpt = fight_excerpt(script, fights[0])
        if self.picture is not None:
            return _drawn(fights, self.picture)
        return _cited(excerpt, f"{subject.root}{LINK}#{write_link(link)}", _pictures(fights))


def _cited(excerpt: Excerpt, url: str, pictures: dict[str, str]) -> Cited:
    texts = {
        name: {"short": excerpt.short(write, url), "full": excerpt.full(write, url)}
        for name, write in WRITERS.items()
    }
    return Cited(excerpt.title, url, texts, pictures)


def _rule(subject: RuleSubject) -> Cited:
    system = registry.system(subject.system)
    if dispute := next((each for each in system.disputes if each.id == subject.anchor), None):
        excerpt = dispute_excerpt(dispute, system)
    else:
        rule = pick(subject.anchor, {each.id: each for each in system.rules}, "rule", system.id)
        excerpt = rule_excerpt(rule, system)
    return _cited(excerpt, subject.root + system_page(system.id, subject.anchor), {})


def _odds(subject: OddsRequest) -> Job[tuple[Link, Excerpt]]:
    enquiry, asked = subject.enquiry()
    odds = yield from subject.odds(enquiry, asked)
    met = enquiry.encounter
    if enquiry.outlook.present:
        link = Link(
            "odds", subject.setup, digest(odds), question=asked, rounds_from_here=subject.rounds
        )
    else:
        # Every die varies, but a typed surprise die has still asked for the check.
        fight = {**met.data, "dice": {}} | ({"check_surprise": True} if met.check_surprise else {})
        choices = {
            key: each for key, each in subject.setup.answers.items() if isinstance(each, str)
        }
        setup = replace(
            subject.setup,
            encounter=fight,
            seed=0,
            rounds=subject.rounds,
            answers=choices,
            ask=False,
        )
        link = Link("odds", setup, digest(odds), question=asked)
    return link, odds_excerpt(enquiry.outlook, odds, asked[0])


def _pictures(fights: list[Fight]) -> dict[str, str]:
    return {
        f"{side}/{at}": round_name(round_)
        + (f", {registry.system(fight.system).name}" if len(fights) > 1 else "")
        for side, fight in enumerate(fights)
        for at, round_ in enumerate(fight.rounds)
        if scene(fight, round_).busy
    }


def _drawn(fights: list[Fight], key: str) -> Drawn:
    rounds = {
        f"{side}/{at}": (fight, round_)
        for side, fight in enumerate(fights)
        for at, round_ in enumerate(fight.rounds)
    }
    fight, round_ = pick(key, rounds, "picture", "")
    byline = f"{edition(registry.system(round_.system))} · {round_name(round_)}"
    return Drawn(picture_file(fight, round_, byline))
