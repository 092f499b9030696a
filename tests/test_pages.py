"""What the build adds to the pages."""

import re
import tomllib
from pathlib import Path

import markdown
import msgspec
import pytest

from rulescore.browser.compare import CompareRequest
from rulescore.engine.conventions import applied_order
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
