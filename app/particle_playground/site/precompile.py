"""The build's jobs that run inside Pyodide. Each changes the working directory's files in place."""

import importlib.util
import marshal
import runpy
import sys
import zipfile
from pathlib import Path
from types import CodeType

# Where things lie in the worker.
STANDARD_LIBRARY = "/lib/python314.zip"
SITE_PACKAGES = "/lib/python3.14/site-packages"
HOME = "/home/pyodide"

UNCHECKED_HASH = (1).to_bytes(4, "little")  # bytecode so marked is used whatever the source's date
SMALLEST = 19  # of Zstandard's ordinary levels
NO_DOCSTRINGS = 2  # as `python -OO`. NumPy allows for that, but trips on docstrings that are empty.


def package() -> None:
    for path in sorted(Path().rglob("*.py")):
        path.write_bytes(_marshalled(path.read_bytes(), f"{HOME}/{path}"))


def runtime(*imports: str) -> None:
    """Bytecode is twice the size of bare source, so not all the standard library is compiled."""
    for path in sorted(Path("numpy").rglob("*.py")):
        name = f"{SITE_PACKAGES}/{path}"
        _replace(path, _bytecode(path.read_bytes(), name, NO_DOCSTRINGS))
    sys.path.append(str(Path.cwd()))
    for name in imports:
        importlib.import_module(name)
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for path in sorted(Path("library").rglob("*.py")):
        name = f"{STANDARD_LIBRARY}/{path.relative_to('library')}"
        if name in imported:
            _replace(path, _bytecode(path.read_bytes(), name))


def squeeze() -> None:
    """Makes `app.zst` for start.py, after rehearsing its imports to see what they compile."""
    for archive, folder in (("numpy.zip", SITE_PACKAGES), ("files.zip", HOME)):
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
    modules = {}
    with zipfile.ZipFile("code.zip") as code:
        for path in code.namelist():
            name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            modules[name] = f"{HOME}/{path}", code.read(path)
    precompiled = runpy.run_path(modules["particle_playground.precompiled"][0])
    sys.meta_path.insert(0, precompiled["Finder"](dict(modules)))
    sys.path_importer_cache.clear()
    snippets: dict[str, CodeType] = {}
    with precompiled["remembering"](snippets):
        importlib.import_module("particle_playground.worker")
    for name, module in sorted(sys.modules.items()):
        file = getattr(module, "__file__", None) or ""
        if file.startswith(SITE_PACKAGES) and file.endswith(".pyc") and module.__name__ == name:
            modules[name] = file, b""
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    whole = marshal.dumps((Path("files.zip").read_bytes(), modules, snippets))
    Path("app.zst").write_bytes(zstd.compress(whole, SMALLEST))


def _replace(path: Path, bytecode: bytes) -> None:
    path.with_suffix(".pyc").write_bytes(bytecode)
    path.unlink()


def _bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8)
    return header + _marshalled(source, name, optimize)


def _marshalled(source: bytes, name: str, optimize: int = 0) -> bytes:
    return marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
