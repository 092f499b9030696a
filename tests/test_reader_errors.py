"""Bad encounters get an `InputError` that names the place and the mend, and nothing else."""

import pytest

import rulescore
from rulescore.model.limits import MAX_BYTES

# The second combatant is open, so that line 7 adds to it.
DUEL = '[[combatant]]\nname = "Ana"\nside = "reds"\n[[combatant]]\nname = "Orc"\nside = "orcs"\n'


def complaint(tmp_path, content):
    file = tmp_path / "fight.toml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(rulescore.InputError) as raised:
        rulescore.load(file)
    return str(raised.value).removeprefix(f"{file}: ")


@pytest.mark.parametrize(
    ("ending", "place", "mend"),
    [
        ('wepon = "mace"', "combatant 2 (Orc)", 'Did you mean "weapon"?'),
        ("hit_points = 3", "combatant 2 (Orc)", 'Did you mean "hp"?'),
        ("check_surprise = true", "combatant 2 (Orc)", "Move it to the top of the file"),
        ('weapon = "halbred"', "(Orc), weapon", 'Did you mean "halberd"?'),
        ('weapon = "katana"', "(Orc), weapon", "Choose from: long sword,"),
        ('target = "Anna"', "(Orc), target", 'Did you mean "Ana"?'),
        ('target = "Orc"', "(Orc), target", "Name an enemy"),
        ('spell = "firebal"', "(Orc), spell", 'Did you mean "fireball"? For a spell of your own'),
        ('traits = ["elff"]', "(Orc), traits", 'Did you mean "elf"?'),
        ('traits = ["elf", 3]', "(Orc), traits item 2", "Put it in quotes"),
        ('size = "x"', "(Orc), size", "tiny, small, medium, large, huge, gargantuan"),
        ("hp = 0", "(Orc), hp", "at least 1"),
        ("hp = true", "(Orc), hp", "a whole number"),
        ("hp = 2.5", "(Orc), hp", "a whole number"),
        ("hits_on = 22", "(Orc), hits_on", "at most 21"),
        ("kills_on = 14", "(Orc), kills_on", "at most 13"),
        ("move = 120", "(Orc), move", "an unburdened human has 12"),
        ("morale = 13", "(Orc), morale", "from 2 to 12"),
        ('surprised = "maybe"', "(Orc), surprised", "true or false"),
        ('attacks = "3/0"', "(Orc), attacks", '"3/2"'),
        ('attacks = "1 1/2"', "(Orc), attacks", '"3/2"'),
        ('distance = "10 yards"', "(Orc), distance", "the number alone"),
        ('hp = "7, 5"\ncount = 3', "(Orc), hp", "it lists 2 creatures, but count is 3"),
        ('hp = "1,200"', "(Orc), hp", "Write 1200 or 1, 200"),
        ("hp = [7, 0]", "(Orc), hp", "at least 1"),
        ("hp = 7, 5, 5", "line 7", "hp = [7, 5, 5]"),
        ('damage = "1-4/1-4/2-8"\nattacks = 2', "(Orc), attacks", "or give 6 for two"),
        ("damage = 1-8", "line 7", "Put text in quotes"),
        ('move = "40\'"', "(Orc), move", "120' (40') for feet a round in B/X, or speed = 40"),
        ('move = "120 ft"', "(Orc), move", '12" for AD&D'),
        ('move = "fast"', "(Orc), move", 'Write it like 9"'),
        ('move = 9"', "line 7", "move = '9\"'"),
        ("move = 9\nspeed = 30", "(Orc)", "Remove one"),
        ("speed = '9\"'", "(Orc), speed", "For inches, use move"),
        ('ac = "7 (5)"', "(Orc), ac", "give one number"),
        ('dex = "+2"', "(Orc), dex", "Give the bonus as initiative"),
        ("dex = -1", "(Orc), dex", "Give the bonus as initiative"),
        ("to_hit = 4", "(Orc)", "attack_bonus for a bonus to the roll, hits_on for the number"),
        ("range = 60", "(Orc)", "range comes from the system"),
        ('class = "thieff"', "(Orc), class", 'Did you mean "thief"?'),
        ('plan = [{ round = 2, weapon = "mace +1" }]', "plan 1, weapon", "weapon_bonus"),
        ('stats = "a big orc"', "(Orc), stats", "no figure that can be read"),
        ('stats = "AC 6; MV 9"; HD 1"', "line 7", "three single quotes"),
        ('stats = "AC 6; HD 1. Chief: AC 4; HD 3"', "(Orc), stats", "several creatures"),
        ('action = "melee"', "(Orc), action", 'Did you mean "attack"?'),
        ("attacks = 21", "(Orc), attacks", "limit of 20"),
        ('damage = "6-1"', "(Orc), damage", 'Write it like "1d8"'),
        ('damage = "1d6 1"', "(Orc), damage", 'Write it like "1d8"'),
        ('damage = "101d6"', "(Orc), damage", "limit of 1 to 100 dice"),
        ('damage = "99999999999d6"', "(Orc), damage", "limit of 1 to 100 dice"),
        ('damage = "1d1001"', "(Orc), damage", "limit of 1 to 1,000 sides"),
        ("count = 200", "combatant", "limit of 200 combatants"),
        ("count = 1000000000000", "combatant", "limit of 200 combatants"),
        ('id = "c1"', "(Orc), id", "Choose another"),
        ('plan = [{ action = "flee" }]', "(Orc), plan 1", '"round" is missing'),
        ("plan = [{ round = 2 }, { round = 2 }]", "(Orc), plan 2", "Remove one"),
        ("plan = [{ round = 101 }]", "plan 1, round", "at most 100"),
        ('armour = "plate"\narmor = "chain"', "(Orc)", "given twice"),
        ('[[combatant]]\nname = "Eno"', "combatant 3 (Eno)", '"side" is missing'),
        ('[[combatant]]\nname = " "\nside = "x"', "name", "Give it some text"),
        ('[dice]\n"Orc atack" = 3', 'dice, "Orc atack"', 'Did you mean "attack"?'),
        ('[dice]\n"Ork attack" = 3', 'dice, "Ork attack"', 'Did you mean "Orc"?'),
        ("[dice]\ninitiative = 3", 'dice, "initiative"', "Put the name first"),
        ('[dice]\n"Orc attack" = [3, "x"]', 'dice, "Orc attack"', "a whole number"),
        ('[dice]\n"Orc attack" = 3\n"orc attack" = 4', 'dice, "orc attack"', "one list"),
        ("[dice]\ntitle = 'x'", "dice", "Move it to the top of the file"),
        ('[rulings]\nbx-tie = "reroll"', "rulings", 'Did you mean "bx-ties"?'),
        ('[rulings]\nbx-ties = "x"', "rulings, bx-ties", "simultaneous, reroll"),
        ('[rulings]\nbx-ties = "reroll"\nBX_ties = "reroll"', "bx-ties", "given twice"),
        ("damage = 1d8", "line 7 (damage = 1d8)", "Put text in quotes"),
        ("attacks = 3/2", "line 7", "Put text in quotes"),
        ("weapon = “mace”", "line 7", "straight quotes"),
        ('weapon = "mace\n', "line 7", "Close the quotes"),
        ("surprised = True", "line 7", "lower case"),
        ("hp =\xa08", "line 7 (hp = 8)", "no-break space"),
        ("```", "line 7", "Remove this line"),
        ("hp: 8", "line 7", "Put = between"),
        ("hp = 8\nhp = 9\n", "line 8", "Give each key once"),
        ("[combatant]\n", "line 7", "[[combatant]]"),
        ("[dice]\nreds initiative = 3", "line 8", '"party initiative" = 4'),
    ],
)
def test_the_message_names_the_place_and_the_mend(tmp_path, ending, place, mend):
    message = complaint(tmp_path, DUEL + ending)
    assert place in message
    assert mend in message.partition(place)[2]


