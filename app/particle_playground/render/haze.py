"""Makes clouds and flames out of scattered gas cells, by blurring them in blocks of 2 × 2."""

from ..grid.legacy import (
    BURNING,
    MATERIAL,
    TILE,
    Grid,
    grain_of,
    index,
    phase_of,
    tile_at,
    timer_of,
)
from ..grid.material import Phase
from ..kernel import I32, U8, State, kernel
from .looks import DEPTHS, SHADES, SMOKE_SHIFT, STEAM_SHIFT, Canvas
from .pixels import add, blend, dim

BLOCKS = TILE // 2  # along a tile's side
AMOUNTS = 255 | 255 << SMOKE_SHIFT | 255 << STEAM_SHIFT
SHUT = 1 << 30  # on a block that holds a solid: no haze gets in, so none shows beyond a wall
BURNING_PUFF = 56
SMOKE, STEAM = 0x786C6C, 0xF4E4D6


class Haze(State):
    stride: int  # blocks have a border one deep
    puffs: I32
    blurred: I32
    hazy: U8  # the tiles that any of it may reach


@kernel
def stage_of(canvas: Canvas, cell: int) -> int:
    """A gas's place in the palette. One that lives for ever takes it from its grain."""
    material = cell & MATERIAL
    ageing = canvas.ageing[material]
    left = timer_of(cell) * ageing >> 8 if ageing else 8 + grain_of(cell)
    return material * SHADES + max(SHADES - 1 - left, 0)


@kernel
def quarter(puffs: int) -> int:
    return puffs >> 2 & AMOUNTS


@kernel
def block_at(haze: Haze, x: int, y: int) -> int:
    return ((y >> 1) + 1) * haze.stride + (x >> 1) + 1


@kernel
def gather_puffs(grid: Grid, canvas: Canvas, haze: Haze, left: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height), 2):
        for x in range(left, min(left + TILE, grid.width), 2):
            puffs = 0
            shut = 0
            for corner in range(4):
                cell = grid.cells[index(grid, x + (corner & 1), y + (corner >> 1))]
                if cell & BURNING:
                    puffs += BURNING_PUFF
                elif cell:
                    puffs += canvas.puff[stage_of(canvas, cell)]
                    shut |= int(phase_of(grid, cell) == Phase.SOLID)
            haze.puffs[block_at(haze, x, y)] = SHUT if shut else quarter(puffs)


@kernel
def blurred_row(haze: Haze, at: int) -> int:
    return quarter(haze.puffs[at - 1] + 2 * haze.puffs[at] + haze.puffs[at + 1])


@kernel
def blur_puffs(haze: Haze, left: int, top: int) -> None:
    for column in range(BLOCKS):
        at = block_at(haze, left, top) + column
        above = blurred_row(haze, at - haze.stride)
        here = blurred_row(haze, at)
        for _ in range(BLOCKS):
            below = blurred_row(haze, at + haze.stride)
            is_open = haze.puffs[at] != SHUT
            haze.blurred[at] = quarter(above + 2 * here + below) * int(is_open)
            above = here
            here = below
            at += haze.stride


@kernel
def find_haze(grid: Grid, canvas: Canvas, haze: Haze) -> None:
    """Bring the stale tiles' haze up to date. One that has just lost its last is cleared too."""
    for blurring in range(2):
        for row in range(canvas.tiles_down):
            for column in range(canvas.tiles_across):
                tile = row * canvas.tiles_across + column
                if not canvas.stale[tile]:
                    continue
                near = 0
                for dy in range(-1, 2):
                    at = tile_at(grid, column * TILE, row * TILE) + dy * grid.tile_stride
                    near |= canvas.gassy[at - 1] | canvas.gassy[at] | canvas.gassy[at + 1]
                if near | haze.hazy[tile] and blurring:
                    blur_puffs(haze, column * TILE, row * TILE)
                    haze.hazy[tile] = near
                elif near | haze.hazy[tile]:
                    gather_puffs(grid, canvas, haze, column * TILE, row * TILE)


@kernel
def haze_at(haze: Haze, x: int, y: int) -> int:
    """Mostly its own block's, and partly that of the blocks on its side."""
    at = block_at(haze, x, y)
    beside = 2 * (x & 1) - 1
    other = at + (2 * (y & 1) - 1) * haze.stride
    near = quarter(3 * haze.blurred[at] + haze.blurred[at + beside])
    return quarter(3 * near + quarter(3 * haze.blurred[other] + haze.blurred[other + beside]))


@kernel
def veil_tile(grid: Grid, canvas: Canvas, haze: Haze, left: int, top: int) -> None:
    """Vapour hides what is behind it and catches light; flame adds its own."""
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            at = index(grid, x, y)
            puffs = haze_at(haze, x, y)
            cell = grid.cells[at]
            if puffs | cell == 0 or (canvas.depth[at] and not cell & BURNING):
                continue
            color = canvas.base[y * grid.width + x]
            if cell & BURNING:  # only the thickest flames hide what feeds them
                canvas.base[y * grid.width + x] = add(
                    color, canvas.flames[max((puffs & 255) - 45, 0)]
                )
                continue
            smoke = canvas.veil[puffs >> SMOKE_SHIFT & 255]
            steam = canvas.veil[puffs >> STEAM_SHIFT]
            color = blend(blend(color, SMOKE, smoke), STEAM, steam)
            flame = puffs & 255
            if cell:  # the cell itself shows through, which keeps flames crisp and gases coloured
                stage = stage_of(canvas, cell)
                own = canvas.palette[stage * DEPTHS]
                color = blend(color, own, 30 if canvas.ageing[cell & MATERIAL] else 130)
                flame = min(flame + ((canvas.puff[stage] & 255) >> 3), 255)
            color = add(dim(color, max(256 - 4 * flame, 0)), canvas.flames[flame])
            canvas.base[y * grid.width + x] = color | max(smoke, steam >> 1) >> 1 << 24
