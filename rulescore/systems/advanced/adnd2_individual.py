"""The second edition's second option: the group method, with a die for everyone."""

from rulescore.engine.step import Rulebook
from rulescore.engine.system import replace
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.sources.citation import TEXT
from rulescore.systems.advanced import adnd2_group as group
from rulescore.systems.advanced.adnd1.casting import casts
from rulescore.systems.advanced.adnd2 import rolls
from rulescore.systems.advanced.adnd2.tables import Modifier, added_up, written_out
from rulescore.systems.advanced.adnd2.works import PHB

rule = Rulebook("adnd2-individual")


def _modifiers(table: Table) -> dict[Combatant, list[Modifier]]:
    return {who: group.own_modifiers(table, who) for who in rolls.rolling(table)}


@rule(
    "Initiative",
    PHB.at("Individual Initiative", TEXT),
    parts=group.initiative.parts,
    asks=("initiative",),
    features={"die": "d10, low", "who_rolls": "individual", "rerolled": "every round"},
    card="Everyone rolls a d10: **low is good**. Add your own modifiers to get your total.",
)
def initiative(table: Table) -> None:
    """Every round each character and monster rolls a d10 and adds its own modifiers, from both
    tables. The lowest total goes first. The book advises against this for large fights."""
    modifiers = table.by_heart(_modifiers)
    # A spell that is not yet at risk starts a fixed number of counts before its total.
    yet_to_begin = any(casts(table, who) and not table.is_casting(who) for who in modifiers)
    for who, total in rolls.roll_totals(table, modifiers, need_numbers=yet_to_begin).items():
        table.note(rolls.TOTAL, total, who)
        if table.narrator:
            sum_ = written_out(total - added_up(modifiers[who]), modifiers[who])
            table.tell("initiative", initiative, "{actor} rolls {sum}.", who, dice_of=who, sum=sum_)
            table.score(who, added_up(modifiers[who]) - total)
            rolls.explain_modifiers(
                table,
                [
                    each._replace(rule=each.rule or group.optional_modifiers)
                    for each in modifiers[who]
                ],
                who,
            )


ADND2_INDIVIDUAL = group.ADND2_GROUP.amended(
    replace(group.initiative, by=initiative),
    id="adnd2-individual",
    name="AD&D 2nd edition, individual",
)
