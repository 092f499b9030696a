"""Building the site, and serving a built one on this machine."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .environment import NPM, PYTHON
from .steps import run

# Browsers refuse a module or WebAssembly of another type, and some systems' tables are wrong.
CONTENT_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def build(
    folder: Path, url: str, *, local: bool, repository: str = "", python: str | Path = PYTHON
) -> None:
    """Instant navigation, and so the one worker, needs `url` to be where the site is served."""
    run(
        "Building the site",
        *(python, "-m", "mkdocs", "build", "--strict", "--site-dir", folder),
        SITE_URL=url,
        REPOSITORY_URL=repository,
        LOCAL_PYODIDE="1" if local else "0",
        PRECOMPILE="1" if NPM else "0",
        NO_MKDOCS_2_WARNING="1",
    )


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = CONTENT_TYPES

    def end_headers(self) -> None:
        # Else a browser may mix a new build with scripts that it kept from the last.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # The reader left during a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the terminal for the build's messages."""


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Port 0 takes any free one."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
