"""What the build adds to the pages."""

import re
import tomllib
from pathlib import Path

import markdown
import msgspec
import pytest
from bs4 import BeautifulSoup

from rulescore.browser.compare import CompareRequest
from rulescore.engine.conventions import applied_order
from rulescore.render.html.procedure import disputes, procedure
from rulescore.systems import registry
from rulescore.systems.workshop.built import RecipeSystem
from sitebuild.examples import setup_for
from sitebuild.glossary import Glossary
from sitebuild.widgets import RulesVersus
from tests.encounters import SYSTEMS

DOCS = Path(__file__).parents[1] / "docs"
UNRELATED = {"popcorn", "demon-lord", "shadowdark"}
"""Their order of play grew from no edition of D&D."""


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_a_system_has_a_page_of_the_common_shape(system):
    page = (DOCS / "systems" / f"{system.id}.md").read_text(encoding="utf-8")
    fences = re.findall(rf'```rules-(\w+)\n[^`]*?"{system.id}"', page)
    assert {"heading", "round", "procedure", "versus", "sources"} <= set(fences)
    assert ("disputes" in fences) == bool(system.disputes)
    assert "gatehouse" in page
    assert "```pycon" in page
    assert re.findall(r"^## (.*)", page, re.MULTILINE)[-1] == "Sources { .folded }"


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_a_system_follows_an_older_one(system):
    older = [each.id for each in SYSTEMS[: SYSTEMS.index(system)]]
    if system.id in UNRELATED or not older:
        assert system.follows is None
    else:
        assert system.follows in older


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_what_changed_is_shown_by_a_fight_that_the_rules_part(system):
    page = (DOCS / "systems" / f"{system.id}.md").read_text(encoding="utf-8")
    for fence in re.findall(r"```rules-versus\n([^`]*)", page):
        shown = msgspec.convert(tomllib.loads(fence), RulesVersus)
        request = CompareRequest(setup_for(shown.example, shown.systems[0]), "", shown.systems)
        parting = request.comparison().parting
        assert parting
        assert applied_order.id not in [each.rule for each in parting.branches]


@pytest.mark.parametrize(
    "system", [each for each in SYSTEMS if isinstance(each, RecipeSystem)], ids=lambda each: each.id
)
def test_a_recipe_opens_in_the_workshop_as_it_runs(system):
    page = (DOCS / "systems" / f"{system.id}.md").read_text(encoding="utf-8")
    assert f"(../workshop.md?rule={system.recipe.id})" in page


def test_a_term_explains_itself_once_and_only_in_prose(tmp_path):
    (glossary := tmp_path / "glossary.md").write_text("Casting time\n:   How long\n    it takes.\n")
    text = "# Casting time\n\n[casting time](x), `casting time`, casting\ntimes, casting time."
    html = markdown.markdown(text, extensions=[Glossary(glossary)])
    assert re.findall(r"<button[^>]*>(.*?)</button>", html, re.DOTALL) == ["casting\ntimes"]
    assert html.count("How long it takes.") == 1


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_a_page_gives_its_rule_in_a_few_lines_that_each_cite_a_rule(system):
    page = (DOCS / "systems" / f"{system.id}.md").read_text(encoding="utf-8")
    brief = re.search(r'<div class="brief" markdown>(.*?)</div>', page, re.DOTALL)[1]
    lines = brief.split("\n- ")[1:]
    assert 3 <= len(lines) <= 5
    assert len(" ".join(lines).split()) <= 70
    anchors = {each.id for each in (*system.rules, *system.disputes)}
    assert [each for each in lines if not anchors & set(re.findall(r"\(#(.*?)\)", each))] == []


def test_a_child_gives_its_parents_rules_in_short_and_the_parent_has_the_rest():
    def entry(system, anchor):
        html = procedure(registry.system(system)) + disputes(registry.system(system))
        return BeautifulSoup(html, "html.parser").find(id=anchor)

    for anchor, kept in (("moldvay.movement", 1), ("bx-two-handers", 0)):
        child, parent = entry("cook", anchor), entry("moldvay", anchor)
        assert len(child.select(".citations li")) == kept < len(parent.select(".citations li"))
        assert child.find(href=f"systems/moldvay/#{anchor}")
        assert "as in Moldvay Basic" in child.parent.summary.text
