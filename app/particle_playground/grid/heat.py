"""Heat: conduction, rising air, cooling to the room, and the changes that they bring.

All temperatures are read before any is written, so heat favours no direction.
"""

from ..kernel import kernel
from .cell import EMPTY, KIND, MATERIAL
from .ignition import ignite
from .properties import CONDUCTION_UNIT, COOLING_UNIT, GLOW_HEAT, RESPONSE_UNIT
from .state import (
    NEXT,
    NOW,
    TILE,
    Grid,
    become,
    dice,
    index,
    set_heat,
    temperature,
    tile_at,
    wake_around,
)

PLATE_CONDUCTIVITY = 245  # a heater or cooler conducts like metal, whatever lies on it
WARM, GLOWING, CHANGING = 1, 2, 4
DRAUGHT = 110  # of 256: how much of the air upstream replaces a cell's air in a tick


@kernel
def sense(grid: Grid, left: int, top: int) -> None:
    """Note each cell's temperature and, in the low byte, its conductivity."""
    for y in range(top, min(top + TILE, grid.height)):
        start = index(grid, left, y)
        for at in range(start, start + min(TILE, grid.width - left)):
            conductivity = grid.conductivity[grid.cells[at] & KIND]
            if grid.plate[at] and conductivity:
                conductivity = PLATE_CONDUCTIVITY
            grid.sensed[at] = temperature(grid, at) << 8 | conductivity


@kernel
def inflow(own: int, other: int) -> int:
    """The poorer conductor of the two sets the pace."""
    return ((other >> 8) - (own >> 8)) * min(own & 255, other & 255)


@kernel
def draught(grid: Grid, at: int, own: int) -> int:
    """Warm air comes from below and cold air from above."""
    upstream = at + grid.stride
    if own + (grid.sensed[upstream] >> 8) <= 0:
        upstream = at - grid.stride
    if grid.cells[upstream] != EMPTY:
        return 0
    return ((grid.sensed[upstream] >> 8) - own) * DRAUGHT // 256


@kernel
def conduct(grid: Grid, left: int, top: int) -> int:
    """Says which of WARM, GLOWING and CHANGING any cell of the tile is."""
    found = 0
    for y in range(top, min(top + TILE, grid.height)):
        start = index(grid, left, y)
        for at in range(start, start + min(TILE, grid.width - left)):
            sensed = grid.sensed[at]
            own = sensed >> 8
            before = grid.sensed[at - 1]
            after = grid.sensed[at + 1]
            above = grid.sensed[at - grid.stride]
            below = grid.sensed[at + grid.stride]
            if (sensed | before | after | above | below) >> 8 | grid.heat[at] == 0:
                continue
            total = inflow(sensed, before) + inflow(sensed, after)
            total += inflow(sensed, above) + inflow(sensed, below)
            kind = grid.cells[at] & KIND
            # The small fixed part gets a cell all the way to the room, so that it can sleep.
            cooling = grid.cooling[kind]
            loss = min(abs(own) * cooling // COOLING_UNIT + 1 + (cooling >> 5), abs(own))
            gain = (abs(total) // CONDUCTION_UNIT) * grid.response[kind] // RESPONSE_UNIT
            heat = grid.heat[at] + (gain if total > 0 else -gain) - (loss if own > 0 else -loss)
            if kind == EMPTY:
                heat += draught(grid, at, own)
            if grid.plate[at]:
                heat = grid.heat[at]
            if heat == 0 and (grid.hot_limit[kind] < 0 or grid.cold_limit[kind] > 0):
                heat = 1  # zero must mean room temperature, which melting ice is not
            found |= WARM * int(heat | own != 0)
            found |= GLOWING * int((max(heat, grid.heat[at]) > GLOW_HEAT) & (kind != EMPTY))
            grid.heat[at] = heat
            limit = min(grid.hot_change[kind], grid.ignition_heat[kind])
            found |= CHANGING * int((heat > limit) | (heat < grid.cold_change[kind]))
    return found


@kernel
def transform(grid: Grid, left: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            at = index(grid, x, y)
            kind = grid.cells[at] & KIND
            heat = grid.heat[at]
            if heat > grid.hot_change[kind] or heat < grid.cold_change[kind]:
                products = (
                    grid.hot_into[kind] if heat > grid.hot_change[kind] else grid.cold_into[kind]
                )
                reached = temperature(grid, at)
                become(grid, x, y, products >> (dice(grid, x, y, 11) & 8) & MATERIAL)
                set_heat(grid, x, y, reached)
            elif heat > grid.ignition_heat[kind]:
                ignite(grid, x, y)


@kernel
def spread_heat(grid: Grid) -> None:
    """Works on warm tiles and those beside them; everywhere else it would change nothing."""
    stride = grid.tile_stride
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            tile = tile_at(grid, left, top)
            near = grid.warm[tile] | grid.warm[tile - 1] | grid.warm[tile + 1]
            if (
                near | grid.warm[tile - stride] | grid.warm[tile + stride]
            ) & NEXT or not grid.sleeps:
                grid.warm[tile] |= NOW
                sense(grid, left, top)
    grid.any_warm = 0
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            tile = tile_at(grid, left, top)
            if grid.warm[tile]:
                found = conduct(grid, left, top)
                grid.warm[tile] = (NEXT if found else 0) | (NOW if found & CHANGING else 0)
                if found:
                    grid.any_warm = 1
                    wake_around(grid, tile, top, found & GLOWING != 0)
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            if grid.warm[tile_at(grid, left, top)] & NOW:
                grid.warm[tile_at(grid, left, top)] = NEXT
                transform(grid, left, top)
