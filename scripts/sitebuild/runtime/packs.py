"""Unpacks the site's packs of modules. Pyodide imports this first of all, as `sitecustomize`.

A pack is a marshalled dictionary of files, compressed whole. That is a third smaller than a zip.
"""

# `pathlib` is itself in a pack.
# ruff: noqa: PTH103, PTH107, PTH120, PTH123, PTH208

import encodings
import gc
import marshal
import os
import sys

LIBRARY = os.path.dirname(__file__)
ARRIVED = "/packs"


def decompressed(name: str, content: bytes) -> bytes:
    """Zstandard comes with Pyodide's Python. A build without Node has only zlib."""
    if name.endswith(".zst"):
        return bytes(__import__("_zstd").ZstdDecompressor().decompress(content))
    return bytes(__import__("zlib").decompress(content))


def unpack() -> None:
    """Whatever has arrived."""
    for name in os.listdir(ARRIVED):
        with open(f"{ARRIVED}/{name}", "rb") as pack:
            files: dict[str, bytes] = marshal.loads(decompressed(name, pack.read()))
        os.remove(f"{ARRIVED}/{name}")
        for folder in {path.rpartition("/")[0] for path in files}:
            os.makedirs(f"{LIBRARY}/{folder}", exist_ok=True)
        for path, content in files.items():
            with open(f"{LIBRARY}/{path}", "wb", buffering=0) as file:
                file.write(content)
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    # Starting up makes many objects and little garbage. The worker turns it on again.
    gc.disable()
    encodings.__path__.append(f"{LIBRARY}/encodings")
    unpack()
