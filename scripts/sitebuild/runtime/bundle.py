"""The files of assets/python/, and the manifest that tells boot.js what to load."""

import io
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sitebuild.runtime import catalogues, pyodide

PACKAGE = pyodide.ROOT / "rulescore"
ARCHIVE = "rulescore.zip"
FOR_EXAMPLES = "examples.zip"


class Bundle(NamedTuple):
    files: dict[str, bytes]
    manifest: dict[str, str]


def bundle(*, local: bool, compiled: bool) -> Bundle:
    """An address changes with its content, so no cache goes stale and the rest stay cached."""
    wheel = pyodide.msgspec_wheel()
    archives = {
        ARCHIVE: package_archive(PACKAGE, catalogues.excerpt()),
        wheel.name: wheel.read_bytes(),
    }
    if compiled or local:
        archives[pyodide.LIBRARY] = pyodide.from_npm(pyodide.LIBRARY)
    if compiled:
        archives = _precompiled(archives)
    archives[FOR_EXAMPLES] = _examples_archive()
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
        "library": at.get(pyodide.LIBRARY, home + pyodide.LIBRARY),
        "wheel": at[wheel.name],
        "package": at[ARCHIVE],
        "catalogues": shelf,
        "examples": at[FOR_EXAMPLES],
    }
    return Bundle(files, manifest)


def package_archive(package: Path, added: Mapping[str, bytes] = {}) -> bytes:
    names = sorted(
        path.relative_to(package).as_posix() for path in package.rglob("*") if path.is_file()
    )
    files = {name: (package / name).read_bytes() for name in filter(_needed_at_the_start, names)}
    return _zipped({f"rulescore/{name}": content for name, content in {**files, **added}.items()})


def _examples_archive() -> bytes:
    """What the site's examples need besides the package's archive, over which it is unpacked."""
    data = sorted([*PACKAGE.glob("examples/*.toml"), *catalogues.FOLDER.glob("*.tsv")])
    modules = (Path(__file__).with_name("prompt.py"), pyodide.ROOT / "docs/notebooks/charts.py")
    return _zipped(
        {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in data}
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


def _needed_at_the_start(name: str) -> bool:
    """A catalogue is left out because it is fetched by itself, if a fight needs it."""
    return not (
        name in ("cli.py", "__main__.py")
        or name.endswith(".tsv")
        or (name.startswith("examples/") and name.endswith(".toml"))
        or any(part == "__pycache__" or part.startswith(".") for part in name.split("/"))
    )


def _precompiled(archives: dict[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        for name, content in archives.items():
            Path(folder, name).write_bytes(content)
        script = Path(__file__).with_name("precompile.js")
        subprocess.run(["node", script, folder], check=True)
        return {name: Path(folder, name).read_bytes() for name in archives}
