"""Odds that draw only part of the order, against those that try every whole one."""

import random

import pytest

import rulescore
from rulescore.analysis.odds.drawing import turns
from rulescore.analysis.odds.drawing.shortcuts import Shortcuts
from rulescore.dice import exhaustive, rankings
from rulescore.model import terms
from rulescore.systems import registry
from tests.brute_force import brute_force

_SPELLS = ("magic missile", "magic missile", "web", "cure light wounds", "fire bolt", "shield")
IN_TURNS = ("dnd3", "dnd35", "dnd4", "dnd5", "dnd5-speed-factor", "dnd2024", "greyhawk")
_EACH_ROLLS = {"rolls": "individual", "die": "d4", "ties": "reroll", "dexterity": "modern"}
HOUSE_RULES = (
    rulescore.house_rule(**_EACH_ROLLS, declare="spells", interruption="check").id,
    rulescore.house_rule(**_EACH_ROLLS, first="low", extra_attacks="end-of-round").id,
)


def scuffle(system, seed, *, plain=False):
    """Four or five who roll in different ways, with so few hit points that many fall.

    A plain one has no casters and no rulings."""
    luck = random.Random(seed)
    own = [each for each in system.reads if not isinstance(each, str)]
    actions = [each.key for each in (*terms.BASIC_ACTIONS, *own) if isinstance(each, terms.Action)]
    traits = sorted({each.key for each in own if isinstance(each, terms.Trait)})

    def anyone(name, side, foes, **fixed):
        action = luck.choice(["attack"] * 5 + ["shoot", "charge", "cast", luck.choice(actions)])
        keys = {"name": name, "side": side, "action": action, "hp": luck.randint(1, 3)}
        keys |= {"damage": luck.choice(["1", "1d2"]), "dex": luck.choice([10, 10, 11, 16])} | fixed
        if keys["action"] == "cast" and plain:
            keys["action"] = "attack"
        keys["weapon"] = luck.choice(["spear", "dagger", "glaive"])
        if keys["action"] == "shoot":
            keys["weapon"] = "sling"
        if keys["action"] == "cast":
            keys |= {"spell": luck.choice(_SPELLS), "spell_damage": "1d2"}
        for chance, more in (
            (0.6, {"target": luck.choice(foes)}),
            (0.15, {"attacks": 2}),
            (0.2, {"initiative_bonus": luck.choice([-2, 4, 19, 25])}),
            (0.3, {"traits": luck.sample(traits, 1)}),
            (0.02, {"surprised": True}),
        ):
            keys |= more if luck.random() < chance else {}
        return keys

    cast = [
        anyone("Mira", "party", ["Orc", "Chief"], action="cast"),
        anyone("Brand", "party", ["Orc", "Chief"]),
        anyone("Orc", "orcs", ["Mira", "Brand"], count=luck.choice([1, 2, 2])),
        anyone("Chief", "orcs", ["Mira", "Brand"]),
    ]
    keys = {}
    for chance, more in (
        (0.3, {"distance": luck.choice([10, 30, 50])}),
        (0.1, {"tactics": luck.choice(["spread", "random", "front"])}),
        (0.1, {"dice": {"Brand initiative": luck.randint(1, 4)}}),
        (0.1, {"dice": {"Chief attack": 20}}),
        (0.3, {"choices": {"Mira melee casting": "stand"}}),
    ):
        keys |= more if luck.random() < chance else {}
    disputes = () if plain else system.disputes
    keys["rulings"] = {
        each.id: luck.choice([*each.readings]) for each in disputes if luck.random() < 0.15
    }
    return rulescore.encounter(combatant=cast, **keys)


def question_for(seed):
    return (("down", "Mira"), ("down", "Chief"), ("down", "Brand"), ("spell-lost", "Mira"))[
        seed % 4
    ]


