"""A live view of a world in Jupyter or marimo. Only `view` is public; see docs/notebooks.md."""

from ..common import checks
from ..world import World
from .player import Player
from .widget import WorldView

__all__ = ["view"]

MAX_RADIUS = 60


def view(
    world: World,
    *,
    play: bool = True,
    material: str | None = "sand",
    radius: int = 4,
    scale: int | None = None,
) -> WorldView:
    """A widget that plays the world and paints in it. With no material it only points."""
    if not isinstance(world, World):
        raise ValueError(f"world must be a World, not {world!r:.40}")
    if material is not None:
        material = world.materials[world.matter.number(material)]
    radius = checks.whole("radius", radius, 0, MAX_RADIUS)
    player = Player(world, checks.switch("play", play), scale)
    return WorldView(player, {"material": material, "radius": radius, "maxRadius": MAX_RADIUS})
