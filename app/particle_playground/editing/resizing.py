"""Putting a world's content in a frame of another size."""

from ..common import checks
from ..common.reframing import Shift
from ..simulation.simulation import MAX_CELLS, MAX_SIDE
from ..simulation.snapshot import build, take
from ..world import World


def resized(world: World, width: int, height: int) -> World:
    """A new world with this one's content at its bottom centre, cropped where it is smaller."""
    size = checks.whole("width", width, 1, MAX_SIDE), checks.whole("height", height, 1, MAX_SIDE)
    checks.whole("width × height", size[0] * size[1], 1, MAX_CELLS)
    shift = Shift.into(size, size[0] // 2 - world.width // 2, size[1] - world.height)
    simulation = world.simulation
    return World.around(build(take(simulation).reframed(shift), simulation))
