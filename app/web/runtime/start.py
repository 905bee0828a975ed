"""What PyScript runs in the Web Worker, once it has unpacked the files in pyscript.toml."""

import traceback

import js

try:
    from particle_playground.worker import listen

    listen()
except Exception:
    js.reportFailure(traceback.format_exc())
