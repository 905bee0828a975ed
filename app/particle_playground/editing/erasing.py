"""Rubbing out everything in a shape."""

from ..grid.cell import EMPTY
from ..shapes import Shape
from ..world import World


def erase(world: World, shape: Shape) -> None:
    """Its cells, pipes, fixtures, wind zones, emitters and labels."""
    world.labels = [each for each in world.labels if not shape.holds(each.x, each.y)]
    world.emitters = [each for each in world.emitters if not shape.holds(each.x, each.y)]
    world.write(EMPTY, shape)
