"""The editor's form: each side, its combatants, and just the fields that the rules read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, get_args

import msgspec

from rulescore.engine.system import System
from rulescore.model import terms
from rulescore.model.limits import MAX_COMBATANTS
from rulescore.model.names import fold
from rulescore.model.schema import SPELL_KEYS, CombatantEntry
from rulescore.model.spells import SPELLS, Effect, Save
from rulescore.model.weapons import WEAPON_NAMES, WEAPONS
from rulescore.render.html.controls import button, menu
from rulescore.render.markup import Content, Markup, join, tag
from rulescore.session.editing import Draft, Entry, sides_of, traits_of
from rulescore.session.revising import Mistake, Revision


class _Field(NamedTuple):
    key: str
    label: str
    values: range | Sequence[str] | Mapping[str, str] | type[bool] | type[int] | type[str] = int
    blank: str = ""
    """What leaving it empty means, where the schema does not say."""


_UNDER_WAY = (
    "The fight has begun, so a change holds from now on. Start again to change its beginning."
)
_ALWAYS = ("name", "count", "arrives")
_MAIN = ("name", "count", "hp", "action", "target", "weapon", "spell", "dex", "distance")
_BEFORE_THE_FIGHT = ("surprised", "arrives")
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
    def __init__(
        self, draft: Draft | Revision, systems: Sequence[System], mistakes: Sequence[Mistake] = ()
    ) -> None:
        self._draft = draft
        self._names = draft.names()
        self._mistakes = mistakes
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

    def html(self) -> Markup:
        draft = self._draft
        title, surprise = (
            _Field("title", "Title", str),
            _Field("check_surprise", "Roll for surprise", bool),
        )
        return join(
            tag("p", _UNDER_WAY, class_="remark", data_key="under-way")
            if draft.under_way
            else None,
            tag(
                "div",
                self._field(title, draft.data),
                None if draft.under_way else self._field(surprise, draft.data),
                class_="form",
            ),
            map(self._side, sides_of(draft.entries).values()),
            self._complaint("", ""),
            tag("p", button("Add a side", "add-side"), class_="buttons"),
        )

    def _mistake(self, who: str, *keys: str) -> Mistake | None:
        found = (each for each in self._mistakes if each[0].who == who)
        return next((each for each in found if not keys or each[0].key in keys), None)

    def _complaint(self, who: str, *keys: str) -> Markup | None:
        if not (mistake := self._mistake(who, *keys)):
            return None
        return tag(
            "span", mistake[1][:1].upper() + mistake[1][1:], class_="complaint", role="alert"
        )

    def _side(self, members: list[Entry]) -> Markup:
        first, name = members[0]["id"], str(members[0]["side"])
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
                if len(sides_of(self._draft.entries)) > 2
                else None,
                class_="buttons",
            ),
            class_="side",
            data_key=f"side-{first}",
        )

    def _combatant(self, entry: Entry) -> Markup:
        id_, fields = entry["id"], list(self._fields_for(entry))
        main = [each for each in fields if each.key in _MAIN]
        more = [each for each in fields if each.key not in _MAIN]
        joining = id_ in self._draft.joining
        shown = self._names.get(id_, [])
        many = f" × {entry['count']}" if entry.get("count", 1) != 1 else ""
        name = shown[0] if len(shown) == 1 else entry["name"]
        hp = f"{'max ' if self._draft.under_way else ''}{entry.get('hp', _DEFAULTS['hp'])} hp"
        brief = (hp, entry.get("action"), entry.get("weapon"))
        return tag(
            "details",
            tag(
                "summary",
                tag("b", name, many),
                " ",
                "waiting to join" if joining else ", ".join(map(str, filter(None, brief))),
            ),
            self._complaint(id_, "", *self._traits),
            tag("div", (self._field(each, entry) for each in main), class_="form"),
            tag(
                "details",
                tag("summary", "More"),
                tag("div", (self._field(each, entry) for each in more), class_="form"),
                tag("div", self._trait_boxes(entry), class_="traits"),
                data_key=f"more-{id_}",
                open=bool(more and self._mistake(id_, *(each.key for each in more))),
            ),
            tag(
                "p",
                button("Copy", f"copy:{id_}", aria_label=f"Copy {entry['name']}"),
                button("Remove", f"remove:{id_}", aria_label=f"Remove {entry['name']}"),
                class_="buttons",
            ),
            class_="combatant",
            data_key=id_,
            open=bool(self._mistake(id_)),
        )

    def _fields_for(self, entry: Entry) -> Iterator[_Field]:
        actions = {fold(key): each.like for key, each in self._actions.items()}
        casts = actions.get(fold(str(entry.get("action", "")))) == "cast"
        for field in self._fields:
            if self._draft.under_way and field.key in _BEFORE_THE_FIGHT and field.key not in entry:
                continue
            if field.key == "action":
                yield field._replace(values=list(self._actions))
            elif field.key == "target":
                others = [
                    each for each in self._draft.entries if casts or each["side"] != entry["side"]
                ]
                names = (name for each in others for name in self._names.get(each["id"], ()))
                yield field._replace(values=list(islice(names, MAX_COMBATANTS)))
            elif casts or field.key not in SPELL_KEYS:
                yield field

    def _field(self, field: _Field, entry: Entry) -> Markup:
        key, who = field.key, entry.get("id", "")
        name, mistake = f"set:{who}:{key}", self._mistake(who, key)
        blank = field.blank or _blank(_DEFAULTS.get(key))
        value = str(mistake[0].value if mistake else entry.get(key, ""))
        invalid = "true" if mistake else None
        if self._draft.under_way and key == "hp":
            field = field._replace(label="Max hit points")
        notes: Content = [
            tag("small", self._facts[key].meaning) if key in self._facts else None,
            self._complaint(who, key),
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

    def _trait_boxes(self, entry: Entry) -> Iterator[Markup]:
        held = set(map(fold, traits_of(entry)))
        for key, trait in sorted(self._traits.items()):
            box = tag(
                "input",
                type="checkbox",
                name=f"trait:{entry['id']}:{key}",
                checked=fold(key) in held,
            )
            yield tag("label", box, key.replace("-", " "), class_="tick", title=trait.meaning)


def _blank(default: object) -> str:
    return str(default) if isinstance(default, str | int) else ""


def _as_listed(value: str, key: str, listed: Sequence[str]) -> str:
    """The menu's spelling of a value from a file."""
    spellings = {fold(each): each for each in listed}
    if key == "weapon":
        spellings |= {fold(alias): weapon.name for alias, weapon in WEAPON_NAMES.items()}
    return spellings.get(fold(value), value)
