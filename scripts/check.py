"""Sets up, then lints, type-checks and runs every test. Other arguments go to pytest."""

import argparse
import os
import sys
from pathlib import Path

from support.chromium import set_up_chromium
from support.environment import PYTHON, set_up_node, set_up_python
from support.other_browsers import installed_programs
from support.steps import announce, succeeds

QUICK = (
    "cases",
    "engine",
    "positions",
    "deeds",
    "cycle",
    "cycle_fifth",
    "dice",
    "amendments",
    "layers",
    "tracker",
    "changes",
    "editions",
    "odds_in_play",
    "log",
    "effects",
    "seating",
    "format_1",
)
OTHER_BROWSERS = "firefox_and_webkit.py"


def _is_a_test_path(argument: str) -> bool:
    """Given one, pytest looks nowhere else."""
    return argument.removeprefix("./").startswith(("tests/", "docs/", "README.md"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--quick", action="store_true", help="only lint, the worked cases and the engine's tests"
    )
    parser.add_argument(
        "--other-browsers", action="store_true", help="add a short run in Firefox and WebKit"
    )
    options, for_pytest = parser.parse_known_args()

    if options.other_browsers:
        installed_programs()
        if options.quick or any(map(_is_a_test_path, for_pytest)):
            for_pytest.append(f"tests/browser/{OTHER_BROWSERS}")
        for_pytest.append(f"--override-ini=python_files=test_*.py {OTHER_BROWSERS}")

    npm = set_up_node()
    set_up_python("check")
    if options.quick:
        for_pytest += [f"tests/test_{name}.py" for name in QUICK]
        os.environ.setdefault("EXAMPLES", "20")  # A third of the random fights.
    else:
        set_up_chromium()

    checks: dict[str, list[str | Path]] = {
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "mypy": [PYTHON, "-m", "mypy", "--strict"],
        "ESLint": [npm, "run", "--silent", "lint"],
        "tsc": [npm, "run", "--silent", "types"],
        "pytest": [PYTHON, "-m", "pytest", "--numprocesses=2", *for_pytest],
    }
    failed = [name for name, command in checks.items() if not succeeds(name, *command)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")
    announce("Every check passed")


if __name__ == "__main__":
    main()
