"""Under every system, exact odds agree with raw dice, with seeded play and with one another."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest

import rulescore
from rulescore.analysis.odds.asking import likely_questions, read_question
from rulescore.analysis.odds.budget import finish
from rulescore.analysis.odds.enquiry import Enquiry
from rulescore.analysis.odds.grid import dice_grid
from rulescore.session.outlook import Outlook
from rulescore.systems import registry
from tests.brute_force import brute_force
from tests.encounters import SYSTEMS

every_system = pytest.mark.parametrize("system", [each.id for each in SYSTEMS])

AGAIN = "rolled a third time"


def alone(name, **facts):
    """A side of one, so that a typed die serves under side and individual rolls alike."""
    return {"name": name, "side": name} | facts


def is_down(fight, name):
    return any(each.kind == "down" and each.actor == name for each in fight.events)


def by_raw_dice(encounter, system, judge, answers=None):
    """Tries every face of every die that ordinary play asks for.

    A tie may be rolled again for ever. Each such roll is like the last, so the second is taken
    to be one that parts them.
    """
    answers = answers or {}
    fight = rulescore.play(encounter, system, answers=answers, ask=True)
    if not (asked := fight.waiting_for):
        return Counter({judge(fight): Fraction(1)})
    if asked.options:
        return by_raw_dice(encounter, system, judge, answers | {asked.address: asked.options[0]})
    if asked.address.endswith("/initiative/3"):
        return Counter({AGAIN: Fraction(1)})
    count, _, faces = asked.die.partition("d")
    die = int(count or 1) @ icepool.d(int(faces))
    chances = Counter()
    for face, ways in die.items():
        after = by_raw_dice(encounter, system, judge, answers | {asked.address: face})
        for outcome, chance in after.items():
            chances[outcome] += chance * Fraction(ways, die.denominator())
    rerolling = any(address.endswith("/initiative/2") for address in answers)
    if not rerolling and (again := chances.pop(AGAIN, 0)):
        return Counter({outcome: chance / (1 - again) for outcome, chance in chances.items()})
    return chances


@every_system
def test_exact_odds_equal_brute_force_over_the_initiative_dice(system):
    deadly = {"hp": 1, "hits_on": 1, "kills_on": 2, "damage": "2"}
    duel = rulescore.encounter(
        combatant=[
            alone("Hero", dex=13, initiative_bonus=0, **deadly),
            alone("Orc", dex=11, weapon="scimitar", **deadly),
        ],
        dice={f"{name} attack": [11] * 4 for name in ("Hero", "Orc")},
    )
    expected = by_raw_dice(duel, system, lambda fight: is_down(fight, "Hero"))
    assert rulescore.odds(duel, system, "down", "Hero").outcomes == {
        "yes": expected[True],
        "no": expected[False],
    }


@every_system
@pytest.mark.parametrize("rolls", [(1, 4), (4, 1)])
def test_exact_odds_equal_brute_force_over_attack_and_damage(system, rolls):
    fight = rulescore.encounter(
        combatant=[
            alone("Mira", hp=2, dex=10, action="cast", spell="shield"),
            alone("Goblin", dex=14, action="shoot", weapon="sling", damage="1d3", attacks=1),
        ],
        dice={"Mira initiative": rolls[0], "Goblin initiative": rolls[1]},
    )

    def fate(played):
        return any(each.kind == "spell_lost" for each in played.events), is_down(played, "Mira")

    expected = by_raw_dice(fight, system, fate)
    for at, question in enumerate(("spell-lost", "down")):
        yes = sum(chance for outcome, chance in expected.items() if outcome[at])
        assert rulescore.odds(fight, system, question, "Mira").outcomes["yes"] == yes


SKIRMISH = [
    {"name": "Mira", "side": "party", "hp": 3, "dex": 13, "action": "cast", "spell": "web"},
    {"name": "Brand", "side": "party", "hp": 4, "dex": 11, "damage": "1d3", "weapon": "spear"},
    {"name": "Orc", "side": "orcs", "hp": 4, "dex": 12, "damage": "1d4", "target": "Mira"},
]
TRIALS = 500


@every_system
def test_exact_odds_agree_with_seeded_play(system):
    fight = rulescore.encounter(combatant=SKIRMISH)
    played = [rulescore.play(fight, system, rounds=100, seed=seed) for seed in range(TRIALS)]

    def early(kind):
        return sum(
            any(
                (event.kind, event.actor) == (kind, "Mira")
                for round_ in each.rounds
                if round_.number <= 2
                for moment in round_.moments
                for event in moment.events
            )
            for each in played
        )

    for question, seen in (
        (("spell-lost", "Mira"), early("spell_lost")),
        (("down", "Mira"), early("down")),
        (("wins", "party"), sum(each.winner == "party" for each in played)),
    ):
        odds = rulescore.odds(fight, system, *question, rounds=2)
        chance = odds.outcomes["yes"]
        assert odds.exact
        assert abs(seen - TRIALS * chance) <= 4 * sqrt(TRIALS * chance * (1 - chance)), question


@every_system
def test_every_question_has_exact_odds_that_sum_to_one(system):
    fight = rulescore.encounter(combatant=SKIRMISH)
    for question in {
        each[0]: each for each in likely_questions(Outlook(fight, system, {}))
    }.values():
        odds = rulescore.odds(fight, system, *question)
        assert (odds.exact, sum(odds.outcomes.values())) == (True, 1), question


@every_system
def test_the_shortcuts_for_one_or_two_combatants_agree_with_the_whole_order(system):
    fight = rulescore.encounter(combatant=[*SKIRMISH, alone("Wolf", dex=13, weapon="natural")])
    first = rulescore.odds(fight, system, "first", "Brand", "Orc").outcomes
    places, before = Counter(), Fraction(0)
    for order, chance in rulescore.odds(fight, system, "order").outcomes.items():
        tier = {name: at for at, each in enumerate(order.split(",")) for name in each.split("+")}
        places[str(1 + sum(at < tier["Brand"] for at in tier.values()))] += chance
        before += chance * (tier["Brand"] < tier["Orc"])
    assert first["before"] <= before <= first["before"] + first["unordered"] + first["conflict"]
    # Under pairwise rules the whole order also holds pairs that only our ruling parts.
    if not rulescore.play(fight, system).rounds[-1].relations:
        assert rulescore.odds(fight, system, "place", "Brand").outcomes == places


def test_past_the_budget_an_estimate_says_so_and_its_interval_holds_the_truth():
    fight = rulescore.encounter(combatant=SKIRMISH)
    outlook = Outlook(fight, registry.system("cook"), {})
    question = read_question(outlook, "wins", ("party",), 1)
    estimate = finish(Enquiry(outlook, question, budget=1).odds())
    exact = rulescore.odds(fight, "cook", "wins", "party")
    assert (estimate.exact, exact.exact) == (False, True)
    low, high = estimate.intervals["yes"]
    assert low < exact.outcomes["yes"] < high < low + 0.05


CROWD = [
    {"name": "Mira", "side": "party", "hp": 2, "action": "cast", "spell": "web", "target": "Orc"},
    {"name": "Brand", "side": "party", "hp": 2, "dex": 10, "damage": "1d2", "target": "Orc"},
    {"name": "Orc", "side": "orcs", "hp": 2, "dex": 10, "damage": "1d2", "target": "Brand"},
    {"name": "Imp", "side": "orcs", "hp": 2, "dex": 10, "damage": "1d2", "target": "Mira"}
    | {"action": "shoot", "weapon": "sling"},
]


@every_system
def test_a_crowded_moment_taken_apart_gives_the_odds_of_the_whole(system):
    cast = [{"dex": 10} | each for each in CROWD]
    if system.startswith(("dnd5", "dnd2024")):
        # One who is let out of a web needs a count in the order, which only an estimate has.
        cast[0]["spell"] = "colour spray"
        cast[0]["spell_effect"] = "disable"
    fight = rulescore.encounter(combatant=cast)

    for *question, rounds in (("spell-lost", "Mira", 1), ("down", "Brand", 2)):
        whole = brute_force(fight, registry.system(system), *question, rounds)
        assert rulescore.odds(fight, system, *question, rounds=rounds).outcomes == whole


@pytest.mark.parametrize("system", ["osric2", "osric3"])
def test_a_crowded_moment_comes_apart_though_foes_trade_blows_in_it(system):
    cast = [
        {"name": "Mira", "side": "party", "hp": 4, "action": "cast", "spell": "web"},
        {"name": "Guard", "side": "party", "count": 3, "target": "Orc 1"},
        {"name": "Orc", "side": "orcs", "count": 2, "target": "Guard 1"},
        {"name": "Imp", "side": "orcs", "count": 2, "action": "shoot", "weapon": "sling"},
    ]
    assert rulescore.odds(rulescore.encounter(combatant=cast), system, "spell-lost", "Mira").exact


@pytest.mark.parametrize("system", ["cook", "adnd1", "osric2", "adnd2-group", "holmes"])
def test_each_cell_of_the_grid_has_the_odds_of_its_own_dice(system):
    cast = [alone("Hero", hp=3, dex=11, weapon="dagger"), alone("Orc", hp=3, dex=11)]
    fight = rulescore.encounter(combatant=cast)
    outlook = Outlook(fight, registry.system(system), {})
    grid = finish(dice_grid(Enquiry(outlook, read_question(outlook, "wins", ("Hero",), 1))))
    assert len(grid.cells) >= 36
    for (hero, orc), chances in grid.cells.items():
        typed = {"Hero initiative": hero, "Orc initiative": orc}
        alike = rulescore.odds(
            rulescore.encounter(combatant=cast, dice=typed), system, "wins", "Hero"
        )
        assert chances["yes"] == alike.outcomes["yes"]


def test_odds_list_a_reading_that_only_some_rolls_bring_up():
    fight = rulescore.example("mage-and-archer", dice={})
    assert "bx-spell-trigger" not in rulescore.play(fight, "cook").readings
    readings = rulescore.odds(fight, "cook", "spell-lost", "Mira").readings
    assert (readings["bx-ties"], readings["bx-spell-trigger"]) == ("simultaneous", "damage")


def test_two_who_both_lose_the_first_round_are_ordered_by_the_second():
    cast = [alone(name, surprised=True) for name in ("Hero", "Orc")]
    odds = rulescore.odds(rulescore.encounter(combatant=cast), "dnd5", "first", "Hero", "Orc")
    assert odds.outcomes["before"] == odds.outcomes["after"] == Fraction(1, 2)
