"""Serves a folder and starts Chromium, for the browser tests and the benchmark."""

import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from particle_playground.site.serve import server

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}


@contextmanager
def serving(folder):
    """Yields the folder's address."""
    with server(folder, 0) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        try:
            yield browser
        finally:
            browser.close()
