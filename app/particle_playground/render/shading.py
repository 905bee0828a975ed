"""Gives every cell of the stale tiles its colour, and notes the light that they give off."""

from collections.abc import Callable
from typing import TypeVar

from ..common.colors import Color
from ..grid.cell import EMPTY
from ..grid.material import Phase
from ..grid.properties import GLOW_HEAT
from ..grid.site import site
from ..grid.state import Grid, index
from ..grid.tiles import TILE
from ..kernel import entry, kernel
from .canvas import DEPTH_UNIT, FULL, STALE, SUSPECT, UNVEILED, Canvas, Tile, Wash, tile_number
from .electricity import electrify_tile
from .foam import light_liquid
from .haze import Haze, spread_haze
from .outline import wash_tile
from .overlays import overlay_tile
from .strips import Strips, strip_of, survey_tile
from .surfaces import glowing_color, piped_color, shade_of, sky_color, surface_color
from .textures import Texture
from .veil import is_near_haze, veil_tile

GLOW_HALVING_DEPTH = 8 * DEPTH_UNIT
FLAME_RED, FLAME_GREEN = 400, 200  # the glow of one cell of flame
GLOW_UNIT = 8192

Layer = TypeVar("Layer", Haze, Strips)


@entry
def shade(grid: Grid, canvas: Canvas, strips: Strips, haze: Haze) -> None:
    """Each pass reads what the one before left in the tiles around, so they cannot be joined."""
    for outlining in (survey_tile, wash_tile):
        visit_stale_tiles(grid, canvas, outlining, strips)
    measure_depth(grid, canvas, strips)
    visit_stale_tiles(grid, canvas, shade_changed_tile, haze)
    if haze.is_due:
        spread_haze(grid, canvas, haze)
        visit_stale_tiles(grid, canvas, shade_unveiled_tile, haze)
    visit_stale_tiles(grid, canvas, light_liquid, strips)
    visit_stale_tiles(grid, canvas, finish_tile, haze)


@kernel
def visit_stale_tiles(
    grid: Grid, canvas: Canvas, visit: Callable[[Tile, Layer], None], layer: Layer
) -> None:
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if canvas.stale[tile.number]:
                visit(tile, layer)


@kernel
def measure_depth(grid: Grid, canvas: Canvas, strips: Strips) -> None:
    """Depth spreads down and a little sideways, making the tiles that it alters stale too."""
    for y in range(grid.height):
        row = tile_number(canvas, 0, y // TILE)
        next_row = tile_number(canvas, 0, min(y + 1, grid.height - 1) // TILE)
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, y // TILE)
            if canvas.stale[row + column] and measure_row(tile, strips, y):
                for near in (max(column - 1, 0), column, min(column + 1, canvas.tiles_across - 1)):
                    canvas.stale[next_row + near] |= SUSPECT
                canvas.stale[row + column] = STALE
        # The border repeats its neighbour, as if the world went on.
        canvas.depth[index(grid, -1, y)] = canvas.depth[index(grid, 0, y)]
        canvas.depth[index(grid, grid.width, y)] = canvas.depth[index(grid, grid.width - 1, y)]
        if y % TILE == TILE - 1 or y == grid.height - 1:
            for number in range(row, row + canvas.tiles_across):
                canvas.stale[number] &= ~SUSPECT


@kernel
def measure_row(tile: Tile, strips: Strips, y: int) -> bool:
    """From the depths in the row above. Returns whether any changed."""
    grid, canvas = tile.grid, tile.canvas
    start, changed = index(grid, tile.left, y), 0
    left, above = canvas.depth[start - grid.stride - 1], canvas.depth[start - grid.stride]
    matter, washed = strip_of(tile, strips, y).matter, canvas.washed[tile.row_number(y)]
    if not matter | washed:  # open sky, which is most of what smoke and wind make stale
        for at in range(start, index(grid, tile.right, y)):
            changed |= canvas.depth[at]
            canvas.depth[at] = 0
        return changed != 0
    for at in range(start, index(grid, tile.right, y)):
        right = canvas.depth[at - grid.stride + 1]
        # The shallower side counts for more, so that light reaches in under things.
        depth = min((left + right + 2 * min(left, right) + 4 * above) // 8 + DEPTH_UNIT, 255)
        if washed & 1:
            depth = washed_depth(depth, Wash(canvas.wash[at]))
        else:
            depth *= matter & 1
        changed |= depth ^ canvas.depth[at]
        canvas.depth[at] = depth
        left, above, matter, washed = above, right, matter >> 1, washed >> 1
    return changed != 0


@kernel
def washed_depth(depth: int, wash: Wash) -> int:
    """A cell adds as much as it covers. Little light gets in until it is all but bare."""
    squared = wash.bareness * wash.bareness // FULL
    over = (depth - DEPTH_UNIT) * (FULL - squared * squared // FULL)
    return (over + DEPTH_UNIT * (FULL - wash.bareness)) // FULL


@kernel
def shade_changed_tile(tile: Tile, haze: Haze) -> None:
    shade_tile(tile, haze)
    haze.is_due |= haze.gassy[tile.number] | haze.gathered[tile.number]
    haze.gathered[tile.number] = 0


@kernel
def shade_unveiled_tile(tile: Tile, haze: Haze) -> None:
    if tile.canvas.stale[tile.number] == UNVEILED:
        shade_tile(tile, haze)


@kernel
def shade_tile(tile: Tile, haze: Haze) -> None:
    grid, canvas = tile.grid, tile.canvas
    red, green, overlays, is_gassy = 0, 0, 0, False
    figures = 0
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            here = site(grid, x, y)
            cell = here.cell
            if cell.is_empty:
                color = sky_color(canvas, x, y)
            elif grid.phase[cell.material] > Phase.GAS:
                shade, depth = shade_of(canvas, here), canvas.depth[here.at]
                color = surface_color(canvas, cell, shade, depth)
                figures |= canvas.is_figure[cell.kind]
                if cell.is_enclosed:
                    color = piped_color(canvas, cell, shade)
                if here.heat > GLOW_HEAT or cell.is_burning:
                    color = glowing_color(canvas, here, color, shade)
                    red += Color(color).red >> depth // GLOW_HALVING_DEPTH
                    green += Color(color).green >> depth // GLOW_HALVING_DEPTH
                    is_gassy |= cell.is_burning
            else:
                color = sky_color(canvas, x, y)
                is_gassy |= cell.material != EMPTY
                flames = int(canvas.texture[cell.material] == Texture.FLAME)
                red, green = red + FLAME_RED * flames, green + FLAME_GREEN * flames
            tile.paint(x, y, color)
            overlays |= canvas.marks[here.at] | grid.zone[here.at]
    canvas.red_glow[tile.number] = red / GLOW_UNIT
    canvas.green_glow[tile.number] = green / GLOW_UNIT
    canvas.overlaid[tile.number] = overlays
    canvas.figured[tile.number] = figures
    haze.gassy[tile.number] = int(is_gassy)


@kernel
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
