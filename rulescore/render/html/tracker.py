"""The inside of `<rules-table>`: the fight so far, what it waits for, and the DM's overrides."""

from collections.abc import Iterator, Mapping

from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.limits import MAX_HP
from rulescore.model.notation import parse_dice
from rulescore.model.timeline import Answer, Event, Fight, Round
from rulescore.render.html import fight as parts
from rulescore.render.html.asking import question_card
from rulescore.render.html.controls import button, menu, number
from rulescore.render.html.round import assumed, next_round, switches
from rulescore.render.markup import Content, Markup, join, tag
from rulescore.render.picture.scene import colours
from rulescore.session.overrides import END


def tracker_body(
    encounter: Encounter, fight: Fight, system: System, rulings: Mapping[str, str], root: str
) -> Markup:
    *earlier, current = fight.rounds
    # A round of surprise stays in view while the first round, which follows unasked, is run.
    in_view = current.number == 1
    question = fight.waiting_for

    def steps(round_: Round) -> Markup:
        return parts.round_steps(fight, round_, system, root, controls=_step_controls)

    return join(
        switches({each: system.default(each) for each in system.disputes}, rulings, folded=True),
        (
            tag(
                "details",
                tag("summary", parts.round_name(each)),
                steps(each),
                parts.round_picture(fight, each),
                class_="fold",
                data_key=f"round-{each.number}{'-in-view' if in_view else ''}",
                open=in_view,
            )
            for each in earlier
        ),
        tag(
            "section",
            tag(
                "header",
                tag("span", parts.round_name(current), class_="round-name", tabindex="-1"),
                tag("span", "Tap a step to change its dice.", class_="hint")
                if current.events
                else None,
            ),
            steps(current),
            question_card(question, encounter, current) if question else next_round(fight),
            parts.standings(fight, current),
            _overrides(encounter, fight, current),
            parts.round_picture(fight, current),
            class_="round",
        ),
        assumed(fight),
    )


def _step_controls(event: Event) -> Content:
    return (tag("div", _answer_controls(each, event), class_="fields") for each in event.answers)


def _answer_controls(answer: Answer, event: Event) -> Iterator[Markup]:
    name = f"answer:{answer.address}"
    if answer.die is None:
        yield tag("label", answer.prompt, menu(name, answer.menu, str(answer.value)))
        return
    field = number(name, int(answer.value), parse_dice(answer.die).rolls)
    yield tag("label", answer.label, field, tag("span", answer.die, class_="die"))
    yield button(
        "Re-roll", f"throw:{answer.address}", answer.die, aria_label=f"Re-roll {answer.label}"
    )
    if answer.at.verdict:
        overrule = f"rule:{answer.at.verdict}"
        verdict = "miss" if event.hit else "hit"
        if answer.overruled:
            yield button("Let the die stand", overrule, "")
        else:
            yield button(f"Rule it a {verdict}", overrule, verdict)


def _overrides(encounter: Encounter, fight: Fight, round_: Round) -> Markup:
    question, colour = fight.waiting_for, colours(fight.combatants)
    point = question.point if question else END
    to_act = {name for each in question.upcoming for name in each.actors} if question else set()

    def row(index: int) -> Markup:
        who, standing = encounter.combatants[index], round_.after[index]

        def act(text: str, kind: str, value: str) -> Markup:
            name = f"rule:{round_.number}/{who.id}/{kind}/{point}"
            return button(text, name, value, aria_label=f"{who.name}: {text.lower()}")

        hp = number(
            f"answer:{round_.number}/{who.id}/hp/{point}",
            standing.hp,
            range(MAX_HP + 1),
            aria_label=f"{who.name}: hit points",
        )
        return tag(
            "div",
            tag("b", who.name, class_=f"c{colour[who.name]}"),
            tag("label", hp, "hp"),
            (act("Next", "acts", "next"), act("Last", "acts", "last"))
            if who.name in to_act
            else None,
            None if standing.out else act("Leaves", "leaves", "yes"),
            class_="fields override",
        )

    return tag(
        "details",
        tag("summary", "Overrule hit points or the order"),
        (row(index) for index, each in enumerate(round_.after) if each.out != "absent"),
        class_="fold",
        data_key="overrides",
    )
