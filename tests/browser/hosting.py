"""Serves a folder and starts Chromium, for the browser tests and the benchmark."""

import re
import shutil
import threading
import tomllib
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from particle_playground.site.serve import Handler, server

CHECKOUT = Path(__file__).resolve().parents[2]
NETLIFY = tomllib.loads((CHECKOUT / "netlify.toml").read_text("utf-8"))["headers"]
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
# As a page starts, V8 optimises much of Python in the background, which costs more than the start.
# Few tests' pages live to gain by it, so with this only the hottest code is optimised.
SHORT_VISITS = ["--js-flags=--wasm-tiering-budget=2000000000"]
# WebGPU on the processor. With only the first of these, shaders run but canvases stay black.
SOFTWARE_GPU = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-webgpu-adapter=swiftshader",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
]


@contextmanager
def serving(folder, rules=NETLIFY, log=None):
    """Yields the folder's address. Files get the headers of `rules`, wherever the site lies.

    Each answer's path and status go in `log`.
    """

    class Host(Handler):
        def extra_headers(self):
            matching = [rule for rule in rules if fnmatch(self.path, f"*{rule['for']}")]
            return {name: value for rule in matching for name, value in rule["values"].items()}

        def log_request(self, code="-", size="-"):
            if log is not None:
                log.append((self.path, int(code)))

    with server(folder, 0, Host) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


@contextmanager
def chromium(for_short_visits=False, flags=()):
    with (
        sync_playwright() as playwright,
        launched(playwright.chromium, for_short_visits, flags) as browser,
    ):
        yield browser


def launched(kind, for_short_visits=False, flags=()):
    """A thread can have only one Playwright, so a second browser is of the first one's `kind`."""
    launch = partial(kind.launch, executable_path=shutil.which("chromium"))
    thrift = [*SHORT_VISITS, _without_address_bar(launch)] if for_short_visits else []
    return launch(args=[*thrift, *flags])


def _without_address_bar(launch):
    """Each profile would load the bar's pop-ups, which are two more pages, though none is seen.

    Chromium heeds only the last `--disable-features`, so this one begins with Playwright's own.
    """
    with launch() as browser:
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    usual = re.search(r"--disable-features=\S+", command)[0]
    return f"{usual},WebUIOmniboxPopup,WebUIOmniboxAimPopup"
