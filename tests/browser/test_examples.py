"""Edit and Run, on every Python example of the site."""

import doctest
import json
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import rulescore
from scripts.support.steps import ROOT
from tests.browser.sites import cdn_only, local_only
from tests.browser.test_access import violations
from tests.browser.tracker import stored
from tests.browser.widget import visit

# One worker runs them all, for a new one would take seconds each time.
RUN_ALL = """async ([textScript, workerScript, examples]) => {
    const { codeOf } = await import(textScript);
    const worker = new Worker(workerScript, { type: "module" });
    const results = [];
    for (const printed of examples) {
        let output = "";
        results.push(await new Promise((ended) => {
            worker.onmessage = ({ data }) => {
                if (data.kind === "output") output += data.text;
                else if (data.kind !== "started") ended([data.kind, output]);
            };
            worker.postMessage({ code: codeOf(printed), earlier: [] });
        }));
    }
    return results;
}"""


class Example:
    def __init__(self, page, nth=0):
        self.element = page.locator("rules-example").nth(nth)
        self.field = self.element.get_by_label("Python code")
        self.status = self.element.get_by_role("status")
        self.output = self.element.get_by_label("Output")

    def press(self, name):
        self.element.get_by_role("button", name=name, exact=True).click()

    def run(self, code=None, ending="Done."):
        if code is not None:
            self.field.fill(code)
        self.press("Run")
        expect(self.element.locator("[name=run]")).to_have_text("Run")
        assert self.status.text_content() == ending, self.output.text_content()
        return self.output.text_content()


@local_only
def test_every_example_prints_in_the_browser_what_its_page_says(page, site):
    examples = []
    for source in sorted(ROOT.glob("docs/**/*.md")):
        fences = re.findall(r"^ *```+ ?(?:python|pycon)\b", source.read_text("utf-8"), re.MULTILINE)
        if fences:
            address = str(source.relative_to(ROOT / "docs").with_suffix("")).removesuffix("index")
            html = (site.folder / address / "index.html").read_text("utf-8")
            found = re.findall(r"<rules-example>.*?</rules-example>", html, re.DOTALL)
            assert len(found) == len(fences), address
            examples += [(address, BeautifulSoup(each, "html.parser").code.text) for each in found]
    assert len(examples) > 90
    page.goto("glossary/")
    scripts = [site.script(name) for name in ("example-text.js", "example-worker.js")]
    results = page.evaluate(RUN_ALL, [*scripts, [printed for _, printed in examples]])
    for (address, printed), result in zip(examples, results, strict=True):
        wanted = "".join(each.want for each in doctest.DocTestParser().get_examples(printed))
        assert result == ["finished", wanted], address


@local_only
def test_no_run_disturbs_a_fight_or_the_next_run(page, site):
    present = {"system": "cook", "encounter": rulescore.example("gatehouse").data}
    stored(page, json.dumps({"format": 2, "past": [], "present": present, "future": []}))
    widget = visit(page, "systems/cook/")
    _, fight = widget.type_die("party initiative", 6)
    kept = page.evaluate("({...localStorage})")
    [fights_worker] = [each for each in page.workers if each.url == site.script("worker.js")]
    example = Example(page)
    folds = example.element.locator("xpath=ancestor::details")
    folds.evaluate_all("folds => folds.forEach(each => each.open = true)")
    example.press("Edit")

    example.run(
        "import js, rulescore\nrulescore.play = None\nopen('fractions.py', 'w').close()\n"
        "assert not any(hasattr(js, each) for each in ('document', 'localStorage'))\n"
        "assert not hasattr(js.navigator, 'locks')",
        "Done. It printed nothing.",
    )
    clean = "import os, rulescore\ncallable(rulescore.play), os.path.exists('fractions.py')"
    assert example.run(clean) == "(True, False)\n"
    # What a fight imports comes compiled, and the rest of the library as source.
    kinds = (
        "import fractions, re, calendar\nfrom rulescore.systems.basic import cook\n"
        "[each.__file__.rpartition('.')[2] for each in (cook, fractions, re, calendar)]"
    )
    assert example.run(kinds) == "['pyc', 'pyc', 'pyc', 'py']\n"
    assert len(example.run("while True: print('é')", "Stopped: too much output.")) < 20_000
    example.run("import os; os.abort()", "Python crashed. Your code is kept.")

    example.field.fill("print('<b>begun</b>')\nwhile True: pass")
    example.press("Run")
    expect(example.output).to_have_text("<b>begun</b>")
    widget.expect_shows(fight)
    _, after = widget.press("Next round")
    assert after["rounds"][:-1] == fight["rounds"]
    example.press("Stop")
    expect(example.status).to_have_text("Stopped.")
    expect(example.field).to_have_value("print('<b>begun</b>')\nwhile True: pass")
    assert page.evaluate("({...localStorage})") == kept
    assert fights_worker in page.workers


@local_only
def test_edits_are_typed_plainly_kept_and_never_run_unasked(page):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto("manual/python/?code=print(1)&run=1#code=print(1)")
    example = Example(page)
    example.press("Edit")
    original = example.field.input_value()
    assert original.startswith('import rulescore\nencounter = rulescore.example("mage-and-archer")')
    assert "cook ['spell_lost']" not in original

    # Outside a field, Material takes each of n, p, f, s, / and the stop for a shortcut.
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("for n in 'p,s':\nn\nf = 1 / 2.")
    typed = "for n in 'p,s':\n    n\n    f = 1 / 2."
    expect(example.field).to_have_value(typed)
    page.keyboard.press("Tab")
    expect(example.element.locator("[name=run]")).to_be_focused()

    page.locator("article").get_by_role("link", name="command line").first.click()
    expect(page.locator("h1")).to_contain_text("Command line")
    page.go_back()
    expect(example.field).to_have_value(typed)
    page.reload(wait_until="networkidle")
    expect(example.field).to_have_value(typed)
    expect(example.status).to_be_empty()
    assert [url for url in requested if "/assets/python/" in url or "example-worker" in url] == []

    example.press("Reset")
    expect(example.element.locator(".highlight")).to_be_visible()
    example.press("Undo reset")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(example.output).to_have_text("'p'\n','\n's'\n")
    assert violations(page, "rules-example") == []
    example.press("Reset")
    page.reload()
    example.press("Edit")
    expect(example.field).to_have_value(original)


@cdn_only
@pytest.mark.parametrize("file", ["example-worker.js", "examples.zip"])
def test_a_failed_download_is_said_and_can_be_tried_again(page, file):
    page.goto("manual/python/")
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=503), times=1)
    example = Example(page)
    example.run(ending="Python could not be loaded. Check the connection and run it again.")
    assert example.run() == "moldvay ['spell']\ncook ['spell_lost']\n"
