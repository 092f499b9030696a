"""Estimates: which fights they play, asking for more, and citing one."""

import gc
import json
import os
import pty
import signal
import subprocess
import sys
from fractions import Fraction
from itertools import count
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import rulescore
from rulescore.analysis.odds import simulation
from rulescore.analysis.odds.asking import read_question
from rulescore.analysis.odds.budget import finish
from rulescore.analysis.odds.enquiry import Enquiry
from rulescore.analysis.odds.remembering.fight import Fight
from rulescore.analysis.odds.remembering.rote import Rote
from rulescore.analysis.odds.trials import Trials
from rulescore.browser import counting, handle
from rulescore.cli import main
from rulescore.engine.state import Note, Span
from rulescore.links.digest import digest
from rulescore.links.link import Link, read_link, write_link
from rulescore.model.errors import InputError
from rulescore.session.outlook import Outlook
from rulescore.session.setup import Setup
from rulescore.systems import registry
from tests.encounters import SYSTEMS, encounter_data

PARTY = [
    {"name": "Ana", "hp": 5, "action": "cast", "spell": "magic missile"},
    {"name": "Bram", "hp": 9, "attacks": "3/2", "weapon": "halberd", "hits_on": 8},
    {"name": "Cai", "hp": 4, "dex": 16, "action": "shoot", "weapon": "short bow"},
]
GNOLLS = {"name": "Gnoll", "side": "gnolls", "count": 3, "hp": 5, "hits_on": 9}
BAND = {"combatant": [*(each | {"side": "party"} for each in PARTY), GNOLLS]}
AMBUSH = {
    "combatant": [*BAND["combatant"], {"name": "Ogre", "side": "gnolls", "hp": 6, "arrives": 2}],
    "distance": 40,
    "tactics": "random",
    "check_surprise": True,
}
DUEL = {"combatant": [{"name": "A", "side": "a", "hp": 3}, {"name": "B", "side": "b", "hp": 4}]}


def enquiry(fight, system, *question, rounds=1):
    met = rulescore.encounter(**fight)
    outlook = Outlook(met, registry.system(system), met.rulings)
    return Enquiry(outlook, read_question(outlook, question[0], question[1:], rounds), budget=1)


def party_wins(fight, system, seed):
    last = rulescore.play(rulescore.encounter(**fight), system, rounds=60, seed=seed).rounds[-1]
    outs = [each.out for each in last.after]
    return "yes" if None in outs[:3] and all(outs[3:]) else "no"


@pytest.mark.parametrize("system", registry.IDS)
def test_an_estimates_fights_are_those_of_seeded_play(system):
    """The last few are checked, as by then most of each is played from memory."""
    fight = AMBUSH if registry.IDS.index(system) % 2 else BAND
    played = finish(enquiry(fight, system, "wins", "party").sample.first(40))
    assert played[32:] == [party_wins(fight, system, seed) for seed in range(32, 40)]


@settings(max_examples=40)
@given(st.data(), st.sampled_from(SYSTEMS))
def test_memory_changes_nothing_in_any_fight(data, system):
    fight = data.draw(encounter_data(system))
    question = "down", fight["combatant"][0]["name"]
    remembered = finish(enquiry(fight, system.id, *question, rounds=4).estimate(15))
    with patch.object(simulation, "RememberedTrials", Trials):
        assert remembered == finish(enquiry(fight, system.id, *question, rounds=4).estimate(15))


def test_a_rule_may_change_what_it_read_a_roll_against():
    """The example's typed dice have the goblins fail their morale, in every fight."""
    fight = rulescore.example("bx-goblins-break").data
    assert finish(enquiry(fight, "mentzer", "wins", "party").estimate(5)).outcomes["yes"] == 1


