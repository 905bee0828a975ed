"""Where heat spreads, and the changes that it brings. `conduction` spreads it in between."""

from collections.abc import Callable

from ..kernel import entry, kernel
from .changes import change_state
from .conduction import FINDINGS_BITS, LINE_TILES, Findings, Line
from .ignition import ignite
from .site import Site, site
from .state import Grid
from .tiles import NEXT, TILE, tile_at, tile_row, wake_around


@entry
def list_lines(grid: Grid) -> None:
    """Of the warm tiles and those beside them; anywhere else conduction would change nothing."""
    grid.line_count = 0
    for top in range(0, grid.height, TILE):
        if is_row_near_warmth(grid, tile_row(top)) or not grid.sleeps:
            first = grid.line_count
            list_top_lines(grid, top)
            count = grid.line_count - first
            for nth in range(first, first + count * (min(TILE, grid.height - top) - 1)):
                line = Line(grid.lines[nth])
                add_line(grid, line.but(y=line.y + 1))


@kernel
def list_top_lines(grid: Grid, top: int) -> None:
    length = 0
    for left in range(0, grid.width, TILE):
        tile = tile_at(grid, left, top)
        if not is_near_warmth(grid, tile) and grid.sleeps:
            length = 0
            continue
        if length % (LINE_TILES * TILE) == 0:
            add_line(grid, Line().but(left=left, y=top))
            length, grid.findings[tile] = 0, 0
        length += min(TILE, grid.width - left)
        last = grid.line_count - 1
        grid.lines[last] = Line(grid.lines[last]).but(length=length).bits


@kernel
def add_line(grid: Grid, line: Line) -> None:
    grid.lines[grid.line_count] = line.bits
    grid.line_count += 1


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
    visit_findings(grid, note_warmth)
    visit_findings(grid, transform_tile)


@kernel
def visit_findings(grid: Grid, visit: Callable[[Grid, int, int, Findings], None]) -> None:
    for nth in range(grid.line_count):
        line = Line(grid.lines[nth])
        if line.y % TILE == 0:
            rest = grid.findings[tile_at(grid, line.left, line.y)]
            for left in range(line.left, line.left + line.length, TILE):
                visit(grid, left, line.y, Findings(rest % (1 << FINDINGS_BITS)))
                rest >>= FINDINGS_BITS


@kernel
def note_warmth(grid: Grid, left: int, top: int, findings: Findings) -> None:
    tile = tile_at(grid, left, top)
    grid.warm[tile] = NEXT if findings.bits else 0
    if findings.bits:
        grid.warm_rows[tile_row(top)], grid.any_warm = NEXT, 1
        wake_around(grid, tile, top, shows=findings.is_glowing)


@kernel
def transform_tile(grid: Grid, left: int, top: int, findings: Findings) -> None:
    if findings.is_changing:
        for y in range(top, min(top + TILE, grid.height)):
            for x in range(left, min(left + TILE, grid.width)):
                transform(site(grid, x, y))


@kernel
def transform(here: Site) -> None:
    """Melt, boil, freeze or catch fire."""
    if not change_state(here) and here.heat > here.grid.ignition_heat[here.kind]:
        ignite(here)
