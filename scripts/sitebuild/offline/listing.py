"""What the service worker is told of a built site."""

import hashlib
import json
import re
from base64 import b64encode
from pathlib import Path

from sitebuild.runtime import pyodide

WORKER = "service-worker.js"
_UNREAD = "offline/"
_TOOLS = ("table/", "workshop/", "card/", "link/")
# Prepared rolls only stand in while Python downloads. No page loads the rest.
_UNWANTED = re.compile(r"^assets/(replies|images|javascripts/(lunr|workers))/|\.map$")
_TITLE = re.compile(r"<title>(.*?)(?: - [^-]*)?</title>", re.DOTALL)


def write_worker(site: Path) -> None:
    """Any change to the site changes the script, which is how a browser learns of it."""
    source = Path(__file__).with_name(WORKER).read_text(encoding="utf-8")
    (site / WORKER).write_text(f"const BUILD = {json.dumps(_build(site))};\n{source}", "utf-8")


def _build(site: Path) -> dict[str, object]:
    def found(*patterns: str) -> dict[str, bytes]:
        files = sorted(file for each in patterns for file in site.glob(each) if file.is_file())
        paths = (file.relative_to(site).as_posix() for file in files)
        return {path: (site / path).read_bytes() for path in paths if not _UNWANTED.search(path)}

    [manifest] = site.glob("assets/js-*/manifest.json")
    large = found("assets/python/**/*", "search/entries.json")
    files = found("assets/**/*", "search/*", "sitemap.xml")
    small = {path: content for path, content in files.items() if path not in large}
    pages = {path.removesuffix("index.html"): each for path, each in found("**/index.html").items()}
    listing = {
        "code": manifest.parent.name.removeprefix("js-"),
        "small": _integrities(small),
        "large": _integrities(large) | dict.fromkeys(_on_the_cdn(manifest), ""),
        "unread": _UNREAD,
        "tools": _TOOLS,
        "pages": {path: _title(html) for path, html in pages.items() if path != _UNREAD},
    }
    return listing | {"id": pyodide.digest(json.dumps(listing).encode(), *pages.values())}


def _integrities(files: dict[str, bytes]) -> dict[str, str]:
    return {
        path: f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"
        for path, content in files.items()
    }


def _on_the_cdn(manifest: Path) -> list[str]:
    named = json.loads(manifest.read_bytes())
    addresses = [*(named["pyodide"] + name for name in pyodide.INTERPRETER), named["library"]]
    return [each for each in addresses if each.startswith("https://")]


def _title(html: bytes) -> str:
    """As HTML, less the site's name."""
    [title, *_] = _TITLE.findall(html.decode())
    return str(title)
