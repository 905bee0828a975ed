"""Lays the haze over the cells' colours."""

from ..grid.cell import Cell
from ..grid.site import site
from ..kernel import independent, inlined, kernel
from .canvas import DEPTHS, Canvas, Puff, Tile, catching, tile_number
from .pixels import add, blend, dim
from .puffs import NO_PUFF, Haze, block_at, stage_of
from .textures import Texture


@kernel
def is_near_haze(tile: Tile, haze: Haze) -> bool:
    canvas, near = tile.canvas, haze.gassy[tile.number]
    for row in range(max(tile.row - 1, 0), min(tile.row + 2, canvas.tiles_down)):
        for column in range(max(tile.column - 1, 0), min(tile.column + 2, canvas.tiles_across)):
            near |= haze.hazy[tile_number(canvas, column, row)]
    return near != 0


@kernel
def mostly(own: Puff, other: Puff) -> Puff:
    return own.times(3).plus(other).quartered


@kernel
def haze_level_with(haze: Haze, x: int, y: int) -> Puff:
    at, other = block_at(haze, x, y), (2 * (y % 2) - 1) * haze.stride
    return mostly(Puff(haze.blurred[at]), Puff(haze.blurred[at + other]))


@inlined
def veil_tile(tile: Tile, haze: Haze) -> None:
    """A cell has mostly its own block's haze, and partly that of the blocks on its side."""
    is_gassy = haze.gassy[tile.number]
    for x in independent(tile.left, tile.right):
        for y in range(tile.top, tile.bottom):
            left, right = haze_level_with(haze, x - 1, y), haze_level_with(haze, x + 1, y)
            if left.bits | right.bits | is_gassy:
                own, beside = (left, right) if x & 1 else (right, left)
                veil_cell(tile, x, y, mostly(own, beside))


@inlined
def veil_cell(tile: Tile, x: int, y: int, puff: Puff) -> None:
    canvas, here = tile.canvas, site(tile.grid, x, y)
    if (puff == NO_PUFF) & here.is_empty:
        return
    if here.cell.is_burning:  # only the thickest flames hide what feeds them
        tile.paint(x, y, add(tile.color_at(x, y), canvas.flames[max(puff.flame - 45, 0)]))
    elif not canvas.depth[here.at]:
        tile.paint(x, y, veiled(canvas, tile.color_at(x, y), here.cell, puff))


@kernel
def veiled(canvas: Canvas, color: int, cell: Cell, puff: Puff) -> int:
    """Vapour hides what is behind it and catches light; flame adds its own."""
    color, flame = add(dim(color, 256 - puff.vapour), canvas.vapours[puff.white]), puff.flame
    if not cell.is_empty:  # it shows through, which keeps flames crisp and gases coloured
        stage, is_ageing = stage_of(canvas, cell), canvas.ageing[cell.material] != 0
        own = canvas.palette[stage * DEPTHS]
        if canvas.texture[cell.material] == Texture.BOLT:
            return own
        color = blend(color, own, puff.vapour // 8 if is_ageing else 130)
        flame = min(flame + Puff(canvas.puff[stage]).flame // 16, 255)
    if flame:
        color = add(dim(color, max(256 - 4 * flame, 0)), canvas.flames[flame])
    return catching(color, puff.vapour // 3)
