"""The project's dependencies: Python's in .venv, JavaScript's in node_modules."""

import os
import shutil
import subprocess
import sys
from typing import Literal

from .steps import ROOT, Stamp, run

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "scripts/requirements"
NPM = shutil.which("npm") if shutil.which("node") else None

_PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-deps")


def set_up_python(purpose: Literal["site", "check"]) -> None:
    pins = REQUIREMENTS / f"{purpose}.txt"
    installed = Stamp(VENV / f"{purpose}.stamp", pins, ROOT / "pyproject.toml")
    if not (installed.is_current and PYTHON.exists()):
        if not _venv_works():
            run("Creating .venv", sys.executable, "-m", "venv", "--clear", VENV)
        run("Installing Python packages", *_PIP_INSTALL, "--require-hashes", "-r", pins)
        run("Installing rulescore", *_PIP_INSTALL, "--quiet", "--no-build-isolation", "-e", ".")
        installed.write()

    fetched = Stamp(ROOT / ".cache/wheels/fetched.stamp", REQUIREMENTS / "browser.txt")
    if not fetched.is_current:
        run("Fetching msgspec for Pyodide", PYTHON, "-m", "sitebuild.runtime.pyodide")
        fetched.write()


def set_up_node() -> str:
    """Installs Pyodide and the JavaScript tools, and returns the npm command."""
    if NPM is None:
        sys.exit("This needs Node.js 20.19 or later, with npm. Install it and try again.")
    installed = Stamp(ROOT / "node_modules/installed.stamp", ROOT / "package-lock.json")
    if not installed.is_current:
        run("Installing Pyodide and the JavaScript tools", NPM, "ci", "--include=dev")
        installed.write()
    return NPM


def _venv_works() -> bool:
    """An interrupted set-up, or an upgrade of Python, leaves a .venv that does not."""
    pip = (PYTHON, "-m", "pip", "--version")
    return PYTHON.exists() and subprocess.run(pip, capture_output=True).returncode == 0
