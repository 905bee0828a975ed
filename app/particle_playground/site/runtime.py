"""Fetches the pinned runtime by package name, through npm and pip as they are set up here."""

import shutil
import subprocess
import sys
from pathlib import Path

from .cache import CHECKOUT, cached, digest
from .progress import announce

NODE_MODULES = CHECKOUT / "node_modules"
NUMPY_PIN = CHECKOUT / "browser-requirements.txt"


def node_modules(with_dev_tools: bool = False) -> Path:
    """Building needs none of the linters and test tools, which are most of the download."""
    name = f".installed-{digest(CHECKOUT / 'package-lock.json')}"
    everything, for_building = NODE_MODULES / name, NODE_MODULES / f"{name}-for-building"
    stamp = everything if with_dev_tools else for_building
    if not stamp.exists() and not everything.exists():
        npm = shutil.which("npm")
        if not npm:
            raise OSError("building the site needs Node 20 or later, and npm is not on the PATH")
        announce("Installing Pyodide and the other npm packages")
        # Unlike `npm ci`, this leaves what is right in place, for whatever is using it.
        install = [npm, "install", "--no-save", "--no-audit", "--no-fund", "--loglevel=error"]
        which = "--include=dev" if with_dev_tools else "--omit=dev"  # whatever NODE_ENV says
        subprocess.run([*install, which], cwd=CHECKOUT, check=True, stdout=sys.stderr)
        for old in NODE_MODULES.glob(".installed-*"):
            old.unlink()
        stamp.touch()
    return NODE_MODULES


def numpy_wheel() -> Path:
    """NumPy as built for Pyodide. pip checks its hash."""

    def download(folder: Path) -> None:
        announce("Downloading NumPy for the browser")
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
        files = ["--only-binary=:all:", "--requirement", str(NUMPY_PIN), "--dest", str(folder)]
        subprocess.run([*command, *target, *files], check=True)

    return next(cached(f"numpy-{digest(NUMPY_PIN)}", download).glob("*.whl"))
