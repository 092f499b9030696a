"""Whether an enemy acts before a spell is finished."""

from rulescore.engine.schedulers.pairwise import Verdict
from rulescore.engine.state import HOSTILE, Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.timeline import Timing
from rulescore.sources.card import under
from rulescore.sources.citation import QUOTED, REPORTED, ruling
from rulescore.systems.advanced import works
from rulescore.systems.advanced.adnd1.casting import (
    devices,
    finish_of,
    is_timed,
    keep_casting,
    timing_of,
)
from rulescore.systems.advanced.adnd1.disputes import (
    APPLICABLE_DIE,
    ROUTINES_AGAINST_SPELL,
    WEAPON_AGAINST_SPELL,
)
from rulescore.systems.advanced.adnd1.rolls import die, lead, margin
from rulescore.systems.advanced.adnd1.routines import routine_of
from rulescore.systems.advanced.adnd1.weapons import factor_of
from rulescore.systems.advanced.common import SEGMENTS
from rulescore.systems.advanced.works import DMG, PEMERTON, SIFFERT, TRANSLATION

rule = Rulebook("adnd1")


def races_spell(table: Table, a: Act, b: Act) -> bool:
    """Whether `b` takes time, and `a` is something that an enemy might get done meanwhile."""
    if not is_timed(b) or is_timed(a) or a.actor.side is b.actor.side:
        return False
    return a.kind in HOSTILE or a.rule is devices or table.action(a.actor) == "flee"


def race(table: Table, act: Act, number: int, spell: Act, how: str, **values: object) -> Verdict:
    """Sets an act's number against a spell's. `how` says where the number came from."""
    finish = finish_of(spell)
    values |= {"number": number, "finish": finish, "spell": table.spell(spell.actor)}
    opening = how + " {b}'s {spell} is finished in segment {finish}, so "
    timings = timing_of(table, spell), timed_at(table, act, number)
    if number == finish:
        return Verdict("together", opening + "they land together.", values, timings=timings)
    if number < finish:
        return Verdict("before", opening + "{a} is first.", values, timings=timings)
    return Verdict("after", opening + "the spell comes first.", values, timings=timings)


def timed_at(table: Table, act: Act, segment: int) -> Timing:
    weapon = str(table.weapon(act.actor)) if act.kind in ("blow", "shot") else ""
    return Timing(act.actor.name, weapon.replace("natural", "natural weapon"), segment)


def _first_by_routines(table: Table, attack: Act) -> bool:
    return routine_of(attack).of > 1 and table.holds(ROUTINES_AGAINST_SPELL, "always")


def _attackers_lead(table: Table, attack: Act, spell: Act) -> int:
    return 1 if _first_by_routines(table, attack) else lead(table, attack.actor, spell.actor)


def _attacker_won(table: Table, attack: Act, spell: Act) -> Verdict:
    if _first_by_routines(table, attack):
        return Verdict("before", "{a} has several routines, and the first beats {b}'s spell.")
    return Verdict(
        "before",
        "{a} has the initiative, {margin}, and acts before {b} can finish casting.",
        {"margin": margin(table, attack.actor, spell.actor)},
    )


@rule(
    "Long spells",
    ruling("a spell that fills the round is open to every attack"),
    card=under(
        WEAPON_AGAINST_SPELL,
        {
            "speed-factor": (
                f"One due in segment {SEGMENTS} is last, unless a weapon's segment (below) is as "
                "late."
            ),
            "segment": f"One due in segment {SEGMENTS} is last.",
        },
    ),
)
def unfinished_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """A spell of ten segments ends the round, unless a speed factor is slower still. Everything
    comes before the end of a longer one."""
    if b.perform is keep_casting and a.perform is not keep_casting:
        return Verdict("before", "{a} acts while {b} is still casting.", obvious=True)
    if not _ends_round(b) or _ends_round(a) or a.perform is keep_casting:
        return None
    by_speed = routine_of(a).number == 1 and weapon_against_spell(table, a, b)
    if by_speed and by_speed.order != "before":
        return None
    template = "{b}'s {spell} is finished only as the round ends."
    return Verdict("before", template, {"spell": table.spell(b.actor)})


def _ends_round(act: Act) -> bool:
    return is_timed(act) and finish_of(act) == SEGMENTS


