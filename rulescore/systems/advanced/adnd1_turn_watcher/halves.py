"""The two halves of a round, and ties within them."""

from collections.abc import Sequence
from itertools import chain
from math import ceil

from msgspec.structs import replace

from rulescore.engine.attacks import shoot, strike, this_round
from rulescore.engine.barring import give_up
from rulescore.engine.magic import spell
from rulescore.engine.movement import move, stand, waiting
from rulescore.engine.schedulers.phases import one_by_one
from rulescore.engine.state import Act
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant, Who, members_of
from rulescore.model.terms import MELEE_ACTIONS, ZOMBIE
from rulescore.model.timeline import Slot, Timing
from rulescore.sources.articles import TURN_WATCHER
from rulescore.sources.card import under
from rulescore.sources.citation import TEXT, ruling
from rulescore.systems.advanced.adnd1 import engagement, pace, routines
from rulescore.systems.advanced.adnd1.pace import shambles
from rulescore.systems.advanced.adnd1.routines import in_routines, routine_of
from rulescore.systems.advanced.adnd1.strikes import at_small_fry
from rulescore.systems.advanced.adnd1.tables import ARMS, SHOTS
from rulescore.systems.advanced.adnd1_turn_watcher import variants
from rulescore.systems.advanced.card import COMMON_ARMS, by_rising_figure, shots_a_round
from rulescore.systems.advanced.common import (
    SEGMENTS,
    STRIKING_RANGE,
    explain_rate,
    haste_factor,
    reaction_adjustment,
)

rule = Rulebook("adnd1-turn-watcher")

BANDS = FIRST_HALF, SECOND_HALF, ROUND_END = "First half", "Second half", "End"
LONG_SPELL = 5

attack_routines = rule.restated(
    routines.attack_routines,
    "A fighter gains a second attack in odd rounds at level 7, and in every round at 13. Claws and "
    "bite are one attack, and land together.",
    ruling("the article gives no rates, so they are inherited from the books"),
    card=(routines.attack_routines.card, shots_a_round(SHOTS)),
)

_BORROWED = ruling("the article has no rule, so it is borrowed from AD&D")

zombies = rule.restated(pace.zombies, "A zombie strikes at the very end of the round.", _BORROWED)
weapon_of_speed = rule.restated(pace.weapon_of_speed, pace.weapon_of_speed.text, _BORROWED)
breaking_off = rule.restated(engagement.breaking_off, engagement.breaking_off.text, _BORROWED)
shooting_in_melee = rule.restated(
    engagement.shooting_in_melee, engagement.shooting_in_melee.text, _BORROWED
)

movement = rule.stated(
    "movement",
    "Movement",
    "The article has no rule for it. Whoever is out of reach spends the turn moving. A charger "
    "goes twice as far and strikes on arrival, with no bonus. A set weapon is an ordinary blow. "
    "Turning, a potion or a breath takes the turn.",
    ruling("the least that lets a fight be played"),
    reads=("move",),
    card=(
        f"From beyond {STRIKING_RANGE} feet, closing takes your turn: a move of 12 covers "
        f"{12 * SEGMENTS} feet. A charger goes twice as far and strikes on arrival, with no bonus."
    ),
)


@rule(
    "Long spells",
    TURN_WATCHER.at("Half-Rounds", TEXT),
    TURN_WATCHER.at("Duration Problems with Segments", TEXT, note="ten segments, as an ideal"),
    ruling("a longer spell also ends the round; a wand is timed as its spell"),
    disputes=(variants.LONG_SPELLS,),
    reads=("casting_time",),
    card=under(
        variants.LONG_SPELLS,
        {
            "second-half": (
                f"A spell of {LONG_SPELL} segments or more waits for the second half. One of "
                f"{SEGMENTS} or more comes at the very end of the round."
            ),
            "on-initiative": "Every spell goes off on its caster's turn, however long it is.",
        },
    ),
)
def long_spells(table: Table, who: Combatant) -> str:
    """A spell of five segments or more takes effect in the second half. One of ten comes at the
    very end of the round."""
    segments = table.spell(who).casting_time
    if segments < LONG_SPELL or table.holds(variants.LONG_SPELLS, "on-initiative"):
        return FIRST_HALF
    band = SECOND_HALF if segments < SEGMENTS else ROUND_END
    template = "{actor}'s {name} takes {segments} segments, and waits for the {band}."
    table.tell(
        "order", long_spells, template, who,
        name=table.spell(who), segments=segments, band=band.lower(),
    )  # fmt: skip
    table.so("placed", who, by=BANDS.index(band))
    return band


