"""Bundles CodeMirror, which npm has only as separate packages, into one module for the page."""

import shutil
import subprocess
from pathlib import Path

from .cache import CHECKOUT, cached, digest
from .progress import announce
from .runtime import node_modules

ENTRY = CHECKOUT / "app/web/code/codemirror.js"


def editor_bundle() -> bytes:
    """What the site has in place of `ENTRY`."""

    def bundle(folder: Path) -> None:
        announce("Bundling the code editor")
        esbuild = [shutil.which("npm") or "npm", "exec", "--no", "--", "esbuild", str(ENTRY)]
        options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"]
        output = f"--outfile={folder / ENTRY.name}"
        subprocess.run([*esbuild, *options, output], cwd=node_modules().parent, check=True)

    key = digest(Path(__file__), ENTRY, CHECKOUT / "package-lock.json")
    return (cached(f"editor-{key}", bundle) / ENTRY.name).read_bytes()
