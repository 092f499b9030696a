"""How far a system meets one answer, and the fact that says so."""

from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rulescore.analysis.consequences import Chance
from rulescore.engine.system import rules_stating
from rulescore.render.percentages import percentage
from rulescore.sources.rule import Feature, Rule
from sitebuild.chooser import opinions
from sitebuild.chooser.opinions import Candidate
from sitebuild.feature_classes import classes_of
from sitebuild.measures import measured


class Verdict(Enum):
    MEETS = Fraction(1)
    PARTLY = Fraction(1, 2)
    MISSES = Fraction(0)


MEETS, PARTLY, MISSES = Verdict


class Reason(NamedTuple):
    verdict: Verdict
    fact: str
    rule: Rule | None = None
    opinion: str = ""


class _Fact(NamedTuple):
    """What a system is like, with the verdicts of those who want that quality and who do not."""

    text: str
    wanted: Verdict
    unwanted: Verdict


_CONCENTRATION = "An earlier wound stops no spell being cast, though a hit can break concentration."
_NEITHER = "Dexterity 18 is no quicker than 10, nor a dagger than a two-handed sword."
_NO_RULE = "We saw no rule in it for a hit spoiling a spell."
# Where a duel's figure would say something false, the rule speaks instead.
_CASTING = {
    "dnd35": _Fact(
        "Only a hit during the casting, such as a readied shot, can spoil a spell.", PARTLY, PARTLY
    ),
    "greyhawk": _Fact(
        "An earlier wound costs no spell. Only by an option does it limit a caster to cantrips.",
        PARTLY,
        MEETS,
    ),
    "house-spriggan": _Fact(
        "An earlier hit blocks a spell for the round, but it is never lost.", PARTLY, PARTLY
    ),
    "shadowdark": _Fact(f"{_NO_RULE} Its own game has a check for every spell.", MISSES, PARTLY),
}
_ORDER = {
    "popcorn": _Fact("Whoever acts picks who is next, so any round can differ.", MEETS, MISSES),
    "demon-lord": _Fact(
        "The sequence is fixed, but everyone picks a fast or a slow turn each round.",
        PARTLY,
        PARTLY,
    ),
    "dnd35": _Fact("Rolled once. Only delaying or readying moves anyone.", MISSES, MEETS),
}
_ASIDES = {
    ("greyhawk", "dexterity"): " It only breaks ties.",
    ("adnd1", "casting"): " That is on our reading of a disputed rule.",
    ("cyclopedia", "casting"): " That is if casting starts with the round, which is our ruling.",
    ("basic-fantasy", "casting"): " Any attack on the caster's own number does it, even a miss.",
    ("cyclopedia", "procedure"): " A spell is declared by our ruling, not by the book.",
}
_PROCEDURE = {"demon-lord": "Nothing is rolled. Everyone only picks a fast or a slow turn."}
_BY_OPTION = ("ose", "moldvay", "cyclopedia")
"""Dexterity counts in these if individuals roll, which is off in the measures."""
_WEIGHTS = {"little": "light", "some": "middling", "plenty": "heavy"}


@cache
def reason(candidate: Candidate, question: str, answer: str) -> Reason:
    found = _REASONS[question](candidate, answer)
    aside = _ASIDES.get((candidate.id, question)) or _ASIDES.get((candidate.id, answer), "")
    return found._replace(fact=found.fact + aside)


def fit(candidate: Candidate, game: str) -> Fraction:
    if game == candidate.home:
        return Fraction(1)
    if game in candidate.drops_into:
        return opinions.DROPS_IN
    return opinions.NEEDS_ADAPTING * (game in candidate.adapts_to)


def _game(candidate: Candidate, game: str) -> Reason:
    fact = f"Written for {candidate.written_for}."
    if game == candidate.home:
        return Reason(MEETS, fact)
    if game in candidate.drops_into:
        return Reason(MEETS, fact, opinion="We think that it drops in.")
    if game in candidate.adapts_to:
        return Reason(PARTLY, fact, opinion="We think that it needs adapting.")
    return Reason(MISSES, fact, opinion="We would not try it.")


def _procedure(candidate: Candidate, answer: str) -> Reason:
    found = measured(candidate.system)
    load = found.dice + found.decisions
    weight = 2 if candidate.looks_up else (load > opinions.LIGHT) + (load > opinions.MIDDLING)
    if (
        found.dice
        and not _is(candidate, "rerolled", "yes")
        and _is(candidate, "declarations", "none")
    ):
        fact = "Initiative is rolled once a fight, and nothing is declared."
    else:
        dice, decisions = _some(found.dice, "die", "dice"), _some(found.decisions, "decision")
        fact = f"Our sample round of ten combatants takes {dice} and {decisions}."
    called = list(_WEIGHTS.values())[weight]
    opinion = f"{'With figures to look up, we' if candidate.looks_up else 'We'} call that {called}."
    verdict = (MEETS, PARTLY, MISSES)[abs(weight - list(_WEIGHTS).index(answer))]
    return Reason(verdict, _PROCEDURE.get(candidate.id, fact), opinion=opinion)


