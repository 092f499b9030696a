"""A played round: its picture, then the same round as numbered sentences."""

from collections.abc import Callable, Collection
from itertools import count, groupby

from rulescore.engine.system import System
from rulescore.model.timeline import Answer, Event, Fight, Moment, Round
from rulescore.render.addresses import system_page
from rulescore.render.html.controls import cite_button
from rulescore.render.html.sources import citation_list
from rulescore.render.markup import Content, Markup, join, prose, separated, tag
from rulescore.render.narration import DOUBTS, round_name
from rulescore.render.notes import systems_of
from rulescore.render.picture.draw import draw
from rulescore.render.picture.frames import Tall, Wide
from rulescore.render.picture.ruler import ruler
from rulescore.render.picture.scene import colours, scene
from rulescore.render.retelling import retold, told_once
from rulescore.sources.rule import Rule


def round_picture(fight: Fight, round_: Round, *, narrow: bool = False) -> Markup:
    """Both layouts, of which the stylesheet shows the one that fits; or just the narrow one."""
    drawn = scene(fight, round_)
    if not drawn.busy:
        return Markup()
    words = f"{round_name(round_)} as a picture. The numbered steps tell the same round."
    wide = Wide(drawn)
    return tag(
        "figure",
        draw(wide, words) if wide.width <= Wide.FITS and not narrow else None,
        draw(Tall(drawn), words),
        tag("p", (tag("span", text, class_=f"key {key}") for key, text in drawn.key())),
        (ruler(each, colours(round_.after)) for each in round_.timings),
        class_="round-picture",
    )


def round_steps(
    fight: Fight,
    round_: Round,
    system: System,
    root: str,
    controls: Callable[[Event], Content] | None = None,
    *,
    dice: Callable[[Event], Content] | None = None,
) -> Markup:
    """The table's `controls`, or a widget's `dice`, take the place of the plain list of a step's
    dice. At the table, and in order-only play, what is repeated for a group is told once."""
    system = next(each for each in systems_of(fight, system) if each.id == round_.system)
    rules = {rule.id: rule for rule in system.rules}
    colour, numbers = colours(fight.cast), count(1)

    grouped = told_once(fight, round_) if controls or round_.order else None

    def step(event: Event) -> Markup | None:
        same = [event] if grouped is None else grouped.get(id(event))
        # A picture numbers every event, and order-only play has none.
        rule, number = rules[event.rule], next(numbers) if same or not round_.order else 0
        if not same:
            return None
        style = f"c{colour[event.actor]}" if event.actor else "referee"
        # A step stays open while its die is typed over, whatever its rule then becomes.
        place = event.answers[0].address if dice and event.answers else f"{number}-{rule.id}"
        return tag(
            "details",
            tag(
                "summary",
                tag("span", number, class_=f"number {style}"),
                tag(
                    "span",
                    event.text if grouped is None else retold(same, fight),
                    class_="sentence",
                ),
            ),
            rule_and_source(rule, system, root, map(controls or dice or dice_of, same)),
            class_=f"step {event.kind}",
            data_key=f"step-{round_.number}-{place}",
        )

    return tag(
        "div",
        (
            tag(
                "div",
                tag("div", label, class_="when"),
                tag("div", (_moment(each, join(map(step, each.events))) for each in moments)),
                class_="slot",
            )
            for label, moments in groupby(round_.moments, key=lambda moment: moment.label)
        ),
        class_="steps",
    )


def _moment(moment: Moment, steps: Markup) -> Markup:
    if not steps:
        return steps
    together = moment.simultaneous
    remarks = (DOUBTS.get(moment.follows), "At the same moment:" if together else None)
    return tag(
        "div",
        (tag("p", remark, class_="remark") for remark in remarks if remark),
        steps,
        class_="moment together" if together else "moment",
    )


def rule_and_source(rule: Rule, system: System, root: str, dice: Content) -> Markup:
    address = root + system_page(system.id, rule.id)
    return tag(
        "div",
        dice,
        tag(
            "p",
            tag("a", rule.title, href=address, class_="rule-name"),
            " ",
            prose(rule.text),
            " ",
            cite_button(f"{system.id}#{rule.id}"),
        ),
        citation_list(rule.citations[:1]),
        class_="reason",
    )


def dice_of(event: Event, face: Callable[[Answer], Content] | None = None) -> Content:
    """`face` shows a die, in place of its bare number."""
    listed = separated((_answer(each, face) for each in event.answers), " " if face else "; ")
    return tag("p", listed, class_="dice") if listed else None


def _answer(answer: Answer, face: Callable[[Answer], Content] | None) -> Content:
    how = {"seed": "rolled", "typed": "given", "default": "by default"}[answer.origin]
    if answer.die is None:
        return f"{answer.prompt} {answer.menu[str(answer.value)]} (“{answer.label}”, {how})"
    if face:
        return tag("span", f"{answer.label} ", face(answer), f" {answer.die}, {how}")
    return f"{answer.label}: {answer.value} ({answer.die}, {how})"


def standings(fight: Fight, round_: Round, removed: Collection[str] = ()) -> Markup:
    colour = colours(fight.cast)
    return tag(
        "p",
        (
            tag(
                "span",
                tag("b", who.name),
                f" {'out' if who.out == 'disabled' else who.out or f'{who.hp} hp'}",
                class_=f"c{colour[who.name]}{' out' if who.out else ''}",
            )
            for who in round_.after
            if who.out != "absent" and who.name not in removed
        ),
        class_="standings",
    )


def ending(fight: Fight) -> str:
    if not fight.over:
        return ""
    return f"The fight is over. Left standing: {fight.winner or 'nobody'}."


def small_print(fight: Fight) -> Markup:
    """What the system assumed, and what it had no use for."""
    notes = list(fight.assumptions)
    if fight.ignored:
        notes.append(f"This system has no use for: {'; '.join(fight.ignored)}.")
    if fight.unused_dice:
        notes.append(f"Dice given but not used: {'; '.join(fight.unused_dice)}.")
    return tag("ul", (tag("li", note) for note in notes)) if notes else Markup()
