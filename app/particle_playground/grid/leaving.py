"""Takes away the loose cells that have reached an edge that is no wall.

To a cell's rule the border is still a wall, so none of them needs to know of this.
"""

from ..common.edges import Edges
from ..kernel import entry, kernel
from .cell import AIR
from .currents import UNIT, velocity_of
from .material import Phase
from .offsets import DOWN, LEFT, RIGHT, Offset
from .site import Site, site
from .state import Grid


@entry
def let_out(grid: Grid) -> None:
    """Only what rises leaves by the top, so a cloud can hang there."""
    for x in range(grid.width):
        here = site(grid, x, 0)
        if here.phase == Phase.GAS and grid.lift[here.kind] > 0:
            vanish(here)
    if grid.edges == Edges.OPEN:
        for x in range(grid.width):
            leave(site(grid, x, grid.height - 1), DOWN)
        for y in range(grid.height):
            leave(site(grid, 0, y), LEFT)
            leave(site(grid, grid.width - 1, y), RIGHT)


@kernel
def leave(here: Site, way: Offset) -> None:
    """So do those behind it that only the border has held up, or a fast stream would pile up."""
    depth = 0
    while Phase.GAS <= here.phase <= Phase.POWDER and (depth == 0 or depth < pace(here, way)):
        vanish(here)
        here, depth = here.look(-way.dx, -way.dy), depth + 1


@kernel
def pace(here: Site, way: Offset) -> int:
    """The most cells that it goes that way in a tick."""
    if here.phase == Phase.GAS:
        return 0
    velocity = velocity_of(here)
    return (velocity.x * way.dx + velocity.y * way.dy + UNIT - 1) // UNIT


@kernel
def vanish(here: Site) -> None:
    here.set_heat(0)
    here.put(AIR)
