"""From asking for a page to its first roll and to live Python, against the released site."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from benchmarks import released
from benchmarks.host import Host
from benchmarks.report import heading, ms, row
from support.steps import ROOT

PAGES = ("systems/cook/", "systems/adnd1/", "compare/", "table/")
LINES = {"loopback": float("inf"), "10 Mbit/s": 10e6}
LOADS = 5
SETTLING_SECONDS = 1
"""For the last window's processes to end, and the new one's to start."""

# Roll is pressed as the page finishes loading. Python is live once it has itself answered a
# request such as the page makes: a round, or else a comparison, which needs every system.
WATCH = """window.timed = new Promise((done) => addEventListener("load", async () => {
    const load = performance.now();
    const widget = document.querySelector("[data-setups]");
    let [roll, request] = [0, { kind: "compare", systems: ["cook", "dnd5"], setup: FIGHT }];
    if (widget.localName !== "rules-table") {
        const played = new Promise((resolve) => widget.addEventListener("played", resolve));
        widget.querySelector("[name=roll]").click();
        await played;
        roll = performance.now();
    }
    if (widget.localName === "rules-round") request = { kind: "round", setup: widget.setup };
    const main = document.querySelector("script[src$='/main.js']").src;
    const { ask } = await import(new URL("python.js", main));
    const { html } = await ask({ ...request, root: "" });
    const live = html ? performance.now() : NaN;
    done([load, roll, live, performance.timeOrigin + live].map((each) => each / 1000));
}));
const combatant = [{ name: "A", side: "a" }, { name: "B", side: "b" }];
const FIGHT = { system: "cook", encounter: { combatant } };"""


class Load(NamedTuple):
    load: float
    roll: float
    live: float
    megabytes: float


def build_released(site: Path, url: str) -> None:
    tree = released.checkout()
    if not (tree / "node_modules").exists():
        (tree / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)
    variables = {"SITE_URL": url, "LOCAL_PYODIDE": "1", "PRECOMPILE": "1", "PYTHONPATH": str(tree)}
    command = (sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", site)
    subprocess.run(command, cwd=tree, env=os.environ | variables, check=True)


def one_load(browser: Browser, host: Host, address: str) -> Load:
    with browser.new_context() as context:
        page = context.new_page()
        time.sleep(SETTLING_SECONDS)
        host.sent.clear()
        page.add_init_script(WATCH)
        page.goto(host.url + address)
        load, roll, live, clock = page.evaluate("timed")
    return Load(load, roll, live, sum(size for at, size in host.sent if at <= clock) / 1e6)


def start_up(browser: Browser, ours: Host, theirs: Host) -> None:
    heading(
        "Page",
        "Line",
        "Load",
        "Of released",
        "First Roll",
        "Of load",
        "Python live",
        "Of released",
        "MB before it",
    )
    for address in PAGES:
        for line, speed in LINES.items():
            ours.bits_a_second = theirs.bits_a_second = speed
            loads = [
                [one_load(browser, host, address) for host in (ours, theirs)]
                for _ in range(LOADS + 1)
            ]
            # The first has the host compress its files.
            new, old = (
                Load(*map(median, zip(*each, strict=True))) for each in zip(*loads[1:], strict=True)
            )
            row(
                f"`{address}`",
                line,
                *(ms(new.load), f"{new.load / old.load:.2f}"),
                *((ms(new.roll), f"{new.roll / new.load:.2f}") if new.roll else ("", "")),
                *(ms(new.live), f"{new.live / old.live:.2f}"),
                f"{new.megabytes:.2f} (released {old.megabytes:.2f})",
            )
