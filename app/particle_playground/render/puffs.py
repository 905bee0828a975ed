"""The gas in each block of 2 × 2 cells, and the list of the tiles that its haze may reach."""

from enum import IntEnum

from ..common.borders import bordered_index
from ..grid.cell import Cell
from ..grid.material import Phase
from ..grid.state import cell_at, index
from ..grid.tiles import TILE
from ..kernel import I32, U8, State, independent, inlined, kernel, rare
from .canvas import SHADES, Canvas, Puff, Tile

BLOCKS = TILE // 2  # along a tile's side
NO_PUFF, BURNING_PUFF, SHUT = Puff(), Puff().but(flame=56), Puff().but(is_shut=True)
FINE = 16  # steps of a layer's amounts for each of a puff's, or thin wisps would round to nothing
HALF = 16  # a layer of vapour has its whiteness in the high half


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
