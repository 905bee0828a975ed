"""Ready-made scenes. Each is a script that leaves a `world` behind, and perhaps a `challenge`."""

import re
from pathlib import Path
from typing import Any

from ..common import checks
from ..world import World
from .catalog import ENTRIES, GROUPS
from .challenge import Challenge

GALLERY, CHALLENGES = Path(__file__).parent / "gallery", Path(__file__).parent / "challenges"


def gallery() -> dict[str, str]:
    """Each scene's name, and the first line of its script's docstring."""
    names = sorted(ENTRIES)
    return {name: script_of(name).read_text("utf-8").splitlines()[0].strip('"') for name in names}


def script_of(name: str) -> Path:
    folder = CHALLENGES if name in GROUPS["Challenges"] else GALLERY
    return folder / f"{name.replace('-', '_')}.py"


def scene_name(text: object) -> str:
    """The gallery's name in an address, to which chat may have stuck punctuation or a query."""
    name = re.sub(r"[^\w?&#]*([?&#].*)?$", "", text[:200]) if isinstance(text, str) else text
    return checks.choice("scene", name or text, gallery())


def read_scene(name: object) -> tuple[World, Challenge | None]:
    script, left = script_of(scene_name(name)), dict[str, Any]()
    exec(compile(script.read_bytes(), script, "exec"), left)
    # The script's functions hold its names in a cycle, which would keep the world in memory.
    return left.pop("world"), left.get("challenge")


def open_scene(name: object) -> World:
    return read_scene(name)[0]
