"""Bundles modules with esbuild: each library that the page loads late, and the full page's own."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .cache import CHECKOUT, Files, cached, digest, read_files, write_files
from .progress import announce
from .runtime import node_modules

ENTRIES = "web/code/codemirror.js", "web/live/uplot.js"
MAIN = "web/main.js"
LOCK = CHECKOUT / "package-lock.json"


def bundles() -> Files:
    """What the site has in place of the `ENTRIES`."""
    app = CHECKOUT / "app"
    entries = [app / name for name in ENTRIES]

    def bundle(folder: Path) -> None:
        announce("Bundling the code editor and the charts")
        _esbuild(*entries, "--minify", f"--outbase={app}", f"--outdir={folder}")

    return read_files(cached(f"bundles-{digest(Path(__file__), *entries, LOCK)}", bundle))


def bundled_main(app: Files, apart: Iterable[str]) -> Files:
    """`MAIN` and all that it imports, early or late, as a few files beside it, not a hundred.

    The modules that are kept `apart` stay files of their own.
    """
    modules = {
        name: code.replace(b"import.meta.url", f'new URL("../{name}", import.meta.url)'.encode())
        for name, code in app.items()
        if name.endswith(".js")
    }
    apart = sorted({*apart, *ENTRIES})

    def bundle(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch).resolve()
            write_files(root, modules)
            externals = (f"--external:{root / name}" for name in apart)
            _esbuild(MAIN, "--splitting", *externals, "--outdir=web", "--allow-overwrite", at=root)
            made = read_files(root)
        write_files(folder, {name: made[name] for name in made if made[name] != modules.get(name)})

    return read_files(cached(f"main-{digest(Path(__file__), LOCK, modules, *apart)}", bundle))


def _esbuild(*arguments: str | Path, at: Path = CHECKOUT) -> None:
    npm = shutil.which("npm") or "npm", "exec", "--no", "--prefix", node_modules().parent, "--"
    options = "--bundle", "--format=esm", "--log-level=warning"
    subprocess.run([*npm, "esbuild", *options, *arguments], cwd=at, check=True)
