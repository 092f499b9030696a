"""The questions that odds answer. Each watches a fight until it can give an outcome."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, cast

from rulescore.analysis.odds.precedence import Placed, between, first_actions
from rulescore.engine.spell_reach import closes_to_cast
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Side, Who
from rulescore.model.spells import spell_under
from rulescore.session.outlook import Present

Memo = Hashable
"""What a question carries from one round to the next. Text means that it has its outcome."""

ENDLESS = "endless"
"""The outcome of a fight to the end that can never get there."""


class Question:
    outcomes: ClassVar[tuple[str, ...]] = ()
    """Listed even when their chance is nil."""
    scheduled: ClassVar[bool] = False
    """It asks about the order as scheduled, so no blow is resolved and nobody falls."""
    assumption: ClassVar[str] = (
        "This is the order as scheduled, before anyone falls. A combatant's place is that of its "
        "first blow, shot, finished spell, turning or potion."
    )
    rounds: int | None = 1
    """How many it covers. None to fight to the end."""
    first_round = 1
    from_here = False

    def begin_at(self, present: Present) -> None:
        """Where a round's dice are already rolled, a question of order is about the next."""
        self.first_round = max(present.round + (present.opened and self.scheduled), 1)
        self.from_here = True

    @property
    def last_round(self) -> int | None:
        return None if self.rounds is None else self.first_round + self.rounds - 1

    @property
    def wording(self) -> str:
        raise NotImplementedError

    @property
    def focus(self) -> tuple[Combatant, ...]:
        """Those whose place in the order is all that it needs, if any."""
        return ()

    @property
    def about(self) -> tuple[Who, ...]:
        """Those whom it names."""
        return tuple(each for each in vars(self).values() if isinstance(each, Who))

    def label(self, outcome: str) -> str:
        return outcome.capitalize()

    @property
    def period(self) -> str:
        if self.from_here:
            return f"by the end of round {self.last_round}"
        return "in the first round" if self.rounds == 1 else f"within {self.rounds} rounds"

    @property
    def in_round(self) -> str:
        return f" in round {self.first_round}" if self.from_here else ""

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        return memo

    def after_moment(self, table: Table, memo: Memo) -> Memo:
        return memo

    def at_the_end(self, memo: Memo) -> str:
        return "no"


@dataclass
class First(Question):
    one: Combatant
    other: Combatant
    outcomes = ("before", "together", "after", "unordered", "conflict")
    scheduled = True
    rounds = 2  # The second counts only if neither acts in the first.

    @property
    def wording(self) -> str:
        return f"Who acts first{self.in_round}, {self.one} or {self.other}?"

    @property
    def focus(self) -> tuple[Combatant, ...]:
        return self.one, self.other

    def label(self, outcome: str) -> str:
        return {
            "before": f"{self.one} first",
            "together": "At the same moment",
            "after": f"{self.other} first",
            "unordered": "No order is known",
            "conflict": "The rules conflict",
        }[outcome]

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        first = first_actions(table)
        one, other = first.get(self.one), first.get(self.other)
        if one and other:
            return between(table, one, other)
        return "before" if one else "after" if other else None

    def at_the_end(self, memo: Memo) -> str:
        return "unordered"


@dataclass
class Place(Question):
    who: Combatant
    scheduled = True

    @property
    def wording(self) -> str:
        return f"Where in the order does {self.who} act{self.in_round}?"

    @property
    def focus(self) -> tuple[Combatant, ...]:
        return (self.who,)

    def label(self, outcome: str) -> str:
        return f"Place {outcome}"

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        ahead = cast(frozenset[Combatant], memo or frozenset())
        first = first_actions(table)
        if not (own := first.get(self.who)):
            return ahead | frozenset(first)
        ahead |= {who for who, act in first.items() if between(table, act, own) == "before"}
        return self.at_the_end(ahead)

    def at_the_end(self, memo: Memo) -> str:
        return str(len(cast(frozenset[Combatant], memo)) + 1)


