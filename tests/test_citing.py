"""The posts and pictures that "Cite" gives."""

import json
import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import bbcode
import markdown
import msgspec
import pytest

import rulescore
from rulescore.render.html.procedure import procedure
from rulescore.render.picture import sheet
from rulescore.systems import registry
from sitebuild.figures import RulesOdds
from tests.citing import ROOT, ask, cite, follow, subject
from tests.encounters import SYSTEMS
from tests.test_html import Parsed
from tests.test_writers import AWKWARD, PARSER

QUESTIONS = Path(__file__).parents[1] / "docs/questions"
GRADE = r"text seen|quoted|reported|unverified|own ruling|simplified"
REROLL = {"rulings": {"bx-ties": "reroll"}}
RENDER = {
    # Old Reddit's Markdown is of the old kind, like this parser's, and new Reddit's is CommonMark.
    "reddit": (markdown.markdown, PARSER.render),
    "discord": (PARSER.render,),
    "bbcode": (bbcode.Parser(replace_cosmetic=False, replace_links=False).format,),
}


def texts(reply, extent=None):
    forms = reply["texts"].values()
    return [text for each in forms for key, text in each.items() if extent in (None, key)]


def words(text):
    return " ".join(text.split())


def said(reply):
    """The short form, before its link."""
    return reply["texts"]["text"]["short"].partition("\n")[0]


def pasted(reply):
    """Each form as its venue would show it."""
    return [
        Parsed(render(text))
        for venue, parsers in RENDER.items()
        for render in parsers
        for text in reply["texts"][venue].values()
    ]


def under_fire(spell):
    fight = dict(rulescore.example("adnd1-fireball-and-bolt").data)
    mira, sergeant = fight["combatant"]
    return fight | {"combatant": [mira | {"spell": spell}, sergeant]}


def figure(page, at=0):
    source = (QUESTIONS / f"{page}.md").read_text(encoding="utf-8")
    fence = re.findall(r"```rules-odds\n(.*?)```", source, re.DOTALL)[at]
    html = Parsed(msgspec.convert(tomllib.loads(fence), RulesOdds).html(""))
    (data,) = html.values("data-figure")
    return {"kind": "figure", "figure": json.loads(data), "link": f"{ROOT}questions/{page}/"}


@pytest.mark.parametrize(
    ("kind", "more", "verdict"),
    [
        ("round", {}, "In Cook/Marsh Expert, Goblin strikes first and Mira's spell is lost."),
        (
            "compare",
            {"systems": ["moldvay", "cook"]},
            "With the same luck, Mira's spell is cast in Moldvay Basic, but",
        ),
        (
            "odds",
            {"question": ["spell-lost", "Mira"]},
            # Half the rolls, and half hit.
            "In Cook/Marsh Expert, the chance that Mira loses sleep in the first round is 25%",
        ),
    ],
)
def test_a_post_opens_with_its_verdict_and_stands_alone(kind, more, verdict):
    reply = cite(subject(kind, "mage-and-archer", **more, **REROLL))
    for page in pasted(reply):
        text = words(page.text)
        assert text.startswith(verdict)
        assert "Roll again" in text
        assert "p. X11 (quoted" in text
        assert "hits on 11 for 1d3" in text or "the link has their figures" in text
        assert page.values("href")[-1] == reply["link"]
        assert not re.search(r"\\|\[/?\w+[]=]|\]\(|&#|\*", text)
    assert len(said(reply)) <= 560


def test_magic_missile_is_cited_with_the_readings_that_give_nothing_and_the_deciding_rule():
    """The crossbowman wins 15 rolls in 36 and hits half the time. No die is below one segment."""
    reply = cite(
        subject("odds", under_fire("magic missile"), "adnd1", question=["spell-lost", "Mira"])
    )
    assert "is 20.8% (5/24)." in said(reply)
    assert "0% if the answer is “Always the caster's” or “Always the higher”" in said(reply)
    assert "p. 65" in said(reply)
    full = reply["texts"]["text"]["full"]
    deciding = full.partition("The rules that decide it")[2].partition("Assumptions")[0]
    assert re.findall(r"^- (.*?):", deciding, re.MULTILINE) == [
        "Other attacks against a spell",
        "Spoiled spells",
    ]


def test_side_initiative_is_cited_with_a_verdict_and_the_deciding_rule():
    reply = cite(figure("side-initiative", 1))
    assert re.match(r"[^.]*side initiative", said(reply), re.IGNORECASE)
    assert "DMG (2014), p. 270" in said(reply)
    assert not re.search("Assassinate|Surprise:", reply["texts"]["text"]["full"])


