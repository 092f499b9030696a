"""All that the chooser takes from our judgement, and not from a rule or a measure."""

from fractions import Fraction
from typing import NamedTuple

from rulescore.engine.system import System
from rulescore.sources.citation import RULING, UNVERIFIED
from rulescore.systems import registry

LIGHT, MIDDLING = 4, 10
"""The most dice and decisions in a round that we call so."""
TELLING = Fraction(1, 6)
"""An edge of no more than this counts only in part. It is what winning a d6's ties is worth."""
DROPS_IN, NEEDS_ADAPTING = Fraction(3, 4), Fraction(1, 4)
"""Points for a system from another game, where one that is met in full has 1."""
UNSOURCED = (RULING, UNVERIFIED)
"""A risk to casters that rests on one of these counts only in part."""
THIRD_WITHIN = 1
"""A third pick is offered if it is within so many points of the first."""


class Candidate(NamedTuple):
    id: str
    written_for: str
    good: str
    price: str
    home: str = ""
    drops_into: tuple[str, ...] = ()
    adapts_to: tuple[str, ...] = ()
    looks_up: bool = False
    """Whether each action has a figure to look up, which no count of dice shows."""
    kin: str = ""
    """Of those that are nearly one rule, only the best is offered."""
    alike: str = ""
    """A better-known book, or a later one, that would have much the same reasons."""

    @property
    def system(self) -> System:
        return registry.system(self.id)


