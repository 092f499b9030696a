"""The one roll of the fight."""

from msgspec.structs import replace

from rulescore.dice.contest import Contest, Entrant
from rulescore.engine.schedulers.cyclic.readying import anyone_may_await
from rulescore.engine.schedulers.ranked import kept_order, roll_once, tell_order
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.notation import D20
from rulescore.model.terms import (
    ADVANTAGE,
    BASIC_ACTIONS,
    BREATHE,
    DRINK,
    IMPROVED_INITIATIVE,
    REPOSITION,
    TURN_UNDEAD,
)
from rulescore.sources.citation import TEXT, ruling
from rulescore.sources.rule import Rule
from rulescore.systems.modern.common import Part, account, modifier_parts, total
from rulescore.systems.modern.works import SRD_35

rule = Rulebook("dnd35")

INITIATIVE = SRD_35.at("Combat: Initiative", TEXT)

_ON_ITS_COUNT = (*BASIC_ACTIONS, BREATHE, DRINK, REPOSITION, TURN_UNDEAD)


@rule(
    "The modifier",
    INITIATIVE,
    SRD_35.at("Feats: Improved Initiative", TEXT),
    reads=("dex", IMPROVED_INITIATIVE, "initiative", "initiative_bonus"),
    features={"weapon_speed": "none"},
    card="Your Dexterity modifier, +4 with Improved Initiative.",
)
def modifier(table: Table, who: Combatant) -> list[Part]:
    """Every two points of Dexterity above 10 add 1; a score of 8 or 9 takes 1 away, and so on
    down. The Improved Initiative feat adds 4. Weapons and spells count for nothing. A stat
    block's modifier includes all this."""
    return modifier_parts(who, feat(who))


def feat(who: Combatant) -> Part:
    return "Improved Initiative", 4 * who.has(IMPROVED_INITIATIVE)


def entrant(who: Combatant, parts: list[Part]) -> Entrant:
    dice, keep = ((D20, D20), max) if who.has(ADVANTAGE) else ((D20,), sum)
    return Entrant(who, dice, total(parts), keep=keep, account=account(parts))


@rule(
    "Rolling twice",
    ruling("borrowed from the fifth edition, so that it can be weighed against a flat bonus"),
    reads=(ADVANTAGE,),
)
def advantage(table: Table, who: Combatant) -> Entrant:
    """A combatant with advantage rolls two dice and keeps the higher. The core rules of this
    edition have no such thing."""
    if who.has(ADVANTAGE):
        table.assume("Advantage is a later edition's rule: here it keeps the higher of two d20s.")
    return entrant(who, modifier(table, who))


@rule(
    "Ties",
    INITIATIVE,
    features={"ties": "higher modifier, then reroll"},
    card="The higher modifier goes first; if still level, roll off.",
)
def ties(table: Table, entrants: list[Entrant]) -> Contest:
    """Equal totals go to the higher total modifier, feats and all. Those still level roll again,
    which settles only the order among them. Nobody acts at the same time as anyone else."""
    ranked = [replace(each, tiebreak=(each.modifier,)) for each in entrants]
    return d20_contest(table, ranked, "total modifier")


def d20_contest(table: Table, entrants: list[Entrant], tiebreak_name: str) -> Contest:
    plain = all(table.intent(who).action in _ON_ITS_COUNT for who in table.combatants)
    return Contest(
        tuple(entrants),
        roll_off=D20,
        independent=plain and not anyone_may_await(table),
        tiebreak_name=tiebreak_name,
        whole_turns=True,
    )


@rule(
    "Initiative",
    INITIATIVE,
    ruling("whoever joins later rolls then, and follows anyone that it still ties with"),
    parts=(modifier, advantage, ties),
    asks=("initiative",),
    features={"die": "d20, high", "who_rolls": "individual", "rerolled": "never"},
    card="Once only, roll a d20 and add your modifier. The total is your *count* for the whole "
    "fight.",
)
def initiative(table: Table) -> None:
    """When the fight begins, each combatant rolls a d20 and adds its modifier. The total is its
    *count*, and it is not rolled again."""
    roll_or_keep(table)


def roll_or_keep(table: Table, groups: Rule | None = None) -> None:
    def contest(rolling: list[Combatant]) -> Contest:
        return ties(table, [advantage(table, who) for who in rolling])

    rolled = kept_order(table)
    roll_once(table, contest, initiative, ties, groups)
    if rolled:
        tell_order(table, initiative, "No new roll. " if kept_order(table) == rolled else "")
