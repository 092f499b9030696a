"""What a screen reader is told of a result."""

import rulescore
from rulescore.render.spoken import spoken_comparison, spoken_fight
from rulescore.render.spoken_odds import spoken_odds

MAGE = {"name": "Mira", "side": "party", "action": "cast", "spell": "sleep"}
ARCHER = {"name": "Goblin", "side": "goblins", "action": "shoot", "weapon": "sling"}
DICE = {"party initiative": 2, "goblins initiative": 5, "Goblin attack": 17, "Goblin damage": 1}
HIT_FIRST = rulescore.encounter(combatant=[MAGE, ARCHER], dice=DICE)


def test_a_round_says_who_strikes_first_and_what_comes_of_it():
    said = spoken_fight(rulescore.play(HIT_FIRST, "cook"))
    assert said == "Round 1. First to strike: Goblin. Hits: 1. Mira loses the spell."


def test_a_massacre_is_told_briefly():
    rats = {"name": "Rat", "side": "rats", "count": 20, "hp": 1}
    cats = {"name": "Cat", "side": "cats", "count": 20, "hits_on": 1}
    dice = {"cats initiative": 6, "rats initiative": 1}
    said = spoken_fight(
        rulescore.play(rulescore.encounter(combatant=[cats, rats], dice=dice), "cook")
    )
    assert said.endswith("Rat 3 is down. And 17 more. The fight is over. Left standing: cats.")


def test_a_comparison_names_each_system():
    said = spoken_comparison(rulescore.compare(HIT_FIRST, "moldvay", "cook"))
    assert "They first differ in round 1." in said
    assert "First to strike in Moldvay Basic: Goblin." in said


def test_odds_lead_with_the_likeliest_outcome():
    # The goblins win 15 rolls of 36, and hit half the time.
    odds = rulescore.odds(
        rulescore.encounter(combatant=[MAGE, ARCHER]), "cook", "spell-lost", "Mira"
    )
    assert spoken_odds([odds]).endswith("No: 79.2%. Yes: 20.8%.")
