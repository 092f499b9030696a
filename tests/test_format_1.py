"""What the first release stored opens whole, and plays as it did.

Each sample was made at that release's own table, in a browser: a fight in mid-round with
declarations, overrides, a latecomer and undo history. `told` is what its page showed, and `steps`
has the count of events and everyone's hit points for each set-up in its history.
"""

import base64
import json
import re
from pathlib import Path

import pytest

import rulescore
from rulescore.links.link import read_link
from tests.citing import ask, follow
from tests.encounters import SYSTEMS

SAMPLES = json.loads((Path(__file__).parent / "frozen/format-1.json").read_text(encoding="utf-8"))

CORRECTED = ("chainmail-mass", "chainmail-man-to-man")
"""Brand is healed in mid-round. He now gets his turn, so the step that was undone waits for him."""

pytestmark = pytest.mark.parametrize("system", [each.id for each in SYSTEMS if each.id in SAMPLES])


def as_told(system):
    """That release left the counts of 3.0 and 3.5 bare, as in "Orc 1 8"."""
    return [
        re.sub(r" (\d+)([,.])", r" (\1)\2", text) if "The order is" in text else text
        for text in SAMPLES[system]["told"]
    ]


def opened(setup):
    return ask({"kind": "tracker", "setup": setup, "root": ""})


def told(fight):
    moments = (moment for round_ in fight["rounds"] for moment in round_["moments"])
    return [event["text"] for moment in moments for event in moment["events"]]


def test_the_stored_fight_and_each_step_of_its_undo(system):
    stored = SAMPLES[system]["storage"]
    reply = opened(stored["present"])
    assert told(reply["fight"]) == as_told(system)
    assert reply["fight"]["waiting_for"]
    assert not [
        each for each in reply["setup"]["answers"] if each.split("/")[2] in ("action", "hp")
    ]
    assert opened(reply["setup"])["fight"] == reply["fight"]

    history = [
        opened(each)["fight"] for each in (*stored["past"], stored["present"], *stored["future"])
    ]
    steps = [
        [len(told(each)), *(who["hp"] for who in each["rounds"][-1]["after"])] for each in history
    ]
    then = SAMPLES[system]["steps"]
    if system in CORRECTED:
        assert steps[-1][1:] == then[-1][1:]
        steps, then = steps[:-1], then[:-1]
    assert steps == then


def test_the_saved_file(system, tmp_path):
    (file := tmp_path / "fight.json").write_text(json.dumps(SAMPLES[system]["file"]))
    assert [each.text for each in rulescore.play(rulescore.load(file)).events] == as_told(system)
    content = base64.b64encode(file.read_bytes()).decode()
    blank = {"system": "cook", "encounter": {}}
    loaded = ask({"kind": "file", "setup": blank, "root": "", "content": content})
    assert told(opened(loaded["setup"])["fight"]) == as_told(system)


def test_the_link(system):
    link = SAMPLES[system]["link"]
    assert link.startswith("v1-")
    assert follow(link)["changed"] is False
    fight = rulescore.play(read_link(link).encounter())
    assert [each.text for each in fight.events] == as_told(system)
