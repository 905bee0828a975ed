"""The pictures that the engine draws while the site is built: posters, thumbnails and icons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from ..scenes import GALLERY, gallery, open_scene, script_of
from ..scenes.opening import opening
from ..world import World
from .cache import CACHE, Files, cached, digest, read_files, write_files
from .progress import announce

RECIPE = Path(__file__)
SCENE_TICKS = 200  # by then something is happening
OPENINGS = {"opening": (640, 360), "opening-tall": (280, 500), "opening-wide": (600, 240)}
ICON_PIXELS = 192, 512


def scene_pictures(engine: str, redraw: bool) -> Files:
    """They are drawn again when a scene's script changes; with `redraw`, also if `engine` has."""
    scenes: dict[str, tuple[Path, Callable[[], World]]] = {
        name: (script_of(name), partial(open_scene, name)) for name in gallery()
    }
    for name, size in OPENINGS.items():
        scenes[name] = GALLERY.parent / "opening.py", partial(opening, *size)
    files: Files = {}
    for name, (script, make) in scenes.items():
        by_any = f"pictures/{digest(RECIPE, name, script)}"
        folder = CACHE / by_any
        if redraw or not folder.exists():
            folder = cached(f"{by_any}-{engine}", partial(_draw_scene, name, make))
            cached(by_any, partial(write_files, files=read_files(folder)))
        files |= read_files(folder)
    return files


def _draw_scene(name: str, make: Callable[[], World], folder: Path) -> None:
    announce(f"Drawing the scene {name}")
    world = make()
    world.step(1 if name in OPENINGS else SCENE_TICKS)
    picture = Image.fromarray(world.render()).convert("RGB")
    (folder / "posters").mkdir()
    picture.save(folder / f"posters/{name}.webp", quality=80)
    if name not in OPENINGS:
        (folder / "gallery").mkdir()
        picture.reduce(2).quantize().save(folder / f"gallery/{name}.png", optimize=True)


def icons() -> Files:
    return read_files(cached(f"pictures/{digest(RECIPE)}", _draw_icons))


def _draw_icons(folder: Path) -> None:
    """Sand pours on to a dune by the water, under a burst of sparks."""
    world = World(64, 64, seed=1)
    world.fill("water", 0, 51, 64, 13)
    for row in range(28):
        world.fill("sand", 24 - 1.2 * row, 36 + row, 2.4 * row + 1, 1)
    for y in range(8, 34, 5):
        world.fill("sand", 23 + y % 2, y, 2, 2)
    world.emit("sparks", 43, 24, count=90)
    world.step(5)
    picture = Image.fromarray(world.render(4)).convert("RGB").quantize()
    (folder / "icons").mkdir()
    for side in ICON_PIXELS:
        picture.resize((side, side), Image.Resampling.NEAREST).save(folder / f"icons/{side}.png")
