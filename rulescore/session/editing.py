"""Changes to an encounter's data, as an editor makes them. The result need not be valid."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulescore.model.limits import MAX_COMBATANTS
from rulescore.model.names import fold, tidy
from rulescore.model.schema import CombatantEntry, EncounterEntry, convert, known_keys
from rulescore.model.terms import Vocabulary
from rulescore.session.setup import Setup

Entry = dict[str, Any]


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    do: Literal["set", "trait", "add", "copy", "remove", "add-side", "rename-side", "remove-side"]
    at: int | None = None
    """The combatant's index; for a side, that of its first member. None for the fight itself."""
    key: str = ""
    value: str | bool = ""


class _CombatantOutline(Struct):
    name: str
    side: str
    id: str
    traits: list[str] | str = []
    plan: list[dict[str, object]] = []


class _Outline(Struct):
    """What must hold of a draft for it to be edited at all."""

    combatant: Annotated[list[dict[str, object]], Meta(max_length=2 * MAX_COMBATANTS)] = []
    dice: dict[str, object] = {}
    choices: dict[str, object] = {}


class Draft:
    """A set-up whose keys are spelt properly, and whose combatants have ids that will last."""

    def __init__(self, setup: Setup, vocabulary: Vocabulary) -> None:
        self._setup = setup
        self._answers = setup.answers
        self.data: Entry = dict[str, Any](known_keys(setup.encounter, EncounterEntry, ""))
        listed = convert(self.data, _Outline, "").combatant
        self.entries: list[Entry] = [
            {"id": f"c{number}"} | known_keys(each, CombatantEntry, "", vocabulary.facts)
            for number, each in enumerate(listed, 1)
        ]
        self._check_outline()

    def _check_outline(self) -> None:
        convert(self.data, _Outline, "")
        convert(self.entries, list[_CombatantOutline], "combatant")

    @property
    def setup(self) -> Setup:
        # An id that only repeats the position would lengthen every link.
        entries = [
            {key: value for key, value in each.items() if (key, value) != ("id", f"c{number}")}
            for number, each in enumerate(self.entries, 1)
        ]
        return replace(
            self._setup, encounter=self.data | {"combatant": entries}, answers=self._answers
        )

    @property
    def sides(self) -> dict[str, list[int]]:
        """The indexes of each side's members."""
        sides: dict[str, list[int]] = {}
        for at, entry in enumerate(self.entries):
            sides.setdefault(fold(str(entry.get("side", ""))), []).append(at)
        return sides

    def apply(self, edit: Edit, arrives: int) -> None:
        """Whoever is added takes part from round `arrives`."""
        numbered = list(self.sides)
        if edit.do == "add-side":
            side = _unused("side", (str(each["side"]) for each in self.entries), len(numbered) + 1)
            self._add({"name": "Stranger", "side": side}, len(self.entries), arrives)
        elif edit.at is None:
            _put(self.data, edit.key, edit.value)
        elif 0 <= edit.at < len(self.entries):
            self._apply_to(edit.at, edit, arrives)
        self._check_outline()
        if edit.do in ("remove", "remove-side"):
            self._renumber_sides(numbered)

    def _apply_to(self, at: int, edit: Edit, arrives: int) -> None:
        entry = self.entries[at]
        members = self.sides[fold(str(entry["side"]))]
        match edit.do:
            case "set" if edit.key == "name":
                name = tidy(str(edit.value)) or entry["name"]
                self._follow_name(entry["name"], name)
                entry["name"] = name
            case "set":
                _put(entry, edit.key, edit.value)
            case "trait":
                traits = [each for each in traits_of(entry) if fold(each) != fold(edit.key)]
                _put(entry, "traits", [*traits, edit.key] if edit.value else traits)
            case "add":
                self._add({"name": "Newcomer", "side": entry["side"]}, members[-1] + 1, arrives)
            case "copy":
                self._add(entry, at + 1, arrives)
            case "remove":
                self._remove([at])
            case "remove-side":
                self._remove(members)
            case "rename-side" if name := tidy(str(edit.value)):
                others = [key for key, listed in self.sides.items() if listed != members]
                name = _unused(name, others)
                self._follow_labels(entry["side"], name)
                for each in members:
                    self.entries[each]["side"] = name

    def _add(self, entry: Entry, at: int, arrives: int) -> None:
        taken = {each["id"] for each in self.entries}
        taken |= {
            address.split("/")[1].partition(".")[0] for address in self._answers if "/" in address
        }
        added = entry | {
            "id": next(id_ for number in count(1) if (id_ := f"c{number}") not in taken),
            "name": _unused(entry["name"], (each["name"] for each in self.entries)),
        }
        self.entries.insert(at, added | ({"arrives": arrives} if arrives > 1 else {}))

    def _remove(self, indexes: list[int]) -> None:
        for at in reversed(indexes):
            gone = self.entries.pop(at)
            self._follow_name(gone["name"], None)
        if fold(gone["side"]) not in self.sides:
            self._follow_labels(gone["side"], None)

    def _follow_name(self, old: str, new: str | None) -> None:
        """Points targets and labels at the new name, or drops them."""
        others = {fold(each["name"]) for each in self.entries} - {fold(old)}
        for entry in self.entries:
            plan = [dict(each) for each in entry.get("plan", [])]
            for aiming in (entry, *plan):
                target = str(aiming.get("target", ""))
                rest = _after(old, target)
                # "Orc 2" is one of the group called Orc, unless it has an entry of its own.
                if (
                    rest is not None
                    and not rest.strip(" 0123456789")
                    and fold(target) not in others
                ):
                    _put(aiming, "target", "" if new is None else new + rest)
            _put(entry, "plan", plan)
        self._follow_labels(old, new)

    def _follow_labels(self, old: str, new: str | None) -> None:
        others = [each["name"] for each in self.entries if _after(old, each["name"])]
        for table in ("dice", "choices"):
            labels = {}
            for label, value in self.data.get(table, {}).items():
                rest = _after(old, label)
                if rest is None or any(_after(name, label) for name in others):
                    labels[label] = value
                elif new is not None:
                    labels[new + rest] = value
            _put(self.data, table, labels)

    def _renumber_sides(self, before: list[str]) -> None:
        """Sides are numbered as they first appear, so their dice must follow them."""
        numbers = {
            f"#{before.index(side) + 1}": f"#{now}" for now, side in enumerate(self.sides, 1)
        }
        answers = {}
        for address, value in self._answers.items():
            round_, _, rest = address.partition("/")
            owner, _, purpose = rest.partition("/")
            if owner in numbers or not owner.startswith("#"):
                answers[f"{round_}/{numbers.get(owner, owner)}/{purpose}"] = value
        self._answers = answers


def traits_of(entry: Entry) -> list[str]:
    traits = entry.get("traits", [])
    return traits.split(",") if isinstance(traits, str) else list(traits)


def _put(entry: Entry, key: str, value: object) -> None:
    """A blank goes back to the default."""
    if isinstance(value, str) and key != "title":
        value = value.strip()
        value = int(value) if key != "target" and value.isdecimal() and len(value) < 10 else value
    if value or type(value) is int:
        entry[key] = value
    else:
        entry.pop(key, None)


def _after(name: str, text: str) -> str | None:
    """What follows `name` in `text`, if `text` begins with it as whole words."""
    name, text = tidy(name), tidy(text)
    rest = text[len(name) :]
    return rest if text.casefold().startswith(name.casefold()) and rest[:1] in ("", " ") else None


def _unused(name: str, taken: Iterable[str], first: int | None = None) -> str:
    used, stem = set(map(fold, taken)), name.rstrip("0123456789").strip() or name
    if first is None and fold(name) not in used:
        return name
    return next(
        each for number in count(first or 2) if fold(each := f"{stem} {number}") not in used
    )