@rule(
    "A weapon against a spell",
    DMG.at("pp. 66–67", QUOTED, SIFFERT),
    DMG.at("pp. 66–67", REPORTED, TRANSLATION, PEMERTON, note="ties, and the comparison"),
    DMG.at("", REPORTED, works.FLUID_DRUID, SIFFERT, note="an attacker who won"),
    ruling("of other actions than spells, only those with a time in segments are so compared"),
    disputes=(WEAPON_AGAINST_SPELL,),
    card=under(
        WEAPON_AGAINST_SPELL,
        {
            "speed-factor": (
                "A melee weapon that won the roll is first. On a tie, its segment is its speed "
                "factor; on a loss, the gap between that and its side’s initiative die."
            ),
            "segment": "",
        },
    ),
)
def weapon_against_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """A weapon that won initiative strikes before an enemy's spell, at whomever it is aimed. If it
    lost, take the difference between its speed factor and its side's die; on a tie, take the factor
    itself. A number below the casting time strikes first, an equal one is simultaneous, and a
    higher one is too late."""
    if not races_spell(table, a, b) or (factor := factor_of(table, a)) is None:
        return None
    if table.holds(WEAPON_AGAINST_SPELL, "segment"):
        return None
    ahead, weapon, rolled = _attackers_lead(table, a, b), table.weapon(a.actor), die(table, a.actor)
    if ahead > 0:
        return _attacker_won(table, a, b)
    if ahead == 0:
        how = "On a tie, {a}'s {weapon} counts its speed factor, {number}."
        return race(table, a, factor, b, how, weapon=weapon)
    how = "{a} lost initiative: the {weapon}'s factor of {factor} and the die of {die} differ by "
    return race(
        table,
        a,
        abs(factor - rolled),
        b,
        how + "{number}.",
        weapon=weapon,
        factor=factor,
        die=rolled,
    )


_ATTACK_CARD = (
    under(
        WEAPON_AGAINST_SPELL,
        {
            "speed-factor": "Missiles, claws, turning and the like",
            "segment": "Blows, missiles, turning and the like",
        },
    ),
    under(
        APPLICABLE_DIE,
        {
            "caster-unless-beaten": (
                "are first if they won the roll, or else fall in the segment on the caster's die."
            ),
            "always-casters": "fall in the segment on the caster's die, whoever won.",
            "higher": "fall in the segment on the higher die, whoever won.",
        },
    ),
)


@rule(
    "Other attacks against a spell",
    DMG.at("p. 65", QUOTED, PEMERTON),
    DMG.at("p. 65", REPORTED, SIFFERT, note="ties, and a caster who lost"),
    ruling("attacks on others, flight, turning and potions are timed alike"),
    disputes=(APPLICABLE_DIE,),
    card=_ATTACK_CARD,
)
def attack_against_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """A missile, claw or other attack with no speed factor comes in the segment shown by the
    caster's die, if the caster won or tied. Compare that segment with the casting time. A caster
    who lost is attacked first."""
    if not races_spell(table, a, b):
        return None
    segment, whose = die(table, b.actor), "the caster's die"
    if table.holds(APPLICABLE_DIE, "higher"):
        segment, whose = max(segment, die(table, a.actor)), "the higher die"
    elif _attackers_lead(table, a, b) > 0 and not table.holds(APPLICABLE_DIE, "always-casters"):
        return _attacker_won(table, a, b)
    how = "{a} {does} in segment {number}, shown by {whose}."
    does = "attacks" if a.kind in HOSTILE else "acts"
    return race(table, a, segment, b, how, whose=whose, does=does)


@rule(
    "Spell against spell",
    works.MURPHYS_VICTIM.at("", REPORTED),
    DMG.at("", REPORTED, TRANSLATION, note="that its combat chapter has no such rule"),
    ruling("equal times and equal dice are simultaneous"),
    card="The earlier segment is first.",
)
def spell_against_spell(table: Table, a: Act, b: Act) -> Verdict | None:
    """The shorter casting time is finished first. Between equal times the dice decide."""
    if not (is_timed(a) and is_timed(b)) or finish_of(a) >= finish_of(b):
        return None
    return Verdict(
        "before",
        "{a}'s {one} is finished in segment {sooner}, before {b}'s {other} in segment {later}.",
        {
            "one": table.spell(a.actor),
            "other": table.spell(b.actor),
            "sooner": finish_of(a),
            "later": finish_of(b),
        },
        timings=(timing_of(table, b), timing_of(table, a)),
    )
