"""A short run in real Firefox and WebKit. Only `scripts/check.py --other-browsers` collects it."""

import json

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import drivers
from tests.browser.widget import cpython_fight, events
from tests.citing import cite, subject

# A limit for a busy machine, not a measure of speed.
PATIENCE_S = 120


class Tab:
    """Selenium waits for nothing by itself."""

    def __init__(self, driver, site, downloads):
        self.driver, self.site, self.downloads = driver, site, downloads
        self.run = driver.execute_script

    def until(self, holds, what):
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.2, [WebDriverException])
        return wait.until(lambda _: holds(), f"Waited in vain for {what}.")

    def open(self, address):
        self.driver.get(self.site.url + address)

    def find(self, selector, words=""):
        """The first such element on show."""

        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (each for each in found if words in each.text and each.is_displayed()), None
            )

        return self.until(shown, f"{selector} {words}")

    def press(self, selector, words=""):
        """By keyboard, as two quick taps on one spot count as one."""
        self.until(lambda: self.find(selector, words).send_keys(Keys.ENTER) or True, selector)

    def texts(self, selector):
        """Within the page's first widget."""
        found = "document.querySelector('rules-round, rules-table').querySelectorAll(arguments[0])"
        return self.run(f"return [...{found}].map((each) => each.textContent)", selector)

    def expect(self, selector, texts):
        self.until(lambda: self.texts(selector) == texts, f"{selector} to be {texts}")

    def roll(self):
        """The sentences of a new round, which must be CPython's."""
        self.find("rules-round[state=live]")
        self.run("addEventListener('played', (e) => (window.played = e.detail), true)")
        self.find("rules-round button", "Roll").click()
        played = self.until(
            lambda: self.run("return window.played && JSON.stringify(played)"), "it"
        )
        setup, fight = (json.loads(played)[key] for key in ("setup", "fight"))
        assert fight == cpython_fight(setup)
        told = [event["text"] for event in events(fight)]
        self.expect(".sentence", told)
        return told

    def download(self, pattern):
        def whole():
            return [each for each in self.downloads.glob(pattern) if each.stat().st_size]

        [file] = self.until(whole, f"a download, {pattern}")
        return file.read_bytes()


def _engine(name):
    return pytest.param(name, marks=pytest.mark.xdist_group(name))


@pytest.fixture(scope="module", params=[_engine("firefox"), _engine("webkit")])
def tab(request, served, tmp_path_factory):
    site, downloads = served("local"), tmp_path_factory.mktemp("downloads")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with getattr(drivers, request.param)(downloads) as driver:
            yield Tab(driver, site, downloads)


def test_a_round_is_rolled_and_back_returns_to_it(tab):
    tab.open("systems/cook/")
    told = tab.roll()
    tab.press("article p a[href*='/moldvay/']")
    tab.find("h1", "Moldvay")
    tab.driver.back()
    tab.find("h1", "Cook")
    tab.expect(".sentence", told)


def test_a_round_at_the_table_outlasts_a_reload_and_is_saved_to_a_file(tab):
    tab.open("table/")
    tab.find("rules-table[state=live] textarea").send_keys("Brand, Zed casts fireball vs 3 orcs")
    tab.press("button", "Add them")
    tab.find(".declaration [name=spell]").send_keys(Keys.END, *Keys.BACKSPACE * 8, "magic missile")
    tab.press("button", "Declare")
    tab.find(".throw")
    tab.press(".throw:nth-of-type(1) [value='6']")
    tab.find(".throw [aria-pressed=true]")
    tab.press(".throw:nth-of-type(2) [value='1']")
    tab.find(".round-order", "Zed casts magic missile")
    order = tab.texts(".round-order .part b")
    assert order[-1] == "Orcs 1–3"
    tab.driver.refresh()
    tab.expect(".round-order .part b", order)

    tab.press("button", "Save to a file")
    saved = json.loads(tab.download("*.json"))
    assert [each["name"] for each in saved["combatant"]] == ["Brand", "Zed", "Orc"]


def test_a_link_opens_as_cited_and_its_picture_is_saved(tab):
    link = cite(subject("round", "mage-and-archer"))["link"]
    tab.open("link/#" + link.partition("#")[2])
    tab.find(".notice", "This is the result that was cited")
    tab.press("rules-round button[name=cite]")
    tab.press("dialog button", "Save PNG")
    assert tab.download("*.png").startswith(b"\x89PNG")
