"""Where two tellings of one fight first differ, and the rule responsible in each."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from rulescore.analysis.comparison.causes import DEEDS, Cause, Deed, Playing, why_first
from rulescore.engine.system import rules_stating
from rulescore.model.timeline import Event, Fight, Round

_RESULTS = ("spell_lost", "spell_blocked", "down", "flee")
_SPELL_ENDS = ("spell", "spell_lost", "spell_blocked")


class Branch(Struct, frozen=True):
    """What one system does where two part, and the rule responsible."""

    system: str
    text: str
    rule: str | None
    because: str | None = None


class Divergence(Struct, frozen=True):
    round: int
    branches: tuple[Branch, Branch]


class _Beat(NamedTuple):
    """A moment's deeds, or what came of them."""

    round: Round
    events: list[Event]
    deeds: list[Deed]

    @property
    def gist(self) -> object:
        told = ((each.kind, each.actor, each.target, each.hit, each.damage) for each in self.events)
        return self.round.number, sorted(told, key=str)


def _beats(fight: Fight) -> Iterator[_Beat]:
    for round_ in fight.rounds:
        done: Counter[str] = Counter()
        for moment in round_.moments:
            if events := [each for each in moment.events if each.kind in DEEDS]:
                actors = dict.fromkeys(each.actor for each in events if each.actor)
                yield _Beat(round_, events, [Deed(who, done[who]) for who in actors])
                done.update(each.actor for each in events if each.actor)
            if events := [each for each in moment.events if each.kind in _RESULTS]:
                yield _Beat(round_, events, [])


def find_divergence(one: Playing, other: Playing) -> Divergence | None:
    for ours, theirs in zip_longest(_beats(one.fight), _beats(other.fight)):
        if not (ours and theirs and ours.gist == theirs.gist):
            number = min(each.round.number for each in (ours, theirs) if each)
            ours, theirs = (
                each if each and each.round.number == number else None for each in (ours, theirs)
            )
            branches = _branch(one, number, ours, theirs), _branch(other, number, theirs, ours)
            return Divergence(number, branches)
    return None


def _branch(playing: Playing, number: int, ours: _Beat | None, theirs: _Beat | None) -> Branch:
    system = playing.system.id
    if result := _only_in(ours, theirs):
        return Branch(system, " ".join(each.text for each in result), result[0].rule)
    if result := _only_in(theirs, ours):
        return _spared(playing, number, result[0])
    if ours is None:
        idle = theirs.deeds[0].actor if theirs and theirs.deeds else ""
        cause = playing.held_up(number, idle) or Cause(None)
        return Branch(system, "Nothing more happens in this round.", *cause)
    text = " ".join(event.text for event in ours.events)
    if theirs and ours.deeds and set(ours.deeds) != set(theirs.deeds):
        # One that only this system has here, against one that only the other has, if possible.
        leads = [each for each in ours.deeds if each not in theirs.deeds]
        rivals = [each for each in theirs.deeds if each not in ours.deeds]
        lead, rival = (leads or ours.deeds)[0], (rivals or theirs.deeds)[0]
        return Branch(system, text, *why_first(playing, ours.round, lead, rival))
    differing = [each for each in ours.events if not theirs or not _among(each, theirs.events)]
    return Branch(system, text, (differing or ours.events)[0].rule)


def _among(event: Event, events: list[Event]) -> bool:
    return any(
        (each.kind, each.actor, each.target, each.hit, each.damage)
        == (event.kind, event.actor, event.target, event.hit, event.damage)
        for each in events
    )


def _only_in(one: _Beat | None, other: _Beat | None) -> list[Event]:
    """The results that one system has here and the other lacks."""
    if one is None or one.deeds:
        return []
    return [each for each in one.events if not (other and _among(each, other.events))]


def _spared(playing: Playing, number: int, result: Event) -> Branch:
    """What happens instead of a result that only the other system has."""
    system = playing.system
    if result.kind not in _SPELL_ENDS:
        return Branch(system.id, f"{result.actor} is still in the fight.", None)
    events = playing.events(number)
    own = [each for each in events if each.actor == result.actor]
    end = next((each for each in own if each.kind in _SPELL_ENDS), None)
    text = end.text if end and end.kind == "spell" else f"{result.actor} keeps the spell for now."
    if result.kind == "spell_blocked":
        return Branch(system.id, text, end.rule if end else None)
    struck = False
    for event in events:
        struck = struck or (event.kind in DEEDS and event.target == result.actor)
        if struck and event.kind == "spell_begun" and event.actor == result.actor:
            return Branch(system.id, text, event.rule, "The spell has not yet been begun.")
    return Branch(system.id, text, rules_stating(system)["spell_loss"].id)