def test_a_rule_given_by_heart_follows_what_it_reads_and_still_does_all_it_does():
    table = Fight(enquiry(BAND, "cook", "wins", "party").sample.reckoning, 0, Rote())
    ana, bram, *_ = table.combatants
    tally, runs = Note(Span.ROUND, 0), []

    def looks(table, who):
        runs.append(who)
        return table.stands(who), table.recall(tally, who)

    def counts(table, who):
        table.note(tally, table.recall(tally, who) + 1, who)

    assert table.by_heart(looks, ana) == (True, 0)
    table.change(bram, out="down")
    assert (table.by_heart(looks, ana), runs) == ((True, 0), [ana])
    for _ in range(2):
        table.forget(Span.ROUND)
        table.by_heart(counts, ana)
        assert table.by_heart(looks, ana) == (True, 1)
    table.by_heart(lambda table: table.change(ana, out="down"))
    assert table.by_heart(looks, ana) == (False, 1)
    for hp in (3, 2):
        table.hit_points[bram.index] = hp
        assert table.by_heart(Fight.hp, bram) == hp


def test_trials_are_for_an_estimate_alone():
    duel = rulescore.encounter(**DUEL)
    assert rulescore.odds(duel, "cook", "wins", "a", trials=50).exact
    estimate = finish(enquiry(BAND, "cook", "wins", "party").odds(12))
    won = [party_wins(BAND, "cook", seed) for seed in range(12)].count("yes")
    assert (estimate.trials, estimate.outcomes["yes"]) == (12, Fraction(won, 12))


@pytest.mark.parametrize("trials", [0, -5, 100_001, 2.5, True])
def test_trials_past_the_limit_are_refused(trials):
    with pytest.raises(InputError, match="trials"):
        rulescore.odds(rulescore.encounter(**DUEL), "cook", "wins", "a", trials=trials)
    command = f"odds gatehouse wins party --system cook --trials {trials}"
    told = CliRunner().invoke(main, command.split())
    assert (told.exit_code, "trials" in told.output) == (2, True)


def panel(fight=BAND, question=("wins", "party"), **more):
    setup = {"system": "cook", "encounter": fight}
    return {"kind": "odds", "root": "", "setup": setup, "question": question} | more


def replies(request):
    while True:
        yield (reply := json.loads(handle(json.dumps(request))))
        if "progress" not in reply and "working" not in reply:
            return


def answer(request):
    return [*replies(request)][-1]


@pytest.fixture
def slow_clock(monkeypatch):
    """Every step seems to take a fiftieth of a second, and every reply is one step."""
    ticks = count()
    monkeypatch.setattr(counting, "monotonic", lambda: next(ticks) / 50)
    monkeypatch.setattr("rulescore.browser._SLICE_SECONDS", 0)
    monkeypatch.setattr(counting, "_counts", {})


def test_a_first_estimate_gives_way_to_the_exact_odds(slow_clock, monkeypatch):
    monkeypatch.setattr("rulescore.analysis.odds.budget._SLICE", 1)
    monkeypatch.setattr(counting, "_REDRAW", 50)
    *meanwhile, last = replies(panel(DUEL, ("wins", "a")))
    assert any("estimate from" in each["html"] for each in meanwhile)
    assert "These odds are exact" in last["html"]
    assert "more fights" not in last["html"]


def test_a_quick_count_has_no_estimate_before_it(slow_clock):
    assert not any("estimate" in each["html"] for each in replies(panel(DUEL, ("first", "A", "B"))))


def test_more_fights_go_on_from_those_played_and_a_link_gives_each_figure(monkeypatch):
    monkeypatch.setattr(Enquiry.__init__, "__defaults__", (1,))
    monkeypatch.setattr(counting, "_counts", {})
    seeds, play = [], Trials._fight
    monkeypatch.setattr(Trials, "_fight", lambda *each: seeds.append(each[2]) or play(*each))
    assert "from 10 seeded fights" in answer(panel(trials=10))["html"]
    seeds.clear()
    assert "from 25 seeded fights" in answer(panel(trials=25))["html"]
    assert set(seeds) == set(range(10, 25))
    # The second is what a panel asks for once it has been cancelled.
    for extent, trials in (({"trials": 25}, 25), ({"cited": {"cook": 17}}, 17)):
        link = answer({"kind": "cite", "subject": panel(**extent)})["link"]
        assert read_link(link).trials == {"cook": trials}
        counting._counts.clear()
        opened = answer({"kind": "link", "root": "", "link": link})
        assert not opened["changed"]
        told = CliRunner().invoke(main, ["odds", link]).output
        assert "has changed" not in told
        assert all(f"from {trials} seeded fights" in each for each in (opened["html"], told))


