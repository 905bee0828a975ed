"""Writes the site: the page, the Python package, and the runtime that it is hosted with."""

import json
import shutil
import zipfile
from pathlib import Path

from ..export import png
from ..scenes import gallery, open_scene
from .runtime import CHECKOUT, node_modules, numpy_wheel

PACKAGE = Path(__file__).resolve().parents[1]
PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
THUMBNAIL_TICKS = 200
DOWNLOADS = ("pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", "numpy.zip", "app.zip")


def build(folder: Path) -> None:
    runtime = folder / "runtime"
    if folder.exists() and any(folder.iterdir()) and not (runtime / "downloads.json").exists():
        raise ValueError(f"{folder} holds files that are not a built site; choose an empty folder")
    modules, wheel = node_modules(), numpy_wheel()
    for old in (runtime, folder / "web", folder / "gallery"):
        shutil.rmtree(old, ignore_errors=True)
    (runtime / "pyodide").mkdir(parents=True)
    (runtime / "pyscript").mkdir()
    shutil.copytree(CHECKOUT / "app/web", folder / "web")
    for name in ("index.html", "pyscript.toml"):
        shutil.copy(CHECKOUT / name, folder)
    for name in PYODIDE_FILES:
        shutil.copy(modules / "pyodide" / name, runtime / "pyodide")
    for script in (modules / "@pyscript/core/dist").glob("*.js"):
        shutil.copy(script, runtime / "pyscript")
    shutil.copy(wheel, runtime / "numpy.zip")
    with zipfile.ZipFile(runtime / "app.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(PACKAGE.rglob("*.py")):
            archive.write(source, source.relative_to(PACKAGE.parent))
    _draw_gallery(folder / "gallery")
    sizes = {name: (runtime / name).stat().st_size for name in DOWNLOADS}
    (runtime / "downloads.json").write_text(json.dumps(sizes))


def _draw_gallery(folder: Path) -> None:
    folder.mkdir()
    for name in gallery():
        world = open_scene(name)
        world.step(THUMBNAIL_TICKS)
        pixels = world.render()[: world.height // 2 * 2, : world.width // 2 * 2]
        halved = pixels.reshape(world.height // 2, 2, -1, 2, 4).mean(axis=(1, 3))
        (folder / f"{name}.png").write_bytes(png(halved.astype("uint8")))
