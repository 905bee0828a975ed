"""Ready-made scenes. Each file in `gallery/` is a script that leaves a `world` behind."""

import re
import runpy
from pathlib import Path

from ..common import checks
from ..world import World

GALLERY = Path(__file__).parent / "gallery"


def gallery() -> dict[str, str]:
    """Each scene's name, and the first line of its script's docstring."""
    return {
        script.stem.replace("_", "-"): script.read_text("utf-8").splitlines()[0].strip('"')
        for script in sorted(GALLERY.glob("*.py"))
    }


def scene_name(text: object) -> str:
    """The gallery's name in an address, to which chat may have stuck punctuation or a query."""
    name = re.sub(r"[^\w?&#]*([?&#].*)?$", "", text[:200]) if isinstance(text, str) else text
    return checks.choice("scene", name or text, gallery())


def open_scene(name: object) -> World:
    stem = scene_name(name).replace("-", "_")
    world: World = runpy.run_path(str(GALLERY / f"{stem}.py"))["world"]
    return world
