"""A figure that holds a frame for each setting of its control, and may invite a guess first."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from rulescore.engine.system import System
from rulescore.model.errors import InputError
from rulescore.render.addresses import system_page
from rulescore.render.html.sources import grade_badge
from rulescore.render.markup import Content, Markup, join, prose, tag


class Frame(NamedTuple):
    outcome: str
    """What a guess is checked against."""
    verdict: str
    content: Content


class Guess(Struct, forbid_unknown_fields=True):
    ask: str
    about: str
    """The setting that it asks about, and then shows."""
    options: dict[str, str]
    """By outcome. Which is right is for the rules to say."""


def figure(
    name: str,
    title: str,
    control: Content,
    frames: Mapping[str, Frame],
    shown: str,
    root: str,
    *,
    guess: Guess | None = None,
    style: str = "",
    below: Content = None,
) -> Markup:
    if shown not in frames:
        raise InputError(name, f"it has no setting {shown}.")
    stacked = (
        tag("div", each.content, data_frame=key, data_says=each.verdict, hidden=key != shown)
        for key, each in frames.items()
    )
    return tag(
        "rules-frames",
        tag("link", rel="stylesheet", href=f"{root}assets/css/tour.css"),
        _invitation(name, guess, frames[guess.about]) if guess else None,
        tag(
            "div",
            tag("p", prose(title), class_="when") if title else None,
            tag("div", control, tag("div", stacked, class_="frames"), class_="stage"),
            below,
            class_=f"widget {style}".strip(),
        ),
        id=f"figure-{name}",
        data_control=name,
    )


def radio(name: str, value: str, shown: str, **attributes: str) -> Markup:
    return tag(
        "input",
        type="radio",
        name=name,
        value=value,
        checked=value == shown,
        autocomplete="off",
        **attributes,
    )


def choice(name: str, legend: str, options: Mapping[str, str], shown: str, style: str) -> Markup:
    return tag(
        "fieldset",
        tag("legend", prose(legend)),
        (tag("label", radio(name, key, shown), prose(text)) for key, text in options.items()),
        class_=f"pick {style}",
    )


def verdict(words: str, *, bad: bool) -> Markup:
    return tag("p", prose(words), class_="upshot bad" if bad else "upshot")


def source(system: System, rule_id: str, root: str) -> Markup:
    rule = next(each for each in system.rules if each.id == rule_id)
    link = tag("a", rule.title, href=root + system_page(system.id, rule.id))
    return tag("p", "Rule: ", link, " ", grade_badge(rule.grade), class_="remark")


def _invitation(name: str, guess: Guess, answer: Frame) -> Markup:
    if answer.outcome not in guess.options:
        raise InputError(name, f"the guess lacks the right answer, {answer.outcome}.")
    replies = {
        key: join(
            tag("b", "Right. " if key == answer.outcome else "Not so. "), prose(answer.verdict)
        )
        for key in guess.options
    }
    return tag(
        "div",
        tag("p", "Guess first", class_="when"),
        choice(f"{name}-guess", guess.ask, guess.options, "", "wide"),
        tag(
            "div",
            tag("p", "Pick one, and the figure will show it.", data_reply=""),
            (tag("p", each, data_reply=key, hidden=True) for key, each in replies.items()),
            class_="frames",
        ),
        class_="guess",
        data_about=guess.about,
    )
