"""The notebooks as a reader meets them: as pages, and as files to run with the site's wheel."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import jupytext
import msgspec
import pytest
from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.test_examples import Example

pytestmark = local_only

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted({each.stem for each in ROOT.glob("docs/notebooks/*.py")} - {"charts"})
every_notebook = pytest.mark.parametrize("name", NOTEBOOKS)


@every_notebook
def test_a_notebook_fits_a_phone_describes_its_charts_and_asks_no_other_host(new_page, site, name):
    page, requested = new_page(viewport={"width": 375, "height": 800}), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"notebooks/{name}/", wait_until="networkidle")
    assert [url for url in requested if not url.startswith((site.url, "data:"))] == []
    expect(page.locator("article :is(script, style)")).to_have_count(0)
    # The header is wider for a moment, while its title slides into place.
    page.wait_for_function("document.documentElement.scrollWidth === 375")
    charts = page.locator("article img").all()
    assert len(charts) >= 3
    for chart in charts:
        assert chart.evaluate("image => image.naturalWidth") > 0
        assert chart.get_attribute("alt").count("%") >= 4


@pytest.fixture(scope="module")
def with_the_wheel(built, tmp_path_factory):
    """Runs a Python that has the offered wheel and its two dependencies, and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    [wheel] = built.glob("downloads/*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--target", folder, wheel], check=True)
    for module in (click, msgspec):
        (folder / module.__name__).symlink_to(Path(module.__file__).parent)
    alone = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    return lambda *arguments: subprocess.check_output(
        [sys.executable, "-S", *arguments], cwd=folder, env=alone, encoding="utf-8"
    )


def test_the_manual_offers_a_wheel_that_is_enough(site, with_the_wheel):
    [wheel] = site.folder.glob("downloads/*.whl")
    for manual in ("python", "command-line"):
        html = (site.folder / "manual" / manual / "index.html").read_text(encoding="utf-8")
        assert f"pip install {site.url}downloads/{wheel.name}" in re.sub("<.*?>", "", html)
    # The Expert book's striking is in no excerpt, and takes its level from the catalogue.
    script = """if True:
        import rulescore
        cast = rulescore.example("mage-and-archer").data["combatant"]
        cast[0] |= {"spell": "striking", "traits": ["cleric"]}
        fight = rulescore.example("mage-and-archer", dice={}, combatant=cast)
        print(rulescore.odds(fight, "cook", "spell-lost", "Mira").outcomes["yes"])
    """
    # The goblins win 15 rolls in 36, and hit half the time.
    assert with_the_wheel("-c", script) == "5/24\n"
    assert "gatehouse" in with_the_wheel("-m", "rulescore", "examples")


# A number to change, a claim that then fails, and one that does not depend on it.
CHANGES = {
    "lethality": ("GOBLINS = 4", "GOBLINS = 3", "She expects two blows", "to a duellist"),
    "spell-loss": ("hits_on=11", "hits_on=16", "Four orcs bring the Expert", "5 times in 12"),
    "ties": ("hits in range(1, 7)", "hits in range(2, 5)", "1 duel in 18", "fewer than 1 duel"),
    "weapons": ('"hp": 2', '"hp": 1', "In Holmes the dagger wins 76.6%", "still wins 65.3%"),
}


@every_notebook
def test_a_downloaded_notebook_survives_being_changed(page, tmp_path, with_the_wheel, name):
    page.goto(f"notebooks/{name}/")
    for link in ("notebook", "script"):
        with page.expect_download() as download:
            page.locator("article").get_by_role("link", name=link, exact=True).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    script, notebook = (jupytext.read(tmp_path / f"{name}.{each}") for each in ("py", "ipynb"))
    assert [cell.source for cell in notebook.cells] == [cell.source for cell in script.cells]
    assert re.search(r"pip install http\S+/downloads/rulescore-\S+\.whl", script.cells[0].source)

    source = (tmp_path / f"{name}.py").read_text(encoding="utf-8")
    old, new, failing, holding = CHANGES[name]
    assert "](../" not in source
    assert old in source
    assert holding in source
    (tmp_path / "changed.py").write_text(source.replace(old, new), encoding="utf-8")
    output = with_the_wheel(tmp_path / "changed.py")
    assert re.search(f"^(No longer holds|Cannot be checked).*{failing}", output, re.MULTILINE)
    assert holding not in output


def test_a_cell_runs_on_its_page_after_those_above_as_they_are_edited(page):
    page.goto("notebooks/ties/")
    opening, chart, check = (Example(page, nth) for nth in range(3))
    assert re.search(r"16\.7% ██ +.*Moldvay", chart.run())
    opening.press("Edit")
    opening.field.fill(opening.field.input_value() + "\nNAMES = {'moldvay': '', 'adnd1': ''}")
    page.get_by_text("Check these figures").first.click()
    assert check.run().startswith("Cannot be checked (KeyError('adnd2')): Second edition ties")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_copy_button_stands_out_from_the_code(new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto("notebooks/ties/")
    colours = page.locator(".md-code__button").first.evaluate(
        """async (button) => {
            await Promise.allSettled(button.getAnimations().map((each) => each.finished));
            const code = button.closest("pre").querySelector("code");
            return [getComputedStyle(button).color, getComputedStyle(code).backgroundColor];
        }"""
    )
    darker, lighter = sorted(map(luminance, colours))
    assert (lighter + 0.05) / (darker + 0.05) >= 3  # WCAG's least for a control.


def luminance(colour):
    linear = (((int(each) / 255 + 0.055) / 1.055) ** 2.4 for each in re.findall(r"\d+", colour))
    return sum(share * each for share, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
