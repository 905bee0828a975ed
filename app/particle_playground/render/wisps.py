"""Draws each block's gas out along the wind."""

from typing import NamedTuple

from ..air.state import clipped
from ..grid import currents
from ..grid.state import Grid
from ..grid.wind import between
from ..kernel import inlined, kernel
from .canvas import Puff, Tile, tile_number
from .puffs import BLOCKS, FINE, HALF, Haze, Layer, Listed, block_at, enlist_around, in_layer

STEP = 256  # of a wisp's place, across a block
WISP_STEPS, TONGUE_STEPS = 6, 2  # at most, each way
BEND_STEP = 4  # from its tip, where a wisp turns with the wind
WIND_PER_STEP = currents.UNIT // 40


class Arm(NamedTuple):
    """Half a wisp: the cell that it starts from, its first step, and what turns wind into steps."""

    x: int
    y: int
    dx: int
    dy: int
    pace: int
    steps: int


@kernel
def draw_wisps(tile: Tile, haze: Haze) -> None:
    enlist_around(tile, haze)
    for y in range(tile.top, tile.bottom, 2):
        for x in range(tile.left, tile.right, 2):
            puff = Puff(haze.puffs[block_at(haze, x, y)])
            if puff.vapour:
                steps = WISP_STEPS - puff.vapour * WISP_STEPS // 300  # thick cloud has no gaps
                draw_wisp(tile, haze, x, y, Layer.WISPS, puff.vapour | puff.white << HALF, steps)
            if puff.flame:
                steps = TONGUE_STEPS - puff.flame // 100
                draw_wisp(tile, haze, x, y, Layer.FLAMES, puff.flame, steps)


@kernel
def wind_near(grid: Grid, x: int, y: int) -> tuple[int, int]:
    at = currents.block_at(grid, x, y)
    across = between(grid.wind_across[at], grid.wind_across[at + 1], x)
    return across, between(grid.wind_down[at], grid.wind_down[at + grid.block_stride], y)


@inlined
def draw_wisp(tile: Tile, haze: Haze, x: int, y: int, layer: int, amount: int, most: int) -> None:
    """It follows the wind both ways, and tapers. What a wall cuts off stays in the middle."""
    across, down = wind_near(tile.grid, x, y)
    speed = max(abs(across), abs(down))
    steps, kept = min(speed // WIND_PER_STEP, most), amount * FINE
    if steps:
        pace, taper = STEP * STEP // speed, 256 * FINE // ((steps + 1) * (steps + 1))
        tip = (amount & 0xFFFF) * taper >> 8 | (amount >> HALF) * taper >> 8 << HALF
        dx, dy = across * pace // STEP, down * pace // STEP
        kept -= draw_arm(tile, haze, Arm(x, y, dx, dy, pace, steps), layer, tip)
        kept -= draw_arm(tile, haze, Arm(x, y, -dx, -dy, -pace, steps), layer, tip)
    haze.layers[in_layer(haze, layer, block_at(haze, x, y))] += kept


@inlined
def draw_arm(tile: Tile, haze: Haze, arm: Arm, layer: int, tip: int) -> int:
    """Returns the amount that it has laid down."""
    grid, canvas = tile.grid, tile.canvas
    x, y, dx, dy, pace, steps = arm
    at, laid = block_at(haze, x, y), 0
    x, y = (x + 1) * STEP // 2, (y + 1) * STEP // 2
    for left in range(steps, 0, -1):
        corner = at + (x + dx) // STEP - x // STEP
        at = corner + ((y + dy) // STEP - y // STEP) * haze.stride
        x, y = x + dx, y + dy
        if Puff(haze.puffs[corner] | haze.puffs[at]).is_shut:
            break
        haze.layers[in_layer(haze, layer, at)] += tip * left
        laid += tip * left
        if left % 2:  # the tiles round a listed one have room for one more step and the blur
            column, row = x // (STEP * BLOCKS), y // (STEP * BLOCKS)
            if haze.listed[tile_number(canvas, column, row)] != Listed.WITH_NEIGHBOURS:
                enlist_around(Tile(grid, canvas, column, row), haze)
        elif left == BEND_STEP:
            across, down = wind_near(grid, x * 2 // STEP, y * 2 // STEP)
            dx, dy = clipped(across * pace // STEP, STEP), clipped(down * pace // STEP, STEP)
    return laid
