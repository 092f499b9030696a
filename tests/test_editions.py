"""A fight under way, looked at or carried on under another edition."""

import msgspec
import pytest

from rulescore.session import steps
from tests.citing import cite, follow
from tests.dm import DM, SURE, fighter


@pytest.fixture
def dm():
    dm = DM("adnd2", fighter("Ana", "party", damage=4, **SURE), fighter("Orc", "orcs", hp=20))
    return dm.declare().answer(3, 9, 15)


def test_each_keeps_its_own_entries(dm):
    told = dm.told()
    dm.take(steps.Looking("adnd1")).answer(2)
    assert "party 3, orcs 2" in dm.told()[0]
    assert dm.take(steps.Looking("adnd2")).told() == told
    assert "party 3, orcs 2" in dm.take(steps.Looking("adnd1")).told()[0]


def test_a_mere_look_is_not_kept_and_so_never_goes_stale(dm):
    dm.take(steps.Looking("dnd5")).take(steps.Looking("cook")).take(steps.Looking("adnd2"))
    assert dm.setup.kept == ()


def test_nobody_who_has_fought_is_flat_footed_under_the_next(dm):
    dm.until().take(steps.Looking("dnd35")).take(steps.GoingOn())
    dm.until(Ana_initiative=20)
    assert dm.deeds() == ["Ana", "Orc"]
    assert not [each for each in dm.told() if "lat-footed" in each]


def test_rounds_look_as_they_were_played_under_the_edition_that_it_began_with():
    dm = DM("cook", fighter("Ana", "party"), fighter("Orc", "orcs", count=2))
    dm.declare().answer(1, 6).until_asked("Orc 2 attack").take(steps.Leaving("c2.2"))
    told = dm.bring("c2", name="Ogre").until().told()
    dm.take(steps.Looking("dnd5")).take(steps.GoingOn()).finish()
    assert dm.take(steps.Looking("cook")).told(1) == told


def test_the_fight_goes_on_from_here_under_it(dm):
    told = dm.until().told()
    dm.take(steps.Looking("dnd5")).take(steps.GoingOn())
    assert (dm.told(1), dm.asked.die, dm.standing("Orc")) == (told, "d20", (16, None))
    dm.answer(5, 15).until()
    assert (dm.deeds(), dm.standing("Orc")) == (["Orc", "Ana"], (12, None))
    assert [each.system for each in dm.fight.rounds] == ["adnd2", "dnd5"]
    cited = cite({"kind": "tracker", "root": "", "setup": msgspec.to_builtins(dm.setup)})
    assert ", then D&D 5th edition" in cited["texts"]["text"]["full"].replace("\n", " ")
    assert follow(cited["link"])["changed"] is False
