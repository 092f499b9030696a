"""What scripts outside the project rely on. Add to these lists, but never change or remove."""

import re
from inspect import Parameter, signature
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct

import rulescore

MANUAL = (Path(__file__).parent.parent / "docs/manual/python.md").read_text(encoding="utf-8")

TYPES = {"Comparison", "Encounter", "Fight", "InputError", "Odds"}
FUNCTIONS = {
    "systems": "()",
    "examples": "()",
    "load": "(path)",
    "encounter": "(**contents)",
    "example": "(name, **changes)",
    "house_rule": "(**keys)",
    "play": "(encounter, system=None, *, rounds=None, seed=None, rulings=None, answers=None, "
    "ask=False, order_only=False)",
    "compare": "(encounter, *systems, rounds=1, seed=None, rulings=None)",
    "odds": "(encounter, system, question, *names, rounds=1, rulings=None, now=False, "
    "each_reading=False, trials=None)",
    "narrate": "(fight)",
}
FIELDS = {
    "SystemInfo": "id name year",
    "ExampleInfo": "name title",
    "Fight": "system title seed combatants rounds over winner readings assumptions ignored "
    "unused_dice waiting_for",
    "Standing": "name side hp out formerly group",
    "Round": "number system clock moments relations timings after order",
    "Place": "label parts together follows tied before after",
    "Part": "name actors does",
    "Slot": "band tick",
    "Moment": "label slot follows events",
    "Event": "kind actor target hit damage spell among rule text answers",
    "Answer": "address label die value origin options overruled prompt wordings",
    "Relation": "first second relation rule text",
    "ActName": "actor act nth",
    "Timing": "actor what segment start",
    "Prompt": "address label prompt die lowest highest options wordings context point "
    "declaring upcoming",
    "Declaring": "address id name action target weapon spell",
    "Upcoming": "label actors",
    "Comparison": "title seed systems parting",
    "Summary": "system order spells fight",
    "Turn": "actors follows",
    "SpellFate": "caster fate rule",
    "Divergence": "round branches",
    "Branch": "system text rule because",
    "Odds": "system question exact outcomes labels trials intervals readings assumptions "
    "unused_dice rivals matters_most unsettled",
    "Rival": "dispute reading exact outcomes intervals",
}


def test_the_exports():
    assert set(rulescore.__all__) == TYPES | set(FUNCTIONS)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_arguments(name):
    found = signature(getattr(rulescore, name))
    bare = [each.replace(annotation=Parameter.empty) for each in found.parameters.values()]
    assert str(found.replace(parameters=bare, return_annotation=found.empty)) == FUNCTIONS[name]
    assert f"`{name}(" in MANUAL


def structs_in(kind):
    inner = get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Struct):
        yield kind
        inner = get_type_hints(kind).values()
    for each in inner:
        yield from structs_in(each)


def test_the_fields_of_every_result():
    results = [get_type_hints(getattr(rulescore, name))["return"] for name in FUNCTIONS]
    found = {
        each.__name__: set(each.__struct_encode_fields__)
        for result in results
        for each in structs_in(result)
    }
    assert found == {name: set(fields.split()) for name, fields in FIELDS.items()}


def test_the_manual_names_every_field():
    assert set(" ".join(FIELDS.values()).split()) <= set(re.findall(r"`(\w+)`", MANUAL))


def test_a_saved_fight_is_compared_with_its_own_seed():
    saved = rulescore.example("gatehouse", saved={"system": "cook", "seed": 7})
    assert rulescore.compare(saved, "cook").systems[0].fight == rulescore.play(saved)
