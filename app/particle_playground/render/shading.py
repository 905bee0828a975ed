"""Gives every cell of the stale tiles its colour, and notes the light that they give off."""

import math

from ..grid.cell import BURNING, EMPTY, MATERIAL
from ..grid.material import Phase
from ..grid.properties import DEGREE
from ..grid.state import TILE, TILE_SHIFT, Grid, index, phase_of, temperature
from ..kernel import kernel
from .looks import THERMAL_ROOM, THERMAL_STEPS_PER_ROOT_DEGREE, Canvas, Texture
from .pixels import add, blend, dim
from .surfaces import GLOW_HEAT, gas_over, noise, surface_color

AIR_CATCH, SURFACE_CATCH = 46, 127  # of the light that falls on a cell
STREAK = 0xFFE0C0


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
            for at in range(start, start + min(TILE, grid.width - column * TILE)):
                up = at - grid.stride
                depth = canvas.depth[up - 1] + 2 * canvas.depth[up] + canvas.depth[up + 1] >> 2
                depth = min(depth + 4, 255) * int(
                    phase_of(grid, grid.cells[at] & MATERIAL) > Phase.GAS
                )
                changed |= int(depth != canvas.depth[at]) << at - start
                canvas.depth[at] = depth
            if changed:
                canvas.stale[next_row + column] = 1
                canvas.stale[next_row + max(column - (changed & 1), 0)] = 1
                beside = min(column + (changed >> TILE - 1), canvas.tiles_across - 1)
                canvas.stale[next_row + beside] = 1
        if y + 1 < grid.height:  # the border repeats its neighbour, as if the world went on
            canvas.depth[index(grid, -1, y)] = canvas.depth[index(grid, 0, y)]
            canvas.depth[index(grid, grid.width, y)] = canvas.depth[index(grid, grid.width - 1, y)]


@kernel
def sky_color(canvas: Canvas, x: int, y: int) -> int:
    dither = (x * 7 + y * 11) & 15
    red = canvas.sky[3 * y] + dither >> 4
    color = (
        red | canvas.sky[3 * y + 1] + dither >> 4 << 8 | canvas.sky[3 * y + 2] + dither >> 4 << 16
    )
    if noise(x, y) == 0 and noise(y, x) < 60:
        return add(color, dim(0xFFE8D8, max(2 * noise(y, x) + 30 - 4 * red, 0)))
    return color


@kernel
def streaked(grid: Grid, canvas: Canvas, color: int, x: int, y: int, zone: int) -> int:
    """Dashes that slide along with a zone's wind."""
    push_x = grid.zone_x[zone]
    push_y = grid.zone_y[zone]
    strength = math.sqrt(push_x * push_x + push_y * push_y + 1)
    lane = noise(math.floor((y * push_x - x * push_y) / strength), zone)
    if lane >= 50:
        return add(color, 0x080502)
    travelled = (canvas.time & 0xFFFFF) * min(0.2 + strength / 300, 3.0)
    dash = math.floor((x * push_x + y * push_y) / strength - travelled) + lane * 37 & 63
    return blend(add(color, 0x080502), STREAK, 3 * dash if dash < 18 else 0)


@kernel
def open_color(grid: Grid, canvas: Canvas, x: int, y: int, at: int) -> int:
    """Air and gases. Each gas cell spills a little onto its neighbours, to make soft clouds."""
    color = sky_color(canvas, x, y)
    if grid.zone[at]:
        color = streaked(grid, canvas, color, x, y, grid.zone[at])
    cell = grid.cells[at]
    left = grid.cells[at - 1]
    right = grid.cells[at + 1]
    above = grid.cells[at - grid.stride]
    below = grid.cells[at + grid.stride]
    if cell | left | right | above | below == EMPTY:
        return color | AIR_CATCH << 24
    clear = color
    color = gas_over(grid, canvas, gas_over(grid, canvas, color, left, 60), right, 60)
    color = gas_over(grid, canvas, gas_over(grid, canvas, color, above, 60), below, 90)
    color = gas_over(grid, canvas, color, cell, 190)
    return color | (AIR_CATCH if color == clear else 80) << 24


@kernel
def marked(grid: Grid, canvas: Canvas, color: int, at: int) -> int:
    """A fixture's colour, which shows less where something lies on it."""
    mark = canvas.mark_colors[canvas.marks[at]]
    share = 240 if grid.cells[at] & MATERIAL == EMPTY else 2 * (mark >> 24)
    return blend(color, mark, share) | AIR_CATCH << 24


@kernel
def thermal_color(grid: Grid, canvas: Canvas, color: int, at: int) -> int:
    warmth = temperature(grid, at) / DEGREE
    steps = math.sqrt(abs(warmth)) * THERMAL_STEPS_PER_ROOT_DEGREE
    heat = canvas.thermal[max(min(THERMAL_ROOM + int(steps if warmth > 0 else -steps), 255), 0)]
    if grid.cells[at] == EMPTY:
        return dim(heat, 170)
    return add(heat, (10 + ((color >> 8 & 255) >> 3)) * 0x010101)


@kernel
def shade_tile(grid: Grid, canvas: Canvas, left: int, top: int) -> None:
    red = 0
    green = 0
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            at = index(grid, x, y)
            cell = grid.cells[at]
            if canvas.depth[at]:
                color = surface_color(grid, canvas, x, y, at)
                if grid.heat[at] > GLOW_HEAT or cell & BURNING:
                    red += (color & 255) >> 1 + (canvas.depth[at] >> 5)
                    green += (color >> 8 & 255) >> 1 + (canvas.depth[at] >> 5)
                else:
                    color |= max(SURFACE_CATCH - canvas.depth[at], 24) << 24
            else:
                color = open_color(grid, canvas, x, y, at)
                if canvas.texture[cell & MATERIAL] == Texture.FLAME:
                    red += 255
                    green += 120
            if canvas.marks[at]:
                color = marked(grid, canvas, color, at)
            if canvas.shows_heat:
                color = thermal_color(grid, canvas, color, at)
            canvas.base[y * grid.width + x] = color
    tile = (top >> TILE_SHIFT) * canvas.tiles_across + (left >> TILE_SHIFT)
    canvas.glow[3 * tile] = red / 4096
    canvas.glow[3 * tile + 1] = green / 4096
    canvas.glow[3 * tile + 2] = green / 16384


@kernel
def shade(grid: Grid, canvas: Canvas) -> None:
    measure_depth(grid, canvas)
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = row * canvas.tiles_across + column
            if canvas.stale[tile]:
                canvas.stale[tile] = 0
                canvas.redraw[tile] = 1
                shade_tile(grid, canvas, column * TILE, row * TILE)
