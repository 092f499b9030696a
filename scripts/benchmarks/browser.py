"""Start-up against the released site, and the widgets' work once Python is live, in Chromium."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import rulescore
from benchmarks.fights import DUEL, FOUR_AGAINST_SIX
from benchmarks.host import hosted
from benchmarks.report import heading, ms, row
from benchmarks.start_up import build_released, start_up
from support import website
from support.chromium import OFFLINE, installed_chromium

# Long work replies with its progress until its answer is on show. Rival readings follow.
TIMED = """async (request) => {
    const main = document.querySelector("script[src$='/main.js']").src;
    const { ask } = await import(new URL("python.js", main));
    const start = performance.now();
    let reply;
    do reply = await ask(request); while (!reply.html && !reply.error);
    if (reply.error) throw new Error(reply.error);
    return [(performance.now() - start) / 1000, /estimate/i.test(reply.html)];
}"""

GATEHOUSE = rulescore.example("gatehouse").data


def timed(page: Page, system: str, encounter: object, **request: object) -> tuple[float, bool]:
    setup = {"system": system, "encounter": encounter}
    time, estimated = page.evaluate(TIMED, {"setup": setup, "root": ""} | request)
    return time, estimated


def work(page: Page) -> None:
    systems = [each.id for each in rulescore.systems()]
    # The first comparison loads every system.
    charts = [timed(page, "cook", GATEHOUSE, kind="compare")[0] for _ in range(6)][1:]
    heading("Work", "Aim", "Median system", "Slowest", "Over the aim, or estimated")
    row("Comparison, for each system", "15 ms", ms(median(charts) / len(systems)), "", "")
    for title, aim, encounter, request in (
        ("A round of four", 0.05, GATEHOUSE, {"kind": "round"}),
        *(
            (f"`{kind}`, 4 against 6, {name}", 1, fight, _odds(kind, "Mira"))
            for name, fight in FOUR_AGAINST_SIX.items()
            for kind in ("spell-lost", "down")
        ),
        ("`wins`, 10 hp duel", 1, DUEL, _odds("wins", "party")),
    ):
        found = {each: timed(page, each, encounter, **request) for each in systems}
        slowest = max(found, key=found.__getitem__)
        misses = [
            f"`{each}` {'estimated in ' if estimated else ''}{ms(time)}"
            for each, (time, estimated) in found.items()
            if time > aim or estimated
        ]
        row(
            title,
            f"{aim * 1000:,.0f} ms",
            ms(median(time for time, _ in found.values())),
            f"{ms(found[slowest][0])} (`{slowest}`)",
            ", ".join(misses) or "none",
        )


def _odds(*question: str) -> dict[str, object]:
    return {"kind": "odds", "question": question}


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
