"""Brings the colours of the stale tiles' cells up to date."""

from ..grid.state import Grid
from ..kernel import entry, inlined, kernel
from .canvas import Canvas, Run, Tile, visit_runs
from .cells import color_cells
from .depth import measure_depth
from .electricity import electrify_tile
from .haze import spread_haze
from .outline import wash_tile
from .overlays import overlay_tile
from .puffs import Haze, note_gas
from .spots import Blurs
from .strips import Strips, is_gassy, survey_run
from .veil import is_near_haze, veil_tile


@entry
def shade(grid: Grid, canvas: Canvas, strips: Strips, blurs: Blurs, haze: Haze) -> None:
    """Each pass reads what the one before left in the tiles around, so they cannot be joined."""
    visit_runs(grid, canvas, is_stale, survey_run, strips)
    outline_tiles(grid, canvas, strips, blurs, haze)
    measure_depth(grid, canvas, strips)
    if haze.is_due:
        spread_haze(grid, canvas, haze)
    visit_runs(grid, canvas, is_stale, shade_run, haze)


@kernel
def is_stale(tile: Tile) -> bool:
    return tile.canvas.stale[tile.number] != 0


@kernel
def outline_tiles(grid: Grid, canvas: Canvas, strips: Strips, blurs: Blurs, haze: Haze) -> None:
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if is_stale(tile):
                note_gas(tile, haze, is_gassy(tile, strips))
                wash_tile(tile, strips, blurs)


@kernel
def shade_run(run: Run, haze: Haze) -> None:
    color_cells(run)
    for column in range(run.first.column, run.end):
        finish_tile(run.tile(column), haze)


@inlined
def finish_tile(tile: Tile, haze: Haze) -> None:
    canvas = tile.canvas
    canvas.stale[tile.number], canvas.redraw[tile.number] = 0, 1
    canvas.lamp_glow[tile.number] = 0.0
    if tile.grid.wired[tile.bordered_number]:
        electrify_tile(tile)
    if haze.count and is_near_haze(tile, haze):
        veil_tile(tile, haze)
    if (
        canvas.overlaid[tile.number]
        | canvas.tinted[tile.number]
        | canvas.shows_heat
        | canvas.shows_air
    ):
        overlay_tile(tile)
