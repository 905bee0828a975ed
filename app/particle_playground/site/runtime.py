"""Fetches the pinned runtime by package name, through npm and pip as they are set up here."""

import shutil
import subprocess
import sys
from pathlib import Path

from .cache import CHECKOUT, cached, digest

NODE_MODULES = CHECKOUT / "node_modules"
NUMPY_PIN = CHECKOUT / "browser-requirements.txt"


def node_modules() -> Path:
    stamp = NODE_MODULES / f".installed-{digest(CHECKOUT / 'package-lock.json')}"
    if not stamp.exists():
        npm = shutil.which("npm")
        if not npm:
            raise OSError("building the site needs Node 20 or later, and npm is not on the PATH")
        # Unlike `npm ci`, this leaves what is right in place, for whatever is using it.
        install = [npm, "install", "--no-save", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=CHECKOUT, check=True, stdout=sys.stderr)
        stamp.touch()
    return NODE_MODULES


def numpy_wheel() -> Path:
    """NumPy as built for Pyodide. pip checks its hash."""

    def download(folder: Path) -> None:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
        files = ["--only-binary=:all:", "--requirement", str(NUMPY_PIN), "--dest", str(folder)]
        subprocess.run([*command, *target, *files], check=True)

    return next(cached(f"numpy-{digest(NUMPY_PIN)}", download).glob("*.whl"))
