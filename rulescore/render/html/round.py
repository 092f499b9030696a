"""The inside of `<rules-round>`: a fight, with the few controls that vary it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.limits import MAX_ROUNDS
from rulescore.model.names import ordinal
from rulescore.model.timeline import Answer, Event, Fight, Round
from rulescore.render.html import fight as parts
from rulescore.render.html.cast import cast_list
from rulescore.render.html.controls import button, menu, number, rolls_of
from rulescore.render.markup import Content, Markup, join, tag
from rulescore.render.narration import round_name
from rulescore.sources.dispute import Dispute

_OPEN_AT_MOST = 2
"""A widget that picks out no more switches than this shows them unfolded."""


def round_body(
    encounter: Encounter,
    fight: Fight,
    system: System,
    *,
    offered: Iterable[Dispute],
    rulings: Mapping[str, str],
    root: str,
    remarks: Mapping[str, str],
) -> Markup:
    defaults = {each: system.default(each) for each in offered}
    folded = len(defaults) > _OPEN_AT_MOST or len(defaults) == len(system.disputes)
    return join(
        cast_list(encounter),
        switches(defaults, rulings, folded=folded, remarks=remarks),
        (_round(fight, round_, system, root) for round_ in fight.rounds),
        next_round(fight, tag("span", "Tap a step for its dice, rule and source.", class_="hint")),
        assumed(fight),
    )


def assumed(fight: Fight) -> Markup:
    if not (notes := parts.small_print(fight)):
        return Markup()
    return tag(
        "details", tag("summary", "What was assumed"), notes, class_="fold", data_key="assumed"
    )


def next_round(fight: Fight, beside: Markup | None = None) -> Markup:
    if fight.waiting_for:
        stop = tag("p", "Play had come this far, with the round unfinished.", class_="ending")
        return tag("div", stop, beside, class_="after")
    if fight.over or fight.rounds[-1].number == MAX_ROUNDS:
        return tag("div", tag("p", parts.ending(fight), class_="ending"), beside, class_="after")
    return tag("div", button("Next round", "next", class_="control"), beside, class_="after")


def _round(fight: Fight, round_: Round, system: System, root: str) -> Markup:
    return tag(
        "section",
        tag(
            "header",
            tag("span", round_name(round_), class_="round-name", tabindex="-1"),
            _invitation(round_),
        ),
        None if round_.order else parts.round_picture(fight, round_),
        parts.round_steps(fight, round_, system, root, dice=_dice_to_type(round_)),
        parts.standings(fight, round_),
        class_="round",
    )


def _invitation(round_: Round) -> Markup | None:
    """Where no die sets the order, the first round says where the others are."""
    hint = None
    answers = [
        (moment, each) for moment in round_.moments for e in moment.events for each in e.answers
    ]
    slots = [moment.slot for moment, each in answers if each.die]
    if round_.number == 1 and slots and None not in slots:
        hint = tag("span", "Tap a step to type over its dice.", class_="hint control")
    if not (fields := _fields(round_)):
        return hint
    own = tag("span", "Try your own:", class_="hint")
    return join(hint, tag("div", own, fields, class_="fields control"))


def _dice_to_type(round_: Round) -> Callable[[Event], Content]:
    again = _repeats(round_)

    def die(answer: Answer) -> Markup:
        name, label = f"answer:{answer.address}", answer.label + again[answer]
        return number(name, int(answer.value), rolls_of(answer), aria_label=label)

    return lambda event: parts.dice_of(event, die)


def _fields(round_: Round) -> list[Markup]:
    """One for each die that set the order, and each choice that somebody made."""
    again = _repeats(round_)
    return [
        _field(answer, _name(answer), again[answer])
        for moment in round_.moments
        for event in moment.events
        for answer in event.answers
        if moment.slot is None or not answer.die
    ]


def _name(answer: Answer) -> str:
    return answer.prompt or answer.label.removesuffix(" initiative")


def _repeats(round_: Round) -> dict[Answer, str]:
    """What tells each answer from earlier ones of its name, such as " (2nd die)"."""
    again, tied = dict[Answer, str](), False
    seen: Counter[str] = Counter()
    for event in round_.events:
        for answer in event.answers:
            name = _name(answer)
            roll_off = tied and event.kind == "initiative" and name in seen
            key = f"{name} roll-off" if roll_off else name
            seen[key] += 1
            nth = f"{ordinal(seen[key])} " if seen[key] > 1 else ""
            what = "roll-off" if roll_off else "die" if answer.die else "time"
            again.setdefault(answer, f" ({nth}{what})" if nth or roll_off else "")
        tied = tied or event.kind == "tie"
    return again


def _field(answer: Answer, label: str, again: str) -> Markup:
    name = f"answer:{answer.address}"
    if answer.die is None:
        return tag(
            "label", label + again, menu(name, answer.menu, str(answer.value)), class_="asked"
        )
    rolls = rolls_of(answer)
    return tag(
        "label",
        label + again,
        number(name, int(answer.value), rolls, aria_label=answer.label + again),
        tag("span", answer.die, class_="die"),
    )


def switches(
    defaults: Mapping[Dispute, str],
    rulings: Mapping[str, str],
    *,
    folded: bool,
    remark: str = "",
    whose: str = "",
    below: Markup | None = None,
    remarks: Mapping[str, str] | None = None,
) -> Markup:
    """`remark` heads them all, and `remarks` go under their own disputes."""
    if not defaults:
        return Markup()
    chosen = {each: rulings.get(each.id, default) for each, default in defaults.items()}
    menus = tag(
        "div",
        (_switch(each, chosen[each], (remarks or {}).get(each.id)) for each in defaults),
        class_="switches control",
    )
    if not folded:
        return menus
    switched = sum(chosen[each] != default for each, default in defaults.items())
    heading = "Readings and options" + (f" ({whose or f'{switched} switched'})" if switched else "")
    return tag(
        "details",
        tag("summary", heading),
        tag("p", remark, class_="remark") if remark else None,
        menus,
        below,
        class_="fold control",
        data_key="readings",
    )


def _switch(dispute: Dispute, chosen: str, remark: str | None) -> Markup:
    readings = {each.id: each.label for each in dispute.readings.values()}
    choice = menu(f"ruling:{dispute.id}", readings, chosen, autocomplete="off")
    return tag(
        "div",
        tag("label", tag("span", dispute.question), choice),
        tag("p", remark, class_="unmoved") if remark else None,
    )
