"""Where a pool gives and takes the liquid that a slow piece displaces.

A boat goes down a whole row at a time. If that were heaped beside it, it would rock the boat for
ever. So it is spread in a layer one cell thick, from well out, as a wave would spread it.
"""

from ..grid.material import Phase
from ..grid.site import Site
from ..kernel import kernel

CLIMB_CELLS, SPREAD_CELLS, STEEPEST = 160, 64, 3


@kernel
def along_surface(top: Site, way: int, is_taking: bool) -> Site:
    """The highest top cell of the liquid that way, or else the lowest; of equals, the farthest."""
    best = top
    for _ in range(SPREAD_CELLS if top.look(0, -1).is_empty else 0):
        top = next_top(top, way)
        if top.phase != Phase.LIQUID or not top.look(0, -1).is_empty:
            break
        if top.y <= best.y if is_taking else top.y >= best.y:
            best = top
    return best


@kernel
def next_top(top: Site, way: int) -> Site:
    here = top.look(way, 0)
    for _ in range(STEEPEST):
        if here.is_empty:
            here = here.look(0, 1)
        elif here.phase == Phase.LIQUID and here.look(0, -1).phase == Phase.LIQUID:
            here = here.look(0, -1)
    return here


@kernel
def surface_near(start: Site, way: int, above: int) -> Site:
    """Up through a liquid, and along under whatever is in the way. `start` if it finds none."""
    here = start
    for _ in range(CLIMB_CELLS):
        if here.look(0, -1).phase == Phase.LIQUID:
            here = here.look(0, -1)
        elif here.look(0, -1).is_empty and here.y < above:
            return here
        elif here.look(way, 0).phase == Phase.LIQUID:
            here = here.look(way, 0)
        elif here.look(0, 1).phase == Phase.LIQUID and here.look(way, 1).phase == Phase.LIQUID:
            here = here.look(way, 1)
        else:
            break
    return start