def test_a_default_that_is_only_our_choice_is_owned_up_to():
    cited = subject("odds", under_fire("fireball"), "osric2", question=["spell-lost", "Mira"])
    assert "the site's default by its own choice alone" in cite(cited)["texts"]["text"]["full"]
    system = registry.system("osric2")
    for each in (each for each in system.disputes if not each.optional):
        ours = each.readings[system.default(each)].citations[0].work is None
        post = said(cite({"kind": "rule", "root": ROOT, "system": "osric2", "anchor": each.id}))
        assert not ours or "only by its own choice" in post


@pytest.mark.parametrize("dispute", ["strategic-review-disturbance", "strategic-review-who-rolls"])
def test_a_book_that_gives_only_a_premise_is_no_holder(dispute):
    cited = {"kind": "rule", "root": ROOT, "system": "strategic-review", "anchor": dispute}
    assert "only by its own choice" in said(cite(cited))


def test_a_round_names_the_reading_under_which_it_goes_another_way():
    """The sword loses with a 4 and counts 1 by page 66, but comes in segment 6 by page 65."""
    post = said(cite(subject("round", "adnd1-fireball-and-sword", "adnd1")))
    assert "Sergeant strikes first and Mira's spell is lost" in post
    assert "Mira strikes first and Mira's spell is cast" in post
    assert "pp. 66–67" in post


def test_odds_cited_before_their_rivals_are_tried_say_so():
    cited = subject("odds", under_fire("web"), "adnd1", question=["spell-lost", "Mira"])
    assert all("have not been tried" in each for each in texts(cite(cited, at_once=True)))
    assert not any("have not been tried" in each for each in texts(cite(cited)))


def test_a_side_is_not_said_to_have_the_initiative_when_a_typed_die_takes_it_away():
    fight = dict(rulescore.example("mage-and-archer", dice={}, wins_initiative="goblins").data)
    promised = "initiative goes to the goblins"
    assert promised in said(cite(subject("round", fight)))
    overruled = cite(subject("round", fight, answers={"1/#1/initiative/1": 6}))
    assert not any(promised in each for each in texts(overruled))


def test_a_fight_that_the_dm_has_changed_is_not_passed_off_as_the_one_described():
    changed = subject("round", "gatehouse", answers={"1/c1/hp/0": 1})
    assert all("declared or changed" in each for each in texts(cite(changed)))
    assert not any(
        "declared or changed" in each for each in texts(cite(subject("round", "gatehouse")))
    )


def test_assumptions_are_in_the_full_text():
    assumed = ask(cited := subject("round", "gatehouse", "chainmail-man-to-man"))["fight"]
    assert assumed["assumptions"][0] in cite(cited)["texts"]["text"]["full"]


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_every_rule_and_dispute_can_be_cited(system):
    for each in (*system.rules, *system.disputes):
        reply = cite({"kind": "rule", "root": ROOT, "system": system.id, "anchor": each.id})
        assert reply["link"] == f"{ROOT}systems/{system.id}/#{each.id}"
        assert len(said(reply)) <= 600
        for text in map(words, reply["texts"]["text"].values()):
            assert system.name in text
            assert re.search(GRADE, text)
            assert text.endswith(reply["link"])


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_every_dispute_says_which_passage_is_at_issue(system):
    assert [each.id for each in system.disputes if not (each.optional or each.at_issue)] == []


def test_cite_adds_little_to_a_rule():
    system = registry.system("adnd1")
    buttons = re.findall(r'<button name="cite".*?</button>', procedure(system))
    assert len(buttons) == len(system.rules)
    assert max(map(len, buttons)) < 100


def horde(size, name="Soldier {} of the 🐺 company"):
    cast = [{"name": name.format(at), "side": "ab"[at % 2], "hp": 40} for at in range(size)]
    return {"title": "*" * 200, "combatant": cast}


@pytest.mark.parametrize(
    "cited",
    [
        subject("round", horde(30), "adnd1", rounds=5),
        subject("round", horde(4, "<" * 90 + "{}"), rounds=3),
        subject("compare", horde(12), systems=["odnd", "dnd35"]),
        subject("compare", "gatehouse"),
        subject("odds", horde(4), "dnd35", question=["order"]),
    ],
)
def test_the_short_form_of_a_large_fight_stays_short(cited):
    reply = cite(cited)
    assert len(said(reply)) <= 800
    assert len(reply["texts"]["discord"]["short"].encode("utf-16-le")) <= 4000
    assert all(reply["link"] in text for text in texts(reply, "short"))


def test_a_link_too_long_for_discord_is_left_out_only_there():
    answers = {f"{at % 97}/c{at}/attack/1": at * at % 19 for at in range(900)}
    reply = cite(subject("round", "gatehouse", answers=answers))
    assert len(reply["link"]) > 2000
    (without,) = [each for each in texts(reply) if reply["link"] not in each]
    assert without == reply["texts"]["discord"]["short"]
    assert "too long to fit" in without


