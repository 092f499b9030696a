"""The "Cite" dialog: a link, a post for each venue, and pictures."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from rulescore.analysis.deciding import deciding_rules
from rulescore.analysis.odds.budget import Job
from rulescore.analysis.upshot import upshot
from rulescore.browser.compare import CompareRequest
from rulescore.browser.odds import OddsRequest
from rulescore.browser.request import working
from rulescore.browser.round import RoundRequest
from rulescore.browser.tracker import TrackerRequest
from rulescore.links.digest import digest
from rulescore.links.link import Link, read_link, write_link
from rulescore.model.names import pick
from rulescore.render.addresses import LINK, system_page
from rulescore.render.citing.fights import comparison_post, fight_post
from rulescore.render.citing.figures import Examined, Figure, figure_post
from rulescore.render.citing.odds import Argued, odds_post
from rulescore.render.citing.post import VENUES, Post
from rulescore.render.citing.rules import dispute_post, rule_post
from rulescore.render.narration import round_name
from rulescore.render.picture import posters
from rulescore.render.picture.sheet import Sheet, picture_file
from rulescore.render.titles import title_of
from rulescore.systems import registry


class Cited(Struct, frozen=True):
    title: str
    link: str
    texts: dict[str, dict[str, str]]
    """By venue, then `short` or `full`."""
    pictures: list[str]
    """The name of each that there is to draw."""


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


class _Citation(NamedTuple):
    post: Post
    url: str
    pictures: dict[str, Callable[[], Sheet]]


class CiteRequest(Struct, forbid_unknown_fields=True, tag_field="kind", tag="cite"):
    subject: (
        RuleSubject | FigureSubject | RoundRequest | TrackerRequest | CompareRequest | OddsRequest
    )
    """The request that drew what is cited. Its root is the address at which the site was found."""
    picture: str | None = None
    """Asks for one of the pictures instead."""
    at_once: bool = False
    """For odds: without waiting for their rival readings."""

    def reply(self) -> Generator[dict[str, bool], None, Cited | Drawn]:
        return self._written(*(yield from working(self._citation())))

    def _citation(self) -> Job[_Citation]:
        match subject := self.subject:
            case RuleSubject():
                return _rule(subject)
            case FigureSubject():
                return (yield from _figure(subject))
            case OddsRequest():
                return (yield from _odds(subject, at_once=self.at_once))
            case CompareRequest():
                return (yield from _comparison(subject))
            case _:
                return (yield from _fight(subject))

    def _written(
        self, post: Post, url: str, pictures: dict[str, Callable[[], Sheet]]
    ) -> Cited | Drawn:
        if self.picture is not None:
            figure = pick(self.picture, pictures, "picture", "")()
            return Drawn(
                picture_file(figure, post.title, post.remarks[0].wordings[0], post.small_print, url)
            )
        texts = {
            venue: {"short": post.short(write, url), "full": post.full(write, url)}
            for venue, write in VENUES.items()
        }
        return Cited(post.title, url, texts, [*pictures])


def _url(root: str, link: Link) -> str:
    return f"{root}{LINK}#{write_link(link)}"


def _rule(subject: RuleSubject) -> _Citation:
    system = registry.system(subject.system)
    if dispute := next((each for each in system.disputes if each.id == subject.anchor), None):
        post = dispute_post(dispute, system)
    else:
        rule = pick(subject.anchor, {each.id: each for each in system.rules}, "rule", system.id)
        post = rule_post(rule, system)
    return _Citation(post, subject.root + system_page(system.id, subject.anchor), {})


def _fight(subject: RoundRequest | TrackerRequest) -> Job[_Citation]:
    played = yield from upshot(subject.setup.script())
    fight = played.summary.fight
    return _Citation(
        replace(fight_post(played), title=title_of(played.script.encounter)),
        _url(subject.root, Link("round", subject.setup, digest(fight))),
        {
            round_name(each): partial(posters.round_poster, fight, each)
            for each in fight.rounds
            if each.events
        },
    )


def _comparison(subject: CompareRequest) -> Job[_Citation]:
    found, played = subject.comparison(), []
    ids = tuple(each.system for each in found.systems)
    for script in subject.scripts():
        played.append((yield from upshot(script, argued=len(ids) == 2)))
        yield
    link = Link("compare", subject.setup, digest(found), ids, subject.own_readings)
    pictures: dict[str, Callable[[], Sheet]] = {
        "Comparison": partial(posters.comparison_poster, found)
    }
    for fight in (each.fight for each in found.systems if len(ids) == 2):
        name = registry.system(fight.system).name
        for round_ in fight.rounds:
            pictures[f"{round_name(round_)}, {name}"] = partial(posters.round_poster, fight, round_)
    post = replace(
        comparison_post(played, found.parting), title=title_of(played[0].script.encounter)
    )
    return _Citation(post, _url(subject.root, link), pictures)


def _odds(subject: OddsRequest, *, at_once: bool) -> Job[_Citation]:
    count, every = subject.count(), []
    yield from count.finish(rivals=not at_once)
    for (outlook, question), odds in zip(count.asked, count.odds, strict=True):
        rules = yield from deciding_rules(outlook, question, never=not odds.outcomes.get("yes"))
        every.append(Argued(outlook, question, odds, rules))
    post = odds_post(every)
    picture = partial(posters.odds_poster, count.odds)
    return _Citation(post, _url(subject.root, subject.link(count)), {"Odds": picture})


def _figure(subject: FigureSubject) -> Job[_Citation]:
    figure, points = subject.figure, []
    for point in figure.points:
        request = OddsRequest.cited_by(read_link(point.link), "")
        request.replays = False
        count = request.count()
        if point.contested:
            yield from count.finish()
        outlook, question = count.asked[0]
        rules = yield from deciding_rules(outlook, question, never=not point.chance)
        points.append(Examined(point, outlook, rules, count.odds[0] if count.argued else None))
    picture = partial(posters.figure_poster, figure.numbers)
    return _Citation(figure_post(figure, points), subject.link, {"Figure": picture})