_TIES_CARD = under(
    variants.TIES,
    {
        "segments": (
            "Tied enemies move first.",
            under(variants.LONG_WEAPONS, {"first": "Pole arms strike next.", "by-speed": ""}),
            "Then the lowest figure leads: a spell's casting time, or a weapon's speed less 1, 2 "
            "or 3 for Dexterity 16, 17 or 18. Claws, missiles and the rest land with the slowest. "
            "Equal figures are simultaneous.",
            by_rising_figure(
                ("Speed", "Weapon"),
                {name: ARMS[name].factor or 0 for name in COMMON_ARMS},
                COMMON_ARMS,
            ),
        ),
        "simultaneous": "Tied enemies move, and then act at the same time: all of it takes effect.",
    },
)


@rule(
    "Ties",
    TURN_WATCHER.at("Resolving Ties", TEXT),
    ruling(
        "the books' speed factors; movement comes first; claws, missiles and all else without a "
        "figure land with the slowest; equal figures are simultaneous; low Dexterity adds nothing"
    ),
    disputes=(variants.TIES, variants.LONG_WEAPONS),
    reads=("weapon", "dex"),
    features={"ties": "length, then speed less Dexterity", "weapon_speed": "on ties"},
    card=_TIES_CARD,
)
def ties(table: Table, acts: list[Act], band: str) -> list[list[Act]]:
    """On a tie, long weapons strike first. The rest go in order of segments: a spell's casting
    time, or a weapon's speed factor less the Dexterity bonus. With Dexterity 18, a two-handed sword
    counts as 10 − 3 = 7."""
    moves = [act for act in acts if act.kind == "move" and table.action(act.actor) != "flee"]
    acts = [act for act in acts if act not in moves]
    timed = {act: found for act in acts if (found := _timing(table, act))}
    tied = dict.fromkeys(act.actor for act in acts)
    if not timed or table.holds(variants.TIES, "simultaneous"):
        table.tell("tie", ties, "{band}: a tie, played simultaneously.", band=band, among=tied)
        return [moves, acts]
    slowest = max((False, 0), *(key for key, _ in timed.values()), key=_order)
    keys = {act: timed[act][0] if act in timed else slowest for act in acts}
    told = sorted(timed.values(), key=lambda each: _order(each[0]))
    figures = "; ".join(dict.fromkeys(words for _, words in told))
    table.tell(
        "tie",
        ties,
        "{band}: on a tie the quickest leads, by segments: {figures}.",
        band=band,
        figures=figures,
        among=tied,
    )
    # A long weapon goes first whatever its figure.
    measured = [_measured(table, act, key[1]) for act, (key, _) in timed.items() if not key[0]]
    if table.narrator and len({each.actor for each in measured}) > 1:
        table.narrator.set_against(*dict.fromkeys(measured))
    ranks = sorted(set(keys.values()), key=_order)
    return [moves, *([act for act in acts if keys[act] == rank] for rank in ranks)]


def _measured(table: Table, act: Act, segments: int) -> Timing:
    if act.kind == "spell":
        return Timing(act.actor.name, str(table.spell(act.actor)), segments, start=1)
    return Timing(act.actor.name, str(table.weapon(act.actor)), segments)


def _order(key: tuple[bool, int]) -> tuple[bool, int]:
    long, segments = key
    return not long, segments


def _timing(table: Table, act: Act) -> tuple[tuple[bool, int], str] | None:
    """Whether it is long and how many segments it takes, and the same in words."""
    who = act.actor
    if act.kind == "spell":
        cast = table.spell(who)
        return (False, cast.casting_time), f"{who}'s {cast} takes {cast.casting_time}"
    if act.kind != "blow" or not (factor := table.weapon_entry(who, ARMS).factor):
        return None
    weapon, bonus = table.weapon(who), max(reaction_adjustment(who), 0)
    pole_arm = any(like.name == "halberd" for like in weapon.and_its_likes())
    long = pole_arm and table.holds(variants.LONG_WEAPONS, "first")
    segments = max(factor - bonus, 0)
    words = f"{who}'s {weapon} takes {factor}" + (f" − {bonus}" if bonus else "")
    return (long, segments), words + (", but its length puts it first" if long else "")


_HALVES_CARD = under(
    variants.SECOND_ATTACKS,
    {
        "second-half": (
            "In the first half, each in turn moves, casts, or makes one routine or shot. The "
            "second half goes in the same order, with no new roll, and holds all further routines "
            "and shots."
        ),
        "in-a-row": (
            "On your turn, move, cast, or make all your attacks in a row.",
            under(
                variants.LONG_SPELLS,
                {
                    "second-half": "A second half follows in the same order, for long spells.",
                    "on-initiative": "",
                },
            ),
        ),
    },
)


