"""Spells and devices: when they are finished, and how a spell is lost."""

from typing import cast

from rulescore.engine.magic import begin_spell, finish_spell, lose_spell
from rulescore.engine.state import Act, Harm, Note, Span
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.notation import D4
from rulescore.model.terms import BREATHE, DRINK, TURN_UNDEAD
from rulescore.model.timeline import Timing
from rulescore.sources.articles import BLACKMAN_CASTING
from rulescore.sources.card import under
from rulescore.sources.citation import REPORTED, TEXT, ruling, simplified
from rulescore.systems.advanced import works
from rulescore.systems.advanced.adnd1.disputes import CASTING_START
from rulescore.systems.advanced.adnd1.rolls import die
from rulescore.systems.advanced.adnd1.tables import WAND_SEGMENTS
from rulescore.systems.advanced.common import SEGMENTS
from rulescore.systems.advanced.guard import NO_DEXTERITY
from rulescore.systems.advanced.works import DMG, PHB, TRANSLATION

rule = Rulebook("adnd1")

SEGMENTS_LEFT = Note(Span.FIGHT, 0)
"""Of a spell carried over from surprise or from the last round."""


def uses_device(table: Table, who: Combatant) -> bool:
    return table.intent(who).cast_from == "wand"


def is_timed(act: Act) -> bool:
    """Whether it is a spell, or a device with an activation time."""
    return act.kind == "spell" and act.detail is not None


def finish_of(act: Act) -> int:
    """The segment in which a timed act is finished."""
    return cast(int, act.detail)


def timing_of(table: Table, act: Act) -> Timing:
    """Of a timed act. One carried over, or from a device, runs from the start of the round."""
    spell, finish = table.spell(act.actor), finish_of(act)
    length = finish if uses_device(table, act.actor) else max(spell.casting_time, 1)
    return Timing(act.actor.name, str(spell), finish, max(finish - length + 1, 1))


@rule(
    "Devices, turning, potions and breath",
    DMG.at("", REPORTED, TRANSLATION),
    PHB.at("", REPORTED, TRANSLATION, note="breath"),
    DMG.at("", REPORTED, works.MURPHYS_VICTIM, note="scrolls"),
    works.OSRIC_2.at("", TEXT, note="the wands' times"),
    ruling(
        "a device cannot be interrupted; one with an activation time is ordered like a spell, "
        "within one round; a scroll is treated as a spell, and a potion as a device"
    ),
    simplified("a potion works at once"),
    reads=("cast_from", "casting_time", TURN_UNDEAD, DRINK, BREATHE),
    card=(
        "A hit does not spoil these. A wand with a listed time goes off in that segment, like a "
        "spell. A scroll counts as a spell."
    ),
)
def devices(table: Table, who: Combatant) -> int | None:
    """A wand or other device, the turning of undead and a breath weapon go by initiative. Some
    devices list a time: 1 segment for a wand of fear, and 3 for magic missiles or paralysation. A
    spell read from a scroll takes its usual casting time."""
    spell = table.spell(who)
    if "casting_time" in spell.stated:
        return max(1, min(spell.casting_time, SEGMENTS))
    return WAND_SEGMENTS.get(spell.name)


def casts(table: Table, who: Combatant) -> bool:
    """Whether it casts from memory or a scroll, and so has a spell to lose."""
    return table.action(who) == "cast" and not uses_device(table, who)


