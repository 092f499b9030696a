"""The editor's changes once a fight has begun, each of which becomes a command."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rulescore.model.commands import Command, Join, Leave, Revise
from rulescore.model.encounter import Combatant
from rulescore.model.errors import InputError
from rulescore.model.names import fold, tidy
from rulescore.model.schema import SPELL_KEYS
from rulescore.model.spells import SPELLS
from rulescore.session.cast import Cast
from rulescore.session.editing import Draft, Edit, Entry, new_side, new_value, put, unused_id
from rulescore.session.play import Session, in_time_order
from rulescore.session.setup import Setup

Mistake = tuple[Edit, str]


def cast_of(setup: Setup) -> Cast:
    """After every command, those still pending too. Raises `InputError` if one cannot be."""
    cast = Cast(setup.script().encounter)
    for command in in_time_order(setup.commands):
        cast.follow(command)
    return cast


class Revision:
    """The cast as it stands, in the form of a file's entries."""

    under_way = True

    def __init__(self, setup: Setup, session: Session) -> None:
        self._setup = setup
        self._session = session
        self._cast = cast_of(setup)
        self.data: Entry = dict(setup.encounter)
        self._present = [
            self._as_it_stands(id_, members)
            for id_ in self._cast.entries
            if (members := self._cast.members(id_))
        ]
        self._joining: list[Entry] = [dict(each) for each in setup.joining]
        self.entries = self._present + self._joining
        self.joining = frozenset(str(each.get("id")) for each in self._joining)

    def _as_it_stands(self, id_: str, members: list[Combatant]) -> Entry:
        table = self._session.table
        own = {"id": id_, "side": members[0].side.name, "count": len(members)}
        entry: Entry = self._cast.entries[id_] | own
        seated = [who for who in table.combatants if who.id in {each.id for each in members}]
        if seated:
            who = next(filter(table.stands, seated), seated[0])
            intent, shown = table.intent(who), self._cast.encounter.combatants
            entry |= {"action": intent.action.key, "weapon": intent.weapon.name}
            aimed = intent.target is not None and table.stands(table.combatants[intent.target])
            put(entry, "target", shown[intent.target or 0].name if aimed else "")
            entry |= {"spell": intent.spell.name} if intent.spell.name in SPELLS else {}
            if table.status(who).out != "absent":
                entry.pop("arrives", None)
                entry.pop("distance", None)
        for command in self._session.pending:
            if isinstance(command, Revise) and command.who == id_:
                for key, value in command.keys.items():
                    put(entry, key, value)
        return entry | own

    def names(self) -> dict[str, list[str]]:
        """Those that can be a target: nobody who has yet to join."""
        return {id_: [who.name for who in self._cast.members(id_)] for id_ in self._cast.entries}

    def apply(self, edit: Edit) -> Setup:
        """Raises `InputError` if the fight could not then be played."""
        commands: list[Command] = []
        entry = next((each for each in self.entries if each["id"] == edit.who), None)
        if edit.do == "add-side":
            self._stage(new_side(self.entries, (side.name for side in self._cast.encounter.sides)))
        elif not edit.who and edit.key == "title":
            put(self.data, "title", edit.value)
        elif entry:
            commands = self._apply_to(entry, edit)
        setup = replace(
            self._setup,
            encounter=self.data,
            commands=(*self._setup.commands, *commands),
            joining=tuple(self._joining),
        )
        cast = cast_of(setup)
        for each in self._joining:
            cast.join(each)
        return setup

    def _apply_to(self, entry: Entry, edit: Edit) -> list[Command]:
        at, staged = self._session.stamp, entry["id"] in self.joining
        allies = [each for each in self.entries if fold(each["side"]) == fold(entry["side"])]
        match edit.do:
            case "set" if edit.key == "name" and not tidy(str(edit.value)):
                pass
            case "set" | "trait" if staged:
                put(entry, *new_value(entry, edit))
            case "set" | "trait":
                key, value = new_value(entry, edit)
                of_spell = key in SPELL_KEYS and entry.get("spell", "") != self._listed_spell(entry)
                keys = {"spell": entry.get("spell", "")} if of_spell else {}
                return [Revise(at, entry["id"], keys | {key: value})]
            case "add":
                self._stage({"name": "Newcomer", "side": entry["side"]})
            case "copy":
                dropped = ("arrives", "surprised", "plan")
                self._stage({key: value for key, value in entry.items() if key not in dropped})
            case "remove" | "remove-side":
                gone = [entry] if edit.do == "remove" else allies
                self._joining = [each for each in self._joining if each not in gone]
                ids = tuple(who.id for each in gone for who in self._cast.members(each["id"]))
                return [Leave(at, ids, removed=True)] if ids else []
            case "rename-side" if name := tidy(str(edit.value)):
                for each in allies:
                    each["side"] = name
                seated = [who for each in allies for who in self._cast.members(each["id"])]
                return [Revise(at, seated[0].side.id, {"name": name})] if seated else []
        return []

    def _listed_spell(self, entry: Entry) -> object:
        return self._cast.entries[entry["id"]].get("spell", "")

    def _stage(self, entry: Entry) -> None:
        self._joining.append(
            entry | {"id": unused_id(self._setup, (*self._cast.entries, *self.joining))}
        )


def admitted(setup: Setup, session: Session) -> Setup:
    """Everyone who was waiting joins the fight."""
    joins = (Join(session.stamp, each) for each in setup.joining)
    return replace(setup, commands=(*setup.commands, *joins), joining=())


def edited(
    setup: Setup,
    edits: Sequence[Edit],
    editor: Callable[[Setup], Draft | Revision] = Draft,
) -> tuple[Setup, list[Mistake]]:
    """Makes the last edit, and tries the earlier ones again, as it may be what they lacked.

    What is refused changes nothing, and comes back with the reason."""
    *earlier, latest = edits
    field = latest.do, latest.who, latest.key
    again = [
        each for each in earlier if each.do == "set" and (each.do, each.who, each.key) != field
    ]
    mistakes = []
    for edit in (latest, *again):
        try:
            setup = editor(setup).apply(edit)
        except InputError as error:
            mistakes.append((edit, error.problem))
    return setup, mistakes
