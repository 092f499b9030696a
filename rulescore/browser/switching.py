"""Why a fight is as it was, when the reader has just switched a reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_ROUNDS
from rulescore.model.timeline import Fight
from rulescore.session.play import play_fight
from rulescore.session.script import Script
from rulescore.session.setup import Setup

_ROLLS = 60
"""A tie on d20s is missed one time in twenty, so the words say how many were tried."""
_STEPS = 1500
"""A long fight gets fewer rolls, so that the answer is prompt."""
_FEWEST_ROLLS = 2

_OTHER_DICE = "Nothing changes: these dice do not turn on it, but others do. Try Roll."
_LATER = "Nothing changes yet, but a later round can turn on it."
_NEVER = "Nothing changes: this fight does not turn on it, with these dice or in {} other rolls."


class Switch(Struct, frozen=True, forbid_unknown_fields=True):
    dispute: str
    was: str | None = None
    """The set-up's reading until now, if it named one."""

    def undone(self, setup: Setup) -> Setup:
        others = {key: each for key, each in setup.rulings.items() if key != self.dispute}
        return structs.replace(
            setup, rulings=others | ({self.dispute: self.was} if self.was else {})
        )

    def remarks(self, before: Sequence[Script], after: Sequence[Script]) -> Mapping[str, str]:
        """By dispute. None if the switch shows in the fight under any of the systems."""
        pairs = [
            (old, new)
            for old, new in zip(before, after, strict=True)
            if any(each.id == self.dispute for each in new.system.disputes)
        ]
        try:
            words = _why_unmoved(pairs)
        except InputError:
            # A trial that passes a limit must not cost the reader the fight that they asked for.
            return {}
        return {self.dispute: words} if words else {}


def _why_unmoved(pairs: Sequence[tuple[Script, Script]]) -> str:
    shown = [(play_fight(old), play_fight(new)) for old, new in pairs]
    if not shown or any(_told(old) != _told(new) for old, new in shown):
        return ""
    steps = sum(len(fight.events) for fight, _ in shown)
    rolls = max(_FEWEST_ROLLS, min(_ROLLS, _STEPS // max(steps, 1)))
    later = False
    for seed in range(rolls):
        for old, new in pairs:
            first = next(_rounds_apart(_rolled(old, seed), _rolled(new, seed)), None)
            if first is not None and first <= new.rounds:
                return _OTHER_DICE
            later = later or first is not None
    return _LATER if later else _NEVER.format(rolls)


def _rolled(script: Script, seed: int) -> Script:
    """As Roll and then Next round would leave it."""
    return replace(
        script,
        encounter=replace(script.encounter, dice=()),
        seed=seed,
        rounds=min(script.rounds + 1, MAX_ROUNDS),
        answers={key: each for key, each in script.answers.items() if isinstance(each, str)},
        ask_from=None,
    )


def _rounds_apart(old: Script, new: Script) -> Iterator[int]:
    fight = play_fight(new)
    switched = {key for key, _ in old.rulings.items() ^ new.rulings.items()}
    # Until a reading is consulted, the two fights are the same.
    if switched & fight.readings.keys():
        ours, theirs = _told(fight), _told(play_fight(old))
        yield from (each for each in sorted(ours | theirs) if ours.get(each) != theirs.get(each))


def _told(fight: Fight) -> dict[int, object]:
    """What the reader sees of each round."""
    return {
        round_.number: [
            (each.label, each.follows, [event.text for event in each.events])
            for each in round_.moments
        ]
        for round_ in fight.rounds
    }