def declare_spell(table: Table, who: Combatant) -> None:
    if not table.is_casting(who):
        table.note(SEGMENTS_LEFT, 0, who)
    if casts(table, who):
        segments = max(table.spell(who).casting_time, 1)
        count, unit = (
            (segments, "segment") if segments % SEGMENTS else (segments // SEGMENTS, "round")
        )
        length = f"{count:d} {unit}{'' if count == 1 else 's'}"
        begin_spell(table, who, casting_time, f"{{actor}} declares {{spell}} ({length}).")


_CASTING_CARD = (
    under(
        CASTING_START,
        {
            "with-the-round": "Start with the round: a 3-segment spell goes off in 3.",
            "opposing-die": (
                "Start in the segment on the enemy's die: a 3-segment spell begun in 4 goes off "
                "in 6."
            ),
            "d4": "Start in a segment rolled on a d4: a 3-segment spell begun in 4 goes off in 6.",
        },
    ),
    f"Past {SEGMENTS}, it runs into the next round.",
)


@rule(
    "Casting time",
    DMG.at("p. 65", TEXT, works.TRANSCRIPTION),
    works.OSRIC_2.at("", TEXT, note="the casting times"),
    BLACKMAN_CASTING.at("", REPORTED, note="the three starts"),
    ruling(
        "the starting segment counts as the first of the casting; a declared spell can be lost "
        "before it starts; one unfinished at the end of a round carries on into the next"
    ),
    disputes=(CASTING_START,),
    reads=("casting_time",),
    asks=("casting-start",),
    card=_CASTING_CARD,
)
def casting_time(table: Table, who: Combatant) -> Act:
    """Initiative governs when a spell is begun, and its casting time when it is finished. *Sleep*
    takes 1 segment, *web* 2, *fireball* 3, *cure light wounds* 5 and *bless* the whole round. The
    caster cannot walk or dodge meanwhile."""
    if finish := table.recall(SEGMENTS_LEFT, who):
        template = "{actor} is still casting {spell}, and needs until segment {finish}."
        table.tell("order", casting_time, template, who, spell=table.spell(who), finish=finish)
    else:
        finish = _start(table, who) + max(table.spell(who).casting_time, 1) - 1
    table.note(SEGMENTS_LEFT, max(finish - SEGMENTS, 0), who)
    if finish > SEGMENTS:
        return Act(who, "other", casting_time, keep_casting, table.target(who))
    table.finishes_in(who, finish)
    return Act(who, "spell", casting_time, finish_spell, table.target(who), detail=finish)


def _start(table: Table, who: Combatant) -> int:
    if table.holds(CASTING_START, "with-the-round"):
        return 1
    if table.holds(CASTING_START, "d4"):
        start, why = table.roll(who, "casting-start", D4), "rolled on a d4"
    else:
        enemies = [other for other in table.able() if other.side is not who.side]
        opponent = target if (target := table.target(who)) in enemies else enemies[0]
        assert opponent
        start, why = die(table, opponent), "the other side's die"
    template = "{actor} starts casting in segment {start}, {why}."
    table.tell("order", casting_time, template, who, start=start, why=why)
    return start


def keep_casting(table: Table, act: Act) -> None:
    if table.is_casting(act.actor):
        template = "{actor} is still casting {spell} as the round ends."
        table.tell("wait", act.rule, template, act.actor, spell=table.spell(act.actor))


def magic(table: Table, who: Combatant) -> Act:
    """Its spell, or its use of a device."""
    if uses_device(table, who):
        return Act(
            who, "spell", devices, finish_spell, table.target(who), detail=devices(table, who)
        )
    return casting_time(table, who)


@rule(
    "Spoiled spells",
    DMG.at("p. 65", TEXT, works.TRANSCRIPTION),
    DMG.at("p. 65", REPORTED, TRANSLATION, note="Dexterity"),
    ruling("a spell finished at the same moment as a hit takes effect"),
    works.DEMON_IDOL.at("", REPORTED, note="who rules likewise"),
    features={"spell_loss": "if hit before it is finished"},
    card=f"A hit or failed save before your spell goes off loses it. {NO_DEXTERITY}",
)
def spoiled_spell(table: Table, harm: Harm) -> None:
    """A caster who is hit before finishing, or is struck by a spell and does not save, loses the
    spell as if it had been cast. While casting, Dexterity gives no bonus to armour class."""
    if table.is_casting(harm.victim) and (harm.hit or harm.save == "failed"):
        lose_spell(table, harm.victim, spoiled_spell, "{actor} is interrupted, and loses {spell}.")
