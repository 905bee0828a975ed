"""Where heat spreads, and the changes that it brings. `conduction` spreads it in between."""

from ..kernel import entry, kernel
from .changes import change_state
from .conduction import Findings
from .currents import Vector
from .ignition import ignite
from .site import Site, site
from .state import Grid
from .tiles import NEXT, TILE, tile_at, tile_row, wake_around


@entry
def list_conducting(grid: Grid) -> None:
    """The warm tiles and those beside them; everywhere else conduction would change nothing."""
    count = 0
    for top in range(0, grid.height, TILE):
        if is_row_near_warmth(grid, tile_row(top)) or not grid.sleeps:
            for left in range(0, grid.width, TILE):
                if is_near_warmth(grid, tile_at(grid, left, top)) or not grid.sleeps:
                    grid.conducting[count] = Vector().but(x=left, y=top).bits
                    count += 1
    grid.conducting_count = count


@kernel
def is_row_near_warmth(grid: Grid, row: int) -> bool:
    return grid.warm_rows[row - 1] | grid.warm_rows[row] | grid.warm_rows[row + 1] != 0


@kernel
def is_near_warmth(grid: Grid, tile: int) -> bool:
    near = 0
    for step in (0, -1, 1, -grid.tile_stride, grid.tile_stride):
        near |= grid.warm[tile + step]
    return near != 0


@entry
def follow_findings(grid: Grid) -> None:
    """Every tile's warmth is noted before any cell changes, as a change may warm its neighbours."""
    grid.any_warm = 0
    for top in range(0, grid.height, TILE):
        grid.warm_rows[tile_row(top)] = 0
    for nth in range(grid.conducting_count):
        note_warmth(grid, Vector(grid.conducting[nth]), Findings(grid.findings[nth]))
    for nth in range(grid.conducting_count):
        if Findings(grid.findings[nth]).is_changing:
            transform_tile(grid, Vector(grid.conducting[nth]))


@kernel
def note_warmth(grid: Grid, corner: Vector, findings: Findings) -> None:
    tile = tile_at(grid, corner.x, corner.y)
    grid.warm[tile] = NEXT if findings.bits else 0
    if findings.bits:
        grid.warm_rows[tile_row(corner.y)], grid.any_warm = NEXT, 1
        wake_around(grid, tile, corner.y, shows=findings.is_glowing)


@kernel
def transform_tile(grid: Grid, corner: Vector) -> None:
    for y in range(corner.y, min(corner.y + TILE, grid.height)):
        for x in range(corner.x, min(corner.x + TILE, grid.width)):
            transform(site(grid, x, y))


@kernel
def transform(here: Site) -> None:
    """Melt, boil, freeze or catch fire."""
    if not change_state(here) and here.heat > here.grid.ignition_heat[here.kind]:
        ignite(here)
