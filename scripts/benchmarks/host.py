"""A host such as GitHub Pages, at the end of a line of a given speed."""

import gzip
import mimetypes
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import urlsplit

from support.website import CONTENT_TYPES

_PACKET = 8192
_ALREADY_PACKED = (".zip", ".whl", ".png", ".zst")


@cache
def _packed(file: Path) -> bytes:
    content = file.read_bytes()
    return content if file.suffix in _ALREADY_PACKED else gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/"
        self.bits_a_second = float("inf")
        self.sent: list[tuple[float, int]] = []
        """When each packet left, and its size."""
        self._free_at, self._line = 0.0, Lock()

    def wait_to_send(self, size: int) -> None:
        """All downloads share the line."""
        with self._line:
            # Oversleeping must not narrow it.
            start = max(self._free_at, time.time() - 0.02)
            self._free_at = due = start + 8 * size / self.bits_a_second
        time.sleep(max(due - time.time(), 0))
        self.sent.append((time.time(), size))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def do_GET(self) -> None:
        file = self.server.folder / urlsplit(self.path).path.lstrip("/")
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return self.send_error(404)
        content = _packed(file)
        self.send_response(200)
        kind = CONTENT_TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        if file.suffix not in _ALREADY_PACKED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        step = len(content) if self.server.bits_a_second == float("inf") else _PACKET
        for at in range(0, len(content), step or 1):
            packet = content[at : at + step]
            self.server.wait_to_send(len(packet))
            self.wfile.write(packet)
        return None

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page was closed during a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the terminal for the figures."""


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
