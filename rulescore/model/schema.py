"""The shape of an encounter file, and plain words for what does not fit it."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from rulescore.model.commands import Count
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_MARKERS, MAX_NAME, MAX_ROUNDS, MAX_STATS
from rulescore.model.names import fold, pick_name, quoted, tidy
from rulescore.model.saved import SavedPlay

T = TypeVar("T")

FORMAT = 2

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Figures = Annotated[str, Meta(max_length=10 * MAX_NAME)]
"""Text that may hold one figure for each of many creatures or attacks."""
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
"""For a figure whose real limits are checked later, where the message can explain them."""
Feet = Annotated[int, Meta(ge=0, le=10_000)]
D20Number = Annotated[int, Meta(ge=1, le=21)]


class IntentEntry(Struct, frozen=True, kw_only=True):
    action: Name | None = None
    target: Name | None = None
    targets: list[Name] | Name | None = None
    weapon: Name | None = None
    spell: Name | None = None
    casting_time: Annotated[int, Meta(ge=0, le=1000)] | None = None
    spell_level: Annotated[int, Meta(ge=0, le=9)] | None = None
    spell_effect: Name | None = None
    spell_damage: Name | Number | None = None
    spell_save: Name | None = None
    cast_from: Name | None = None


SPELL_KEYS = tuple(
    key
    for key in IntentEntry.__struct_fields__
    if key not in ("action", "target", "targets", "weapon")
)


class PlanEntry(IntentEntry, frozen=True, kw_only=True):
    round: Annotated[int, Meta(ge=2, le=MAX_ROUNDS)]


class CombatantEntry(IntentEntry, frozen=True, kw_only=True):
    name: Name
    side: Name
    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9]{0,11}\Z")] | None = None
    count: Annotated[int, Meta(ge=1)] = 1
    stats: Annotated[str, Meta(max_length=MAX_STATS)] = ""
    hp: Number | list[Number] | Figures = 8
    dex: Annotated[int, Meta(ge=1, le=50)] = 10
    level: Annotated[int, Meta(ge=0, le=100)] = 1
    distance: Feet | None = None
    weapon_bonus: Bonus = 0
    attacks: Name | Number | float | None = None
    hits_on: D20Number = 11
    ac: Bonus | Name | None = None
    thac0: Bonus | Name | None = None
    attack_bonus: Bonus | None = None
    damage: Figures | Number = "1d6"
    sidearm: Name = "short sword"
    kills_on: Annotated[int, Meta(ge=2, le=13)] = 8
    saves_on: D20Number = 15
    move: Number | Name | None = None
    speed: Number | Name | None = None
    armour: Name = "none"
    size: Name = "medium"
    position: Name = "front"
    traits: list[Name] | Name = []
    class_: list[Name] | Name = msgspec.field(default=[], name="class")
    race: Name = ""
    initiative: Bonus | None = None
    initiative_bonus: Bonus = 0
    surprised: bool | None = None
    arrives: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    plan: list[dict[str, object]] = []


class EncounterEntry(Struct, frozen=True, kw_only=True):
    title: Annotated[str, Meta(max_length=2 * MAX_NAME)] = ""
    format: int = FORMAT
    combatant: list[dict[str, object]] = []
    distance: Feet | None = None
    tactics: Name = "first"
    wins_initiative: Name | None = None
    check_surprise: bool = False
    markers: Annotated[dict[Name, Count], Meta(max_length=MAX_MARKERS)] = {}
    dice: dict[str, object] = {}
    choices: dict[str, object] = {}
    rulings: dict[str, object] = {}
    saved: SavedPlay | None = None


_OTHER_SPELLINGS = {
    "armor": "armour",
    "armorclass": "ac",
    "armourclass": "ac",
    "combatants": "combatant",
    "thaco": "thac0",
}

# Other words for a key, which can mean nothing else.
_MEANT = {
    "dexterity": "dex",
    "dmg": "damage",
    "hitpoints": "hp",
    "init": "initiative",
    "movement": "move",
    "mv": "move",
    "number": "count",
    "species": "race",
    "team": "side",
}
_TO_HIT = (
    "Give attack_bonus for a bonus to the roll, hits_on for the number needed, or attacks for how "
    "many it makes."
)
_SAVE = "Give saves_on for the number that it needs, or spell_save for what a save does."
_HIT_DICE = 'Give hit dice as stats = "HD 2+1", or as hp = "2d8+1".'
# Words that could mean one of several keys, or none.
_AMBIGUOUS = {
    "attack": _TO_HIT,
    "hd": _HIT_DICE,
    "hit": _TO_HIT,
    "hitdice": _HIT_DICE,
    "range": "For the feet to its target, give distance. A weapon's range comes from the system.",
    "save": _SAVE,
    "saves": _SAVE,
    "spells": "Give spell for the one that it casts first, and a plan for later rounds.",
    "tohit": _TO_HIT,
    "weapons": "Give weapon for the one in its hand, and sidearm for the one that an archer draws.",
}

_PLAIN_WORDS = {
    r"Object missing required field `(\w+)`": r'"\1" is missing; add it',
    r" \| null": "",
    r"`str` matching regex .*": "up to 12 lower-case letters and digits",
    r"`str` of length <= (\d+)": r"text within the limit of \1 characters",
    r"\bint\b": "a whole number",
    r"\bfloat\b": "a decimal",
    r"\bstr\b": "text",
    r"\bbool\b": "true or false",
    r"\barray\b": "a list",
    r"\bobject\b": "a table of keys",
    r" >= (-?\d+)": r" of at least \1",
    r" <= (-?\d+)": r" of at most \1",
    r" \| ": " or ",
    "`": "",
    "^Expected": "expected",
    r"^(expected text, got (a whole number|a decimal))$": r"\1. Put it in quotes",
    r"^(expected a whole number, got text)$": r"\1. Give the number alone, with no units or dice",
    r"^(expected a whole number) or .*, got (a decimal|true or false)$": r"\1, got \2",
    r"^(expected a list, got a table of keys)$": r"\1. In TOML, give its heading [[two brackets]]",
}


def within(place: str, key: str) -> str:
    return ", ".join(part for part in (place, key) if part)


def convert(value: object, kind: type[T], place: str) -> T:
    """`value` as `kind`. Numbers in quotes count as numbers."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except UnicodeEncodeError:
        raise InputError(place, "it holds a broken character. Type it again.") from None
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `")
        for pattern, words in _PLAIN_WORDS.items():
            problem = re.sub(pattern, words, problem)
        path = re.sub(r"\[(\d+)\]", lambda at: f" item {int(at[1]) + 1}", path.partition("$")[2])
        raise InputError(within(place, path.strip(".` ")), f"{problem}.") from None


