"""What a corrected die has done to the rest of a fight."""

from collections import Counter
from collections.abc import Iterator

from rulescore.model.names import series
from rulescore.model.timeline import Fight, Standing


def what_changed(before: Fight, after: Fight) -> str:
    old, new = (
        Counter((each.number, event.text) for each in fight.rounds for event in each.events)
        for fight in (before, after)
    )
    gone, come = old - new, new - old
    if not gone and not come:
        return "Corrected. It changes nothing that was told."
    rounds = sorted({number for number, _ in gone + come})
    where = series(map(_called, rounds))
    steps = max(gone.total(), come.total())
    opening = f"Corrected. {steps} {'step differs' if steps == 1 else 'steps differ'}, in {where}."
    return " ".join((opening, *_outcomes(before, after)))


def _outcomes(before: Fight, after: Fight) -> Iterator[str]:
    pairs = zip(before.cast, after.cast, strict=False)
    changes = [
        f"{now.name}: {_state(now)}, not {_state(was)}."
        for was, now in pairs
        if _state(was) != _state(now)
    ]
    falls = [*_falls(before, after)]
    yield from [*falls, *changes] or ["Nobody's hit points change."]
    last, was_last = after.rounds[-1].number, before.rounds[-1].number
    if after.over and last < was_last:
        yield f"The fight now ends in round {last}. Going on from there drops later rounds."
    elif after.waiting_for and len(after.events) < len(before.events):
        yield "Play stops for an answer that is now needed, and then goes on as entered."


def _falls(before: Fight, after: Fight) -> Iterator[str]:
    """Changes in who falls when, of which the present state shows nothing."""
    old, new = _rounds_of_falls(before), _rounds_of_falls(after)
    for was, now in zip(before.cast, after.cast, strict=False):
        then, instead = old.get(now.name, []), new.get(now.name, [])
        if was.out != now.out or then == instead:
            continue
        if not instead:
            yield f"{now.name} no longer goes down in {series(then)}."
        else:
            ending = f", not {series(then)}" if then else ""
            yield f"{now.name} goes down in {series(instead)}{ending}."


def _rounds_of_falls(fight: Fight) -> dict[str, list[str]]:
    names = {name: who.name for who in fight.cast for name in (who.name, *who.formerly)}
    falls: dict[str, list[str]] = {}
    for round_ in fight.rounds:
        for event in round_.events:
            if event.kind == "down" and event.actor:
                falls.setdefault(names[event.actor], []).append(_called(round_.number))
    return falls


def _called(number: int) -> str:
    return f"round {number}" if number else "the surprise"


def _state(who: Standing) -> str:
    return who.out or f"{who.hp} hp"
