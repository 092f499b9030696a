"""How many blows and shots each combatant has, and where they fall."""

from rulescore.engine.attacks import shoot, this_round
from rulescore.engine.movement import pause
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.terms import FIGHTER, HASTED, RANGER, SLOWED
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.advanced.adnd1 import routines as adnd1
from rulescore.systems.advanced.common import PALADIN
from rulescore.systems.advanced.osric2.clock import FIRST, LAST, Due, Stage, When
from rulescore.systems.advanced.osric2.contact import blow
from rulescore.systems.advanced.osric2.disputes import FIRST_STRIKE
from rulescore.systems.advanced.osric2.rolls import SEGMENT, held, missile_dexterity, own_segment
from rulescore.systems.advanced.works import OSRIC_2

rule = Rulebook("osric2")

attack_routines = rule.restated(
    adnd1.attack_routines,
    "A creature's usual attacks, or a weapon in each hand, make one routine. A fighter has three "
    "routines in two rounds from level 7, the extra one in odd rounds, and two a round from 13; "
    "against creatures of less than one hit die, one for each level. *Haste* doubles attacks and "
    "movement, and *slow* halves them; neither changes a casting time.",
    OSRIC_2.at("Fighter; Determine Initiative", TEXT),
    OSRIC_2.at("", TEXT, note="haste and slow"),
    ruling("paladins, rangers and monks inherit their rates from AD&D"),
    reads=(*adnd1.attack_routines.reads, HASTED, SLOWED),
)

missiles = rule.restated(
    adnd1.missiles,
    "A bow's two arrows, or a thrower's three darts, all fly in the shooter's segment. A heavy "
    "crossbow shoots every other round.",
    ruling("the rates are inherited from AD&D; a shot into a melee finds its chosen target"),
    disputes=(),
    parts=(missile_dexterity,),
)


def routines_now(table: Table, who: Combatant) -> int:
    rate = attack_routines(table, who)
    return this_round(table, rate, extra_last=adnd1.is_open_handed(table, who))


@rule(
    "Several routines",
    OSRIC_2.at("Fighter", TEXT),
    OSRIC_2.at("Determine Initiative", TEXT, note="the combat chapter's rule"),
    ruling(
        "routines between the first and the last come in the side's segment; last blows go in "
        "order of initiative; a blow finds its chosen target, where the book draws one at random"
    ),
    parts=(attack_routines,),
    disputes=(FIRST_STRIKE,),
)
def melee(table: Table, who: Combatant, target: Combatant) -> list[Due]:
    """A fighter with two routines strikes first and last in the round. Against an opponent who also
    has several, the dice decide who is first. The combat chapter says only that a second routine
    must wait until the other side has acted."""
    count, rolled = routines_now(table, who), table.recall(SEGMENT, who)
    if count < 2:
        return blows_at(who, target, [own_segment(table, who)] * count)
    fighter = who.has(FIGHTER) or who.has(PALADIN) or who.has(RANGER)
    if table.holds(FIRST_STRIKE, "nobody") or not (fighter or table.holds(FIRST_STRIKE, "anyone")):
        own = own_segment(table, who)
        enemies = (table.recall(SEGMENT, each) for each in table.able() if each.side != who.side)
        again = When(max(own.segment, *enemies), Stage.AFTER, rolled)
        template = "{actor} has {count} routines, and strikes again once the enemy has acted."
        times = [own, *[again] * (count - 1)]
    else:
        matched = table.action(target) == "attack" and routines_now(table, target) > 1
        first = held(table, who, When(rolled if matched else FIRST))
        template = "{actor} has {count} routines, " + (
            "but {target} has several too, so the dice decide."
            if matched
            else "and strikes first and last."
        )
        between = [max(first, When(rolled))] * (count - 2)
        times = [first, *between, When(LAST, rank=rolled)]
    table.tell("order", melee, template, who, target, count=count)
    return blows_at(who, target, times)


def blows_at(who: Combatant, target: Combatant, times: list[When]) -> list[Due]:
    why = melee if len(times) > 1 else attack_routines
    return [
        Due(when, Act(who, "blow", why, blow, target, nth)) for nth, when in enumerate(times, 1)
    ]


def shots(table: Table, who: Combatant, target: Combatant) -> list[Due]:
    if not (count := this_round(table, missiles(table, who))):
        reloading = pause(who, missiles, "{actor} spends the round reloading.")
        return [Due(own_segment(table, who), reloading)]
    when = held(table, who, missile_dexterity(table, who, target))
    return [
        Due(when, Act(who, "shot", missiles, shoot, target, nth)) for nth in range(1, count + 1)
    ]
