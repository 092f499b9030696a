"""Firefox and WebKit, which the tests use only when asked, and never install."""

import shutil
import sys
from typing import NamedTuple


class Programs(NamedTuple):
    firefox: str
    geckodriver: str
    webkit_driver: str
    xvfb: str


_WANTED = (
    (("firefox", "firefox-esr"), "Firefox, such as Debian's firefox-esr"),
    (("geckodriver",), "geckodriver, from Mozilla or conda-forge"),
    (("WebKitWebDriver",), "WebKitWebDriver, in the package webkit2gtk-driver"),
    (("Xvfb",), "Xvfb, in the package xvfb"),
)


def installed_programs() -> Programs:
    """Stops, and names every one that is not on PATH."""
    found = {what: next(filter(None, map(shutil.which, names)), "") for names, what in _WANTED}
    if missing := [f"\n  {what}" for what, path in found.items() if not path]:
        sys.exit(f"The run in Firefox and WebKit needs these on PATH:{''.join(missing)}")
    return Programs(*found.values())