@dataclass
class WholeOrder(Question):
    everyone: tuple[Combatant, ...]
    gone: frozenset[Combatant] = frozenset()
    scheduled = True

    @property
    def wording(self) -> str:
        return f"In what order does everyone act{self.in_round}?"

    def label(self, outcome: str) -> str:
        return outcome

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        tiers = cast(tuple[tuple[Combatant, ...], ...], memo or ())
        done = {who for tier in tiers for who in tier}
        placed = sorted(
            (at.moment, who.index) for who, at in first_actions(table).items() if who not in done
        )
        tiers += tuple(
            tuple(self.everyone[index] for _, index in tier)
            for _, tier in groupby(placed, key=lambda each: each[0])
        )
        return tiers if table.surprise_round else self.at_the_end(tiers)

    def at_the_end(self, memo: Memo) -> str:
        tiers = cast(tuple[tuple[Combatant, ...], ...], memo)
        done = {who for tier in tiers for who in tier}
        idle = tuple(who for who in self.everyone if who not in done and who not in self.gone)
        return ",".join("+".join(who.name for who in tier) for tier in (*tiers, idle) if tier)


@dataclass
class Twice(Question):
    side: Side
    outcomes = ("yes", "no")
    scheduled = True
    rounds = 2

    @property
    def wording(self) -> str:
        first, second = self.first_round, self.last_round
        return f"{self.side.heading}: last in round {first}, then first in round {second}?"

    def after_opening(self, table: Table, memo: Memo) -> Memo:
        if table.surprise_round:
            return None
        opens = {
            who.side: act
            for who, act in sorted(first_actions(table).items(), key=lambda each: -each[1].moment)
        }
        own, wanted = opens.pop(self.side, None), "before" if memo else "after"
        if not own or any(between(table, own, other) != wanted for other in opens.values()):
            return "no"
        return "yes" if memo else True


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

    def label(self, outcome: str) -> str:
        return {"0": "None", "1": "1 blow"}.get(outcome, f"{outcome} blows")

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


@dataclass
class SpellLost(Question):
    who: Combatant
    rounds: int | None
    outcomes = ("yes", "no")
    assumption = (
        "A spell is lost if it is spoiled, or if its caster falls after beginning it. One that is "
        "blocked but kept, or never begun, is not."
    )

    @property
    def wording(self) -> str:
        return f"Does {self.who} lose a spell {self.period}?"

    def after_moment(self, table: Table, memo: Memo) -> Memo:
        status = table.status(self.who)
        if status.spell == "lost":
            return "yes"
        if status.intent.action.like == "cast" and status.spell == "spent":
            rounds_to_come = self.rounds != 1 or table.surprise_round
            nothing_to_lose = not (rounds_to_come and table.spell(self.who).repeats)
        else:
            means_to = status.intent.action.like == "cast" or closes_to_cast(table, self.who)
            nothing_to_lose = not means_to
        done = nothing_to_lose and len(self.who.plan) == 1
        return "no" if done or _gone_for_good(table, self.who) else None


@dataclass
class Down(Question):
    who: Combatant
    rounds: int | None
    outcomes = ("yes", "no")
    assumption = "Being killed or disabled by a spell counts; running away does not."

    @property
    def wording(self) -> str:
        return f"Is {self.who} put out of the fight {self.period}?"

    def after_moment(self, table: Table, memo: Memo) -> Memo:
        out = table.status(self.who).out
        return "yes" if out in ("down", "disabled") else "no" if out == "fled" else None


@dataclass
class Wins(Question):
    side: Side
    outcomes = ("yes", "no")
    assumption = "A side wins if it alone is left. A fight that cannot end is won by nobody."
    rounds = None

    @property
    def wording(self) -> str:
        return f"{self.side.heading}: left standing at the end?"

    def after_moment(self, table: Table, memo: Memo) -> Memo:
        if all(table.status(who).out not in (None, "absent") for who in self.side.members):
            return "no"
        return "yes" if table.over and not table.agenda else None


def _gone_for_good(table: Table, who: Combatant) -> bool:
    out = table.status(who).out
    if out != "down":
        return out not in (None, "absent")
    return not any(
        spell_under(intent.spell, table.system.spell_list, friend.traits).raises
        for friend in who.side.members
        for intent in (table.intent(friend), *friend.plan.values())
        if intent.action.like == "cast"
    )
