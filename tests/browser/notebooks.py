"""A real JupyterLab and a real marimo, each with a home of its own, and a person who uses them."""

import base64
import io
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from visitor import PATIENCE_MS

TALL = {"viewport": {"width": 900, "height": 1400}}
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
LAB_OPTIONS = (
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--ServerApp.port_retries=0"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--ServerApp.terminals_enabled=False",
)
MARIMO_OPTIONS = "--headless", "--host=127.0.0.1", "--skip-update-check", "--no-sandbox"


@contextmanager
def _serving(home, arguments, token_option):
    """Yields a function that gives a page's address."""
    token = secrets.token_hex()
    ours = ("JUPYTER", "IPYTHON", "XDG_", "MARIMO")
    environment = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
    environment |= {"HOME": str(home), "USERPROFILE": str(home), "APPDATA": str(home)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, "-m", *arguments, "--port=0", f"{token_option}=t{token}"]
    log = home / "server.log"
    with log.open("w") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        server = subprocess.Popen(command, cwd=home, env=environment, **streams)
    with server:
        try:
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not (port := _open_port(log)):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield lambda path: f"http://127.0.0.1:{port}/{path}=t{token}"
        finally:
            server.terminate()


def _open_port(log):
    """The port that a server has announced, once it is listening there."""
    announced = re.search(rb"http://(?:127\.0\.0\.1|localhost):([1-9]\d*)[/?]", log.read_bytes())
    with socket.socket() as probe:
        port = announced and int(announced[1])
        return port if port and probe.connect_ex(("127.0.0.1", port)) == 0 else None


def jupyterlab(home):
    return _serving(home, ["jupyterlab", *LAB_OPTIONS], "--IdentityProvider.token")


def marimo(home, *cells):
    """Each cell is its code. They run when the notebook is opened."""
    bodies = ("".join(f"    {line}\n" for line in cell.strip().splitlines()) for cell in cells)
    functions = "".join(f"@app.cell\ndef _():\n{body}    return\n\n" for body in bodies)
    (home / "book.py").write_text(f"import marimo\napp = marimo.App()\n\n{functions}", "utf-8")
    (home / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    return _serving(home, ["marimo", "edit", "book.py", *MARIMO_OPTIONS], "--token-password")


class Reader:
    """Someone at a notebook that shows one live view."""

    def __init__(self, page):
        self.page, self.errors = page, []
        self.view = page.locator(".pp-view")
        self.canvas = self.view.get_by_role("img", name="World")
        page.set_default_timeout(PATIENCE_MS)
        page.context.route(OUTSIDE, lambda route: route.abort())
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def button(self, name):
        return self.view.get_by_role("button", name=name, exact=True)

    def choose(self, material):
        self.view.get_by_role("button", name="Material: ").click()
        self.button(material).click()

    def point_at(self, across, down):
        """As shares of the world's width and height."""
        box = self.canvas.bounding_box()
        self.canvas.hover(position={"x": across * box["width"], "y": down * box["height"]})

    def stroke(self, *points):
        self.point_at(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.point_at(*point)
        self.page.mouse.up()

    def until_tick_passes(self, tick):
        self.until(lambda: self.tick() > tick)

    def tick(self):
        return int(self.view.get_by_text(re.compile(r"^tick \d+$")).inner_text().split()[1])

    def picture(self):
        address = self.canvas.evaluate("canvas => canvas.toDataURL()")
        with Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))) as image:
            return np.array(image.convert("RGB"))

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not is_so():
            assert time.monotonic() < deadline, "it never came true"
            self.page.wait_for_timeout(40)


class LabReader(Reader):
    """Their notebook has two cells: one for the view, and the next for everything else."""

    def __init__(self, page, home, address, name, subshells="disabled"):
        super().__init__(page)
        self.file, self._runs = home / f"{name}.ipynb", 0
        self.requests = 0  # that views have sent
        cell = {"cell_type": "code", "source": "", "metadata": {}, "outputs": []}
        notebook = {
            "cells": [cell | {"id": each, "execution_count": None} for each in "ab"],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        }
        self.file.write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}))
        settings = home / ".jupyter/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        for plugin, values in {
            "notification": {"fetchNews": "false", "checkForUpdates": False},
            "kernels-settings": {"commsOverSubshells": subshells, "kernelInfoTimeout": PATIENCE_MS},
        }.items():
            (settings / f"{plugin}.jupyterlab-settings").write_text(json.dumps(values))
        page.on("websocket", lambda line: line.on("framesent", self._count_request))
        page.goto(address(f"lab/workspaces/{name}/tree/{self.file.name}?token"))
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")
        expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar")).to_contain_text("| Idle")

    def _count_request(self, frame):
        self.requests += b'"commands"' in (frame if isinstance(frame, bytes) else frame.encode())

    def is_quiet(self):
        before = self.requests
        self.page.wait_for_timeout(600)  # a resting view would have asked twice
        return self.requests == before

    def start(self, code, cell=1):
        editor = self.cells.nth(cell).get_by_role("textbox")
        editor.focus()
        editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code.strip())
        editor.press("ControlOrMeta+Enter")
        self._runs += 1

    def finish(self, cell=1):
        """What the cell showed."""
        expect(self.cells.nth(cell).locator(".jp-InputPrompt")).to_have_text(f"[{self._runs}]:")
        return self.cells.nth(cell).locator(".jp-OutputArea-output")

    def run(self, code):
        """Runs the next cell, which must not fail."""
        self.start(f"{code.strip()}\nprint('ran', {self._runs})")
        output = self.finish()
        expect(output.last).to_contain_text(re.compile(f"ran {self._runs - 1}|Error"))
        assert "Error" not in output.last.inner_text(), output.last.inner_text()

    def show(self, code):
        self.start(code, cell=0)
        self.finish(cell=0)
        self.tick()
