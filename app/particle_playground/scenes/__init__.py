"""Ready-made scenes. Each file in `gallery/` is a script that leaves a `world` behind."""

import ast
import runpy
from pathlib import Path

from .. import checks
from ..world import World

GALLERY = Path(__file__).parent / "gallery"


def gallery() -> dict[str, str]:
    """Each scene's name, and the first line of its script's docstring."""
    scripts = sorted(GALLERY.glob("*.py"))
    notes = (ast.get_docstring(ast.parse(script.read_bytes())) or "" for script in scripts)
    return {
        script.stem.replace("_", "-"): note.split("\n")[0]
        for script, note in zip(scripts, notes, strict=True)
    }


def run_script(path: Path) -> World:
    world = runpy.run_path(str(path)).get("world")
    if not isinstance(world, World):
        raise ValueError(f"{path.name} must leave a World in a variable named `world`")
    return world


def open_scene(name: object) -> World:
    stem = checks.choice("scene", name, gallery()).replace("-", "_")
    return run_script(GALLERY / f"{stem}.py")
