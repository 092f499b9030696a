"""The links that report an error."""

from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import PluginError

from rulescore.render.html.procedure import disputes, procedure
from rulescore.systems import registry
from sitebuild import reporting
from sitebuild.disputes import entry

COOK = registry.system("cook")
ADDRESS = "https://site.invalid/here/systems/cook/"


def published(html, repository):
    page = SimpleNamespace(content=html, canonical_url=ADDRESS, title="B/X & <more>")
    config = SimpleNamespace(extra={"repository": repository})
    reporting.on_config(config)
    reporting.on_page_context({}, page=page, config=config)
    return page.content


def issue(link):
    assert link.text == "Report an error"
    assert link["href"].startswith("https://forge.invalid/us/site/issues/new?")
    return {name: value for name, [value] in parse_qs(urlsplit(link["href"]).query).items()}


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_the_page_and_each_rule_and_dispute_has_its_link(ending):
    html = procedure(COOK) + disputes(COOK)
    page = BeautifulSoup(published(html, f"https://forge.invalid/us/site{ending}"), "html.parser")
    for id_ in (each.id for each in (*COOK.rules, *COOK.disputes)):
        cite = page.find(id=id_).select_one("[name=cite]")
        filled = issue(cite.find_next_sibling())
        assert filled["title"] == f"Error in {id_}"
        assert filled["body"].startswith(f"Page: {ADDRESS}#{id_}\nRule: {id_}\n")
    filled = issue(page.select(".report")[-1])
    assert filled["title"] == "Error on the page “B/X & <more>”"
    assert filled["body"].startswith(f"Page: {ADDRESS}\n")


def test_so_has_a_dispute_on_the_page_of_disputes():
    [dispute, *_] = COOK.disputes
    html = published(entry(dispute, [COOK], [], "../"), "https://forge.invalid/us/site")
    link = BeautifulSoup(html, "html.parser").select_one("[name=cite] + a")
    assert issue(link)["title"] == f"Error in {dispute.id}"


@pytest.mark.parametrize("unset", ["", None])
def test_without_a_repository_nothing_is_added(unset):
    assert published(procedure(COOK), unset) == procedure(COOK)


@pytest.mark.parametrize("repository", ["us/site", "git@forge.invalid:us/site.git"])
def test_a_repository_must_be_a_web_address(repository):
    with pytest.raises(PluginError, match="must be a web address"):
        published("", repository)
