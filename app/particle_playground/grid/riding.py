"""The sweep's shortcut through a current, where the four cells of a block's row go at once.

A carried liquid that does nothing else can only sink, so its neighbours' turns are nothing to it.
"""

from ..kernel import independent, inlined, kernel
from .cell import HELD
from .currents import BLOCK, News, tell
from .falling import sink_if_heavier
from .material import Phase, Trait
from .site import Site, site
from .state import Grid, cell_at, index


@kernel
def ride_together(grid: Grid, x: int, y: int, stop: int, step: int) -> tuple[int, int]:
    """Returns how far it got, and how many cells must go singly from there."""
    if not grid.has_currents:
        return x, abs(stop - x)
    if x % BLOCK != (0 if step > 0 else BLOCK - 1):
        return x, 1
    while abs(stop - x) >= BLOCK and ride_abreast(grid, x - x % BLOCK, y):
        x += BLOCK * step
    count, first = BLOCK, index(grid, x, y)
    while count < abs(stop - x) and not cell_at(grid, first + count * step).is_carried:
        count += BLOCK
    return x, min(count, abs(stop - x))


@kernel
def has_a_turn(here: Site) -> bool:
    return (not here.is_empty) & (not here.has_moved)


@kernel
def only_rides(here: Site) -> bool:
    is_busy = here.has(Trait.BEHAVES) | here.cell.is_burning | (here.cell.stamp == HELD)
    return here.cell.is_carried & (here.phase == Phase.LIQUID) & (not is_busy)


@inlined
def ride_abreast(grid: Grid, left: int, y: int) -> bool:
    """Returns False, having done nothing, if any of them has more to do."""
    any_turn, any_busy = False, False
    for column in independent(BLOCK):
        here = site(grid, left + column, y)
        any_turn |= has_a_turn(here)
        any_busy |= has_a_turn(here) & (not only_rides(here))
    if any_busy or not any_turn:
        return not any_busy
    for column in independent(BLOCK):
        here = site(grid, left + column, y)
        if has_a_turn(here):
            grid.cells[here.at] = here.cell.but(stamp=0).bits
            below = here.look(0, 1)
            if (below.kind != here.kind) & (not below.is_empty) & (grid.has_gravity != 0):
                sink_if_heavier(here, below)
    site(grid, left, y).stay_awake()
    tell(site(grid, left, y), News.CARRIES)
    return True
