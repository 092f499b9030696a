"""Pyodide itself, and the one wheel that the package needs there."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

from mkdocs.exceptions import PluginError

ROOT = Path(__file__).resolve().parents[3]

VERSION: str = json.loads((ROOT / "package.json").read_bytes())["dependencies"]["pyodide"]
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FROM_NPM = ROOT / "node_modules/pyodide"
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
LIBRARY = "python_stdlib.zip"
# These change with the first number of Pyodide's version.
WHEEL_TAGS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def from_npm(name: str) -> bytes:
    record = FROM_NPM / "package.json"
    if not record.exists() or json.loads(record.read_bytes())["version"] != VERSION:
        raise PluginError(f"This build needs Pyodide {VERSION}. Run `npm ci` first.")
    return (FROM_NPM / name).read_bytes()


def msgspec_wheel() -> Path:
    """msgspec compiled for Pyodide, downloaded the first time that it is wanted."""
    pins = ROOT / "scripts/requirements/browser.txt"
    folder = ROOT / ".cache/wheels" / digest(pins.read_bytes(), repr(WHEEL_TAGS).encode())
    if not any(folder.glob("*.whl")):
        download = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check"]
        download += ["--only-binary=:all:", *WHEEL_TAGS, "--require-hashes", "-r", str(pins)]
        if subprocess.run([*download, "--dest", str(folder)]).returncode:
            raise PluginError("pip could not download msgspec for Pyodide.")
    return next(folder.glob("*.whl"))


if __name__ == "__main__":
    msgspec_wheel()