def refuse_top_level_key(typed: str, place: str) -> None:
    """In TOML a key belongs to the heading above it, which surprises many."""
    if fold(typed) in map(fold, EncounterEntry.__struct_fields__):
        raise InputError(
            place,
            f"{quoted(typed)} belongs to the whole encounter. Move it to the top of the file, "
            "above the first heading.",
        )


def known_keys(
    data: Mapping[str, object], shape: type[Struct], place: str, extra: Iterable[str] = ()
) -> dict[str, object]:
    """`data` under the proper spelling of each key, with its text tidied and its nulls dropped."""
    known = (*shape.__struct_encode_fields__, *extra)
    proper: dict[str, object] = {}
    for typed, value in data.items():
        key = _proper_key(typed, known, place)
        if key in proper:
            raise InputError(place, f'"{key}" is given twice. Remove one.')
        proper[key] = tidied(key, value) if isinstance(value, str) else value
    return {key: value for key, value in proper.items() if value is not None}


def tidied(key: str, text: str) -> str:
    """A bonus may be written as the books print it, +2 or −1, and a distance as 60 ft."""
    if key == "stats":
        return "\n".join(filter(None, map(tidy, text.splitlines())))
    text = tidy(text)
    if key == "distance":
        return re.sub(r"(?i)(?<=[0-9])[ -]?(['’′]|ft\.?|feet|foot)$", "", text)
    if key.endswith("_bonus") or key == "initiative":
        return re.sub(r"^[−–]", "-", text.removeprefix("+"))
    return text


def _proper_key(typed: str, known: tuple[str, ...], place: str) -> str:
    try:
        return pick_name(_OTHER_SPELLINGS.get(fold(typed), typed), known, "key", place)
    except InputError:
        refuse_top_level_key(typed, place)
        if (meant := _MEANT.get(fold(typed))) in known:
            raise InputError(
                place, f'unknown key {quoted(typed)}. Did you mean "{meant}"?'
            ) from None
        if "hp" in known and (mend := _AMBIGUOUS.get(fold(typed))):
            raise InputError(place, f"unknown key {quoted(typed)}. {mend}") from None
        if "combatant" in known and fold(typed) in map(fold, CombatantEntry.__struct_fields__):
            raise InputError(
                place, f"{quoted(typed)} belongs to a combatant. Put it under [[combatant]]."
            ) from None
        raise
