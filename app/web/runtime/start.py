"""What PyScript runs in the Web Worker, once it has unpacked the files in pyscript.toml."""

import traceback

import js
from polyscript import xworker  # PyScript looks this name up to deliver each message

try:
    from particle_playground.worker import listen

    listen(xworker)
except Exception:
    js.reportFailure(traceback.format_exc())
