"""What the reader is asked. The keys are in shared addresses, so they do not change.

No two answers have the same key, even to different questions.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

Answers = Mapping[str, str]
"""By question. One that was skipped is left out."""


class Option(NamedTuple):
    label: str
    wish: str
    """How a reason recalls it."""


class Question(NamedTuple):
    text: str
    options: Mapping[str, Option]


QUESTIONS = {
    "game": Question(
        "Which game do you play?",
        {
            "5e": Option("5th edition", "Your game"),
            "3e": Option("3rd edition", "Your game"),
            "basic": Option("Basic or OSE", "Your game"),
            "adnd": Option("AD&D or OSRIC", "Your game"),
        },
    ),
    "procedure": Question(
        "How much procedure each round?",
        {
            "little": Option("Very little", "Little procedure"),
            "some": Option("Some", "Some procedure"),
            "plenty": Option("Plenty", "Plenty of procedure"),
        },
    ),
    "casting": Question(
        "Should casting be a gamble?",
        {
            "gamble": Option("A gamble", "Casting as a gamble"),
            "safe": Option("Dependable", "Dependable spells"),
        },
    ),
    "order": Question(
        "A new order each round?",
        {
            "changes": Option("Shake it up", "A changing order"),
            "fixed": Option("Keep it fixed", "A fixed order"),
        },
    ),
    "speed": Question(
        "What helps you strike first?",
        {
            "dexterity": Option("Dexterity", "Dexterity counts"),
            "weapon": Option("Weapon", "Weapons count"),
            "neither": Option("Neither", "Neither Dexterity nor weapon"),
        },
    ),
}

TYPICAL: Mapping[str, Answers] = {
    "A 5th edition table that wants little fuss": {"game": "5e", "procedure": "little"},
    "A 5th edition table that wants suspense": {"game": "5e", "order": "changes"},
    "An old-school table: quick and dangerous": {
        "game": "basic",
        "procedure": "little",
        "casting": "gamble",
    },
    "An AD&D table that enjoys detail": {"game": "adnd", "procedure": "plenty", "speed": "weapon"},
}


def every_combination() -> Iterator[Answers]:
    for chosen in product(*(("", *each.options) for each in QUESTIONS.values())):
        yield {key: answer for key, answer in zip(QUESTIONS, chosen, strict=True) if answer}