# Among equals the earlier wins: the better known and better sourced come first.
CANDIDATES = (
    Candidate(
        "dnd5",
        "5th edition",
        "One roll, then everyone knows when their turn comes.",
        "A list to sort as the fight opens, and little suspense after it.",
        home="5e",
        adapts_to=("basic", "adnd"),
        alike="dnd2024",
    ),
    Candidate(
        "ose",
        "Basic D&D, which it restates",
        "Quick, tense rounds in which a side acts as a team.",
        "One bad roll can give the enemy two turns running.",
        home="basic",
        adapts_to=("5e", "3e", "adnd"),
        kin="B/X",
        alike="cook",
    ),
    Candidate(
        "adnd2",
        "AD&D 2nd edition",
        "One die a side, and no weapon speeds to look up.",
        "Everyone says what they will do before the roll.",
        home="adnd",
        drops_into=("basic",),
        adapts_to=("5e", "3e"),
    ),
    Candidate(
        "osric3",
        "OSRIC, which restates AD&D 1st edition",
        "The feel of AD&D, with every blow and spell on one clock.",
        "Everyone declares first, and casters must know their casting times.",
        home="adnd",
        adapts_to=("basic",),
    ),
    Candidate(
        "dnd5-side",
        "5th edition, as a variant",
        "No list to keep, and allies can act in whatever order suits their plan.",
        "The winners may finish a foe before it acts at all.",
        home="5e",
        drops_into=("3e",),
        adapts_to=("basic", "adnd"),
    ),
    Candidate(
        "dnd5-speed-factor",
        "5th edition, as a variant",
        "A dagger feels quick, and a great spell slow.",
        "Choosing, rolling and sorting, every round.",
        home="5e",
        adapts_to=("3e",),
        looks_up=True,
    ),
    Candidate(
        "greyhawk",
        "5th edition, as a playtest",
        "The party plans together, and doing less means acting sooner.",
        "Handfuls of dice, and you may do only what you rolled for.",
        home="5e",
        adapts_to=("3e",),
    ),
    Candidate(
        "dnd35",
        "D&D 3.5",
        "One roll, with room to delay or to lie in wait for a caster.",
        "Delays and readied actions keep rearranging the list.",
        home="3e",
        alike="dnd3",
    ),
    Candidate(
        "adnd2-group",
        "AD&D 2nd edition, as an option",
        "Weapons and spells have speeds, with only one die a side.",
        "A sum for every combatant, every round.",
        home="adnd",
        adapts_to=("5e", "3e", "basic"),
        looks_up=True,
        kin="2e speeds",
        alike="adnd2-individual",
    ),
    Candidate(
        "basic-fantasy",
        "a game of its own",
        "Everyone has a die of their own, and a high roller can wait for the right moment.",
        "A roll each and a countdown, every round.",
        drops_into=("basic",),
        adapts_to=("5e", "3e", "adnd"),
    ),
    Candidate(
        "moldvay",
        "Basic D&D",
        "A die a side and five steps: it is taught in a minute.",
        "Short of felling a caster, nothing stops a spell.",
        home="basic",
        adapts_to=("adnd",),
        kin="Basic",
    ),
    Candidate(
        "shadowdark",
        "a game of its own",
        "No list at all: play passes round the table.",
        "Where you sit matters more than what you roll.",
        drops_into=("5e", "3e"),
        adapts_to=("basic", "adnd"),
    ),
    Candidate(
        "popcorn",
        "games other than D&D",
        "Players hand the turn to each other, and so pay attention.",
        "A choice after every turn, and a side that goes last can go first again.",
        drops_into=("5e", "3e"),
        adapts_to=("basic", "adnd"),
    ),
    Candidate(
        "demon-lord",
        "a game of its own",
        "No roll, and a real choice: act early, or move as well.",
        "No suspense: the players always lead monsters who take the same kind of turn.",
        adapts_to=("5e", "3e", "basic", "adnd"),
    ),
    Candidate(
        "combat-and-tactics",
        "AD&D 2nd edition, as an option",
        "Weapon and size set the order, with no sums.",
        "Five phases to call, and a phase to look up for each action.",
        home="adnd",
        looks_up=True,
    ),
    Candidate(
        "adnd1",
        "AD&D 1st edition",
        "Charges, spells and weapons each have timing of their own.",
        "The book never says how its rules fit together, so you must choose readings.",
        home="adnd",
        looks_up=True,
    ),
    Candidate(
        "cyclopedia",
        "Basic D&D",
        "The Basic round in one book, with ties spelt out.",
        "It does not say when a caster begins to be at risk.",
        home="basic",
        kin="B/X",
    ),
    Candidate(
        "house-spriggan",
        "Basic D&D, as a house rule",
        "A hit still stops a spell, but nobody declares one or wastes one.",
        "It is one blog's rule, and leaves some cases to you.",
        home="basic",
        kin="Basic",
    ),
    Candidate(
        "swords-and-wizardry",
        "a game of its own",
        "The sides take turns within the round, so the losers do not just watch.",
        "Winning the roll does not put a caster ahead of the arrows.",
        drops_into=("basic",),
        adapts_to=("adnd",),
    ),
)

HOW = (
    "Each answer that a system meets earns it a point, and one that it partly meets earns half. "
    f"For your game it has 1 if it was written for it, {DROPS_IN} if we think that it drops in, "
    f"and {NEEDS_ADAPTING} if it needs adapting; if we would not try it there, it is left out. "
    "One pick always needs no adapting. Among equals we put the better known first, and of two "
    f"that are nearly one rule we offer one. Any other third pick must be within {THIRD_WITHIN} "
    "point of the first.",
    f"We call a round light at up to {LIGHT} dice and decisions, middling at up to {MIDDLING}, and "
    "heavy beyond that, or if each action has a figure to look up. Dexterity counts in full if it "
    f"adds more than {TELLING} to the chance of striking first, and weapons if each has a speed "
    "that applies every round. A risk to casters counts by half if we saw no source for it.",
    f"We choose among {len(CANDIDATES)} of the {len(registry.IDS)} systems. We leave out the "
    "wargames and the other rules from before 1979, which have gaps that we had to fill, and some "
    "later ones, most of them close to one that we offer. Optional rules are off unless a reason "
    "names one. These are the judgements of language models, tried at "
    "no table.",
)
