"""Sorts the systems into a few classes for each feature, by what their rules say of it."""

from collections.abc import Mapping
from typing import NamedTuple

from rulescore.engine.system import System, rules_stating
from rulescore.sources.rule import Feature


class Class(NamedTuple):
    label: str
    phrases: tuple[str, ...]
    """Whole cells of the table. One that can go either way is in two classes."""


def _class(label: str, *phrases: str) -> Class:
    return Class(label, phrases)


CLASSES: Mapping[Feature, Mapping[str, Class]] = {
    "who_rolls": {
        "side": _class(
            "Each side", "side", "side, for movement only", "side, with individual modifiers"
        ),
        "each": _class(
            "Individuals",
            "individual",
            "individual or group",
            "combatant or group",
            "each close pair",
            "each seat",
        ),
        "nobody": _class("Nobody rolls", "nobody"),
    },
    "rerolled": {
        "yes": _class("Every round", "every round", "every turn"),
        "no": _class(
            "Not every round",
            "never",
            "never: the lead is kept or taken",
            "never: the roles alternate",
            "reckoned again once, in round 2",
        ),
    },
    "declarations": {
        "none": _class(
            "None before the dice",
            "none",
            "none stated",
            "no rule seen",
            "none, or written orders",
            "all, in the DM's book only",
            "everything, after the roll",
        ),
        "some": _class(
            "A few actions",
            "a few manoeuvres",
            "a parry, or a spell held ready",
            "parries",
            "retreats",
            "retreats, but not spells",
            "spells",
            "spells and retreats",
            "spells only",
            "spells that need preparing",
        ),
        "all": _class(
            "Every action",
            "everything",
            "every action",
            "kinds of action",
            "spells, and the rest in outline",
            "none, or written orders",
            "all, in the DM's book only",
        ),
    },
    "ties": {
        "together": _class(
            "Simultaneous",
            "simultaneous",
            "simultaneous, step by step",
            "not stated; simultaneous here",
            "simultaneous, or reroll",
            "simultaneous; individuals reroll",
            "length, then speed less Dexterity",
            "speed factor, or simultaneous",
        ),
        "broken": _class(
            "Broken",
            "reroll",
            "reroll (our ruling)",
            "reroll, and a critical event",
            "not stated; rerolled here",
            "higher Dexterity, then a roll",
            "higher Dexterity, then at random",
            "higher Dexterity, then reroll",
            "higher modifier, then reroll",
            "length, then speed less Dexterity",
            "players or DM choose",
            "simultaneous, or reroll",
            "speed factor, or simultaneous",
        ),
        "none": _class("Do not arise", "none", "none, save in fantasy combat"),
    },
    "weapon_speed": {
        "always": _class(
            "Counts every round",
            "added to the roll",
            "sets the phase",
            "+2 to −5 on the roll",
            "a die for each kind of action",
            "long opens, light follows",
            "none seen; Chainmail's here",
            "light twice, heavy every other round",
        ),
        "slow": _class("Heavy weapons last", "two-handers last", "slow weapons last"),
        "ties": _class("Breaks ties", "on ties", "on ties, and against spells"),
        "none": _class(
            "None, or optional",
            "none",
            "ignored",
            "none: melee is simultaneous",
            "none in the turn sequence",
            "none; long weapons meet a closing foe",
            "only in the optional methods",
            "two-handers last, if individuals roll",
        ),
    },
    "spell_loss": {
        "lost": _class(
            "If hit or disturbed",
            "if attacked on the caster's own number",
            "if damaged after declaring",
            "if damaged while casting",
            "if disturbed while casting",
            "if hit after losing initiative",
            "if hit before it is cast",
            "if hit before it is finished",
            "if hit or disturbed while casting",
            "if hit, or failing a save, before it is finished",
            "if hurt after losing initiative",
            "if hurt between declaring and casting",
            "must be still and undisturbed",
            "to melee damage once readied; a missile delays it",
        ),
        "check": _class(
            "On a failed check",
            "if hurt while casting, on a failed check",
            "only if concentrating, on a failed save",
        ),
        "blocked": _class(
            "Only blocked",
            "never: a hit only blocks it",
            "no casting once in melee",
            "optional: only cantrips once hurt",
        ),
        "never": _class("Never, or no rule", "never", "no rule seen", "not stated"),
    },
}


def classes_of(system: System, feature: Feature) -> list[str]:
    phrase = rules_stating(system)[feature].features[feature]
    found = [key for key, each in CLASSES[feature].items() if phrase in each.phrases]
    if not found:
        raise LookupError(f"{system.id}: put {phrase!r} in a class of {feature}, in {__name__}")
    return found
