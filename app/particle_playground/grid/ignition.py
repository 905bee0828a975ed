"""Catching fire, and being put out."""

from ..kernel import kernel
from .catalog import FIRE
from .cell import BURNING, KIND, MATERIAL, with_timer
from .state import Grid, become, cell_at, dice, put, stamped, varied


@kernel
def can_ignite(grid: Grid, cell: int) -> bool:
    return grid.flammability[cell & KIND] > 0 and not cell & BURNING


@kernel
def ignite(grid: Grid, x: int, y: int) -> None:
    """Fuel keeps its material while it burns, so wood stays put and oil still flows."""
    cell = cell_at(grid, x, y)
    if can_ignite(grid, cell):
        beats = varied(grid, cell, grid.burn_beats[cell & KIND], dice(grid, x, y, 10))
        put(grid, x, y, stamped(grid, with_timer(cell, beats) | BURNING))


@kernel
def is_alight(cell: int) -> bool:
    return cell & BURNING != 0 or cell & KIND == FIRE


@kernel
def boil(grid: Grid, x: int, y: int) -> None:
    products = grid.hot_into[cell_at(grid, x, y) & KIND]
    become(grid, x, y, products >> (dice(grid, x, y, 11) & 8) & MATERIAL)