def _casting(candidate: Candidate, answer: str) -> Reason:
    found = measured(candidate.system)
    quick, slow = found.quick_spell_lost, found.slow_spell_lost
    rule = _rule(candidate, "spell_loss")
    if candidate.id in _CASTING:
        fact = _CASTING[candidate.id]
    elif slow.value:
        text = f"A slinger who hits half the time spoils {_often(slow)} of *fireballs*"
        text += "." if quick == slow else f", and {_often(quick)} of *magic missiles*."
        fact = _Fact(text, PARTLY if rule.grade in opinions.UNSOURCED else MEETS, MISSES)
    elif _is(candidate, "spell_loss", "check"):
        fact = _Fact(_CONCENTRATION, MISSES, MEETS)
    else:
        fact = _Fact(_NO_RULE, MISSES, MEETS)
    return _judged(fact, answer == "gamble", rule)


def _order(candidate: Candidate, answer: str) -> Reason:
    if candidate.id in _ORDER:
        fact = _ORDER[candidate.id]
    elif _is(candidate, "rerolled", "yes"):
        twice = _often(measured(candidate.system).twice_running)
        text = (
            f"Rolled every round. In a duel, the foe goes last and then first {twice} of the time."
        )
        fact = _Fact(text, MEETS, MISSES)
    else:
        fact = _Fact("Rolled once, and the order then repeats.", MISSES, MEETS)
    return _judged(fact, answer == "changes", _rule(candidate, "rerolled"))


def _speed(candidate: Candidate, answer: str) -> Reason:
    dexterity, weapon = _dexterity(candidate), _weapon(candidate)
    if answer == "dexterity":
        return _judged(dexterity, True, None)
    if answer == "weapon":
        return _judged(weapon, True, _rule(candidate, "weapon_speed"))
    counting = [each for each in (dexterity, weapon) if each.unwanted is not MEETS]
    if not counting:
        return Reason(MEETS, _NEITHER)
    worst = min((each.unwanted for each in counting), key=lambda each: each.value)
    return Reason(worst, " ".join(each.text for each in counting))


def _dexterity(candidate: Candidate) -> _Fact:
    found = measured(candidate.system)
    usual, quick = found.strikes_first, found.quick_strikes_first
    if quick != usual:
        chances = f"from {_often(usual)} to {_often(quick)}"
        text = f"Dexterity 18 raises the chance of striking first {chances}."
        if quick.value - usual.value > opinions.TELLING:
            return _Fact(text, MEETS, MISSES)
        return _Fact(text, PARTLY, PARTLY)
    usual, quick = found.shoots_first, found.quick_shoots_first
    if quick != usual:
        chances = f"from {_often(usual)} to {_often(quick)}"
        text = f"Dexterity 18 raises the chance of shooting first {chances}, but not of striking."
        return _Fact(text, PARTLY, PARTLY)
    if candidate.id in _BY_OPTION:
        return _Fact(
            "Dexterity counts only under an option in which individuals roll.", PARTLY, MEETS
        )
    return _Fact("Dexterity 18 is no quicker than 10.", MISSES, MEETS)


def _weapon(candidate: Candidate) -> _Fact:
    if candidate.id == "greyhawk":
        return _Fact(
            "A bow rolls a quicker die than a blade, but all blades are alike.", PARTLY, PARTLY
        )
    if candidate.id == "cyclopedia":
        return _Fact("Two-handed weapons are slow only if individuals roll.", MISSES, MEETS)
    if _is(candidate, "weapon_speed", "none"):
        return _Fact("A dagger is no quicker than a two-handed sword.", MISSES, MEETS)
    if _is(candidate, "weapon_speed", "slow"):
        return _Fact("A few heavy weapons strike last, and the rest are alike.", PARTLY, PARTLY)
    often = _often(measured(candidate.system).dagger_first)
    text = f"dagger beats a two-handed sword {often} of the time."
    if _is(candidate, "weapon_speed", "ties"):
        return _Fact(f"Between weapons, speed only breaks ties: a {text}", PARTLY, PARTLY)
    return _Fact(f"A {text}", MEETS, MISSES)


def _judged(fact: _Fact, wanted: bool, rule: Rule | None) -> Reason:
    return Reason(fact.wanted if wanted else fact.unwanted, fact.text, rule)


def _is(candidate: Candidate, feature: Feature, kind: str) -> bool:
    return kind in classes_of(candidate.system, feature)


def _rule(candidate: Candidate, feature: Feature) -> Rule:
    return rules_stating(candidate.system)[feature]


def _often(chance: Chance) -> str:
    return ("" if chance.exact else "about ") + percentage(chance.value).replace(".0%", "%")


def _some(mean: Fraction, one: str, many: str = "") -> str:
    count = round(mean)
    words = f"{count} {one}" if count == 1 else f"{count or 'no'} {many or f'{one}s'}"
    return words if count == mean else f"about {words}"


_REASONS: dict[str, Callable[[Candidate, str], Reason]] = {
    "game": _game,
    "procedure": _procedure,
    "casting": _casting,
    "order": _order,
    "speed": _speed,
}
