"""Unpacks the site's packs of modules. Pyodide imports this first of all, as `sitecustomize`.

A pack is a marshalled dictionary of files, compressed whole. That is a third smaller than a zip.
"""

# `pathlib` and `importlib` are themselves in a pack.
# ruff: noqa: PTH103, PTH107, PTH120, PTH123, PTH208

import encodings
import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourcelessFileLoader

LIBRARY = os.path.dirname(__file__)
ARRIVED = "/packs"
BYTECODE: dict[str, bytes] = {}


def decompressed(name: str, content: bytes) -> bytes:
    """Zstandard comes with Pyodide's Python. A build without Node has only zlib."""
    if name.endswith(".zst"):
        return bytes(__import__("_zstd").ZstdDecompressor().decompress(content))
    return bytes(__import__("zlib").decompress(content))


def unpack() -> None:
    """Whatever has arrived. Bytecode stays in memory, as Pyodide's files are slow."""
    for name in os.listdir(ARRIVED):
        with open(f"{ARRIVED}/{name}", "rb") as pack:
            files: dict[str, bytes] = marshal.loads(decompressed(name, pack.read()))
        os.remove(f"{ARRIVED}/{name}")
        for within, content in files.items():
            path = f"{LIBRARY}/{within}"
            if path.endswith(".pyc"):
                BYTECODE[path] = content
                continue
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb", buffering=0) as file:
                file.write(content)
    sys.path_importer_cache.clear()


class FromMemory(SourcelessFileLoader):
    @classmethod
    def find_spec(cls, name: str, *_: object) -> ModuleSpec | None:
        stem = f"{LIBRARY}/{name.replace('.', '/')}"
        for path, folders in ((f"{stem}.pyc", None), (f"{stem}/__init__.pyc", [stem])):
            if path in BYTECODE:
                spec = ModuleSpec(name, cls(name, path), origin=path)
                spec.submodule_search_locations, spec.has_location = folders, True
                return spec
        return None

    def get_data(self, path: str) -> bytes:
        return BYTECODE.get(path) or super().get_data(path)


if __name__ == "sitecustomize":
    # Starting up makes many objects and little garbage. The worker turns it on again.
    gc.disable()
    encodings.__path__.append(f"{LIBRARY}/encodings")
    sys.meta_path.insert(-1, FromMemory)
    unpack()
