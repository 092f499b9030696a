"""Compiles the modules, and sorts them into packs by when a page first imports them.

precompile.js runs this on a folder of archives, to which it adds what the site serves.
"""

import sys

AT_BOOT = set(sys.modules)

# ruff: noqa: E402
import ast
import json
import marshal
import zipfile
from collections import defaultdict
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

FOLDER = Path("/archives")
# Marks a .pyc that is never checked against its source (PEP 552).
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
BEFORE_PACKS = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")
IMPORTED_LATE = ("tomllib", "encodings.utf_8_sig", "encodings.utf_16_le")
SYSTEMS = "rulescore.systems."
A_ROUND = {
    "kind": "round",
    "root": "",
    "setup": {
        "system": "cook",
        "encounter": {"combatant": [{"name": "A", "side": "a"}, {"name": "B", "side": "b"}]},
    },
}


def module_of(path: str) -> str:
    """A data file goes with its folder's package."""
    is_code = path.endswith((".py", ".so"))
    stem = path.partition(".")[0] if is_code else path.rpartition("/")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def line_of(module: str) -> str | None:
    """Such as `basic`, for a system's module."""
    line = module.removeprefix(SYSTEMS).partition(".")[0]
    return line if module.startswith(SYSTEMS) and line != "registry" else None


def lines_by_system() -> dict[str, list[str]]:
    registry, found = import_module(f"{SYSTEMS}registry"), {}
    for system in registry.IDS:
        for module in [*filter(line_of, sys.modules)]:
            del sys.modules[module]
        registry.system(system)
        found[system] = sorted({line for line in map(line_of, sys.modules) if line})
    return found


def compiled(path: str, source: bytes) -> bytes:
    """Without what nothing reads: our functions' annotations, and the library's line numbers."""
    tree, ours = ast.parse(source), path.startswith("rulescore/")
    for node in ast.walk(tree) if path != "rulescore/api.py" else ():
        if not ours and isinstance(node, ast.expr | ast.stmt | ast.excepthandler | ast.pattern):
            node.lineno = node.end_lineno = 1
            node.col_offset = node.end_col_offset = 0
        elif ours and isinstance(node, ast.arg):
            node.annotation = None
        elif ours and isinstance(node, ast.FunctionDef):
            node.returns = None
    # A rule's text is its docstring, and Pyodide reads its own.
    optimize = 0 if ours or path.startswith("_pyodide/") else 2
    return HEADER + marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=optimize))


def contents(name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(FOLDER / name) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def main() -> None:
    ours = contents("modules.zip")
    files = contents("library.zip") | ours
    with zipfile.ZipFile(FOLDER / "modules.zip") as archive:
        archive.extractall("/modules")
    sys.path.append("/modules")

    assert "html" in json.loads(import_module("rulescore.browser").handle(json.dumps(A_ROUND)))
    needs = lines_by_system()
    for_a_round = set(sys.modules) | AT_BOOT
    for module in (*IMPORTED_LATE, *(module_of(each) for each in ours if "rulescore/" in each)):
        import_module(module)
    frozen = {name for name, module in sys.modules.items() if _origin(module) == "frozen"}

    packs: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    with zipfile.ZipFile(FOLDER / "python_stdlib.zip", "w", zipfile.ZIP_DEFLATED) as first:
        for path in BEFORE_PACKS:
            first.writestr(zipfile.ZipInfo(f"{path}c"), compiled(path, files.pop(path)))
    for path, content in files.items():
        module = module_of(path)
        if module in frozen:
            continue
        if module not in sys.modules:
            packs["library"][path] = content
            continue
        pack = packs[line_of(module) or ("round" if module in for_a_round else "tools")]
        pack |= {f"{path}c": compiled(path, content)} if path.endswith(".py") else {path: content}

    zstd = import_module("compression.zstd")
    for name, pack in packs.items():
        level = 9 if name == "library" else 19
        (FOLDER / f"{name}.zst").write_bytes(zstd.compress(marshal.dumps(pack), level))
    (FOLDER / "needs.json").write_text(json.dumps(needs))


def _origin(module: object) -> str | None:
    return getattr(getattr(module, "__spec__", None), "origin", None)


if __name__ == "__main__":
    main()
