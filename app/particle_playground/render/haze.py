"""Makes clouds and flames out of scattered gas cells, by blurring them in blocks of 2 × 2."""

from ..common.borders import bordered_index
from ..common.colors import rgb
from ..grid.cell import Cell
from ..grid.material import Phase
from ..grid.site import site
from ..grid.tiles import TILE
from ..kernel import I32, U8, State, kernel
from .canvas import DEPTHS, SHADES, Canvas, Puff, Tile, catching
from .pixels import add, blend, dim

BLOCKS = TILE // 2  # along a tile's side
NO_PUFF, BURNING_PUFF, SHUT = Puff(), Puff().but(flame=56), Puff().but(is_shut=True)
SMOKE, STEAM = rgb(108, 108, 120), rgb(214, 228, 244)


class Haze(State):
    stride: int  # blocks have a border one deep
    puffs: I32  # a `Puff` for each block
    blurred: I32
    gassy: U8  # tiles that hold gas or flame; bordered like the grid's
    hazy: U8  # the tiles that any of it may reach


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
def is_near_gas(tile: Tile, haze: Haze) -> bool:
    near = 0
    for dy in (-1, 0, 1):
        at = tile.bordered_number + dy * tile.grid.tile_stride
        near |= haze.gassy[at - 1] | haze.gassy[at] | haze.gassy[at + 1]
    return near != 0


@kernel
def gather_puffs(tile: Tile, haze: Haze) -> None:
    """A tile that has just lost its last haze is gathered and blurred too, which clears it."""
    if not (haze.hazy[tile.number] or is_near_gas(tile, haze)):
        return
    for y in range(tile.top, tile.bottom, 2):
        for x in range(tile.left, tile.right, 2):
            haze.puffs[block_at(haze, x, y)] = block_puff(tile, x, y).bits


@kernel
def block_puff(tile: Tile, left: int, top: int) -> Puff:
    total, is_shut = NO_PUFF, False
    for corner in range(4):
        here = site(tile.grid, left + corner % 2, top + corner // 2)
        if here.cell.is_burning:
            total = total.plus(BURNING_PUFF)
        elif not here.is_empty:
            total = total.plus(Puff(tile.canvas.puff[stage_of(tile.canvas, here.cell)]))
            is_shut |= here.phase == Phase.SOLID
    return SHUT if is_shut else total.quartered


@kernel
def blur(before: Puff, middle: Puff, after: Puff) -> Puff:
    return before.plus(middle.times(2)).plus(after).quartered


@kernel
def blur_across(haze: Haze, at: int) -> Puff:
    return blur(Puff(haze.puffs[at - 1]), Puff(haze.puffs[at]), Puff(haze.puffs[at + 1]))


@kernel
def blur_puffs(tile: Tile, haze: Haze) -> None:
    is_hazy = is_near_gas(tile, haze)
    if not (is_hazy or haze.hazy[tile.number]):
        return
    haze.hazy[tile.number] = int(is_hazy)
    for column in range(BLOCKS):
        at = block_at(haze, tile.left, tile.top) + column
        above, here = blur_across(haze, at - haze.stride), blur_across(haze, at)
        for _ in range(BLOCKS):
            below = blur_across(haze, at + haze.stride)
            is_open = not Puff(haze.puffs[at]).is_shut
            haze.blurred[at] = blur(above, here, below).times(int(is_open)).bits
            above, here = here, below
            at += haze.stride


@kernel
def mostly(own: Puff, other: Puff) -> Puff:
    return own.times(3).plus(other).quartered


@kernel
def haze_at(haze: Haze, x: int, y: int) -> Puff:
    """Mostly its own block's, and partly that of the blocks on its side."""
    at, beside = block_at(haze, x, y), 2 * (x % 2) - 1
    other = at + (2 * (y % 2) - 1) * haze.stride
    own_row = mostly(Puff(haze.blurred[at]), Puff(haze.blurred[at + beside]))
    return mostly(own_row, mostly(Puff(haze.blurred[other]), Puff(haze.blurred[other + beside])))


@kernel
def veil_tile(tile: Tile, haze: Haze) -> None:
    canvas = tile.canvas
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            here, puff = site(tile.grid, x, y), haze_at(haze, x, y)
            if (puff == NO_PUFF) & here.is_empty:
                continue
            if here.cell.is_burning:  # only the thickest flames hide what feeds them
                tile.paint(x, y, add(tile.color_at(x, y), canvas.flames[max(puff.flame - 45, 0)]))
            elif not canvas.depth[here.at]:
                tile.paint(x, y, veiled(canvas, tile.color_at(x, y), here.cell, puff))


@kernel
def veiled(canvas: Canvas, color: int, cell: Cell, puff: Puff) -> int:
    """Vapour hides what is behind it and catches light; flame adds its own."""
    smoke, steam, flame = canvas.veil[puff.smoke], canvas.veil[puff.steam], puff.flame
    color = blend(blend(color, SMOKE, smoke), STEAM, steam)
    if not cell.is_empty:  # it shows through, which keeps flames crisp and gases coloured
        stage = stage_of(canvas, cell)
        own = canvas.palette[stage * DEPTHS]
        color = blend(color, own, 30 if canvas.ageing[cell.material] else 130)
        flame = min(flame + Puff(canvas.puff[stage]).flame // 8, 255)
    color = add(dim(color, max(256 - 4 * flame, 0)), canvas.flames[flame])
    return catching(color, max(smoke, steam // 2) // 2)
