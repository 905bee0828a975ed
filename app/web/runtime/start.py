"""What PyScript runs in the Web Worker, once it has fetched the files in pyscript.toml."""

import site
import sys
import traceback
from pathlib import Path

import js
from polyscript import xworker  # PyScript looks this name up to deliver each message

try:
    js.unzipIn(site.getsitepackages()[0])
    js.unzipIn(str(Path.home()))
    sys.path_importer_cache.clear()

    from particle_playground.worker import listen

    listen(xworker)
except Exception:
    js.reportFailure(traceback.format_exc())
