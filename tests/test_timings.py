"""The segments that rules compare, and the ruler that shows them."""

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import astuple

import rulescore
from rulescore.render.html.fight import round_picture
from rulescore.render.picture.posters import round_poster

MIRA = {"name": "Mira", "side": "party", "action": "cast", "spell": "fireball", "hp": 99}
FIREBALL = ("Mira", "fireball", 3, 1)
BOW = {"action": "shoot", "weapon": "long bow"}


def play(foe, ours, theirs, system="adnd1", mira=MIRA, **rulings):
    cast = [mira, {"name": "Gnoll", "side": "gnolls", "hp": 99} | foe]
    dice = {"party initiative": ours, "gnolls initiative": theirs}
    rulings = {f"adnd1-{key.replace('_', '-')}": each for key, each in rulings.items()}
    encounter = rulescore.encounter(combatant=cast, dice=dice)
    return rulescore.play(encounter, system, seed=1, rulings=rulings)


def timings(fight):
    return [[astuple(each) for each in compared] for compared in fight.rounds[-1].timings]


@pytest.mark.parametrize(
    ("foe", "dice", "rival"),
    [
        (BOW, (5, 2), ("Gnoll", "long bow", 5, None)),  # The caster's die.
        ({"weapon": "long sword"}, (6, 2), ("Gnoll", "long sword", 3, None)),  # 5 - 2, DMG p. 67.
        ({"weapon": "awl pike"}, (2, 2), ("Gnoll", "awl pike", 13, None)),  # Its factor.
        ({"action": "cast", "spell": "sleep"}, (6, 1), ("Gnoll", "sleep", 1, 1)),
    ],
)
def test_an_act_is_set_against_the_spell(foe, dice, rival):
    assert timings(play(foe, *dice)) == [[FIREBALL, rival]]


def test_one_who_shoots_at_another_is_on_each_casters_ruler():
    """It may yet turn on the second caster, if the first has fallen."""
    tom = MIRA | {"name": "Tom", "spell": "cone of cold", "target": "Orc 1"}
    orcs = BOW | {"name": "Orc", "side": "orcs", "count": 3, "target": "Mira"}
    dice = {"party initiative": 2, "orcs initiative": 1}
    fight = rulescore.play(rulescore.encounter(combatant=[MIRA, tom, orcs], dice=dice), "adnd1")
    rivals = {spell[0]: {each[0] for each in rest} for spell, *rest in timings(fight)}
    assert rivals["Mira"] == rivals["Tom"] - {"Mira"} == {"Orc 1", "Orc 2", "Orc 3"}


def test_no_segment_is_invented_for_an_attacker_who_won_or_for_two_swords():
    assert timings(play(BOW, 2, 5)) == []
    assert timings(play({"weapon": "halberd"}, 3, 3, mira={"name": "Mira", "side": "party"})) == []


def test_a_spell_begun_on_the_other_sides_die_starts_there():
    [[spell, _]] = timings(play(BOW, 5, 4, casting_start="opposing-die"))
    assert spell == ("Mira", "fireball", 6, 4)


def test_the_turn_watcher_table_compares_segments_on_a_tie():
    fight = play({"weapon": "long sword", "dex": 17}, 4, 4, "adnd1-turn-watcher")
    assert timings(fight) == [[FIREBALL, ("Gnoll", "long sword", 5 - 2, None)]]


def test_the_picture_and_its_download_show_one_row_for_a_band():
    fight = play(BOW | {"name": "<Gnoll>", "count": 3}, 5, 2)
    round_ = fight.rounds[-1]
    for html in (round_picture(fight, round_), "".join(round_poster(fight, round_).parts)):
        [ruler] = BeautifulSoup(html, "html.parser").select(".ruler")
        names = [each.text for each in ruler.select(".who")]
        assert names[0] == "Mira"
        assert [each.startswith("<Gnoll>") and each.endswith("1–3") for each in names[1:]] == [True]
        ticks = {each.text: each["x"] for each in ruler.select(".tick")}
        assert (ruler.circle["cx"], ruler.select_one(".due")["x1"]) == (ticks["5"], ticks["3"])