BAD_FILES = {
    "no combatants": "",
    "two sides or more": DUEL.replace("orcs", "Reds"),
    '"reds." and "reds" would be two sides': DUEL.replace("orcs", "reds."),
    "reads formats 1 to 2, not 3": "Format = 3\nweather = 'wet'\n" + DUEL,
    "Put it under [[combatant]]": 'name = "Ana"',
    "[[two brackets]]": '[combatant]\nname = "Ana"',
    "State the distance for one": DUEL.replace('"reds"', '"reds"\ndistance = 5') + "distance = 9",
    "limit of 256 KB": DUEL + "#" * MAX_BYTES,
    "limit of 100 characters": DUEL.replace("Ana", "A" * 101),
    "Save it as UTF-8": DUEL.encode("utf-16"),
    "not UTF-8": DUEL.replace("Ana", "Zoë").encode("cp1252"),
    "line endings": DUEL.replace("\n", "\r"),
    "no comma before": '{"title": "x",\n}',
    "nested too deeply": "x = " + "[" * 100_000,
    "line 1 (```json): not valid JSON": '```json\n{"title": "x"}\n```',
    "thousands of digits": DUEL + "hp = " + "9" * 5000,
    "at most 1000000": DUEL + "damage = 0x" + "f" * 5000,
    "line 2 (oops}): not valid JSON": '{"title": "x",\noops}',
    '"hp" is given twice': '{"combatant": [{"hp": 1, "hp": 2}]}',
    "YAML. An encounter is a TOML or JSON": "combatant:\n  - name: Ana\n    ac: 5\n    hp: 3",
    "a table, such as CSV. An encounter is": "name,side,hp\nAna,reds,8\nOrc,orcs,5\n",
    "such as CSV": "Name\tAC\tHP\nAna\t5\t8\n",
    "goes under a combatant's key stats": 'Orc: AC 6; MV 9"; HD 1; hp 5',
    'another program\'s, since it has "Id" and "HP"': '{"Id": "x", "HP": {"Value": 7}}',
    'since it has "Round" and "StatBlock"': '{"Combatants": [{"StatBlock": {}}], "Round": 1}',
    'since it has "index" and "hit_points"': '[{"index": "orc", "hit_points": 15}]',
    '{"combatant": [...]}': '[{"name": "Ana"}]',
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_bad_files(tmp_path, message):
    assert message in complaint(tmp_path, BAD_FILES[message])


def test_a_message_holds_no_control_characters(tmp_path):
    assert complaint(tmp_path, DUEL + r'"\u001b[2J\n" = 1').isprintable()
