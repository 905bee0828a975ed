"""Runs benchmark.html, with whatever GPU the machine has."""

import re

from playwright.sync_api import expect

from hosting import DESKTOP, launched

FLAGS = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--ignore-gpu-blocklist"]
PATIENCE_MS = 3_600_000  # a software adapter may need it


def measure(browser_type, address, size):
    with launched(browser_type, flags=FLAGS) as browser:
        page = browser.new_page(**DESKTOP)
        page.goto(f"{address}benchmark.html")
        page.get_by_label("World").select_option(size.replace("x", "×"))
        page.get_by_role("button", name="Run").click()
        status = page.get_by_role("status")
        expect(status).to_have_text(re.compile("^(Done|It has stopped)"), timeout=PATIENCE_MS)
        return [*page.locator("caption, tr").all_inner_texts(), status.inner_text()]
