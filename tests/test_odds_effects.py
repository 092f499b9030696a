"""Odds where an act has many victims, heals, or is no attack at all."""

from fractions import Fraction

import icepool
import pytest

import rulescore
from rulescore.systems import registry
from tests.brute_force import brute_force

SYSTEMS = [each.id for each in rulescore.systems()]
HALF = Fraction(1, 2)
PARTY_FIRST = {"party initiative": 6, "orcs initiative": 1}


def chance(cast, system, *question, rounds=1, **keys):
    odds = rulescore.odds(
        rulescore.encounter(combatant=cast, **keys), system, *question, rounds=rounds
    )
    assert odds.exact
    return odds.outcomes


def test_a_fireball_is_one_roll_and_a_save_each():
    hit_points = [6, 9, 16]
    mage = {"name": "Mira", "side": "party", "hp": 1, "action": "cast", "spell": "fireball"}
    mage |= {"spell_damage": "5d6", "targets": "Orc"}
    orcs = {"name": "Orc", "side": "orcs", "hp": hit_points, "saves_on": 13, "hits_on": 1}

    def dies(roll, hp):
        return Fraction(12, 20) * (roll >= hp) + Fraction(8, 20) * (roll // 2 >= hp)

    blast = 5 @ icepool.d6
    rolls = [(roll, Fraction(ways, blast.denominator())) for roll, ways in blast.items()]
    last = sum(each * dies(roll, 16) for roll, each in rolls)
    every = sum(each * dies(roll, 6) * dies(roll, 9) * dies(roll, 16) for roll, each in rolls)
    assert chance([mage, orcs], "cook", "down", "Orc 3", dice=PARTY_FIRST)["yes"] == last
    # Any orc that is left kills her.
    assert chance([mage, orcs], "cook", "down", "Mira", dice=PARTY_FIRST)["no"] == every


def test_a_cure_between_two_blows_is_counted():
    cleric = {"name": "Ilsa", "side": "party", "action": "cast", "spell": "cure light wounds"}
    cleric |= {"spell_damage": "1d6+1", "target": "Brand", "traits": ["cleric"]}
    brand = {"name": "Brand", "side": "party", "hp": 7, "hits_on": 21}
    orc = {"name": "Orc", "side": "orcs", "hp": 99, "damage": "1d8", "target": "Brand"}
    blow = icepool.d20.map(lambda roll: icepool.d8 if roll >= 11 else 0)

    def falls(first, cure, second):
        return first >= 7 or second >= min(7 - first + cure + 1, 7)

    expected = icepool.map(falls, blow, icepool.d6, blow).probability(True)
    orcs_first = {"party initiative": [1, 1], "orcs initiative": [6, 6]}
    found = chance([cleric, brand, orc], "moldvay", "down", "Brand", rounds=2, dice=orcs_first)
    assert found["yes"] == expected


def test_targets_picked_at_random_share_the_risk():
    pair = {"name": "Guard", "side": "party", "count": 3, "hp": 1, "action": "wait"}
    orc = {"name": "Orc", "side": "orcs", "hits_on": 11}
    assert chance([pair, orc], "cook", "down", "Guard 3", tactics="random")["yes"] == HALF / 3


def test_split_attacks_fall_on_each_target():
    pair = {"name": "Guard", "side": "party", "count": 2, "hp": 1, "action": "wait"}
    orc = {"name": "Orc", "side": "orcs", "attacks": 2, "targets": ["Guard 1", "Guard 2"]}
    assert chance([pair, orc], "dnd5", "down", "Guard 2")["yes"] == HALF


SMALL = {"hp": 2, "dex": 10, "damage": "1d2"}
BLAST = {"action": "cast", "spell": "fireball", "spell_damage": "1d2", "casting_time": 1}
CROWDS = {
    "area": BLAST | {"targets": ["Orc", "Imp"]},
    "breath": {"action": "breathe", "targets": ["Orc", "Imp"]},
    "cure": BLAST | {"spell": "cure light wounds", "target": "Brand"},
    "split": {"attacks": 2, "targets": ["Orc", "Imp"]},
}


@pytest.mark.parametrize("system", ["moldvay", "adnd1", "osric2", "adnd2"])
@pytest.mark.parametrize("deed", CROWDS)
def test_a_crowded_moment_taken_apart_gives_the_odds_of_the_whole(system, deed):
    cast = [
        {"name": "Mira", "side": "party"} | SMALL | CROWDS[deed],
        {"name": "Brand", "side": "party", "target": "Imp"} | SMALL,
        {"name": "Orc", "side": "orcs", "target": "Brand"} | SMALL,
        {"name": "Imp", "side": "orcs", "target": "Brand"} | SMALL,
    ]
    tied = {"party initiative": [3, 3], "orcs initiative": [3, 3]}

    fight = rulescore.encounter(combatant=cast, dice=tied)
    for who in ("Imp", "Brand"):
        whole = brute_force(fight, registry.system(system), "down", who, rounds=2)
        assert chance(cast, system, "down", who, rounds=2, dice=tied) == whole


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("action", ["turn-undead", "drink"])
def test_a_turning_or_a_potion_has_its_place_in_the_order(system, action):
    cast = [
        {"name": "Ilsa", "side": "party", "action": action, "dex": 10, "hp": 99},
        {
            "name": "Wight",
            "side": "dead",
            "traits": ["undead"],
            "saves_on": 1,
            "dex": 10,
            "kills_on": 13,
        },
    ]
    for winner in ("party", "dead"):
        fight = rulescore.encounter(combatant=cast, wins_initiative=winner)
        played = rulescore.play(fight, system)
        dice = {}
        for answer in (each for event in played.events for each in event.answers if each.die):
            dice.setdefault(answer.label, []).append(answer.value)
        at = {
            event.actor: place
            for place, moment in reversed([*enumerate(played.rounds[-1].moments)])
            for event in moment.events
            if event.kind in ("deed", "attack")
        }
        lead = at.get("Wight", 99) - at.get("Ilsa", 99)
        order = "Ilsa,Wight" if lead > 0 else "Wight,Ilsa" if lead else "Ilsa+Wight"
        assert chance(cast, system, "order", dice=dice) == {order: 1}


def test_a_comparison_counts_a_turning_as_acting():
    cast = [
        {"name": "Ilsa", "side": "party", "action": "turn-undead"},
        {"name": "Wight", "side": "dead", "traits": ["undead"], "saves_on": 1},
    ]
    fight = rulescore.encounter(combatant=cast, wins_initiative="party")
    for summary in rulescore.compare(fight, "cook", "dnd5").systems:
        assert [turn.actors for turn in summary.order] == [("Ilsa",), ("Wight",)]


def test_a_cantrip_can_be_lost_in_any_round():
    mage = {"name": "Mira", "side": "party", "hp": 99, "action": "cast", "spell": "zap"}
    mage |= {"spell_level": 0, "casting_time": 1}
    orc = {"name": "Orc", "side": "orcs", "action": "shoot", "weapon": "sling", "damage": 1}
    # Each round the orcs win 15 rolls in 36, and hit half the time.
    kept = 1 - Fraction(15, 36) * HALF
    assert chance([mage, orc], "cook", "spell-lost", "Mira", rounds=3)["no"] == kept**3