@rule(
    "Half-rounds",
    TURN_WATCHER.at("Half-Rounds", TEXT),
    ruling("a bow's second arrow is a second attack; any further attacks follow the second"),
    parts=(attack_routines, long_spells, ties, movement, zombies, weapon_of_speed, breaking_off),
    disputes=(variants.SECOND_ATTACKS,),
    card=_HALVES_CARD,
)
def half_rounds(table: Table, tiers: Sequence[tuple[Who, ...]]) -> None:
    """The winners make their first attacks and cast their short spells, and then the losers do. The
    second half goes in the same order, with no new roll, and holds the second attacks."""
    turns = {who: _turn(table, who) for who in table.able()}
    swift = [act for turn in turns.values() for _, act in turn if _strikes_at_once(table, act)]
    if swift:
        table.explain("placed", weapon_of_speed, "A weapon of speed strikes first.", *swift, by=-1)
        table.turn_comes(act.actor for act in swift)
        table.schedule(
            Slot(FIRST_HALF, "speed"), (replace(act, rule=weapon_of_speed) for act in swift)
        )
        turns = {
            who: [each for each in turn if each[1] not in swift] for who, turn in turns.items()
        }
    for band in BANDS:
        for tier in tiers:
            members = [who for roller in tier for who in members_of(roller) if who in turns]
            table.turn_comes(members if band == FIRST_HALF else ())
            acts = [act for who in members for at, act in turns[who] if at == band]
            if not acts and (band == ROUND_END or isinstance(tier[0], Combatant)):
                continue
            slot = Slot(band, tier[0].heading if len(tier) == 1 else "tie")
            if band == FIRST_HALF and (parting := _parting_blows(table, members)):
                one_by_one(table, slot, parting)
            if len({act.actor.side for act in acts}) < 2:
                one_by_one(table, slot, acts)
                continue
            for moment in filter(None, ties(table, acts, band)):
                table.schedule(slot, moment)


def _strikes_at_once(table: Table, act: Act) -> bool:
    return pace.is_swift(act) and not table.must_close(act.actor)


def _parting_blows(table: Table, members: list[Combatant]) -> list[Act]:
    runners = [who for who in members if table.action(who) == "flee" or table.must_close(who)]
    return [replace(act, rule=breaking_off) for who in runners for act in breaking_off(table, who)]


def _turn(table: Table, who: Combatant) -> list[tuple[str, Act]]:
    if table.action(who) == "cast":
        band = long_spells(table, who)
        why = half_rounds if band == FIRST_HALF else long_spells
        return [(band, act) for act in spell(table, who, why)]
    charges = table.action(who) == "charge"
    acts = move(table, who, movement, ceil(who.move * haste_factor(who) * SEGMENTS * (1 + charges)))
    if (charges or not acts) and table.action(who) in MELEE_ACTIONS:
        acts += _blows(table, who)
    if table.action(who) == "shoot":
        acts += _shots(table, who)
    acts = acts or waiting(table, who) or [Act(who, "other", attack_routines, stand)]
    return [(_half(table, act), act) for act in acts]


def _blows(table: Table, who: Combatant) -> list[Act]:
    open_handed = routines.is_open_handed(table, who)
    count = this_round(table, attack_routines(table, who), extra_last=open_handed)
    waits = table.action(who) == "set" and not table.in_melee(who)
    if waits and not any(map(table.must_close, table.enemies(who))):
        give_up(table, who)
    explain_rate(table, who, attack_routines, count)
    why = zombies if who.has(ZOMBIE) else half_rounds
    perform = _sweeping_blow if routines.sweeps(table, who) else strike
    return list(chain(*in_routines(table, who, "blow", why, perform, count, who.per_routine)))


def _sweeping_blow(table: Table, act: Act) -> None:
    if next_one := at_small_fry(table, act):
        strike(table, next_one)


def _shots(table: Table, who: Combatant) -> list[Act]:
    engagement.beset(table, who, engagement.assailants(table, who))
    if not (count := this_round(table, routines.missiles(table, who))):
        return [Act(who, "other", half_rounds, _reload)]
    explain_rate(table, who, half_rounds, count, "shot")
    return list(chain(*in_routines(table, who, "shot", half_rounds, _shoot, count, 1)))


def _shoot(table: Table, act: Act) -> None:
    if engagement.may_shoot(table, act, shooting_in_melee):
        shoot(table, act)


def _reload(table: Table, act: Act) -> None:
    if engagement.may_shoot(table, act, shooting_in_melee):
        table.tell("wait", act.rule, engagement.RELOADS, act.actor)


def _half(table: Table, act: Act) -> str:
    if shambles(act):
        table.explain("placed", zombies, "As a zombie, {actor} strikes last.", act, by=2)
        return ROUND_END
    waits = routine_of(act).number > 1 and table.holds(variants.SECOND_ATTACKS, "second-half")
    if waits:
        template = "{actor}'s further attacks wait for the second half of the round."
        table.explain("placed", half_rounds, template, act, by=1)
    return SECOND_HALF if waits else FIRST_HALF
