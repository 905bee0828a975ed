"""Bundles each library that the page loads late, from npm's packages, into one module."""

import shutil
import subprocess
from pathlib import Path

from .cache import CHECKOUT, Files, cached, digest, read_files
from .progress import announce
from .runtime import node_modules

ENTRIES = "web/code/codemirror.js", "web/live/uplot.js"


def bundles() -> Files:
    """What the site has in place of the `ENTRIES`."""
    app = CHECKOUT / "app"
    entries = [app / name for name in ENTRIES]

    def bundle(folder: Path) -> None:
        announce("Bundling the code editor and the charts")
        esbuild = [
            shutil.which("npm") or "npm",
            "exec",
            "--no",
            "--",
            "esbuild",
            *map(str, entries),
        ]
        options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"]
        output = [f"--outbase={app}", f"--outdir={folder}"]
        subprocess.run([*esbuild, *options, *output], cwd=node_modules().parent, check=True)

    key = digest(Path(__file__), *entries, CHECKOUT / "package-lock.json")
    return read_files(cached(f"bundles-{key}", bundle))
