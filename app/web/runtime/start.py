"""What PyScript runs in the Web Worker, once it has fetched the files in pyscript.toml."""

import importlib
import site
import traceback
import zipfile
from pathlib import Path

import js
from polyscript import xworker  # PyScript looks this name up to deliver each message

try:
    js.restoreFetch()
    for archive in (Path(site.getsitepackages()[0], "numpy.zip"), Path.home() / "app.zip"):
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(archive.parent)
        archive.unlink()
    importlib.invalidate_caches()

    from particle_playground.worker import listen

    listen(xworker)
except Exception:
    js.reportFailure(traceback.format_exc())
