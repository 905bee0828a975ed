"""Finds how the air tints each cell: by its pressure in the air view, or else by a blast's front.

A front is where air is being squeezed fast. A steady wind has pressure too, but squeezes nothing.
"""

import math

from ..air.state import Airs
from ..air.waves import STEPS
from ..grid.currents import BLOCK, block_at
from ..grid.masks import holds
from ..grid.pressures import CELL_PRESSURE, pressure_in
from ..grid.state import Grid, index
from ..grid.wind import WAVE_PER_CELL, place_in_block
from ..kernel import I32, U8, State, entry, independent, inlined, kernel
from .canvas import STALE, Canvas, Tile
from .looks import PRESSURE_KNEE, PRESSURE_STEPS_PER_ROOT_CELL

FAINTEST_SQUEEZE, HALF_SQUEEZE = (
    500,
    3800,
)  # the wind into a block, over each cell of its faces
PALEST_FRONT = 90  # of 256


class Pressures(State):
    levels: I32  # for each of the air's blocks: its pressure, or how fast it is squeezed
    any_tinted: int
    raised: U8  # tiles with a level that may show


@entry
def find_tints(grid: Grid, air: Airs, canvas: Canvas, pressures: Pressures) -> None:
    """Makes the tiles stale whose tints it changes."""
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            is_raised = air.worked[tile.bordered_number] != 0 and read_levels(tile, air, pressures)
            pressures.raised[tile.number] = int(is_raised)
    pressures.any_tinted = 0
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            may_show = pressures.raised[tile.number] != 0 and is_near_a_front(tile, pressures)
            if may_show or canvas.tinted[tile.number] | canvas.shows_air:
                tint_tile(tile, air, pressures)


@kernel
def is_near_a_front(tile: Tile, pressures: Pressures) -> bool:
    """A cell's level lies between those of the blocks round it."""
    grid, highest = tile.grid, 0
    first = block_at(grid, tile.left - BLOCK, tile.top - BLOCK)
    across = (tile.right - 1 - tile.left) // BLOCK + 3
    for at in independent(first, first + across):
        for row in range((tile.bottom - 1 - tile.top) // BLOCK + 3):
            highest = max(highest, pressures.levels[at + row * grid.block_stride])
    return highest > FAINTEST_SQUEEZE


@kernel
def read_levels(tile: Tile, air: Airs, pressures: Pressures) -> bool:
    grid, shows = tile.grid, False
    for top in range(tile.top, tile.bottom, BLOCK):
        for left in range(tile.left, tile.right, BLOCK):
            at = block_at(grid, left, top)
            level = air.wave[at] if tile.canvas.shows_air else squeeze(grid, air, at)
            pressures.levels[at] = level
            shows |= level > FAINTEST_SQUEEZE // 2
    return (shows and tile.canvas.shows_fronts != 0) or tile.canvas.shows_air != 0


@kernel
def squeeze(grid: Grid, air: Airs, at: int) -> int:
    """It is held to the pressure, so that air which only fills a hollow again does not show."""
    own, above, below = air.wave[at], at - grid.block_stride, at + grid.block_stride
    if 8 * own <= FAINTEST_SQUEEZE // 2 or above < grid.block_stride:  # the top row meets the sky
        return 0
    inflow = air.open_across[at] * mean_wind(grid.wind_across[at], air.wave[at - 1] - own)
    inflow += air.open_across[at + 1] * mean_wind(-grid.wind_across[at + 1], air.wave[at + 1] - own)
    inflow += air.open_down[at] * mean_wind(grid.wind_down[at], air.wave[above] - own)
    inflow += air.open_down[below] * mean_wind(-grid.wind_down[below], air.wave[below] - own)
    return max(min(inflow, 8 * own), 0)


@kernel
def mean_wind(wind: int, drop: int) -> int:
    """Over the last tick's steps, in each of which a drop in pressure added half of itself."""
    return wind - drop * (STEPS + 1) // 4


@kernel
def tint_tile(tile: Tile, air: Airs, pressures: Pressures) -> None:
    grid, canvas, found, changed = tile.grid, tile.canvas, 0, 0
    is_raised = pressures.raised[tile.number]
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            at, level = index(grid, x, y), level_at(grid, air, pressures, x, y) if is_raised else 0
            if canvas.shows_air:
                sealed = pressure_in(grid, grid.pocket[at]) if grid.pocket[at] else 0
                tint = pressure_tint(level / WAVE_PER_CELL + sealed / CELL_PRESSURE, x, y)
            else:
                tint = front_tint(level)
            changed |= tint ^ canvas.tints[at]
            canvas.tints[at] = tint
            found |= tint
    canvas.tinted[tile.number] = int(found != 0)
    pressures.any_tinted |= found
    if changed:
        canvas.stale[tile.number] = STALE


@inlined
def level_at(grid: Grid, air: Airs, pressures: Pressures, x: int, y: int) -> int:
    """Blended with the blocks on its side, where they are open to its own."""
    at = block_at(grid, x, y)
    if not holds(grid.airy[at], place_in_block(x, y)):
        return 0
    right, down = 2 * (x % BLOCK) + 1 - BLOCK, 2 * (y % BLOCK) + 1 - BLOCK
    other = at + grid.block_stride if down > 0 else at - grid.block_stride
    own_row = level_across(air, pressures, at, right)
    if not air.open_down[max(at, other)]:
        return own_row
    return own_row + (level_across(air, pressures, other, right) - own_row) * abs(down) // (
        2 * BLOCK
    )


@kernel
def level_across(air: Airs, pressures: Pressures, at: int, right: int) -> int:
    own, other = pressures.levels[at], at + 1 if right > 0 else at - 1
    if not air.open_across[max(at, other)]:
        return own
    return own + (pressures.levels[other] - own) * abs(right) // (2 * BLOCK)


@kernel
def front_tint(level: int) -> int:
    above = max(level - FAINTEST_SQUEEZE, 0)
    return PALEST_FRONT * above // (above + HALF_SQUEEZE)


@kernel
def pressure_tint(cells: float, x: int, y: int) -> int:
    """Dithered, or a gentle slope would show as bands."""
    if cells == 0.0:
        return 0
    root = abs(cells) / math.sqrt(abs(cells) + PRESSURE_KNEE)
    steps = min(int(root * PRESSURE_STEPS_PER_ROOT_CELL + (2 * x + 3 * (y % 2)) % 4 / 4), 127)
    return steps if cells > 0.0 else -steps
