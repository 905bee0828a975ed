"""Makes clouds and flames out of scattered gas cells, in blocks of 2 × 2.

Each block's gas is drawn out along the wind into a wisp, and the wisps are blurred. No haze enters
a block that holds a solid, so none shows beyond a wall. `veil.py` lays the result over the cells.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from ..air.state import clipped
from ..common.borders import bordered_index
from ..grid import currents
from ..grid.cell import Cell
from ..grid.material import Phase
from ..grid.state import Grid, cell_at, index
from ..grid.tiles import TILE
from ..grid.wind import between
from ..kernel import I32, U8, State, independent, inlined, kernel, rare
from .canvas import SHADES, STALE, Canvas, Puff, Tile, tile_number

BLOCKS = TILE // 2  # along a tile's side
NO_PUFF, BURNING_PUFF, SHUT = Puff(), Puff().but(flame=56), Puff().but(is_shut=True)
FINE = 16  # steps of a layer's amounts for each of a puff's, or thin wisps would round to nothing
HALF = 16  # a layer of vapour has its whiteness in the high half
STEP = 256  # of a wisp's place, across a block
WISP_STEPS, TONGUE_STEPS = 6, 2  # at most, each way
BEND_STEP = 4  # from its tip, where a wisp turns with the wind
WIND_PER_STEP = currents.UNIT // 40
SMOKE_WHITENESS = 150  # of 256; steam has it all


class Layer(IntEnum):
    WISPS = 0
    SOFT = 1  # blurred once
    SOFTER = 2
    FLAMES = 3


LAYERS = len(Layer)


class Listed(IntEnum):
    NO = 0
    YES = 1
    WITH_NEIGHBOURS = 2


class Haze(State):
    stride: int  # blocks have a border one deep, which is shut
    blocks: int  # with the border's
    puffs: I32  # a `Puff` for each block, of its own cells
    layers: I32  # one after another, each with every block; all zero between drawings
    blurred: I32  # the result, a `Puff` for each block
    gassy: U8  # tiles that hold gas or flame
    gathered: U8  # those whose `puffs` are up to date
    hazy: U8  # those with anything in `blurred`
    listed: U8  # a `Listed` for each
    listing: I32  # the column and row of each tile that haze may reach
    count: int
    is_due: int  # whether any haze may have changed


class Arm(NamedTuple):
    """Half a wisp: the cell that it starts from, its first step, and what turns wind into steps."""

    x: int
    y: int
    dx: int
    dy: int
    pace: int
    steps: int


class Mix(NamedTuple):
    body: int
    flame: int


@kernel
def stage_of(canvas: Canvas, cell: Cell) -> int:
    """A gas's place in the palette. One that lives for ever takes it from its grain."""
    ageing = canvas.ageing[cell.material]
    shades_left = cell.beats_left * ageing // 256 if ageing else 8 + cell.grain
    return cell.material * SHADES + max(SHADES - 1 - shades_left, 0)


@kernel
def block_at(haze: Haze, x: int, y: int) -> int:
    return bordered_index(x // 2, y // 2, haze.stride)


@kernel
def in_layer(haze: Haze, layer: int, block: int) -> int:
    return layer * haze.blocks + block


@kernel
def note_gas(tile: Tile, haze: Haze, is_gassy: bool) -> None:
    """For a tile whose cells have changed."""
    haze.is_due |= int(is_gassy) | haze.gathered[tile.number]
    haze.gassy[tile.number], haze.gathered[tile.number] = int(is_gassy), 0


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
def enlist(tile: Tile, haze: Haze) -> None:
    if haze.listed[tile.number]:
        return
    haze.listed[tile.number] = Listed.YES
    haze.listing[2 * haze.count], haze.listing[2 * haze.count + 1] = tile.column, tile.row
    haze.count += 1
    if not haze.gathered[tile.number]:
        haze.gathered[tile.number] = 1
        gather_puffs(tile, haze)


@rare
def gather_puffs(tile: Tile, haze: Haze) -> None:
    for column in independent(BLOCKS):
        for y in range(tile.top, tile.top + TILE, 2):
            puff = block_puff(tile, tile.left + 2 * column, y)
            haze.puffs[block_at(haze, tile.left, y) + column] = puff.bits


@rare
def enlist_around(tile: Tile, haze: Haze) -> None:
    """For a tile that holds a wisp, which the blur may spread a few blocks further."""
    grid, canvas, column, row = tile
    for near_row in range(max(row - 1, 0), min(row + 2, canvas.tiles_down)):
        for near_column in range(max(column - 1, 0), min(column + 2, canvas.tiles_across)):
            enlist(Tile(grid, canvas, near_column, near_row), haze)
    haze.listed[tile.number] = Listed.WITH_NEIGHBOURS


@inlined
def block_puff(tile: Tile, left: int, top: int) -> Puff:
    grid, canvas = tile.grid, tile.canvas
    if left >= grid.width or top >= grid.height:
        return SHUT
    first, total, is_shut = index(grid, left, top), NO_PUFF, False
    for step in (0, 1, grid.stride, grid.stride + 1):
        cell = cell_at(grid, first + step)
        if cell.is_empty:
            continue
        if cell.is_burning:
            total = total.plus(BURNING_PUFF)
        elif grid.phase[cell.kind] == Phase.SOLID:
            is_shut = True
        else:
            total = total.plus(Puff(canvas.puff[stage_of(canvas, cell)]))
    return SHUT if is_shut else total.quartered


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
