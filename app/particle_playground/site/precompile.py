"""The build's jobs that run inside Pyodide. Each changes the working directory's files in place."""

import importlib.util
import marshal
import sys
from pathlib import Path

# Where things lie in the worker.
STANDARD_LIBRARY = "/lib/python314.zip"
SITE_PACKAGES = "/lib/python3.14/site-packages"
HOME = "/home/pyodide"

UNCHECKED_HASH = (1).to_bytes(4, "little")  # bytecode so marked is used whatever the source's date
SMALLEST = 19  # of Zstandard's ordinary levels
NO_DOCSTRINGS = 2  # as `python -OO`. NumPy allows for that, but trips on docstrings that are empty.


def package() -> None:
    """Our own sources stay, since kernels are compiled from them."""
    for path in sorted(Path().rglob("*.py")):
        path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), f"{HOME}/{path}"))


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
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    for path in Path().iterdir():
        path.write_bytes(zstd.compress(path.read_bytes(), SMALLEST))


def _replace(path: Path, bytecode: bytes) -> None:
    path.with_suffix(".pyc").write_bytes(bytecode)
    path.unlink()


def _bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8) + marshal.dumps(code)
