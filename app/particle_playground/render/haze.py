"""Makes clouds and flames out of scattered gas cells, in blocks of 2 × 2.

Each block's gas is drawn out along the wind into a wisp, and the wisps are blurred. No haze enters
a block that holds a solid, so none shows beyond a wall. `veil.py` lays the result over the cells.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..grid.state import Grid
from ..grid.tiles import TILE
from ..kernel import independent, inlined, kernel
from .canvas import STALE, Canvas, Puff, Tile, tile_number
from .puffs import (
    BLOCKS,
    FINE,
    HALF,
    LAYERS,
    NO_PUFF,
    Haze,
    Layer,
    Listed,
    block_at,
    enlist,
    in_layer,
)
from .wisps import draw_wisps

SMOKE_WHITENESS = 150  # of 256; steam has it all


class Mix(NamedTuple):
    body: int
    flame: int


@kernel
def spread_haze(grid: Grid, canvas: Canvas, haze: Haze) -> None:
    """Makes the tiles that this alters stale."""
    haze.count, haze.is_due = 0, 0
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if haze.gassy[tile.number]:
                draw_wisps(tile, haze)
            elif haze.hazy[tile.number]:
                enlist(tile, haze)
    for each_pass in (soften, soften_again, settle, wipe):
        visit_listed_tiles(grid, canvas, each_pass, haze)


@kernel
def visit_listed_tiles(
    grid: Grid, canvas: Canvas, visit: Callable[[Tile, Haze], None], haze: Haze
) -> None:
    for n in range(haze.count):
        visit(Tile(grid, canvas, haze.listing[2 * n], haze.listing[2 * n + 1]), haze)


@kernel
def blur(before: int, middle: int, after: int) -> int:
    return before + 2 * middle + after >> 2 & 0x3FFF3FFF


@kernel
def blur_across(haze: Haze, at: int, layer: int) -> int:
    """It is done across and then down, and so cannot slip between two corners."""
    own = in_layer(haze, layer, at)
    blurred = blur(haze.layers[own - 1], haze.layers[own], haze.layers[own + 1])
    return 0 if Puff(haze.puffs[at]).is_shut else blurred


@inlined
def blur_layer(tile: Tile, haze: Haze, layer: int) -> None:
    """Into the next one."""
    for column in independent(BLOCKS):
        top = block_at(haze, tile.left, tile.top) + column
        above, here = blur_across(haze, top - haze.stride, layer), blur_across(haze, top, layer)
        for row in range(BLOCKS):
            at = top + row * haze.stride
            below = blur_across(haze, at + haze.stride, layer)
            is_shut = Puff(haze.puffs[at]).is_shut
            haze.layers[in_layer(haze, layer + 1, at)] = 0 if is_shut else blur(above, here, below)
            above, here = here, below


@kernel
def soften(tile: Tile, haze: Haze) -> None:
    blur_layer(tile, haze, Layer.WISPS)


@kernel
def soften_again(tile: Tile, haze: Haze) -> None:
    blur_layer(tile, haze, Layer.SOFT)


@kernel
def settle(tile: Tile, haze: Haze) -> None:
    """Wisps lie in a wider, fainter body."""
    found, columns, rows = 0, 0, 0
    for column in independent(BLOCKS):
        top = block_at(haze, tile.left, tile.top) + column
        above, here = body_and_flame(haze, top - haze.stride), body_and_flame(haze, top)
        for row in range(BLOCKS):
            at = top + row * haze.stride
            below, puff = body_and_flame(haze, at + haze.stride), NO_PUFF
            if not Puff(haze.puffs[at]).is_shut:
                wisps = haze.layers[in_layer(haze, Layer.SOFT, at)]
                puff = finished(tile.canvas, wisps, above, here, below)
            is_altered = puff.bits != haze.blurred[at]
            haze.blurred[at] = puff.bits
            columns |= -int(is_altered) & 1 << column
            rows |= -int(is_altered) & 1 << row
            found |= puff.bits
            above, here = here, below
    haze.hazy[tile.number] = int(found != 0)
    if columns:
        note_altered(tile, columns, rows)


@kernel
def body_and_flame(haze: Haze, at: int) -> Mix:
    return Mix(blur_across(haze, at, Layer.SOFTER), blur_across(haze, at, Layer.FLAMES))


@kernel
def finished(canvas: Canvas, wisps: int, above: Mix, here: Mix, below: Mix) -> Puff:
    """`vapour` becomes how much is hidden, and `white` the light that is sent back instead."""
    flame = min(blur(above.flame, here.flame, below.flame) // FINE, 255)
    amounts = wisps + blur(above.body, here.body, below.body)
    vapour, white = amounts & 0xFFFF, amounts >> HALF
    cover = canvas.veil[min(vapour // 8, 511)]
    if not cover:
        return NO_PUFF.but(flame=flame)
    facing_up = (below.body & 0xFFFF) - (above.body & 0xFFFF)
    whiteness = SMOKE_WHITENESS + ((256 - SMOKE_WHITENESS) * white + 90 * facing_up) // (
        vapour + 60
    )
    return NO_PUFF.but(flame=flame, vapour=cover, white=cover * min(max(whiteness, 0), 256) // 256)


@kernel
def note_altered(tile: Tile, columns: int, rows: int) -> None:
    """Each has a bit for each block along the tile. One at its edge shows a little in the next."""
    canvas, last = tile.canvas, BLOCKS - 1
    top, bottom = tile.row - (rows & 1), tile.row + (rows >> last)
    left, right = tile.column - (columns & 1), tile.column + (columns >> last)
    for row in range(max(top, 0), min(bottom + 1, canvas.tiles_down)):
        for column in range(max(left, 0), min(right + 1, canvas.tiles_across)):
            canvas.stale[tile_number(canvas, column, row)] = STALE


@kernel
def wipe(tile: Tile, haze: Haze) -> None:
    haze.listed[tile.number] = Listed.NO
    for column in independent(BLOCKS):
        for layer in range(LAYERS):
            for y in range(tile.top, tile.top + TILE, 2):
                haze.layers[in_layer(haze, layer, block_at(haze, tile.left, y) + column)] = 0
