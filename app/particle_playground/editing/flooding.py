"""The region that a flood fill covers."""

import math

import numpy as np

from ..common import checks
from ..common.borders import bordered_index
from ..common.shapes import Shape
from ..grid.cell import Cell
from ..grid.offsets import SIDES
from ..kernel import I32, U8, Machine, State, entry, kernel
from ..world import World

DRY, FLOODED = 1, 2  # any other cell is a barrier


class Basin(State):
    stride: int
    cells: U8  # with a border of barriers
    stack: I32


@kernel
def wet(basin: Basin, at: int, count: int) -> int:
    if basin.cells[at] != DRY:
        return count
    basin.cells[at] = FLOODED
    basin.stack[count] = at
    return count + 1


@entry
def spread(basin: Basin, start: int) -> None:
    count = wet(basin, start, 0)
    while count:
        count -= 1
        at = basin.stack[count]
        for way in SIDES:
            count = wet(basin, at + way.dy * basin.stride + way.dx, count)


def flood(world: World, x: float, y: float) -> Shape:
    """The cells of one material that are joined to (x, y) side to side. A pipe's wall stops it."""
    column, row = math.floor(checks.number("x", x)), math.floor(checks.number("y", y))
    if not (0 <= column < world.width and 0 <= row < world.height):
        return Shape(0, 0, np.zeros((0, 0), np.bool_))
    cells = Cell.kind.of(world.matter.cells)
    machine = Machine(
        world.simulation.machine.compiled
    )  # its own, as a machine frees memory only as a whole
    basin = Basin(machine)
    basin.stride = world.width + 2
    levels = basin.allocate("cells", world.height + 2, basin.stride)[1:-1, 1:-1]
    levels[:] = cells == cells[row, column]
    basin.allocate("stack", cells.size)
    machine.run(spread, basin, bordered_index(column, row, basin.stride))

    mask = levels == FLOODED
    top, bottom = np.flatnonzero(mask.any(axis=1))[[0, -1]].tolist()
    left, right = np.flatnonzero(mask.any(axis=0))[[0, -1]].tolist()
    return Shape(left, top, mask[top : bottom + 1, left : right + 1])
