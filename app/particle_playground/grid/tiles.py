"""Dirty tiles. The grid is cut into squares, and one in which nothing has changed is skipped.

Sleeping rests on one promise: a rule does nothing unless a cell near it changed in this tick
or the last, or it called `stay_awake` to say that it is only waiting on chance.
"""

from ..common.borders import bordered_index
from ..kernel import entry, in_schedule, independent, kernel, rare
from .state import Grid

TILE = 8  # cells a side; no rule reaches farther than this
NOW, NEXT = 1, 2  # bits of a tile's `awake` and `warm`
WOKEN = NOW | NEXT | NEXT << 1  # three ticks, so that levelling, on every other one, misses nothing
CHANGED, WARMED = 1, 2  # in `unseen`; mere warmth shows only in the thermal view
WIRED, LIVE, WATCHED = (
    1,
    2,
    4,
)  # in `wired`: for an electric cell, a powered one, and a component


@kernel
def tile_at(grid: Grid, x: int, y: int) -> int:
    return bordered_index(x // TILE, y // TILE, grid.tile_stride)


@kernel
def tile_row(y: int) -> int:
    return y // TILE + 1


@kernel
def tile_bit(x: int, y: int) -> int:
    """It tells apart the 4 by 4 tiles that a square of the checkerboard can reach."""
    return 1 << (x // TILE % 4 + y // TILE % 4 * 4)


@kernel
def is_awake(grid: Grid, tile: int) -> bool:
    return grid.awake[tile] & NOW != 0


@kernel
def is_row_awake(grid: Grid, y: int) -> bool:
    return grid.awake_rows[tile_row(y)] & NOW != 0


@kernel
def is_drowsy(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell will sleep in the next tick, unless something wakes it."""
    is_woken = in_schedule() and grid.woken & tile_bit(x, y) != 0
    return grid.sleeps != 0 and grid.awake[tile_at(grid, x, y)] & NEXT == 0 and not is_woken


@rare
def wake_around(grid: Grid, tile: int, y: int, shows: bool) -> None:
    grid.touched[tile] |= int(shows)
    grid.any_awake = 1
    for dy in range(-1, 2):
        grid.awake_rows[tile_row(y) + dy] = WOKEN
        for dx in range(-1, 2):
            grid.awake[tile + dy * grid.tile_stride + dx] = WOKEN
            grid.unseen[tile + dy * grid.tile_stride + dx] |= CHANGED if shows else WARMED


@kernel
def wake(grid: Grid, x: int, y: int) -> None:
    """Keep a cell's surroundings awake for the rest of this tick and the next two."""
    tile = tile_at(grid, x, y)
    if in_schedule():
        grid.woken |= tile_bit(x, y)
    elif not grid.touched[tile]:
        wake_around(grid, tile, y, shows=True)


@kernel
def mark_warm(grid: Grid, x: int, y: int) -> None:
    if in_schedule():
        grid.warmed |= tile_bit(x, y)
    else:
        mark_tile_warm(grid, x, y)


@kernel
def mark_tile_warm(grid: Grid, x: int, y: int) -> None:
    grid.warm[tile_at(grid, x, y)] |= NEXT
    grid.warm_rows[tile_row(y)], grid.any_warm = NEXT, 1


@entry
def count_down_tiles(grid: Grid, tile_rows: int) -> None:
    """End a tick: what was due next is due now."""
    any_awake = 0
    for row in range(tile_rows):
        if grid.awake_rows[row]:
            grid.awake_rows[row] >>= 1
            for tile in independent(row * grid.tile_stride, (row + 1) * grid.tile_stride):
                any_awake |= grid.awake[tile] >> 1
                grid.awake[tile] >>= 1
                grid.touched[tile] = 0
    grid.any_awake = any_awake
