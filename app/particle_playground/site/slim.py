"""The runtime as the page gets it: only what is needed, with what start-up imports precompiled."""

import gzip
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Container
from functools import partial
from pathlib import Path

from .cache import CACHE, Files, cached, digest, read_files, under, write_files
from .progress import announce
from .runtime import NUMPY_PIN, node_modules, numpy_wheel
from .strip import stripped

HERE = Path(__file__).parent
RECIPE = Path(__file__), HERE / "precompile.py", HERE / "precompile.mjs", HERE / "strip.py"

PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
# PyScript's core, the plug-ins that it always loads, and its TOML parser.
PYSCRIPT_FILES = re.compile(
    r"(core|(core|deprecations|donkey|error|py-editor|py-game|py-terminal)-.*|toml-V4Savzlc)\.js"
)
UNUSED_IN_NUMPY = re.compile(
    r"numpy/(.*/)?(tests|_examples|f2py|_pyinstaller)/|.*(conftest|_tests\.cpython|mypy_plugin)"
)
EXTRAS = "extras.pack"  # what only a visitor's script would import; see ../extras.py
# `numpy.ma` is not among these, since `numpy.unique` imports it.
EXTRAS_IN_NUMPY = re.compile(
    r"numpy/(ctypeslib|fft|linalg/lapack_lite|polynomial|random|testing)\b"
)
IMPORTED = re.compile(rb"^ *(?:import|from(?= \S+ import )) ([\w.]+)", re.MULTILINE)
ALWAYS_IMPORTED = {
    *("numpy.typing", "asyncio", "base64", "html", "json", "zipfile"),
    *("_ast_unparse", "pkgutil"),  # by `ast.unparse` and `runpy.run_path`, when first called
}


def python_files(sources: Files) -> tuple[Files, bytes]:
    """Pyodide, PyScript and NumPy, ready for what our sources import; and those, with their code.

    Ours are squeezed by Zstandard, since they repeat each other from further off than gzip looks.
    Only Pyodide's Python is sure to have that. The sources stay, as kernels are compiled from them.
    """
    named = map(bytes.decode, IMPORTED.findall(b"\n".join(sources.values())))
    standard = {name for name in named if name.partition(".")[0] in sys.stdlib_module_names}
    imports = sorted(standard | ALWAYS_IMPORTED)
    versions = (node_modules() / name / "package.json" for name in ("pyodide", "@pyscript/core"))
    key = digest(*RECIPE, NUMPY_PIN, *versions, *imports)
    runtime = cached(f"runtime-{key}", lambda folder: write_files(folder, _runtime(imports)))
    files = read_files(runtime)
    library = gzip.decompress(files["python_stdlib.pack"])

    def squeeze(folder: Path) -> None:
        zips = {
            "numpy.zip": gzip.decompress(files["numpy.pack"]),
            "files.zip": _zip(sources),
            "code.zip": _zip(_bytecode(sources, library, key)),
        }
        (folder / "app.zst").write_bytes(_precompile(zips, library, "squeeze")["app.zst"])

    return files, (cached(f"squeezed-{digest(key, sources)}", squeeze) / "app.zst").read_bytes()


def _bytecode(sources: Files, library: bytes, runtime_key: str) -> Files:
    """Each module is cached apart, so that a small edit makes a quick build."""
    modules = [name for name in sources if name.endswith(".py")]
    keys = {name: f"bytecode/{digest(runtime_key, name, sources[name])}" for name in modules}
    missing = {name: sources[name] for name in modules if not (CACHE / keys[name]).exists()}
    made: Files = {}
    if missing:
        announce("Precompiling the playground's Python")
        made = _precompile(missing, library, "package")
    for name, code in made.items():
        cached(keys[name], partial(write_files, files={"code": code}))
    return {name: (CACHE / keys[name] / "code").read_bytes() for name in modules}


def _runtime(imports: list[str]) -> Files:
    pyodide, pyscript = node_modules() / "pyodide", node_modules() / "@pyscript/core/dist"
    stock = pyodide / "python_stdlib.zip"
    library = {name: stripped(text) for name, text in unzip(stock).items() if name.endswith(".py")}
    numpy = {
        name: content
        for name, content in unzip(numpy_wheel()).items()
        if name.endswith((".py", ".so")) and not UNUSED_IN_NUMPY.match(name)
    }
    numpy |= {name: b"" for name in numpy if "_add_newdocs" in name}  # they only attach docstrings
    numpy["numpy/f2py/__init__.py"] = b""  # `from numpy import *` asks for it
    announce("Precompiling NumPy and Python's library")
    made = _precompile(numpy | under("library", library), stock.read_bytes(), "runtime", *imports)
    library = {name[len("library/") :]: made[name] for name in made if name.startswith("library/")}
    numpy = {name: made[name] for name in made if name.startswith("numpy/")}
    everything, extras = library | numpy, _extras(library, numpy)
    listed = "\n".join(sorted(set(extras.values()))).encode()
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    scripts = (path for path in pyscript.iterdir() if PYSCRIPT_FILES.fullmatch(path.name))
    return {
        "numpy.pack": _pack(_without(numpy, extras) | {"extras.txt": listed}),
        "python_stdlib.pack": _pack(_without(library, extras)),
        EXTRAS: _pack({name: everything[name] for name in extras}),
        "pyodide/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        **{f"pyodide/{name}": (pyodide / name).read_bytes() for name in PYODIDE_FILES},
        **{f"pyscript/{path.name}": path.read_bytes() for path in scripts},
    }


def _extras(library: Files, numpy: Files) -> dict[str, str]:
    """The files that start-up can do without, each with the module whose import needs it.

    A package of the library stays whole, as Python looks for its modules in one place only. What
    was precompiled is what start-up imports.
    """
    modules = {name: re.split(r"[/.]", name)[0] for name in library}
    needed = {modules[name] for name in library if name.endswith(".pyc")}
    extras = {name: module for name, module in modules.items() if module not in needed}
    matches = filter(None, map(EXTRAS_IN_NUMPY.match, numpy))
    return extras | {match.string: match[0].replace("/", ".") for match in matches}


def _without(files: Files, names: Container[str]) -> Files:
    return {name: content for name, content in files.items() if name not in names}


def _precompile(files: Files, standard_library: bytes, *job: str) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        work, library = Path(scratch, "work"), Path(scratch, "library.zip")
        write_files(work, files)
        library.write_bytes(standard_library)
        subprocess.run(["node", HERE / "precompile.mjs", work, library, *job], check=True)
        return read_files(work)


def unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _pack(files: Files) -> bytes:
    """A zip that is gzipped whole, not file by file.

    That is smaller, and the browser inflates it as it arrives, faster than Python could. Hosts
    would meddle with a name ending in .gz.
    """
    return gzip.compress(_zip(files), 6, mtime=0)


def _zip(files: Files) -> bytes:
    """It is not compressed. It holds no dates, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
