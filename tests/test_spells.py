"""Spells by name: each edition's catalogue, and what is said when it does not settle a figure."""

from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest

import rulescore
from rulescore.model import catalogues
from rulescore.model.spells import SpellList, listed_spell, spell_under
from tests.encounters import SYSTEMS

LISTS = get_args(SpellList)

# How many spells the books list at each level, from the first.
FIRST_EDITION = {
    "cleric": [12, 12, 12, 10, 10, 10, 10],
    "druid": [12, 12, 12, 12, 10, 10, 10],
    "illusionist": [12, 12, 12, 8, 8, 8, 6],
    "magic-user": [30, 24, 24, 24, 24, 24, 16, 16, 12],
}
BY_CLASS = {
    "bx": {"cleric": [8, 8, 6, 6, 6], "magic-user": [12] * 6},
    "adnd1": FIRST_EDITION,
    "osric2": FIRST_EDITION,
    "osric3": FIRST_EDITION | {"illusionist": [12, 12, 12, 8, 8, 8, 5]},
    "adnd2": {
        "priest": [24, 28, 30, 25, 23, 22, 22],
        "wizard": [45, 43, 36, 42, 40, 40, 26, 22, 18],
    },
}
# From cantrips up.
FIFTH_EDITION = {
    "srd51": [24, 49, 54, 42, 31, 37, 31, 20, 16, 15],
    "srd52": [27, 57, 57, 42, 34, 38, 31, 20, 17, 16],
}


def duel(**keys):
    caster = {"name": "Mira", "side": "party", "action": "cast"} | keys
    return rulescore.encounter(combatant=[caster, {"name": "Orc", "side": "foes", "hp": 500}])


def figures(spell_list, *traits, **keys):
    return spell_under(duel(**keys).combatants[0].plan[1].spell, spell_list, frozenset(traits))


def rows(spell_list):
    return [row for each in catalogues.versions(spell_list).values() for row in each]


@pytest.mark.parametrize("spell_list", BY_CLASS)
def test_each_class_has_as_many_spells_of_each_level_as_its_book(spell_list):
    listed = Counter((*row.classes, row.level) for row in rows(spell_list) if not row.note)
    assert listed == {
        (caster, level): count
        for caster, counts in BY_CLASS[spell_list].items()
        for level, count in enumerate(counts, 1)
    }


def test_each_reference_document_is_whole():
    for spell_list, counts in FIFTH_EDITION.items():
        assert Counter(row.level for row in rows(spell_list)) == dict(enumerate(counts))
    assert len({row.name for row in rows("srd35")}) == 605


@pytest.mark.parametrize("spell_list", LISTS)
def test_every_spell_is_read_by_its_name_and_has_its_class_s_level(spell_list):
    for row in rows(spell_list):
        spell = duel(spell=row.name.title()).combatants[0].plan[1].spell
        for caster in row.classes:
            trait = {"priest": "cleric", "domain": "cleric", "wizard": "magic-user"}.get(
                caster, caster
            )
            found = spell_under(spell, spell_list, frozenset([trait]))
            assert found.level == row.level, row
            assert not row.time.isdigit() or found.casting_time == int(row.time), row


def test_every_name_has_figures_under_every_edition():
    for name in catalogues.names().values():
        for spell_list in LISTS:
            assert spell_under(listed_spell(name.spelt), spell_list, frozenset()).casting_time > 0


@pytest.mark.parametrize(
    ("spell_list", "caster", "name", "level", "segments"),
    [
        ("adnd1", "cleric", "light", 1, 4),
        ("osric2", "cleric", "light", 1, 4),
        ("osric3", "cleric", "light", 1, 4),
        ("adnd2", "cleric", "light", 1, 4),
        ("adnd1", "paladin", "light", 1, 4),
        ("adnd1", "", "light", 1, 1),
        ("adnd1", "druid", "entangle", 1, 3),
        ("adnd2", "druid", "entangle", 1, 4),
        ("osric2", "cleric", "hold person", 2, 5),
        ("osric2", "magic-user", "hold person", 3, 3),
        ("osric2", "", "cure light wounds", 1, 5),
        ("osric2", "druid", "cure light wounds", 2, 4),
        ("osric2", "cleric", "cause light wounds", 1, 5),
        ("osric2", "illusionist", "phantasmal force", 1, 1),
        ("osric2", "magic-user", "darkness", 2, 2),
        ("osric2", "cleric", "darkness", 1, 4),
        ("osric2", "cleric", "chant", 2, 100),
        ("osric3", "cleric", "chant", 2, 10),
        ("adnd2", "cleric", "chant", 2, 20),
        ("adnd2", "cleric", "resist cold", 2, 5),
        ("osric2", "", "Bigby’s Clenched Fist", 8, 8),
        ("bx", "cleric", "bless", 2, 10),
        ("srd35", "", "sleep", 1, 10),
        ("srd51", "", "identify", 1, 100),
    ],
)
def test_level_and_casting_time(spell_list, caster, name, level, segments):
    spell = figures(spell_list, caster, spell=name)
    assert (spell.level, spell.casting_time) == (level, segments)


