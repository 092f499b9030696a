"""The search box, given what players type."""

import json
from collections import Counter

from playwright.sync_api import expect

from rulescore.systems import registry
from sitebuild.search import NAMES, searchable
from tests.browser.sites import local_only

BX = ("systems/moldvay/", "systems/cook/")
CLONES = ("ose", "osric2", "osric3", "basic-fantasy", "swords-and-wizardry")

# The best result is this one, or one of these.
WANTED = {
    "D&D": "",
    "dnd": "",
    "Dungeons and Dragons": "",
    "AD&D": "systems/adnd1/",
    "adnd": "systems/adnd1/",
    "Advanced Dungeons & Dragons": "systems/adnd1/",
    "1e": "systems/adnd1/",
    "first edition": "systems/adnd1/",
    "segments": "systems/adnd1/",
    "AD&D 2nd edition": "systems/adnd2/",
    "2nd edition": "systems/adnd2/",
    "2e": "systems/adnd2/",
    "ad&d2e": "systems/adnd2/",
    "OD&D": "systems/odnd/",
    "B/X": BX,
    "bx": BX,
    "BECMI": "systems/mentzer/",
    "Red Box": "systems/mentzer/",
    "3.5": "systems/dnd35/",
    "5e": "systems/dnd5/",
    "dnd5e": "systems/dnd5/",
    "5.5": "systems/dnd2024/",
    "OSR": tuple(f"systems/{each}/" for each in CLONES),
    "old school essentials": "systems/ose/",
    "swords and wizardry": "systems/swords-and-wizardry/",
    "S&W": "systems/swords-and-wizardry/",
    "combat and tactics": "systems/combat-and-tactics/",
    "shadowd": "systems/shadowdark/",
    "magic missile 1e": "questions/interrupting-magic-missile/",
    "magic missle 1e": "questions/interrupting-magic-missile/",
    "magic missile 2e": "questions/magic-missile/",
    "ADDICT": "questions/casting-start/",
    "weapon speed": "questions/weapon-speed/",
    "improved init": "questions/improved-initiative/",
    "does getting hit ruin my spell in 1e": "systems/adnd1/#adnd1.spoiled-spell",
    "Can a spell be interrupted?": "questions/spell-loss/",
    "page 65": "questions/page-65-or-66/",
    "initiative tracker": "table/",
    "THAC0": ("manual/stat-blocks/#armour-class", "manual/encounters/#combatants"),
    "5e surprise": "systems/dnd5/#dnd5.surprise",
    "1e suprise": "systems/adnd1/#adnd1.surprise",
    "2024 surprise": "systems/dnd2024/#dnd2024.surprise",
    "5e ready action": "systems/dnd5/#dnd5.ready",
    "how does initiative work in 5e": ("systems/dnd5/", "systems/dnd5/#dnd5.initiative"),
    "3.5e flat footed": "systems/dnd35/#dnd35.flat-footed",
    "bx two-handed weapons": "systems/moldvay/#moldvay.two-handed",
    "B/X spell interruption": "systems/cook/#cook.spoiled-spell",
}

# In one call, since typing each from here would take half a minute.
_BEST = """async (box, queries) => {
    const [list, best] = [document.querySelector(".md-search-result__list"), []];
    for (box.value of queries) {
        const answered = new Promise((done) =>
            new MutationObserver(done).observe(list.previousElementSibling, { childList: true }));
        box.dispatchEvent(new Event("keyup"));
        await answered;
        const found = [...list.querySelectorAll("li:first-child article")];
        found.sort((a, b) => b.dataset.mdScore - a.dataset.mdScore);
        best.push(found[0]?.closest("a").href ?? "nothing");
    }
    return best;
}"""


def entries(site):
    return json.loads((site.folder / "search/entries.json").read_bytes())["docs"]


def look_for(page, query):
    box, results = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result li")
    box.fill("")
    box.press("End")
    expect(results).to_have_count(0)
    box.fill(query)
    box.press("End")
    return results.first


@local_only
def test_what_a_player_types_finds_the_page_meant_first(new_page, site):
    (page := new_page(saving_data=True)).goto("method/")
    expect(look_for(page, "<b>Holmes</b> (*^: qqqq")).to_contain_text("qqqq")
    expect(page.locator(".md-search-result b")).to_have_count(0)

    found = page.get_by_role("textbox", name="Search").evaluate(_BEST, list(WANTED))
    best = dict(zip(WANTED, (each.removeprefix(site.url) for each in found), strict=True))
    missed = {
        query: best[query]
        for query, wanted in WANTED.items()
        if best[query] not in ([wanted] if isinstance(wanted, str) else wanted)
    }
    assert missed == {}

    first = look_for(page, "B/X spell interruption")
    expect(first.locator("h2 mark").first).to_have_text("Spoiled")
    page.keyboard.press("Enter")
    expect(page.locator('[id="cook.spoiled-spell"]')).to_be_in_viewport()


@local_only
def test_each_rule_and_dispute_is_one_result_on_a_systems_page(site):
    ids = {each.id for one in registry.all_systems() for each in (*one.rules, *one.disputes)}
    places = [each["location"].partition("#") for each in entries(site)]
    found = [(page, anchor) for page, _, anchor in places if anchor in ids]
    assert Counter(anchor for _, anchor in found) == Counter(ids)
    for page, anchor in found:
        book = anchor.partition(".")[0]
        assert page.startswith(f"systems/{book}/" if book in registry.IDS else "systems/")


@local_only
def test_the_index_holds_prose_and_rules_but_no_figures(site):
    cook = " ".join(
        each["title"] + each["text"]
        for each in entries(site)
        if "systems/cook/" in each["location"]
    )
    page = site.pages()["systems/cook/"].read_text(encoding="utf-8")
    assert "Merric Blackman" in cook
    assert "Spoiled spells" in cook
    for words in ("Next round", "Initiative: party 2", "Cite", "import"):
        assert words in page
        assert words not in cook


def test_hidden_frames_and_guesses_are_not_searched():
    hidden = "".join(f"<{tag}>No</{tag}>" for tag in ("rules-frames", "rules-chooser", "template"))
    assert searchable(f'<p>Yes</p>{hidden}<div class="guess">No</div>', "tour/") == "<p>Yes</p>"


@local_only
def test_every_page_that_is_given_names_exists(site):
    addresses = {
        each.removesuffix(".md").removesuffix("index").rstrip("/") or "." for each in NAMES
    }
    assert {f"{each}/" for each in addresses} <= site.pages().keys()
