"""Start-up against the released site, and the widgets' work once Python is live, in Chromium."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

import rulescore
from benchmarks.fights import DUEL, FOUR_AGAINST_SIX
from benchmarks.host import hosted
from benchmarks.report import heading, ms, row
from benchmarks.start_up import build_released, start_up
from support import website
from support.chromium import OFFLINE, installed_chromium

# Long work replies with its progress, and with an estimate meanwhile. Rival readings come last.
TIMED = """async ([request, firstLook]) => {
    const main = document.querySelector("script[src$='/main.js']").src;
    const { ask } = await import(new URL("python.js", main));
    const start = performance.now();
    for (;;) {
        const { error, html, doing = "Trying" } = await ask(request);
        if (error) throw new Error(error);
        const estimated = /estimate/i.test(html);
        if (doing.startsWith("Trying") || (html && (firstLook || !estimated))) {
            return [(performance.now() - start) / 1000, estimated];
        }
    }
}"""

GATEHOUSE = rulescore.example("gatehouse").data


class Job(NamedTuple):
    title: str
    aim: float
    encounter: object
    request: dict[str, object]
    first_look: bool = False
    """Timed until any figure is on show, and not until the last."""


def _odds(*question: str) -> dict[str, object]:
    return {"kind": "odds", "question": question}


JOBS = (
    Job("A round of four", 0.05, GATEHOUSE, {"kind": "round"}),
    *(
        Job(f"`{kind}`, {name}", 1, fight, _odds(kind, "Mira"))
        for kind in ("spell-lost", "down")
        for name, fight in FOUR_AGAINST_SIX.items()
    ),
    Job("`wins`, 10 hp duel", 1, DUEL, _odds("wins", "party")),
    Job(
        "First estimate of `wins`",
        0.5,
        FOUR_AGAINST_SIX["spread out"],
        _odds("wins", "party"),
        True,
    ),
)


def timed(page: Page, system: str, job: Job) -> tuple[float, bool]:
    request = {"setup": {"system": system, "encounter": job.encounter}, "root": ""} | job.request
    time, estimated = page.evaluate(TIMED, [request, job.first_look])
    return time, estimated and not job.first_look


def work(page: Page) -> None:
    systems = [each.id for each in rulescore.systems()]
    chart = Job("Comparison, for each system", 0.015, GATEHOUSE, {"kind": "compare"})
    # The first comparison loads every system.
    charts = [timed(page, "cook", chart)[0] for _ in range(6)][1:]
    heading("Work", "Aim", "Median system", "Slowest", "Over the aim, or estimated")
    row(chart.title, ms(chart.aim), ms(median(charts) / len(systems)), "", "")
    for job in JOBS:
        found = {each: timed(page, each, job) for each in systems}
        slowest = max(found, key=found.__getitem__)
        misses = [
            f"`{each}` {'estimated in ' if estimated else ''}{ms(time)}"
            for each, (time, estimated) in found.items()
            if time > job.aim or estimated
        ]
        row(
            job.title,
            ms(job.aim),
            ms(median(time for time, _ in found.values())),
            f"{ms(found[slowest][0])} (`{slowest}`)",
            ", ".join(misses) or "none",
        )


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        built, released = Path(folder, "built"), Path(folder, "released")
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=OFFLINE)
        with hosted(built) as ours, hosted(released) as theirs:
            website.build(built, ours.url, local=True)
            build_released(released, theirs.url)
            start_up(browser, ours, theirs)
            ours.bits_a_second = float("inf")
            page = browser.new_page()
            page.goto(ours.url + "systems/cook/")
            work(page)


if __name__ == "__main__":
    main()
