"""Sets up, then measures speed. Nothing else should be running."""

import argparse

from support.chromium import set_up_chromium
from support.environment import PYTHON, set_up_node, set_up_python
from support.steps import run

PARTS = {
    "orders": "Order questions, against icepool",
    "estimates": "Estimates against the released code, and memory",
    "growth": "Growth with combatants and rounds",
    "browser": "Start-up and work in the browser",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    set_up_node()
    set_up_python("check")
    set_up_chromium()
    for part in [only] if only else PARTS:
        run(PARTS[part], PYTHON, "-m", f"benchmarks.{part}", PYTHONPATH="scripts")


if __name__ == "__main__":
    main()
