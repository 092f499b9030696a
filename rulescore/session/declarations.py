"""Actions declared at the table, as entries in the log of answers.

An entry is `action,target id,weapon,spell`, where a blank leaves that part as it was.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rulescore.dice.played import Suspended
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.intents import read_intent
from rulescore.model.schema import IntentEntry
from rulescore.model.terms import ATTACK, BASIC_ACTIONS, CLERIC, Action
from rulescore.model.timeline import Declaring, Prompt

LATER = "later"
"""Declares none of the actions that must come before the dice, and leaves the rest open."""
ANY_ENEMY = "-"


class Declarations:
    """One round's. An answer holds from the start of the round, whenever it was asked for."""

    def __init__(self, table: Table, number: int, answers: Mapping[str, int | str]) -> None:
        self._table = table
        self._number = number
        self._given = {
            who: str(answers[address])
            for who in table.standing()
            if (address := self._address(who)) in answers
        }
        known = (*BASIC_ACTIONS, *table.system.reads)
        self._actions = {each.key: each for each in known if isinstance(each, Action)}
        early = {
            like
            for rule in table.system.rules
            if number
            and rule.declares
            and (not rule.declares_under or table.holds(*rule.declares_under))
            for like in rule.declares
        }
        self._early = [key for key, action in self._actions.items() if action.like in early]
        self._late = [key for key in self._actions if key not in self._early]

    def _address(self, who: Combatant) -> str:
        return f"{self._number}/{who.id}/action/1"

    def apply(self) -> None:
        table = self._table
        ids = {who.id: who.index for who in table.combatants}
        for who, given in self._given.items():
            action, target, weapon, spell = (*given.split(",", 3), "", "", "")[:4]
            intent = earlier = table.intent(who)
            if action == LATER:
                intent = (
                    replace(intent, action=ATTACK) if intent.action.key in self._early else intent
                )
                action = ""
            if target:
                # Someone since removed from the encounter is no target.
                intent = replace(intent, target=ids.get(target))
            intent = read_intent(
                IntentEntry(action=action or None, weapon=weapon or None, spell=spell or None),
                intent,
                cleric=who.has(CLERIC),
                targets={},
                vocabulary=table.encounter.vocabulary,
                place=f"{who} action",
            )
            if intent != earlier:
                table.change(who, intent=intent, spell="ready")

    def ask_before_the_dice(self) -> None:
        if self._early and len(self._table.sides()) > 1:
            silent = [who for who in self._table.able() if who not in self._given]
            options = [*self._early, *([LATER] if self._late else [])]
            self._ask(silent, options, "Declare before the dice are rolled.")

    def ask_as_turns_come(self) -> None:
        """Asks those about to act, and the allies who follow them before any enemy does."""
        table = self._table
        due: dict[Combatant, None] = {}
        for beat in table.agenda:
            actors = [
                act.actor for act in beat.acts if act.kind != "check" and table.stands(act.actor)
            ]
            if due and any(who.side is not next(iter(due)).side for who in actors):
                break
            due.update(dict.fromkeys(actors))
        if self._late and not table.over:
            open_ = [who for who in due if self._given.get(who, LATER) == LATER]
            self._ask(open_, self._late, "What do they do?")

    def _ask(self, asked: Iterable[Combatant], options: list[str], prompt: str) -> None:
        table = self._table
        declaring = tuple(self._declaring(who) for who in asked if not table.is_casting(who))
        if declaring:
            question = Prompt(
                declaring[0].address, "actions", prompt, options=tuple(options), declaring=declaring
            )
            raise Suspended(question)

    def _declaring(self, who: Combatant) -> Declaring:
        intent = self._table.intent(who)
        target = None if intent.target is None else self._table.combatants[intent.target]
        return Declaring(
            address=self._address(who),
            name=who.name,
            action=intent.action.key,
            target=target.id if target and self._table.stands(target) else ANY_ENEMY,
            weapon=intent.weapon.name,
            spell=intent.spell.name,
        )
