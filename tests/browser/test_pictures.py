"""The picture of a round on a phone, where there is least room."""

import pytest

import rulescore
from rulescore.render.html.fight import round_picture
from tests.browser.sites import local_only

pytestmark = local_only

BAND = [
    {"name": "Brother Anselm", "side": "party", "action": "cast", "spell": "hold person"},
    {"name": "Mira", "side": "party", "action": "cast", "spell": "web"},
    {"name": "Tam", "side": "party"},
    {"name": "Goblin", "side": "goblins", "count": 6, "hp": 3},
]
TIED = {"party initiative": 3, "raiders initiative": 3, "Goblin save": 17}

# Slanted names lie side by side, so their upright boxes may overlap.
_FAULTS = """() => [...document.querySelectorAll("article svg")].flatMap((picture) => {
    const frame = picture.getBoundingClientRect();
    const words = [...picture.querySelectorAll("text")].map(
        (each) => [each, each.getBoundingClientRect()]);
    const upright = words.filter(([each]) => !each.closest("[transform]"));
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 &&
        a.top < b.bottom - 5 && b.top < a.bottom - 5;
    return [
        ...words.filter(([, box]) => box.left < frame.left - 3 || box.right > frame.right + 1)
            .map(([each]) => `${each.textContent} is cut`),
        ...upright.flatMap(([one, a], at) => upright.slice(at + 1).filter(([, b]) => meet(a, b))
            .map(([other]) => `${one.textContent} meets ${other.textContent}`)),
    ];
})"""


@pytest.fixture
def show(new_page):
    (page := new_page(viewport={"width": 375, "height": 800}, saving_data=True)).goto("method/")

    def shown(*fights):
        html = "".join(round_picture(each, each.rounds[-1], narrow=True) for each in fights)
        page.locator("article").evaluate("(page, html) => (page.innerHTML = html)", html)
        return page

    return shown


def test_a_crowds_names_are_whole_and_no_words_collide(show):
    band = rulescore.encounter(combatant=BAND)
    systems = ("cook", "adnd1", "adnd2-individual", "osric2", "dnd5")
    page = show(*(rulescore.play(band, each, seed=seed) for each in systems for seed in range(4)))
    names = set(page.locator(".name").all_text_contents())
    assert {f"Goblin {number}" for number in range(1, 7)} <= names
    assert page.evaluate(_FAULTS) == []


def test_damage_stands_at_the_point_of_its_own_arrow(show):
    fight = rulescore.play(rulescore.example("gatehouse", dice=TIED), "adnd1", seed=4)
    page = show(fight)
    hits = [each for each in fight.events if each.damage]
    arrows, notes = page.locator(".hit .head").all(), page.locator(".result").all()
    assert len(hits) == len(arrows) == len(notes) == 3
    for hit, arrow, note in zip(hits, arrows, notes, strict=True):
        head, words = arrow.bounding_box(), note.bounding_box()
        assert note.text_content().removesuffix(" hp") == f"−{hit.damage}"
        assert words["y"] < head["y"] + head["height"] / 2 < words["y"] + words["height"]
        gaps = words["x"] - head["x"] - head["width"], head["x"] - words["x"] - words["width"]
        assert 0 < max(gaps) < 20
