"""The region that a flood fill covers."""

import math

import numpy as np

from .. import checks
from ..grid.cell import KIND
from ..kernel import I32, U8, Machine, State, kernel
from ..shapes import Shape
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


@kernel
def spread(basin: Basin, start: int, most: int) -> None:
    count = wet(basin, start, 0)
    for _ in range(most):
        if count == 0:
            break
        at = basin.stack[count - 1]
        count = wet(basin, at - basin.stride, count - 1)
        count = wet(basin, at + basin.stride, count)
        count = wet(basin, at - 1, count)
        count = wet(basin, at + 1, count)


def flood(world: World, x: float, y: float) -> Shape:
    """The cells of one material that are joined to (x, y) side to side. A pipe's wall stops it."""
    column, row = math.floor(checks.number("x", x)), math.floor(checks.number("y", y))
    if not (0 <= column < world.width and 0 <= row < world.height):
        return Shape(0, 0, np.zeros((0, 0), np.bool_))
    cells = world.matter.cells
    machine = Machine(world.machine.compiled)  # its own, as a machine frees memory only as a whole
    basin = Basin(machine)
    basin.stride = world.width + 2
    levels = basin.allocate("cells", world.height + 2, basin.stride)[1:-1, 1:-1]
    levels[:] = cells & KIND == cells[row, column] & KIND
    basin.allocate("stack", cells.size)
    machine.run(spread, basin, (row + 1) * basin.stride + column + 1, cells.size)

    mask = levels == FLOODED
    top, bottom = np.flatnonzero(mask.any(axis=1))[[0, -1]].tolist()
    left, right = np.flatnonzero(mask.any(axis=0))[[0, -1]].tolist()
    return Shape(left, top, mask[top : bottom + 1, left : right + 1])