@pytest.mark.parametrize(
    ("spell_list", "name", "level", "takes", "concentration"),
    [
        ("srd35", "bless", 1, "action", False),
        ("srd35", "summon monster 3", 3, "round", False),
        ("srd51", "bless", 1, "action", True),
        ("srd51", "shield", 1, "reaction", False),
        ("srd51", "healing word", 1, "bonus action", False),
        ("srd51", "prayer of healing", 2, "longer", False),
        ("srd51", "shocking grasp", 0, "action", False),
        ("srd51", "sleep", 1, "action", False),
        ("srd52", "sleep", 1, "action", True),
        ("srd51", "Tasha's hideous laughter", 1, "action", True),
    ],
)
def test_what_a_modern_spell_takes(spell_list, name, level, takes, concentration):
    spell = figures(spell_list, spell=name)
    assert (spell.level, spell.takes, spell.concentration) == (level, takes, concentration)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fire Ball", "fireball"),
        ("Color Spray", "colour spray"),
        ("Silence, 15′ Radius", "silence 15' radius"),
        ("silence 15' r.", "silence 15' radius"),
        ("Prot. from Evil, 10-ft Radius", "protection from evil 10' radius"),
        ("Cure Lt. Wounds*", "cure light wounds"),
        ("magic missile (x2)", "magic missile"),
        ("Neutralize Poison", "neutralise poison"),
        ("Purify Food & Drink", "purify food and drink"),
        ("Power Word, Stun", "power word stun"),
        ("Hold Person, Mass", "mass hold person"),
        ("Tenser's Floating Disk", "tenser's floating disc"),
        ("Pass-Wall", "passwall"),
    ],
)
def test_a_name_as_it_is_printed(typed, name):
    assert figures("adnd1", spell=typed).name == name


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"spell": "sleep", "casting_time": 4}, ("sleep", 1, 4, "disable")),
        ({"spell": "fireball", "spell_level": 5}, ("fireball", 5, 3, "damage")),
        ({"spell": "cure wounds", "spell_damage": "2d8"}, ("cure wounds", 1, 5, "heal")),
        ({"spell": "Zap", "spell_level": 2, "spell_damage": "2d6"}, ("Zap", 2, 2, "damage")),
        ({"spell": "Rot of Ages (3 segments)"}, ("Rot of Ages", 3, 3, "none")),
        ({"spell": "zap, 1 seg"}, ("zap", 1, 1, "none")),
        ({"spell": "zap 12 segments"}, ("zap", 9, 12, "none")),
        ({"spell": "zap (Level 2)", "casting_time": 7}, ("zap", 2, 7, "none")),
        ({"spell": "sleep (4 segments)"}, ("sleep", 1, 4, "disable")),
        ({"casting_time": 6, "spell_effect": "Disable"}, ("a spell", 6, 6, "disable")),
    ],
)
def test_what_is_stated_goes_over_the_catalogue(keys, expected):
    spell = figures("adnd1", **keys)
    assert (spell.name, spell.level, spell.casting_time, spell.effect) == expected


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("magic missle", ['"magic missile"']),
        ("lightening bolt", ['"lightning bolt"']),
        ("firebal", ['"fireball"']),
        ("slepe", ['"sleep"']),
        ("cure light", ['"cure light wounds"']),
        ("firewall", []),
        ("ice bolt", []),
        ("lightning ball", []),
        ("mass harm", []),
        ("toll the dead", []),
        ("?", []),
    ],
)
def test_an_unlisted_spell_asks_for_its_time_and_is_offered_no_other_spell(typed, offered):
    with pytest.raises(rulescore.InputError, match="add its time or level") as refusal:
        duel(spell=typed)
    _, asked, rest = refusal.value.problem.partition("Did you mean ")
    assert (rest.split("?")[0].split(" or ") if asked else []) == offered


@pytest.mark.parametrize(
    ("system", "keys", "said"),
    [
        ("adnd1", {"spell": "light"}, "it is the magic-user's version"),
        ("adnd1", {"spell": "light", "traits": ["cleric"]}, None),
        ("adnd1", {"spell": "light", "casting_time": 2}, None),
        ("adnd1", {"spell": "fireball"}, None),
        ("cook", {"spell": "light"}, None),
        ("cook", {"spell": "flame strike"}, "figures of flame strike in OSRIC 2"),
        ("adnd1", {"spell": "fire bolt"}, "No casting_time is given for fire bolt"),
        ("adnd1", {"spell": "cure wounds"}, "AD&D lists cure wounds as cure light wounds"),
        ("osric2", {"spell": "wish"}, "no fixed casting time"),
        ("adnd1", {"spell": "zap", "spell_level": 4}, "for zap, so it is taken as 4"),
    ],
)
def test_a_choice_of_figures_is_said_where_it_matters(system, keys, said):
    assumed = rulescore.play(duel(**keys, target="Orc"), system, seed=1).assumptions
    about_it = " ".join(each for each in assumed if keys["spell"] in each)
    assert said in about_it if said else not about_it


def test_a_cleric_s_light_is_spoiled_more_often_than_a_magic_user_s():
    goblin = {"name": "Goblin", "side": "foes", "weapon": "sling", "action": "shoot", "hits_on": 1}
    priest = {"name": "Priest", "side": "party", "action": "cast", "spell": "light"}
    for traits, lost in ((["cleric"], Fraction(7, 12)), ([], Fraction(5, 12))):
        met = rulescore.encounter(combatant=[priest | {"traits": traits}, goblin])
        assert rulescore.odds(met, "adnd1", "spell-lost", "Priest").outcomes["yes"] == lost


@pytest.mark.parametrize("system", [each.id for each in SYSTEMS])
def test_spells_of_hours_and_of_an_instant_play_under_every_system(system):
    for name in ("find familiar", "hellish rebuke", "misty step", "wish", "striking"):
        fight = rulescore.play(duel(spell=name, hp=500, kills_on=13), system, rounds=2, seed=1)
        assert name in " ".join(
            [*(e.text for r in fight.rounds for e in r.events), *fight.assumptions]
        )
