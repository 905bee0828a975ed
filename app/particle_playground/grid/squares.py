"""Makes masks of a block's cells, looking at a row of them in each step of SIMD."""

from collections.abc import Callable

from ..kernel import independent, inlined, kernel
from .cell import Cell
from .currents import BLOCK
from .masks import EVERY_CELL, LEFT_COLUMN
from .state import Grid, cell_at, index

ROWS = tuple(range(BLOCK))  # a loop over a tuple is unrolled


@inlined
def cells_where(
    grid: Grid, left: int, top: int, tests: Callable[[Grid, Cell, int], int], extra: int
) -> tuple[int, int]:
    """Two masks, of a block in the world. `tests` returns `both` answers for a cell."""
    corner, height, masks = index(grid, left, top), min(BLOCK, grid.height - top), 0
    for column in independent(BLOCK):
        answers = 0
        for row in ROWS:
            cell = cell_at(grid, corner + min(row, height - 1) * grid.stride + column)
            answers |= tests(grid, cell, extra) << row * BLOCK
        masks |= answers * bit_of(column)
    columns = (1 << min(BLOCK, grid.width - left)) - 1
    in_the_world = columns * LEFT_COLUMN & (1 << height * BLOCK) - 1
    return masks & in_the_world, masks >> 16 & in_the_world


@kernel
def both(first: bool, second: bool) -> int:
    return (1 if first else 0) | (EVERY_CELL + 1 if second else 0)


@kernel
def bit_of(column: int) -> int:
    """As `1 << column`, which SIMD has no instruction for."""
    return max(column + 1, 4 * column - 4)


@kernel
def column_of(bit: int) -> int:
    return min(bit // 2, BLOCK - 1)
