"""Real Firefox and WebKitGTK through Selenium, kept to this machine.

Playwright drives only its own patched builds of them.
"""

import os
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from scripts.support.other_browsers import installed_programs

FIREFOX_STAYS_HOME = {
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # No DNS over HTTPS.
}


@contextmanager
def dead_end():
    """A proxy, for all but loopback, at a port that we hold and never answer."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def screen(xvfb):
    """WebKitGTK has no headless mode."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def firefox(downloads):
    programs, options = installed_programs(), webdriver.FirefoxOptions()
    options.binary_location = programs.firefox
    options.add_argument("--headless")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    options.preferences.update(FIREFOX_STAYS_HOME | saving)
    service = webdriver.FirefoxService(programs.geckodriver)
    with dead_end() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(downloads):
    programs, options = installed_programs(), webdriver.WebKitGTKOptions()
    with dead_end() as options.proxy, screen(programs.xvfb) as display:
        variables = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(downloads)}
        service = webdriver.WebKitGTKService(programs.webkit_driver, env=variables)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
