"""What PyScript runs in the Web Worker, once it has fetched the files in pyscript.toml."""

import gc
import marshal
import site
import sys
import traceback
from pathlib import Path
from types import ModuleType

import js
from compression import zstd
from polyscript import xworker  # PyScript looks this name up to deliver each message

gc.disable()  # modules are never garbage, so looking through them as they load is time lost
try:
    packages = site.getsitepackages()[0]
    js.unzipIn(packages)
    packed = Path.home() / "packed.zst"
    files, modules, snippets = marshal.loads(zstd.decompress(packed.read_bytes()))
    packed.unlink()
    packed.with_suffix(".zip").write_bytes(files)
    del files
    js.unzipIn(str(packed.parent))
    sys.path_importer_cache.clear()

    precompiled = ModuleType("precompiled")
    exec(marshal.loads(modules["particle_playground.precompiled"][1]), vars(precompiled))
    sys.meta_path.insert(0, precompiled.Finder(modules))
    with precompiled.remembering(snippets):
        from particle_playground.extras import ExtrasFinder
        from particle_playground.worker import listen

    sys.meta_path.append(ExtrasFinder(js.extrasAddress, Path(packages), js.unzipIn))
    gc.freeze()
    gc.enable()
    listen(xworker)
except Exception:
    js.reportFailure(traceback.format_exc())
