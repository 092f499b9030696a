"""Form controls."""

from collections.abc import Iterable, Mapping

from rulescore.model.encounter import Side
from rulescore.model.limits import TOTALS
from rulescore.model.notation import parse_dice
from rulescore.model.timeline import TOTAL, Answer
from rulescore.render.markup import Markup, tag


def button(
    text: str, name: str, value: str | None = None, **attributes: str | bool | None
) -> Markup:
    return tag("button", text, type="button", name=name, value=value, **attributes)


def cite_button(rule: str | None = None, text: str = "Cite") -> Markup:
    """For `system#anchor`, or else for the figure around it. The dialog is made when wanted."""
    return tag("button", text, name="cite", value=rule)


def menu(
    name: str,
    choices: Mapping[str, str] | Iterable[str],
    chosen: str,
    **attributes: str | bool | None,
) -> Markup:
    """`choices` gives the text for each value, or values that are their own text."""
    texts = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    options = (
        tag("option", text, value=each, selected=each == chosen) for each, text in texts.items()
    )
    return tag("select", options, name=name, **attributes)


def rolls_of(answer: Answer) -> range:
    return TOTALS if answer.die in (TOTAL, None) else parse_dice(answer.die).rolls


def number(name: str, value: int | None, allowed: range, **attributes: str | bool | None) -> Markup:
    return tag(
        "input",
        type="number",
        inputmode="numeric",
        name=name,
        value=value,
        min=allowed[0],
        max=allowed[-1],
        required=True,
        autocomplete="off",
        **attributes,
    )


def refusal() -> Markup:
    """Where the page says why a form was refused. The status line may be a screen away."""
    return tag("span", class_="refusal", role="alert")


def side_class(side: Side) -> str:
    """The party, its foes, and anyone else."""
    return {"#1": "side-0", "#2": "side-1"}.get(side.id, "side-2")
