"""The two flavours of the built site: Pyodide from its CDN, or from the site itself."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from sitebuild.offline.listing import write_worker
from sitebuild.runtime import pyodide

_HOST, _PATH = "http://site.invalid/", "published/here/"
BUILT_FOR = _HOST + _PATH
"""A published site often lives under a sub-path."""

# All of a flavour's tests go to one xdist worker, which serves its own copy of the build.
CDN = pytest.param("cdn", marks=pytest.mark.xdist_group("cdn"))
LOCAL = pytest.param("local", marks=pytest.mark.xdist_group("local"))

# For a test in which Pyodide's address plays no part.
cdn_only = pytest.mark.parametrize("site", [CDN], indirect=True)
local_only = pytest.mark.parametrize("site", [LOCAL], indirect=True)


class Site(NamedTuple):
    flavour: str
    url: str
    folder: Path

    def pages(self):
        """Each page's file, by its address."""
        return {
            file.relative_to(self.folder).as_posix().removesuffix("index.html") or "./": file
            for file in sorted(self.folder.rglob("*.html"))
        }

    def manifest(self):
        [file] = self.folder.glob("assets/js-*/manifest.json")
        return json.loads(file.read_bytes())

    def script(self, name):
        """Its address, which holds the build's digest."""
        [file] = self.folder.glob(f"assets/js-*/{name}")
        return self.url + file.relative_to(self.folder).as_posix()


def published(built, flavour, root, port):
    """A copy of the build, moved to a port and, for `cdn`, without a Pyodide of its own."""
    host = f"http://127.0.0.1:{port}/"
    folder = shutil.copytree(built, root / _PATH)
    for file in (*folder.rglob("*.html"), folder / "sitemap.xml"):
        file.write_bytes(file.read_bytes().replace(_HOST.encode(), host.encode()))
    if flavour == "cdn":
        [file] = folder.glob("assets/js-*/manifest.json")
        manifest = json.loads(file.read_bytes())
        shutil.rmtree(folder / "assets/python" / manifest["pyodide"])
        file.write_text(json.dumps(manifest | {"pyodide": pyodide.CDN}))
    write_worker(folder)
    return Site(flavour, host + _PATH, folder)
