"""Puts bytecode in place of each module that the browser imports. precompile.js runs this.

The rest of the standard library stays as source: it is smaller, and still there if wanted.
"""

import io
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Marks a .pyc that is never checked against its source (PEP 552).
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def imported_modules(package: Path) -> set[str]:
    sys.path.append(str(package))
    import_module("rulescore.browser")
    import_module("rulescore.systems.registry").all_systems()
    return set(sys.modules)


def compiled(archive: Path, imported: set[str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and (module in imported or module.startswith("rulescore")):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


if __name__ == "__main__":
    modules = imported_modules(Path("/archives/rulescore.zip"))
    for path in Path("/archives").iterdir():
        path.write_bytes(compiled(path, modules))
