"""Gives every cell of the stale tiles its colour, and notes the light that they give off."""

from ..grid.legacy import (
    BURNING,
    ENCLOSED,
    MATERIAL,
    TILE,
    TILE_SHIFT,
    Grid,
    index,
    phase_of,
    tile_at,
)
from ..grid.material import Phase
from ..grid.properties import GLOW_HEAT
from ..kernel import entry, kernel
from .haze import Haze, find_haze, veil_tile
from .looks import Canvas
from .overlays import overlay_tile
from .pixels import add, dim
from .surfaces import glowing_color, noise, piped_color, shade_of, surface_color
from .textures import Texture

STARLIGHT = 0xFFE8D8
SUSPECT = 2  # in `stale`: its depth must be measured, but may turn out to be the same


@kernel
def measure_depth(grid: Grid, canvas: Canvas) -> None:
    """Depth spreads down and a little sideways, making the tiles that it alters stale too."""
    for y in range(grid.height):
        row = (y >> TILE_SHIFT) * canvas.tiles_across
        next_row = (min(y + 1, grid.height - 1) >> TILE_SHIFT) * canvas.tiles_across
        for column in range(canvas.tiles_across):
            if not canvas.stale[row + column]:
                continue
            start = index(grid, column * TILE, y)
            changed = 0
            left = canvas.depth[start - grid.stride - 1]
            above = canvas.depth[start - grid.stride]
            for at in range(start, start + min(TILE, grid.width - column * TILE)):
                right = canvas.depth[at - grid.stride + 1]
                # The shallower side counts for more, so that light reaches in under things.
                depth = min((left + right + 2 * min(left, right) + 4 * above >> 3) + 4, 255)
                depth *= int(phase_of(grid, grid.cells[at] & MATERIAL) > Phase.GAS)
                changed |= depth ^ canvas.depth[at]
                canvas.depth[at] = depth
                left = above
                above = right
            if changed:
                canvas.stale[next_row + max(column - 1, 0)] |= SUSPECT
                canvas.stale[next_row + column] |= SUSPECT
                canvas.stale[next_row + min(column + 1, canvas.tiles_across - 1)] |= SUSPECT
                canvas.stale[row + column] = 1
        # The border repeats its neighbour, as if the world went on.
        canvas.depth[index(grid, -1, y)] = canvas.depth[index(grid, 0, y)]
        canvas.depth[index(grid, grid.width, y)] = canvas.depth[index(grid, grid.width - 1, y)]
        if y % TILE == TILE - 1 or y == grid.height - 1:
            for tile in range(row, row + canvas.tiles_across):
                canvas.stale[tile] &= ~SUSPECT


@kernel
def sky_color(canvas: Canvas, x: int, y: int) -> int:
    color = canvas.sky[4 * y + x % 4]
    if noise(x, y) == 0 and noise(y, x) < 70:
        return add(color, dim(STARLIGHT, max(2 * noise(y, x) + 20 - 5 * (color & 255), 0)))
    return color


@kernel
def shade_tile(grid: Grid, canvas: Canvas, left: int, top: int) -> None:
    red = 0
    green = 0
    gases = 0
    overlays = 0
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            at = index(grid, x, y)
            cell = grid.cells[at]
            depth = canvas.depth[at]
            if depth:
                shade = shade_of(canvas, cell, x, y)
                color = surface_color(canvas, cell, shade, depth)
                if cell & ENCLOSED:
                    color = piped_color(canvas, cell, shade)
                if grid.heat[at] > GLOW_HEAT or cell & BURNING:
                    color = glowing_color(grid, canvas, color, shade, x, y, at)
                    red += (color & 255) >> (depth >> 5)
                    green += (color >> 8 & 255) >> (depth >> 5)
                    gases |= cell & BURNING
            else:
                color = sky_color(canvas, x, y)
                gases |= cell & MATERIAL
                flaming = int(canvas.texture[cell & MATERIAL] == Texture.FLAME)
                red += 400 * flaming
                green += 200 * flaming
            canvas.base[y * grid.width + x] = color
            overlays |= canvas.marks[at] | grid.zone[at]
    tile = (top >> TILE_SHIFT) * canvas.tiles_across + (left >> TILE_SHIFT)
    canvas.glow[2 * tile] = red / 8192
    canvas.glow[2 * tile + 1] = green / 8192
    canvas.gassy[tile_at(grid, left, top)] = int(gases != 0)
    canvas.overlaid[tile] = overlays


@entry
def shade(grid: Grid, canvas: Canvas, haze: Haze) -> None:
    measure_depth(grid, canvas)
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            if canvas.stale[row * canvas.tiles_across + column]:
                shade_tile(grid, canvas, column * TILE, row * TILE)
    find_haze(grid, canvas, haze)
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = row * canvas.tiles_across + column
            if canvas.stale[tile]:
                canvas.stale[tile] = 0
                canvas.redraw[tile] = 1
                if haze.hazy[tile]:
                    veil_tile(grid, canvas, haze, column * TILE, row * TILE)
                if canvas.overlaid[tile] | canvas.shows_heat:
                    overlay_tile(grid, canvas, column * TILE, row * TILE)
