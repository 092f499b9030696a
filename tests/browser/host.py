"""A host that can fail, since `set_offline` may miss a service worker, and a second build."""

import re
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event

from scripts.support.website import CONTENT_TYPES
from sitebuild.offline.listing import write_worker

PORTAL = b"<html><title>Sign in</title><h1>Sign in to the inn's network</h1></html>"


class Host(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(root)))
        self.asked, self.closing = [], Event()
        self.mend()

    def fail(self, how, where=""):
        """Each address that matches `where` is "refused", "hung", "cut" short, or a "portal"."""
        self.fault = how, where

    def mend(self):
        self.fail(None)

    def shutdown(self):
        self.closing.set()
        super().shutdown()


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = CONTENT_TYPES

    def do_GET(self):
        self.server.asked.append(self.path)
        how, where = self.server.fault
        match re.search(where, self.path) and how:
            case None:
                super().do_GET()
            case "hung":
                self.server.closing.wait()
            case "portal":
                self._send(PORTAL, "text/html")
            case "cut":
                # With no length stated, only the content shows that it is short.
                name = self.translate_path(self.path + "index.html" * self.path.endswith("/"))
                self._send(Path(name).read_bytes()[:-100], self.guess_type(name))

    def _send(self, content, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        """Keeps the tests' output clear."""


def publish_anew(folder):
    """Makes the site another build, whose scripts, styles and spells have new addresses."""
    [spells] = {each.parent for each in folder.glob("assets/python/*/*.tsv")}
    [scripts], [styles] = folder.glob("assets/js-*"), folder.glob("assets/css-*")
    digests = {old: old[::-1] for old in (spells.name, scripts.name.removeprefix("js-"))}

    def renamed(text):
        return re.sub("|".join(digests), lambda old: digests[old[0]], text)

    for file in (*folder.rglob("*.html"), *scripts.iterdir()):
        file.write_text(renamed(file.read_text("utf-8")), "utf-8")
    for each in (spells, scripts, styles):
        each.rename(each.with_name(renamed(each.name)))
    write_worker(folder)
