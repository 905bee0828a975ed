"""Ready-made scenes. Each file in `gallery/` is a script that leaves a `world` behind."""

import runpy
from pathlib import Path

from .. import checks
from ..world import World

GALLERY = Path(__file__).parent / "gallery"


def gallery() -> dict[str, str]:
    """Each scene's name, and the first line of its script's docstring."""
    return {
        script.stem.replace("_", "-"): script.read_text("utf-8").splitlines()[0].strip('"')
        for script in sorted(GALLERY.glob("*.py"))
    }


def run_script(path: Path) -> World:
    world = runpy.run_path(str(path)).get("world")
    if not isinstance(world, World):
        raise ValueError(f"{path.name} must leave a World in a variable named `world`")
    return world


def open_scene(name: object) -> World:
    stem = checks.choice("scene", name, gallery()).replace("-", "_")
    return run_script(GALLERY / f"{stem}.py")