def test_an_old_link_to_an_estimate_gives_it_though_the_odds_can_now_be_counted(monkeypatch):
    monkeypatch.setattr("rulescore.analysis.odds.simulation._MOST_UNASKED", 30)
    estimate = finish(enquiry(DUEL, "cook", "wins", "a").odds())
    for cited, changed in ((digest(estimate), False), ("00000000", True)):
        counting._counts.clear()
        link = write_link(
            Link("odds", Setup("cook", encounter=DUEL), cited, question=("wins", "a"))
        )
        opened = answer({"kind": "link", "root": "", "link": link})
        told = CliRunner().invoke(main, ["odds", link]).output
        assert opened["changed"] == ("has changed" in told) == changed
        assert ("are exact" in opened["html"]) == ("are exact" in told) == changed


def test_an_estimate_that_was_published_is_still_what_its_link_gives():
    """Its digest is of 2,315 fights, a number that follows from what a round is said to cost."""
    link = (
        "v1-ZshJtN8NT1oJrXqIqUWiCQI4PUNrDFdZsoQwwoCQkp6J2KINUnyFxDeNIyxJWoEUWCAW4zZsYuzYSYaYEk6sO"
        "4r3Cgj3EaFF6XmQc0ygznODDnekbqGGPGK3waoQH5RMiyhmcJsMEC2Adq1RBhmrIOaZz6DFsDFSQoKEKpVsCQLnB"
        "uR0CgpgUgyHdR6xGB4MkoM0MCHeMCIugyC3DaDVPlgyFindWximJZzklmxgr1QIA"
    )
    told = CliRunner().invoke(main, ["odds", link]).output
    assert "from 2,315 seeded fights" in told
    assert "has changed" not in told


def test_a_terminal_has_progress_which_is_wiped_on_ctrl_c():
    setup, many = Setup("cook", encounter=BAND), {"cook": 100_000}
    link = write_link(Link("odds", setup, "", question=("wins", "party"), trials=many))
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "rulescore", "odds", link]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as running:
        shown = b""
        while b" fights" not in shown:
            shown += os.read(screen, 1000)
        running.send_signal(signal.SIGINT)
        assert (running.wait(), running.stdout.read()) == (1, b"")
    while b"Aborted" not in shown:
        shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    *_, progress, wiped = filter(None, shown.split(b"Aborted")[0].strip(b"\r\n").split(b"\r"))
    assert progress.startswith(b"Estimating")
    assert wiped.isspace()
    assert len(wiped) >= len(progress)


def test_requests_leave_no_fight_behind():
    def fighters_kept(requests):
        for nth in requests:
            fight = {
                "combatant": [each | {"name": f"{each['name']}{nth}"} for each in DUEL["combatant"]]
            }
            asked = panel(fight, ("wins", "a"), cited={"cook": 3} if nth % 2 else {})
            asked["setup"]["system"] = (
                "cook" if nth % 2 else registry.IDS[nth // 2 % len(registry.IDS)]
            )
            answer(asked | {"replays": False})
            answer({"kind": "round", "root": "", "setup": asked["setup"]})
        gc.collect()
        return sum(type(each).__name__ == "Combatant" for each in gc.get_objects())

    before = fighters_kept(range(6))
    assert fighters_kept(range(6, 6 + 2 * len(registry.IDS))) <= before
