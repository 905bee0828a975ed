"""Fetches the pinned runtime by package name, through npm and pip as they are set up here."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
NODE_MODULES = CHECKOUT / "node_modules"
CACHE = CHECKOUT / ".cache"
NUMPY_PIN = CHECKOUT / "browser-requirements.txt"


def node_modules() -> Path:
    stamp = NODE_MODULES / f".installed-{_digest(CHECKOUT / 'package-lock.json')}"
    if not stamp.exists():
        npm = shutil.which("npm")
        if not npm:
            raise OSError("building the site needs Node 20 or later, and npm is not on the PATH")
        subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=CHECKOUT, check=True)
        stamp.touch()
    return NODE_MODULES


def numpy_wheel() -> Path:
    """NumPy as built for Pyodide. pip checks its hash."""
    folder = CACHE / f"numpy-{_digest(NUMPY_PIN)}"
    if not any(folder.glob("*.whl")):
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
        files = ["--only-binary=:all:", "--requirement", str(NUMPY_PIN), "--dest", str(folder)]
        subprocess.run([*download, *target, *files], check=True)
    return next(folder.glob("*.whl"))


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
