"""python.js and worker.js, on a page of their own, with a handler that can be made to fail."""

import marshal
import zlib

import pytest

from tests.browser.sites import cdn_only, local_only

PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import * as runtime from "PYTHON_JS";
Object.assign(window, runtime, { states: [] });
python.addEventListener("change", () => states.push(python.state));
window.outcome = (promise) => promise.then(() => "resolved", (error) => error.message);
</script>"""

HANDLER = """
import os, sys
import msgspec

def warm_up():
    yield

def handle(text):
    request = msgspec.json.decode(text)
    if request.get("raise"):
        raise ValueError("as asked")
    if request.get("die"):
        os.abort()
    return msgspec.json.encode({"request": request, "platform": sys.platform}).decode()
"""


def serve_handler(page, site, source):
    """One more pack, of the kind that a build without Node makes, goes over the package's."""
    manifest = site.manifest()
    manifest["packs"] = {"round": manifest["packs"]["round"], "handler": "own/handler.zlib"}
    pack = zlib.compress(marshal.dumps({"rulescore/browser/__init__.py": source.encode()}))
    page.context.route("**/manifest.json", lambda route: route.fulfill(json=manifest))
    unpacker = (site.folder / "assets/python" / manifest["unpacker"]).read_text(encoding="utf-8")
    unpacker += 'del BYTECODE[LIBRARY + "/rulescore/browser/__init__.pyc"]'
    page.context.route("**/sitecustomize.py", lambda route: route.fulfill(body=unpacker))
    page.context.route("**/handler.zlib", lambda route: route.fulfill(body=pack))


@pytest.fixture
def page(page, site):
    bare = PAGE.replace("PYTHON_JS", site.script("python.js"))
    page.route("**/bare/", lambda route: route.fulfill(body=bare, content_type="text/html"))
    serve_handler(page, site, HANDLER)
    page.clock.install()
    page.goto("bare/")
    return page


def test_requests_made_before_the_load_share_one_worker_and_get_their_own_replies(page):
    assert page.evaluate("python.state") == "idle"
    requests = [{"name": "Mira"}, {"name": "Æthel \"'\\ 🐉"}]
    replies = page.evaluate("(requests) => Promise.all(requests.map(ask))", requests)
    assert replies == [{"request": each, "platform": "emscripten"} for each in requests]
    page.evaluate("start()")
    page.clock.fast_forward("10:00")
    assert page.evaluate("states") == ["loading", "live"]
    assert len(page.workers) == 1


@cdn_only
def test_an_exception_fails_one_request_and_a_deadly_request_is_tried_just_twice(page):
    assert "ValueError: as asked" in page.evaluate("outcome(ask({raise: true}))")
    assert page.evaluate("outcome(ask({}))") == "resolved"
    assert "Python is not running" in page.evaluate("outcome(ask({die: true}))")
    assert page.evaluate("outcome(ask({}))") == "resolved"
    assert page.evaluate("states") == ["loading", "live", "idle"] * 2 + ["loading", "live"]


@local_only
@pytest.mark.parametrize(
    "file",
    [
        "worker.js",
        "boot.js",
        "manifest.json",
        "round.zst",
        "sitecustomize.py",
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ],
)
def test_a_refused_download_is_an_error_at_once(page, file):
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=503))
    outcome = page.evaluate("outcome(ask({}))")
    assert "Python is not running" in outcome
    assert "stalled" not in outcome
    assert page.evaluate("states") == ["loading", "error"]


@local_only
def test_a_package_that_will_not_import_is_an_error(page, site):
    serve_handler(page, site, "import nothing_of_the_kind")
    assert "ModuleNotFoundError" in page.evaluate("outcome(start())")
    assert page.evaluate("python.state") == "error"


@cdn_only
def test_a_stalled_load_is_an_error_and_can_be_tried_again(page):
    held = []
    page.context.route("**/manifest.json", lambda route: held.append(route), times=1)
    with page.context.expect_event("request", lambda request: "manifest" in request.url):
        page.evaluate("void (window.attempt = outcome(ask({})))")
    page.clock.fast_forward("01:00")
    assert "stalled" in page.evaluate("attempt")
    page.evaluate("start()")
    assert page.evaluate("states") == ["loading", "error", "loading", "live"]
