"""Fights a second in an estimate, against the released code; and memory over many requests."""

import gc
import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time

import rulescore
from benchmarks import released
from benchmarks.fights import DUEL, FOUR_AGAINST_SIX, Fight
from benchmarks.report import heading, row
from rulescore import api
from rulescore.analysis.odds.budget import finish
from rulescore.browser import handle
from rulescore.systems import registry

SYSTEMS = ("cook", "adnd2-individual", "dnd5", "osric3", "adnd1")
MORE = 5_000
REQUESTS = 400

_RELEASED = """
import json, sys, time, rulescore
from rulescore.analysis.questions import Wins
from rulescore.analysis.simulation import simulate
from rulescore.analysis.work import BUDGET, Work, finish
from rulescore.engine.readings import Readings
from rulescore.systems import registry
met, system = rulescore.encounter(**json.loads(sys.argv[1])), registry.system(sys.argv[2])
job = simulate(met, system, Readings(system, {}), Wins(met.sides[0]), Work(2**60), BUDGET // 2)
start = time.process_time()
print(finish(job).total() / (time.process_time() - start))
"""


def released_rate(folder: Path, fight: Fight, system: str) -> float:
    """It plays each fight afresh, so its rate does not depend on how many."""
    command = sys.executable, "-c", _RELEASED, json.dumps(fight), system
    alone = os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.check_output(command, cwd=folder, env=alone))


def rate(fight: Fight, system: str, trials: int | None) -> tuple[int, float]:
    met = rulescore.encounter(**fight)
    enquiry = api.enquiry(met, system, "wins", "party", rounds=1, rulings=None, now=False)
    start = process_time()
    played = len(finish(enquiry.sample.first(trials)))
    return played, played / (process_time() - start)


def speed() -> None:
    heading("Fight", "System", "Released", "Usual sample", "Ratio", f"{MORE:,} fights", "Ratio")
    for name, fight in FOUR_AGAINST_SIX.items():
        for system in SYSTEMS:
            was = released_rate(released.checkout(), fight, system)
            (played, usual), (_, more) = rate(fight, system, None), rate(fight, system, MORE)
            row(
                name, f"`{system}`", f"{was:,.0f}/s",
                f"{played:,} at {usual:,.0f}/s", f"{usual / was:.1f}",
                f"{more:,.0f}/s", f"{more / was:.1f}",
            )  # fmt: skip


def _ask(nth: int) -> None:
    """No two fights are alike. They take turns as a round, exact odds and an estimate."""
    hero, orc = DUEL["combatant"]  # type: ignore[misc]
    cast = [hero | {"name": f"Hero {nth}", "hp": 2 + nth % 5}, orc | {"hp": 2 + nth % 7}]  # type: ignore[has-type]
    system = registry.IDS[nth % len(registry.IDS)]
    request: dict[str, object] = {"kind": "round"}
    if nth % 3:
        cited = {system: 20} if nth % 3 == 2 else {}
        request = {"kind": "odds", "question": ["down", "Orc"], "rounds": 2, "cited": cited}
    request |= {"root": "", "setup": {"system": system, "encounter": {"combatant": cast}}}
    while "progress" in (reply := json.loads(handle(json.dumps(request)))):
        pass
    if "error" in reply:
        raise RuntimeError(reply["error"])


def memory() -> None:
    heading("Requests", "Blocks of memory held")
    for nth in range(3 * len(registry.IDS)):
        _ask(REQUESTS + nth)
    for nth in range(1, REQUESTS + 1):
        _ask(nth)
        if nth % (REQUESTS // 4) == 0:
            gc.collect()
            row(f"{nth}", f"{sys.getallocatedblocks():,}")


if __name__ == "__main__":
    speed()
    memory()