@pytest.fixture
def drawn(monkeypatch):
    """For each opening that was offered the shortcut, whether it took it."""
    taken, settle = [], Shortcuts.settle

    def spied(self, bits):
        found = yield from settle(self, bits)
        taken.append(found is not None)
        return found

    monkeypatch.setattr(Shortcuts, "settle", spied)
    return taken


@pytest.mark.parametrize("system", [*IN_TURNS, *HOUSE_RULES])
def test_turns_drawn_one_at_a_time_give_the_odds_of_every_whole_order(system, drawn):
    first, system = 4 * (*IN_TURNS, *HOUSE_RULES).index(system), registry.system(system)
    for seed in range(first, first + 4):
        fight, question = scuffle(system, seed), question_for(seed)
        assert rulescore.odds(fight, system, *question).outcomes == brute_force(
            fight, system, *question
        )
    assert any(drawn)


@pytest.mark.parametrize("system", [*IN_TURNS, *HOUSE_RULES, "basic-fantasy", "adnd2-individual"])
def test_a_place_from_two_openings_is_that_of_every_whole_order(system):
    system = registry.system(system)
    for seed, name in enumerate(("Mira", "Chief", "Brand")):
        # Otherwise the second edition needs every fall of the dice, and not just each order.
        fight = scuffle(system, seed, plain=True)
        whole = brute_force(fight, system, "place", name)
        assert rulescore.odds(fight, system, "place", name).outcomes == whole


@pytest.mark.parametrize("system", ["holmes", "shadowdark"])
def test_orders_that_a_rule_cannot_tell_apart_may_be_merged(system, monkeypatch):
    system = registry.system(system)
    fights = [(scuffle(system, seed), system, *question_for(seed)) for seed in range(4)]
    merged = [rulescore.odds(*each).outcomes for each in fights]
    monkeypatch.setattr(exhaustive, "settled_orders", rankings._every_settled_order)
    assert merged == [brute_force(*each) for each in fights]


@pytest.mark.parametrize("system", ["dnd3", "dnd35", "dnd4"])
def test_a_place_allows_for_a_blow_that_waits_for_a_charge(system):
    fight = rulescore.encounter(
        combatant=[
            {"name": "Mira", "side": "party", "action": "cast", "target": "Orc"},
            {"name": "Brand", "side": "party", "action": "charge", "target": "Chief"},
            {"name": "Orc", "side": "orcs", "action": "charge"},
            {"name": "Chief", "side": "orcs", "target": "Brand"},
        ]
    )
    whole = brute_force(fight, registry.system(system), "place", "Chief")
    assert rulescore.odds(fight, system, "place", "Chief").outcomes == whole


@pytest.mark.parametrize("system", ["dnd35", "dnd5", "greyhawk"])
def test_one_who_falls_and_is_healed_still_has_a_turn(system, drawn):
    cure = {"action": "cast", "spell": "cure light wounds", "target": "Brand"}
    fight = rulescore.encounter(
        combatant=[
            {"name": "Brand", "side": "party", "hp": 1, "damage": "1", "target": "Chief"},
            {"name": "Osk", "side": "party", "hp": 9} | cure,
            {"name": "Orc", "side": "orcs", "damage": "1", "target": "Brand"},
            {"name": "Chief", "side": "orcs", "hp": 1, "action": "wait"},
        ]
    )
    whole = brute_force(fight, registry.system(system), "down", "Chief")
    assert rulescore.odds(fight, system, "down", "Chief").outcomes == whole
    assert any(drawn)


@pytest.mark.parametrize("system", [*IN_TURNS, *HOUSE_RULES])
def test_turns_put_in_every_order_match_a_round_opened_in_each(system, drawn, monkeypatch):
    fights = [scuffle(registry.system(system), seed) for seed in range(3)]
    rearranged = [rulescore.odds(each, system, "order").outcomes for each in fights]
    assert any(drawn)
    monkeypatch.setattr(turns, "_ENTRANTS", ())
    assert rearranged == [rulescore.odds(each, system, "order").outcomes for each in fights]
