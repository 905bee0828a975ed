"""What is drawn over the cells' own colours: wind zones, fixtures and the thermal view."""

import math

from ..grid.legacy import EMPTY, MATERIAL, TILE, Grid, index, temperature
from ..grid.properties import DEGREE
from ..kernel import kernel
from .looks import THERMAL_ROOM, THERMAL_STEPS_PER_ROOT_DEGREE, Canvas
from .pixels import add, blend, dim
from .surfaces import noise

STREAK, ZONE_TINT = 0xFFE0C0, 0x060402
FIXTURE_CATCH = 30


@kernel
def streaked(grid: Grid, canvas: Canvas, color: int, x: int, y: int, zone: int) -> int:
    """Dashes that slide along with a zone's wind, each in a lane two cells wide."""
    push_x = grid.zone_x[zone]
    push_y = grid.zone_y[zone]
    strength = math.sqrt(push_x * push_x + push_y * push_y + 1)
    across = (y * push_x - x * push_y) / (2.0 * strength)
    lane = noise(math.floor(across), zone)
    color = add(color, ZONE_TINT)
    if lane >= 90:
        return color
    travelled = (canvas.time & 0xFFFFF) * min(0.2 + strength / 300, 3.0)
    dash = math.floor((x * push_x + y * push_y) / strength - travelled) + lane * 37 & 63
    middle = 1.0 - 2.0 * abs(across - math.floor(across) - 0.5)
    return blend(color, STREAK, int(middle * max(min(3 * dash, 12 * (30 - dash)), 0)))


@kernel
def marked(grid: Grid, canvas: Canvas, color: int, at: int) -> int:
    """A fixture's colour, which shows less where something lies on it."""
    mark = canvas.mark_colors[canvas.marks[at]]
    share = 240 if grid.cells[at] & MATERIAL == EMPTY else 2 * (mark >> 24)
    return blend(color, mark, share) | FIXTURE_CATCH << 24


@kernel
def thermal_color(grid: Grid, canvas: Canvas, color: int, at: int) -> int:
    warmth = temperature(grid, at) / DEGREE
    steps = math.sqrt(abs(warmth)) * THERMAL_STEPS_PER_ROOT_DEGREE
    heat = canvas.thermal[max(min(THERMAL_ROOM + int(steps if warmth > 0 else -steps), 255), 0)]
    if grid.cells[at] == EMPTY:
        return dim(heat, 170)
    return add(heat, (10 + ((color >> 8 & 255) >> 3)) * 0x010101)


@kernel
def overlay_tile(grid: Grid, canvas: Canvas, left: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            at = index(grid, x, y)
            color = canvas.base[y * grid.width + x]
            if canvas.marks[at]:
                color = marked(grid, canvas, color, at)
            if canvas.shows_heat:
                color = thermal_color(grid, canvas, color, at)
            if grid.zone[at] and not canvas.depth[at]:
                color = streaked(grid, canvas, color, x, y, grid.zone[at]) | color >> 24 << 24
            canvas.base[y * grid.width + x] = color
