"""How current looks: pulses that run along wires, a shimmer in other conductors, and lit lamps."""

import math

from ..common.colors import rgb
from ..grid.catalog import NUMBERS
from ..grid.charge import BRIGHTEST, PULSE_CELLS, Charge, charge_at
from ..grid.site import site
from ..kernel import kernel
from .canvas import Canvas, CellColor, Tile, catching
from .pixels import blend

BATTERY, WIRE, LAMP, IGNITER = (NUMBERS[name] for name in ("battery", "wire", "lamp", "igniter"))
LIVE_WIRE, PULSE, FRONT = rgb(240, 150, 44), rgb(255, 246, 190), rgb(236, 250, 255)
LIVE_TINT, LAMPLIGHT, RED_HOT = rgb(200, 244, 255), rgb(255, 226, 130), rgb(255, 120, 40)
CAP, CAP_CELLS = rgb(236, 200, 110), 5  # the top of a battery
TICKS_A_CELL = 2  # that a pulse takes
PULSE_TAIL_CELLS = 6
LAMP_GLOW = 1.9  # from a tile with one lit cell; more give more, but not in proportion


@kernel
def electrify_tile(tile: Tile) -> None:
    grid, canvas, brightness = tile.grid, tile.canvas, 0
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            here, color = site(grid, x, y), tile.color_at(x, y)
            charge = charge_at(here)
            if here.kind == LAMP:
                lit = min(here.cell.brightness, BRIGHTEST)
                brightness += lit
                shown = blend(color, LAMPLIGHT, 256 * lit // BRIGHTEST)
                tile.paint(x, y, catching(shown, CellColor(color).catch))
            elif here.kind == BATTERY:
                if y < CAP_CELLS or here.look(0, -CAP_CELLS).kind != BATTERY:
                    tile.paint(x, y, catching(blend(color, CAP, 220), CellColor(color).catch))
            elif charge.is_live and here.kind == WIRE:
                tile.paint(x, y, catching(wire_color(canvas, charge), 0))
            elif charge.is_live:
                is_igniter = here.kind == IGNITER
                shown = blend(color, RED_HOT, 170) if is_igniter else blend(color, LIVE_TINT, 48)
                tile.paint(x, y, catching(shown, CellColor(color).catch))
    canvas.lamp_glow[tile.number] = LAMP_GLOW * math.sqrt(brightness / BRIGHTEST)


@kernel
def wire_color(canvas: Canvas, charge: Charge) -> int:
    if charge.is_fresh:
        return FRONT
    behind = (canvas.time // TICKS_A_CELL * canvas.shows_fronts - charge.distance) % PULSE_CELLS
    return blend(LIVE_WIRE, PULSE, 256 * max(PULSE_TAIL_CELLS - behind, 0) // PULSE_TAIL_CELLS)
