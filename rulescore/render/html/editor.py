"""The editor's form: each side, its combatants, and just the fields that the rules read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, get_args

import msgspec

from rulescore.engine.system import System
from rulescore.model import terms
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_COMBATANTS
from rulescore.model.names import fold
from rulescore.model.schema import CombatantEntry
from rulescore.model.spells import SPELLS, Effect, Save
from rulescore.model.weapons import WEAPON_NAMES, WEAPONS
from rulescore.render.html.controls import button, menu
from rulescore.render.markup import Content, Markup, join, tag
from rulescore.session.editing import Draft, Entry, traits_of


class _Field(NamedTuple):
    key: str
    label: str
    values: range | Sequence[str] | Mapping[str, str] | type[bool] | type[int] | type[str] = int
    blank: str = ""
    """What leaving it empty means, where the schema does not say."""


_ALWAYS = ("name", "count", "arrives")
_MAIN = ("name", "count", "hp", "action", "target", "weapon", "spell", "dex", "distance")
_SPELL_KEYS = (
    "spell",
    "casting_time",
    "spell_level",
    "cast_from",
    "spell_effect",
    "spell_damage",
    "spell_save",
)
_DEFAULTS = {each.name: each.default for each in msgspec.structs.fields(CombatantEntry)}
_SORTED_WEAPONS = sorted(WEAPONS)

_COMMON = (
    _Field("name", "Name", str),
    _Field("count", "How many"),
    _Field("hp", "Hit points"),
    _Field("action", "First action", blank="attack"),
    _Field("target", "Target", blank="first enemy"),
    _Field("weapon", "Weapon", _SORTED_WEAPONS, "long sword"),
    _Field("spell", "Spell", sorted(SPELLS), "a spell of my own"),
    _Field("dex", "Dexterity"),
    _Field("distance", "Feet to target", blank="usual"),
    _Field("attacks", "Attacks a round", ("1/2", "1", "3/2", "2", "5/2", "3", "4"), "usual"),
    _Field("hits_on", "Hits on (d20)"),
    _Field("damage", "Damage", str),
    _Field("kills_on", "Kills on (2d6)"),
    _Field("saves_on", "Saves on (d20)"),
    _Field("casting_time", "Casting time", blank="the spell’s"),
    _Field("spell_level", "Spell level", blank="the spell’s"),
    _Field("cast_from", "Cast from", terms.CAST_FROM, "memory"),
    _Field("spell_effect", "Spell effect", get_args(Effect), "the spell’s"),
    _Field("spell_damage", "Spell damage", str, "the spell’s"),
    _Field("spell_save", "A save", get_args(Save), "the spell’s"),
    _Field("level", "Level"),
    _Field("move", "Move (inches)"),
    _Field("weapon_bonus", "Weapon’s plus"),
    _Field("initiative_bonus", "Initiative bonus", str),
    _Field("armour", "Armour", terms.ARMOURS),
    _Field("size", "Size", terms.SIZES),
    _Field("position", "Position", terms.POSITIONS),
    _Field("arrives", "Arrives in round"),
    _Field("surprised", "Surprised", bool),
)


class EditorForm:
    def __init__(self, draft: Draft, systems: Sequence[System], error: InputError | None) -> None:
        self._draft = draft
        self._error = error
        read = [each for system in systems for each in system.reads]
        keys = {*_ALWAYS, *(each for each in read if isinstance(each, str))}
        self._actions = {
            each.key: each
            for each in (*terms.BASIC_ACTIONS, *read)
            if isinstance(each, terms.Action)
        }
        self._traits = {each.key: each for each in read if isinstance(each, terms.Trait)}
        self._facts = {each.key: each for each in read if isinstance(each, terms.Fact)}
        self._fields = [each for each in _COMMON if each.key in keys] + [
            _Field(key, key.replace("_", " ").capitalize(), fact.values, _blank(fact.default))
            for key, fact in self._facts.items()
        ]
        found = re.match(r"combatant (\d+).*?(?:, (\w+))?$", error.place) if error else None
        self._fault = (int(found[1]) - 1, found[2]) if found else (None, None)

    def html(self) -> Markup:
        data = self._draft.data
        return join(
            tag(
                "div",
                self._field(_Field("title", "Title", str), data, None),
                self._field(_Field("check_surprise", "Roll for surprise", bool), data, None),
                class_="form",
            ),
            map(self._side, self._draft.sides.values()),
            self._complaint() if self._fault[0] is None else None,
            tag("p", button("Add a side", "add-side"), class_="buttons"),
        )

    def _complaint(self, *, beside_field: bool = False) -> Markup:
        if not self._error:
            return Markup()
        words = self._error.problem if beside_field else str(self._error)
        words = words[:1].upper() + words[1:]
        return tag("span", words, class_="complaint", role="alert")

    def _side(self, members: list[int]) -> Markup:
        first = members[0]
        name = str(self._draft.entries[first]["side"])
        return tag(
            "fieldset",
            tag(
                "legend",
                tag("label", "Side", tag("input", name=f"rename-side:{first}", value=name)),
            ),
            map(self._combatant, members),
            tag(
                "p",
                button("Add a combatant", f"add:{first}", aria_label=f"Add a combatant to {name}"),
                button("Remove side", f"remove-side:{first}", aria_label=f"Remove side {name}")
                if len(self._draft.sides) > 2
                else None,
                class_="buttons",
            ),
            class_="side",
        )

    def _combatant(self, at: int) -> Markup:
        entry = self._draft.entries[at]
        fields = list(self._fields_for(entry))
        faulty, key = self._fault[0] == at, self._fault[1]
        main = [each for each in fields if each.key in _MAIN]
        more = [each for each in fields if each.key not in _MAIN]
        many = f" × {entry['count']}" if entry.get("count", 1) != 1 else ""
        brief = (f"{entry.get('hp', _DEFAULTS['hp'])} hp", entry.get("action"), entry.get("weapon"))
        return tag(
            "details",
            tag(
                "summary",
                tag("b", entry["name"], many),
                " ",
                ", ".join(map(str, filter(None, brief))),
            ),
            self._complaint() if faulty and key not in [each.key for each in fields] else None,
            tag("div", (self._field(each, entry, at) for each in main), class_="form"),
            tag(
                "details",
                tag("summary", "More"),
                tag("div", (self._field(each, entry, at) for each in more), class_="form"),
                tag("div", self._trait_boxes(entry, at), class_="traits"),
                data_key=f"more-{entry['id']}",
                open=faulty and key not in _MAIN,
            ),
            tag(
                "p",
                button("Copy", f"copy:{at}", aria_label=f"Copy {entry['name']}"),
                button("Remove", f"remove:{at}", aria_label=f"Remove {entry['name']}")
                if len(self._draft.entries) > 1
                else None,
                class_="buttons",
            ),
            class_="combatant",
            data_key=entry["id"],
            open=faulty,
        )

    def _fields_for(self, entry: Entry) -> Iterator[_Field]:
        actions = {fold(key): each.like for key, each in self._actions.items()}
        casts = actions.get(fold(str(entry.get("action", "")))) == "cast"
        for field in self._fields:
            if field.key == "action":
                yield field._replace(values=list(self._actions))
            elif field.key == "target":
                others = [
                    each for each in self._draft.entries if casts or each["side"] != entry["side"]
                ]
                names = (name for each in others for name in _names(each))
                yield field._replace(values=list(islice(names, MAX_COMBATANTS)))
            elif casts or field.key not in _SPELL_KEYS:
                yield field

    def _field(self, field: _Field, entry: Entry, at: int | None) -> Markup:
        key, name = field.key, f"set:{'' if at is None else at}:{field.key}"
        faulty = (at, key) == self._fault
        blank = field.blank or _blank(_DEFAULTS.get(key))
        value, invalid = str(entry.get(key, "")), "true" if faulty else None
        notes: Content = [
            tag("small", self._facts[key].meaning) if key in self._facts else None,
            self._complaint(beside_field=True) if faulty else None,
        ]
        if field.values is bool:
            box = tag("input", type="checkbox", name=name, checked=bool(entry.get(key)))
            return tag("div", tag("label", box, field.label, class_="tick"), notes)
        if isinstance(field.values, type | range):
            control = tag(
                "input",
                name=name,
                value=value,
                placeholder=blank or None,
                inputmode=None if field.values is str else "numeric",
                autocomplete="off",
                aria_invalid=invalid,
            )
        else:
            listed = [each for each in field.values if each != blank]
            chosen = _as_listed(value, key, [blank, *listed])
            texts = {"": blank} | {
                each: each for each in (*listed, chosen) if each not in ("", blank)
            }
            control = menu(name, texts, "" if chosen == blank else chosen, aria_invalid=invalid)
        return tag("div", tag("label", tag("span", field.label), control), notes)

    def _trait_boxes(self, entry: Entry, at: int) -> Iterator[Markup]:
        held = set(map(fold, traits_of(entry)))
        for key, trait in sorted(self._traits.items()):
            box = tag("input", type="checkbox", name=f"trait:{at}:{key}", checked=fold(key) in held)
            yield tag("label", box, key.replace("-", " "), class_="tick", title=trait.meaning)


def _blank(default: object) -> str:
    return str(default) if isinstance(default, str | int) else ""


def _names(entry: Entry) -> list[str]:
    count = entry.get("count", 1)
    if isinstance(count, int) and 1 < count <= MAX_COMBATANTS:
        return [f"{entry['name']} {nth}" for nth in range(1, count + 1)]
    return [entry["name"]]


def _as_listed(value: str, key: str, listed: Sequence[str]) -> str:
    """The menu's spelling of a value from a file."""
    spellings = {fold(each): each for each in listed}
    if key == "weapon":
        spellings |= {fold(alias): weapon.name for alias, weapon in WEAPON_NAMES.items()}
    return spellings.get(fold(value), value)
