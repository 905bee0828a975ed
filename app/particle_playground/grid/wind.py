"""The moving air as the grid's rules know it. `air/` moves it.

Its velocities lie on the faces of the blocks. Only a block's largest connected part of air feels
them, so nothing is felt through a thin wall.
"""

from ..kernel import kernel
from .currents import BLOCK, UNIT, block_at
from .masks import holds
from .site import Site
from .state import Grid
from .tiles import tile_at, tile_row

FULL_WIND = 200  # the push of the world's wind or a zone's, in cells/s², that is as a cell a tick
WAVE_PER_CELL = 256  # of a wave's pressure, for each cell of water that would press as hard
LIFTING_WIND, LIFTING_WIND_PER_DENSITY = UNIT * 3 // 8, 2


@kernel
def place_in_block(x: int, y: int) -> int:
    return y % BLOCK * BLOCK + x % BLOCK


@kernel
def between(near: int, far: int, place: int) -> int:
    weight = 2 * (place % BLOCK) + 1
    return (near * (2 * BLOCK - weight) + far * weight + BLOCK) // (2 * BLOCK)


@kernel
def wind_across_at(grid: Grid, block: int, x: int) -> int:
    return between(grid.wind_across[block], grid.wind_across[block + 1], x)


@kernel
def wind_down_at(grid: Grid, block: int, y: int) -> int:
    return between(grid.wind_down[block], grid.wind_down[block + grid.block_stride], y)


@kernel
def wind_at(here: Site) -> tuple[int, int]:
    """Of the moving air, rightwards and downwards. UNIT is a cell a tick."""
    grid = here.grid
    at = block_at(grid, here.x, here.y)
    if not holds(grid.airy[at], place_in_block(here.x, here.y)):
        return 0, 0
    return wind_across_at(grid, at, here.x), wind_down_at(grid, at, here.y)


@kernel
def steady_wind(here: Site) -> int:
    """The same, rightwards, of the world's wind and the zones, which stir no air."""
    return (here.grid.wind + here.grid.zone_x[here.grid.zone[here.at]]) * UNIT // FULL_WIND


@kernel
def least_lifting_wind(grain: Site) -> int:
    """Snow takes about 30 cells a second, and sand 70."""
    return LIFTING_WIND + LIFTING_WIND_PER_DENSITY * grain.density


@kernel
def stir_air_at(here: Site) -> None:
    """Have the air look at this place at the end of the tick."""
    grid = here.grid
    grid.gassy[tile_at(grid, here.x, here.y)], grid.gassy_rows[tile_row(here.y)] = 1, 1
    grid.any_gassy = 1


@kernel
def blast_air_at(here: Site) -> None:
    grid = here.grid
    grid.blasted[block_at(grid, here.x, here.y)] |= 1 << place_in_block(here.x, here.y)
    stir_air_at(here)
    here.stay_awake()
