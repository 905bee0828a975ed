"""Looking at cells by flat index, which spares long loops a `Site`'s division, and moving them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid.cell import AIR, Cell
from ..grid.offsets import DOWN, LEFT, RIGHT, SIDES, UP, Offset
from ..grid.site import site_at
from ..grid.state import Grid, cell_at
from ..kernel import kernel

LOWEST_FIRST = DOWN, LEFT, RIGHT, UP


class Parcel(NamedTuple):
    """A cell on its way from one place to the next."""

    cell: Cell
    heat: int


NOTHING = Parcel(AIR, 0)


@kernel
def flat_step(way: Offset, stride: int) -> int:
    return way.dy * stride + way.dx


def with_sides(cells: NDArray[np.intp], stride: int) -> NDArray[np.intp]:
    """Some cells and all that share a side with one, in reading order."""
    first = int(cells.min()) - stride
    is_taken = np.zeros(cells.max() + stride + 1 - first, np.bool_)
    for step in (0, *(flat_step(way, stride) for way in SIDES)):
        is_taken[cells + (step - first)] = True
    return np.flatnonzero(is_taken) + first


@kernel
def beside(grid: Grid, at: int, way: Offset) -> int:
    return at + flat_step(way, grid.stride)


@kernel
def phase_at(grid: Grid, at: int) -> int:
    """As the grid's rules see it, to which all that is in a pipe is solid."""
    return grid.phase[cell_at(grid, at).kind]


@kernel
def true_phase_at(grid: Grid, at: int) -> int:
    """Of the material itself, in a pipe or out of one."""
    return grid.phase[cell_at(grid, at).material]


@kernel
def parcel_at(grid: Grid, at: int) -> Parcel:
    """A cell leaves its motion and its flame behind."""
    cell = cell_at(grid, at).stopped.but(is_enclosed=False, stamp=0, is_burning=False)
    return Parcel(cell, grid.heat[at])


@kernel
def trade(grid: Grid, at: int, given: Parcel) -> Parcel:
    """Put a parcel down, and take up what was there."""
    here, taken = site_at(grid, at), parcel_at(grid, at)
    cell = given.cell.but(is_enclosed=here.cell.is_enclosed)
    if cell != here.cell:
        here.put(cell)
    if given.heat != taken.heat:
        here.set_heat(given.heat)
    return taken
