"""The files of assets/python/, and the manifest that tells boot.js what to load."""

import io
import json
import marshal
import subprocess
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sitebuild.runtime import catalogues, pyodide

PACKAGE = pyodide.ROOT / "rulescore"
FOR_EXAMPLES = "examples.zip"
UNPACKER = "sitecustomize.py"
_HERE = Path(__file__).parent


class Bundle(NamedTuple):
    files: dict[str, bytes]
    manifest: dict[str, Any]


def bundle(*, local: bool, compiled: bool) -> Bundle:
    """An address changes with its content, so no cache goes stale and the rest stay cached."""
    modules = package_files(PACKAGE, catalogues.excerpt()) | _msgspec()
    if compiled:
        archives, needs = _precompiled(modules)
    else:
        archives, needs = {"round.zlib": zlib.compress(marshal.dumps(modules, 2))}, {}
        archives |= {pyodide.LIBRARY: pyodide.from_npm(pyodide.LIBRARY)} if local else {}
    archives |= {FOR_EXAMPLES: _examples_archive(), UNPACKER: (_HERE / "packs.py").read_bytes()}
    tables = catalogues.tables()
    at = {name: f"{pyodide.digest(content)}/{name}" for name, content in archives.items()}
    shelf = f"{pyodide.digest(*tables.values())}/"
    files = {at[name]: content for name, content in archives.items()}
    files |= {shelf + name: content for name, content in tables.items()}
    home = f"pyodide-{pyodide.VERSION}/" if local else pyodide.CDN
    if local:
        files |= {home + name: pyodide.from_npm(name) for name in pyodide.INTERPRETER}
    manifest = {
        "pyodide": home,
        "library": at.pop(pyodide.LIBRARY, home + pyodide.LIBRARY),
        "unpacker": at.pop(UNPACKER),
        "examples": at.pop(FOR_EXAMPLES),
        "catalogues": shelf,
        "packs": {name.partition(".")[0]: address for name, address in at.items()},
        "needs": needs,
    }
    return Bundle(files, manifest)


def package_files(package: Path, added: Mapping[str, bytes] = {}) -> dict[str, bytes]:
    names = sorted(
        path.relative_to(package).as_posix() for path in package.rglob("*") if path.is_file()
    )
    files = {name: (package / name).read_bytes() for name in filter(_needed_for_fights, names)}
    return {f"rulescore/{name}": content for name, content in {**files, **added}.items()}


def _needed_for_fights(name: str) -> bool:
    """A catalogue is fetched by itself, if a fight needs it. The top `__init__.py` imports all."""
    return not (
        name in ("__init__.py", "__main__.py")
        or name.startswith(("cli.", "cli/"))
        or name.endswith(".tsv")
        or (name.startswith("examples/") and name.endswith(".toml"))
        or any(part == "__pycache__" or part.startswith(".") for part in name.split("/"))
    )


def _msgspec() -> dict[str, bytes]:
    with zipfile.ZipFile(pyodide.msgspec_wheel()) as wheel:
        wanted = (name for name in wheel.namelist() if name.endswith((".py", ".so", "LICENSE")))
        return {f"msgspec/{name.rpartition('/')[2]}": wheel.read(name) for name in wanted}


def _examples_archive() -> bytes:
    """What the site's examples need besides the packs, over which it is unpacked."""
    own = [PACKAGE / "__init__.py", *PACKAGE.glob("examples/*.toml")]
    own += catalogues.FOLDER.glob("*.tsv")
    modules = (_HERE / "prompt.py", pyodide.ROOT / "docs/notebooks/charts.py")
    return _zipped(
        {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sorted(own)}
        | {path.name: path.read_bytes() for path in modules}
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same sources give the same bytes, whatever their dates and permissions."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, on Windows too.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _precompiled(modules: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """The packs with the little of the library that precedes them, and each system's packs."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "modules.zip").write_bytes(_zipped(modules))
        (folder / "library.zip").write_bytes(pyodide.from_npm(pyodide.LIBRARY))
        subprocess.run(["node", _HERE / "precompile.js", folder], check=True)
        made = (folder / pyodide.LIBRARY, *sorted(folder.glob("*.zst")))
        needs = json.loads((folder / "needs.json").read_bytes())
        return {path.name: path.read_bytes() for path in made}, needs
