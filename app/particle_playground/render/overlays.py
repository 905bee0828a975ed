"""What is drawn over the cells' own colours: wind zones, fixtures, fronts and the other views."""

import math

from ..common.colors import Color, rgb
from ..grid.cell import EMPTY, Cell
from ..grid.properties import DEGREE
from ..grid.site import Site, site
from ..kernel import kernel
from .canvas import Canvas, CellColor, MarkColor, Tile, as_shown, catching, wash_at
from .looks import PRESSURE_OPEN, THERMAL_ROOM, THERMAL_STEPS_PER_ROOT_DEGREE
from .pixels import add, blend, dim, grey
from .waves import noise

STREAK, ZONE_TINT = rgb(192, 224, 255), rgb(2, 4, 6)
FRONT = rgb(206, 220, 255)
DASH_SPACING_CELLS = 64
FIXTURE_CATCH = 30


@kernel
def overlay_tile(tile: Tile) -> None:
    grid, canvas = tile.grid, tile.canvas
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            here, color = site(grid, x, y), tile.color_at(x, y)
            shown = as_shown(here, wash_at(canvas, here)) if canvas.depth[here.at] else here
            if canvas.shows_air:
                color = air_view_color(canvas, here, color)
            elif canvas.tints[here.at]:
                color = catching(blend(color, FRONT, canvas.tints[here.at]), CellColor(color).catch)
            if canvas.marks[here.at]:
                color = marked(canvas, here, shown.cell, color)
            if canvas.shows_heat:
                color = thermal_color(canvas, shown, color)
            if grid.zone[here.at] and not canvas.depth[here.at]:
                color = catching(streaked(canvas, here, color), CellColor(color).catch)
            tile.paint(x, y, color)


@kernel
def marked(canvas: Canvas, here: Site, cell: Cell, color: int) -> int:
    """A fixture's colour, which shows less where something lies on it."""
    mark = MarkColor(canvas.mark_colors[canvas.marks[here.at]])
    share = 240 if cell.material == EMPTY else 2 * mark.cover
    return catching(blend(color, mark.bits, share), FIXTURE_CATCH)


@kernel
def thermal_color(canvas: Canvas, here: Site, color: int) -> int:
    warmth = here.temperature / DEGREE
    steps = math.sqrt(abs(warmth)) * THERMAL_STEPS_PER_ROOT_DEGREE
    heat = canvas.thermal[max(min(THERMAL_ROOM + int(steps if warmth > 0 else -steps), 255), 0)]
    return dim(heat, 170) if here.is_empty else add(heat, grey(10 + Color(color).green // 8))


@kernel
def air_view_color(canvas: Canvas, here: Site, color: int) -> int:
    """Things lose most of their colour, so that any that is left means pressure."""
    faded = blend(color, grey(Color(color).green), 170)
    if canvas.depth[here.at]:
        return add(dim(faded, 150), grey(22))
    pressure = canvas.pressure[PRESSURE_OPEN + canvas.tints[here.at]]
    return add(pressure, dim(faded, 110))


@kernel
def streaked(canvas: Canvas, here: Site, color: int) -> int:
    """Dashes that slide along with a zone's wind, each in a lane two cells wide."""
    x, y, zone = here.x, here.y, here.grid.zone[here.at]
    push_x, push_y = here.grid.zone_x[zone], here.grid.zone_y[zone]
    strength = math.sqrt(push_x * push_x + push_y * push_y + 1)
    across = (y * push_x - x * push_y) / (2.0 * strength)
    lane, color = noise(math.floor(across), zone), add(color, ZONE_TINT)
    if lane >= 90:  # most lanes are bare
        return color
    travelled = canvas.time % 0x100000 * min(0.2 + strength / 300, 3.0)
    along = math.floor((x * push_x + y * push_y) / strength - travelled)
    dash = (along + lane * 37) % DASH_SPACING_CELLS
    middle = 1.0 - 2.0 * abs(across - math.floor(across) - 0.5)
    return blend(color, STREAK, int(middle * max(min(3 * dash, 12 * (30 - dash)), 0)))
