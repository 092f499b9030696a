"""A spell as an encounter names it, and the figures that each edition gives it.

Effects are deliberately crude, and the same under every system: see the convention
`common.spell-effect`.
"""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import Literal, NamedTuple, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from rulescore.model import catalogues
from rulescore.model.catalogues import Version
from rulescore.model.notation import Dice, parse_dice

Effect = Literal["damage", "disable", "heal", "none"]
Save = Literal["none", "half", "negates"]
Takes = Literal["action", "bonus action", "reaction", "round", "longer"]
SpellList = Literal["bx", "adnd1", "osric2", "osric3", "adnd2", "srd35", "srd51", "srd52"]

FULL_ROUND = 10
SAVE_WORDS = (*get_args(Save), "attack")
"""What `spell_save` takes. An attack roll stands in place of a save."""


class Spell(Struct, frozen=True, cache_hash=True):
    """A listed one has its edition's figures only once it has been through `spell_under`."""

    name: str
    level: int
    casting_time: int
    """In segments, or ten for each of the edition's rounds."""
    effect: Effect = "none"
    damage: Dice = Dice(1, 6)
    save: Save = "negates"
    takes: Takes = "action"
    concentration: bool = False
    area: bool = False
    attack: bool = False
    reach: int | None = None
    """Feet at which it can harm: 0 for a touch, and None where that is not checked."""
    raises: bool = False
    """As a cure, it can bring back a friend who is down."""
    listed: bool = False
    stated: frozenset[str] = frozenset()
    """Which of `casting_time` and `spell_level` the encounter gave."""

    def __str__(self) -> str:
        return self.name

    @property
    def rounds(self) -> int:
        """Whole rounds of casting: 0 for a spell that takes less than one."""
        return -(-self.casting_time // FULL_ROUND) if self.casting_time >= FULL_ROUND else 0

    @property
    def hostile(self) -> bool:
        return self.effect in ("damage", "disable")

    @property
    def repeats(self) -> bool:
        """A cantrip is cast every round, unless we know it for one that could never end a fight."""
        return self.level == 0 and (self.hostile or not (self.listed or self.effect == "heal"))


UNNAMED_SPELL = Spell("a spell", 1, 1)


class _Edition(NamedTuple):
    title: str
    nearest: str
    """The lists from which it borrows a spell that it lacks, in order."""
    modern: bool = False
    """A round is six seconds and not a minute, and 0 hit points is not yet death."""


_EDITIONS = {
    "bx": _Edition("B/X", "osric2 osric3 adnd2 srd35 srd51 srd52"),
    "adnd1": _Edition("AD&D", "adnd2 bx osric3 srd35 srd51 srd52"),
    "osric2": _Edition("OSRIC 2", "osric3 adnd2 bx srd35 srd51 srd52"),
    "osric3": _Edition("OSRIC 3.0", "osric2 adnd2 bx srd35 srd51 srd52"),
    "adnd2": _Edition("AD&D 2nd edition", "osric2 osric3 bx srd35 srd51 srd52"),
    "srd35": _Edition("SRD 3.5", "adnd2 srd51 srd52 osric2 osric3 bx", modern=True),
    "srd51": _Edition("SRD 5.1", "srd52 srd35 adnd2 osric2 osric3 bx", modern=True),
    "srd52": _Edition("SRD 5.2", "srd51 srd35 adnd2 osric2 osric3 bx", modern=True),
}

_ARCANE, _DIVINE = ("magic-user", "wizard"), ("cleric", "priest", "domain")
CLASS_LISTS = {
    "cleric": _DIVINE,
    "druid": ("druid", *_DIVINE),
    "illusionist": ("illusionist", *_ARCANE),
    "magic-user": _ARCANE,
    "sorcerer": ("sorcerer", *_ARCANE),
    "warlock": ("warlock", *_ARCANE),
    "bard": ("bard", *_ARCANE, "druid"),
    "paladin": ("paladin", *_DIVINE),
    "ranger": ("ranger", "druid", "priest", *_ARCANE),
}
"""For each class's trait, the catalogues' classes whose spells it casts, the likeliest first."""
_UNSTATED_CLASS = (
    *_ARCANE, "cleric", "priest", "druid", "illusionist", "bard", "warlock", "paladin", "ranger",
    "sorcerer", "domain",
)  # fmt: skip

_MINUTES = {"minute": 1, "turn": 10, "hour": 60, "day": 1440}
_QUICK = ("action", "bonus action", "reaction")


def listed_spell(name: str) -> Spell | None:
    """The spell that some edition calls so, with its stand-in effect."""
    if not (known := catalogues.known_as(name)):
        return None
    effect, *words = known.effect.split() or ["none"]
    spell = Spell(known.spelt, 1, 1, cast(Effect, effect), area="area" in words, listed=True)
    if effect in ("damage", "heal"):
        save = next((each for each in get_args(Save) if each in words), "none")
        spell = replace(spell, damage=parse_dice(words[0]), save=save, attack="attack" in words)
    return spell


@lru_cache(maxsize=4096)
def spell_under(spell: Spell, spell_list: SpellList, traits: frozenset[str]) -> Spell:
    """With this edition's figures for this caster, except those that the encounter states."""
    if spell.listed:
        found = _find(spell.name, spell_list, traits)
        level = spell.level if "spell_level" in spell.stated else found.version.level
        time = found.version.time
        spell = replace(
            spell,
            level=level,
            casting_time=spell.casting_time
            if "casting_time" in spell.stated
            else _segments(time, level, _EDITIONS[found.edition]),
            takes=cast(Takes, time) if time in _QUICK else "action",
            concentration=found.version.note == "concentration",
            reach=_reach(found, spell_list),
        )
    if spell.rounds:
        spell = replace(spell, takes="round" if spell.rounds == 1 else "longer")
        if _EDITIONS[spell_list].modern:
            spell = replace(spell, reach=None)  # Nobody knows where its target will be by then.
    return replace(spell, raises=spell.effect == "heal" and raises_the_fallen(spell_list))


def _reach(found: "_Found", spell_list: SpellList) -> int | None:
    """A figure in feet is not carried over to another edition. A touch is."""
    reach = found.version.reach
    return 0 if reach == "touch" else int(reach) if reach and found.edition == spell_list else None


def raises_the_fallen(spell_list: SpellList) -> bool:
    """Whether a cure helps a friend at 0 hit points."""
    return _EDITIONS[spell_list].modern


def spell_assumptions(
    spell: Spell, spell_list: SpellList, traits: frozenset[str], keys_read: Set[str]
) -> Iterator[str]:
    """`keys_read` are the keys that the system has a use for."""
    taken, wanted = spell_under(spell, spell_list, traits), keys_read - spell.stated
    unknown = {"casting_time": taken.casting_time, "spell_level": taken.level}
    if spell.listed:
        found = _find(spell.name, spell_list, traits)
        yield from _choices_made(spell, spell_list, found, wanted)
        time = found.version.time
        timed = time and (time not in _QUICK or _EDITIONS[spell_list].modern)
        unknown = {} if timed else {"casting_time": taken.casting_time}
    for key, value in unknown.items():
        if key in wanted:
            yield f"No {key} is given for {spell}, so it is taken as {value}."


class _Found(NamedTuple):
    edition: str
    version: Version
    class_taken: str
    rivals: list[Version]
    """Other classes' versions, if the caster's traits do not rule them out."""


def _find(name: str, spell_list: SpellList, traits: frozenset[str]) -> _Found:
    for edition in (spell_list, *_EDITIONS[spell_list].nearest.split()):
        if not (by_name := catalogues.versions_of(name, edition)):
            continue
        every = [version for versions in by_name for version in versions]
        own = [
            first
            for trait, classes in CLASS_LISTS.items()
            if trait in traits and (first := _first_of(classes, every))
        ]
        if own:
            return _Found(edition, *own[0], [version for version, _ in own])
        if first := _first_of(_UNSTATED_CLASS, by_name[0]):
            return _Found(edition, *first, by_name[0])
    raise LookupError(f"names.tsv lists {name}, which no edition has")


def _first_of(classes: tuple[str, ...], versions: list[Version]) -> tuple[Version, str] | None:
    return next(
        ((version, each) for each in classes for version in versions if each in version.classes),
        None,
    )


def _segments(time: str, level: int, edition: _Edition) -> int:
    """A spell that has no time in segments takes one for each level, as most of AD&D's do."""
    if time == "special":
        return FULL_ROUND
    if time in ("", *_QUICK):
        return max(level, 1) if time in ("", "action") else 1
    number, _, unit = time.removesuffix("s").partition(" ")
    if unit in _MINUTES:
        return int(number) * _MINUTES[unit] * (10 if edition.modern else 1) * FULL_ROUND
    return int(number) * (FULL_ROUND if unit == "round" else 1)


def _choices_made(
    spell: Spell, spell_list: SpellList, found: _Found, wanted: Set[str]
) -> Iterator[str]:
    here, there, version = (
        _EDITIONS[spell_list].title,
        _EDITIONS[found.edition].title,
        found.version,
    )
    timing, levels = "casting_time" in wanted, "spell_level" in wanted
    asked, listed = catalogues.key(spell.name), catalogues.key(version.name)
    if found.edition != spell_list:
        yield f"{here} lists no {spell}, so it has the figures of {version.name} in {there}."
    elif (timing or levels) and asked not in listed and listed not in asked:
        yield f"{here} lists {spell} as {version.name}."
    if any(
        (timing and other.time != version.time) or (levels and other.level != version.level)
        for other in found.rivals
    ):
        yield (
            f"Classes differ in how they cast {spell}, and the caster's traits do not settle "
            f"which, so it is the {found.class_taken}'s version."
        )
    if timing and version.time == "special":
        yield f"{there} gives {spell} no fixed casting time, so it is taken as a round."
    elif timing and version.time and found.edition == "bx":
        yield f"B/X has no casting times, so {spell} takes as long as in OSRIC 2."
