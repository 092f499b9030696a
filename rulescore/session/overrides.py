"""The referee's own word, as entries in the log of answers.

An address is `round/id/kind/point`. Point 0 is before the round's dice, and point n is just
before its nth moment. A point past the last is the end of the round.
"""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rulescore.engine import conventions
from rulescore.engine.rounds import put_out
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_HP

END = 9999
_ADDRESS = re.compile(r"([0-9]{1,3})/([^/]+)/(hp|leaves|acts)/([0-9]{1,4})")


class Overrides:
    def __init__(self, table: Table, answers: Mapping[str, int | str]) -> None:
        self._table = table
        ids = {who.id: who for who in table.combatants}
        self._by_round: dict[int, list[tuple[int, Combatant, str, int | str]]] = {}
        for address, value in answers.items():
            if (found := _ADDRESS.fullmatch(address)) and found[2] in ids:
                entry = int(found[4]), ids[found[2]], found[3], value
                self._by_round.setdefault(int(found[1]), []).append(entry)

    def apply(self, number: int, point: int) -> None:
        """Carries out, once each, those of the round that are due by `point`."""
        waiting = self._by_round.get(number, [])
        for entry in [each for each in waiting if each[0] <= point]:
            _, who, kind, value = entry
            if kind == "acts" and not point:
                continue  # There is no order to change until the dice are rolled.
            waiting.remove(entry)
            if self._table.status(who).out != "absent":
                {"hp": self._set_hp, "leaves": self._remove, "acts": self._move}[kind](who, value)

    def _set_hp(self, who: Combatant, hp: int | str) -> None:
        table = self._table
        if not isinstance(hp, int) or not 0 <= hp <= MAX_HP:
            raise InputError(f"{who} hp", f"give a whole number from 0 to {MAX_HP:,}.")
        table.hit_points[who.index] = hp
        returns = hp > 0 and not table.stands(who)
        template = "The DM rules that {actor} has {hp} hp" + (
            ", and is back in the fight." if returns else "."
        )
        table.tell("ruling", conventions.referee, template, who, hp=hp)
        if returns:
            table.change(who, out=None)
        elif not hp and table.stands(who):
            put_out(table, who, "down")

    def _remove(self, who: Combatant, _: int | str) -> None:
        if self._table.stands(who):
            self._table.tell("flee", conventions.referee, "The DM rules that {actor} leaves.", who)
            put_out(self._table, who, "fled")

    def _move(self, who: Combatant, when: int | str) -> None:
        """All that it has yet to do this round comes next, or last."""
        table = self._table
        if when not in ("next", "last"):
            raise InputError(f"{who} acts", 'give "next" or "last".')
        moved, others = [], []
        for beat in table.agenda:
            own = tuple(act for act in beat.acts if act.actor is who)
            if own:
                moved.append(replace(beat, acts=own, slot=conventions.RULED, follows="after"))
            rest = tuple(act for act in beat.acts if act.actor is not who)
            # An emptied moment still marks the clock, unless an earlier ruling made it.
            if rest or beat.slot != conventions.RULED:
                others.append(replace(beat, acts=rest))
        if moved:
            table.agenda = moved + others if when == "next" else others + moved
            table.tell(
                "ruling",
                conventions.referee,
                "The DM rules that {actor} acts {when}.",
                who,
                when=when,
            )
