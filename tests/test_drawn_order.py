"""Odds that draw only part of the order, against those that try every whole one."""

import random

import pytest

import rulescore
from rulescore.analysis.odds.drawing.shortcuts import Shortcuts
from rulescore.model import terms
from rulescore.systems import registry
from tests.brute_force import brute_force

_SPELLS = ("magic missile", "magic missile", "web", "cure light wounds", "fire bolt", "shield")
IN_TURNS = ("dnd3", "dnd35", "dnd4", "dnd5", "dnd5-speed-factor", "dnd2024", "greyhawk")


def scuffle(system, seed):
    """Four or five who roll in different ways, with so few hit points that many fall."""
    luck = random.Random(seed)
    own = [each for each in system.reads if not isinstance(each, str)]
    actions = [each.key for each in (*terms.BASIC_ACTIONS, *own) if isinstance(each, terms.Action)]
    traits = sorted({each.key for each in own if isinstance(each, terms.Trait)})

    def anyone(name, side, foes, **fixed):
        action = luck.choice(["attack"] * 5 + ["shoot", "charge", "cast", luck.choice(actions)])
        keys = {"name": name, "side": side, "action": action, "hp": luck.randint(1, 3)}
        keys |= {"damage": luck.choice(["1", "1d2"]), "dex": luck.choice([10, 10, 11, 16])} | fixed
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
    keys["rulings"] = {
        each.id: luck.choice([*each.readings]) for each in system.disputes if luck.random() < 0.15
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


@pytest.mark.parametrize("system", IN_TURNS)
def test_turns_drawn_one_at_a_time_give_the_odds_of_every_whole_order(system, drawn):
    first, system = 4 * IN_TURNS.index(system), registry.system(system)
    for seed in range(first, first + 4):
        fight, question = scuffle(system, seed), question_for(seed)
        assert rulescore.odds(fight, system, *question).outcomes == brute_force(
            fight, system, *question
        )
    assert any(drawn)
