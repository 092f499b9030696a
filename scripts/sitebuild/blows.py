"""A question that only the figures ask: how many blows land before the reply?"""

from dataclasses import dataclass
from typing import cast

from rulescore.analysis.odds.precedence import Placed, between, first_actions
from rulescore.analysis.odds.questions import Memo, Question
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant


@dataclass
class Blows(Question):
    one: Combatant
    other: Combatant
    rounds: int | None
    scheduled = True
    assumption = "Blows are counted as scheduled, whether or not they hit."

    @property
    def wording(self) -> str:
        return f"How many blows does {self.one} strike before {self.other} acts?"

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        reply = first_actions(table).get(self.other)
        count = cast(int, memo or 0) + sum(
            reply is None or between(table, Placed(moment, act), reply) == "before"
            for moment, beat in enumerate(table.agenda)
            for act in beat.acts
            if act.actor is self.one and act.kind == "blow"
        )
        return str(count) if reply else count

    def at_the_end(self, memo: Memo) -> str:
        return str(memo or 0)
