"""Rubbing out everything in a shape."""

from ..common.shapes import Shape
from ..grid.cell import EMPTY
from ..world import World


def erase(world: World, shape: Shape) -> None:
    """Its cells, pipes, fixtures, wind zones, emitters and labels."""
    world.props.erase(shape)
    world.simulation.write(EMPTY, shape)