def test_rows_of_a_figure_keep_their_labels_and_editions():
    full = cite(figure("casting-start"))["texts"]["text"]["full"]
    rows = dict(re.findall(r"^- (.*?): (\S+ \(\S+\) for Sleep.*)$", full, re.MULTILINE))
    labels = [each for row in rows for each in row.split(" / ")]
    assert len(set(labels)) == len(labels) == 5
    assert all(re.search("AD&D|OSRIC", each) for each in labels)
    # Begun on the enemy's die, a 1-segment spell is caught only by a tie, which hits half the time.
    assert rows["On the other side's die (OSRIC 2)"].startswith("8.3% (1/12)")


def test_a_figure_names_its_fixed_dice_and_its_link_reproduces_it():
    cited = figure("example-of-melee")
    for text in cite(cited)["texts"]["text"].values():
        assert "party surprise 4, marauders surprise 2, party initiative 2" in text
    opened = follow(cited["figure"]["points"][0][1])
    page = Parsed(opened["html"])
    assert not opened["changed"]
    assert "Yes81.2%" in page.text
    assert "Fixed dice (4)" in page.text


def duel(name):
    caster = {"name": name, "side": name, "action": "cast", "spell": name, "casting_time": 1}
    return {"title": name, "combatant": [caster, {"name": "Orc", "side": "orcs", "hits_on": 21}]}


def subjects(name):
    return (
        subject("round", duel(name)),
        subject("compare", duel(name), systems=["cook", "adnd1"]),
        subject("odds", duel(name), question=["first", name, "Orc"]),
    )


@pytest.mark.parametrize("name", [each for each in AWKWARD if each != "---"])
def test_names_stay_text_at_every_venue(name):
    for cited, tame in zip(subjects(name), subjects("Ana"), strict=True):
        reply = cite(cited)
        for page, usual in zip(pasted(reply), pasted(cite(tame)), strict=True):
            assert dict(page.tags).keys() == dict(usual.tags).keys()
            assert name in page.text.replace("［", "[").replace("］", "]")
        assert all(name in each for each in reply["texts"]["text"].values())
        page = Parsed(follow(reply["link"])["html"])
        assert name in page.text
        assert "img" not in dict(page.tags)


def test_a_name_calls_nobody_on_discord_or_reddit():
    assert "@everyone" not in cite(subjects("@everyone")[0])["texts"]["discord"]["full"]
    assert "u/someone" not in cite(subjects("u/someone")[0])["texts"]["reddit"]["full"]


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        ("round", {}),
        ("compare", {"systems": ["moldvay", "cook"]}),
        ("compare", {"systems": None}),
        ("odds", {"question": ["spell-lost", "Mira"]}),
        ("odds", {"question": ["spell-lost", "Mira"], "systems": ["moldvay", "cook"]}),
    ],
)
def test_a_picture_carries_its_edition_readings_and_address(kind, more):
    reply = cite(cited := subject(kind, "mage-and-archer", **more, **REROLL))
    for name in reply["pictures"]:
        lines = [*ElementTree.fromstring(cite(cited, picture=name)["svg"]).itertext()]
        assert "Cook/Marsh Expert" in words(" ".join(lines))
        assert "“Roll again”, which is not the site's default" in words(" ".join(lines))
        assert reply["link"] in "".join(lines)
        assert more == {"systems": None} or "p. X11" in words(" ".join(lines))


@pytest.mark.parametrize("name", [*AWKWARD, "</style><script>", "]]>", "a\uffffb"])
def test_the_picture_is_well_formed_self_contained_and_keeps_names_as_text(name):
    cited = subject("round", duel(name))
    (key,) = cite(cited)["pictures"]
    picture = ElementTree.fromstring(cite(cited, picture=key)["svg"])
    shapes = {each.tag.removeprefix("{http://www.w3.org/2000/svg}") for each in picture.iter()}
    assert shapes <= {"svg", "title", "style", "rect", "g", "text", "line", "path", "circle"}
    assert not any(re.match("on|.*href", key) for each in picture.iter() for key in each.attrib)
    shown = name.replace("\uffff", "")
    assert f"{shown} casts {shown}." in " ".join(picture.itertext())


def test_the_picture_is_styled_as_on_the_page():
    css = (Path(__file__).parents[1] / "docs/assets/css/picture.css").read_text(encoding="utf-8")
    assert tuple(re.findall(r"--who: light-dark\((#\w+)", css)) == sheet.PALETTE
    drawn = re.search(r"^\.picture \{\n(.*?)^\}", css, re.DOTALL | re.MULTILINE)[1]
    classes = r"\.([a-z][\w-]*)"
    assert set(re.findall(classes, drawn)) <= set(re.findall(classes, sheet.STYLE))
    assert not re.search(r"var\(|url\(|@import", sheet.STYLE)
