"""The built site, served on loopback to real Chromium.

A test that takes `page` runs once for each flavour of the site. It fails if the page throws, misses
a file, or asks a third party for anything but the pinned Pyodide.

To save a build while working, set BUILT_SITE to a folder built with
`--local --url http://site.invalid/published/here/`.
"""

import os
import re
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.support import website
from scripts.support.chromium import OFFLINE, installed_chromium
from sitebuild.runtime import pyodide
from tests.browser.sites import BUILT_FOR, CDN, LOCAL, published

# A limit for a busy machine, not a measure of speed.
PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)

SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The one build of a run. The first worker to want it makes it, and the other waits."""
    if named := os.environ.get("BUILT_SITE"):
        return Path(named)
    base = tmp_path_factory.getbasetemp()
    shared = (base if worker_id == "master" else base.parent) / "build"
    try:
        shared.mkdir()
    except FileExistsError:
        while not (shared / "finished").exists():
            time.sleep(0.5)
    else:
        try:
            website.build(shared / "site", BUILT_FOR, local=True, python=sys.executable)
            (shared / "succeeded").touch()
        finally:
            (shared / "finished").touch()
    assert (shared / "succeeded").exists(), "The site did not build."
    return shared / "site"


@pytest.fixture(scope="session")
def served(built, tmp_path_factory):
    """Serves a flavour the first time that it is wanted."""
    with ExitStack() as servers:

        @cache
        def serve(flavour):
            root = tmp_path_factory.mktemp(flavour)
            server = servers.enter_context(website.server(root, port=0))
            site = published(built, flavour, root, server.server_port)
            Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return site

        yield serve


@pytest.fixture(params=[CDN, LOCAL])
def site(request, served):
    return served(request.param)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_chromium(), args=OFFLINE)


@pytest.fixture
def new_page(browser, site):
    """Opens a blank page with Playwright's context options. Addresses are relative to the site."""
    faults, fetched = [], set()

    def answer_third_party(route):
        url = route.request.url
        if site.flavour == "cdn" and url.startswith(pyodide.CDN):
            file = pyodide.FROM_NPM / url.removeprefix(pyodide.CDN)
            route.fulfill(
                path=file,
                content_type=website.CONTENT_TYPES.get(file.suffix),
                headers={"Access-Control-Allow-Origin": "*"},
            )
        else:
            faults.append(f"Request outside the site: {url}")
            route.abort()

    def note_response(response):
        fetched.add(response.url.rpartition("/")[2])
        if response.status == 404:
            faults.append(f"Not found: {response.url}")

    with ExitStack() as contexts:

        def open_page(*, saving_data=False, **options):
            """Saving data keeps Python from starting."""
            options = {"base_url": site.url, "service_workers": "block"} | options
            fetched.update(["service-worker.js"] if options["service_workers"] == "allow" else [])
            context = contexts.enter_context(browser.new_context(**options))
            if saving_data:
                context.add_init_script(SAVING_DATA)
            context.set_default_timeout(PATIENCE_MS)
            context.route(re.compile(f"^(?!{re.escape(site.url)})"), answer_third_party)
            context.on("weberror", lambda event: faults.append(f"Page error: {event.error}"))
            context.on("response", note_response)
            return context.new_page()

        yield open_page
    assert faults == []
    # Else a fight has imported a module that in_pyodide.py must be told of.
    assert "library.zst" not in fetched or fetched & {"example-worker.js", "service-worker.js"}


@pytest.fixture
def page(new_page):
    return new_page()
