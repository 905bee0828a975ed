"""Heat: conduction, rising air, cooling to the room, and the changes that they bring.

All temperatures are read before any is written, so heat favours no direction.
"""

from typing import NamedTuple

from ..kernel import Bits, Packed, entry, kernel
from .cell import EMPTY
from .changes import change_state
from .currents import UNIT
from .ignition import ignite
from .properties import CONDUCTION_UNIT, COOLING_UNIT, GLOW_HEAT, RESPONSE_UNIT
from .site import Site, site
from .state import Grid, cell_at, index, temperature_at
from .tiles import NEXT, NOW, TILE, tile_at, tile_row, wake_around
from .wind import wind_at

PLATE_CONDUCTIVITY = 245  # a heater or cooler conducts like metal, whatever lies on it
DRAUGHT = 110  # of 256: how much of the air upstream replaces a cell's air in a tick
MOST_DRAUGHT = 180  # with the wind; conduction needs the rest


class Sensed(Packed):
    """What a cell's neighbours need to know of it, in one load."""

    conductivity = Bits(0, 8)
    temperature = Bits(8, 24, signed=True)

    def gain_from(self, other: "Sensed") -> int:
        """The poorer conductor of the two sets the pace."""
        return (other.temperature - self.temperature) * min(self.conductivity, other.conductivity)


class Findings(NamedTuple):
    """Whether any cell of a tile is so."""

    is_warm: bool
    is_glowing: bool
    is_changing: bool


@entry
def spread_heat(grid: Grid) -> None:
    """Works on warm tiles and those beside them; everywhere else it would change nothing."""
    for top in range(0, grid.height, TILE):
        if is_row_near_warmth(grid, tile_row(top)) or not grid.sleeps:
            sense_row(grid, top)
    grid.any_warm = 0
    for top in range(0, grid.height, TILE):
        if grid.warm_rows[tile_row(top)]:
            conduct_row(grid, top)
    for top in range(0, grid.height, TILE):
        if grid.warm_rows[tile_row(top)]:
            for left in range(0, grid.width, TILE):
                if grid.warm[tile_at(grid, left, top)] & NOW:
                    grid.warm[tile_at(grid, left, top)] = NEXT
                    transform_tile(grid, left, top)


@kernel
def is_row_near_warmth(grid: Grid, row: int) -> bool:
    return (grid.warm_rows[row - 1] | grid.warm_rows[row] | grid.warm_rows[row + 1]) & NEXT != 0


@kernel
def sense_row(grid: Grid, top: int) -> None:
    grid.warm_rows[tile_row(top)] |= NOW
    for left in range(0, grid.width, TILE):
        tile = tile_at(grid, left, top)
        if is_near_warmth(grid, tile) or not grid.sleeps:
            grid.warm[tile] |= NOW
            sense(grid, left, top)


@kernel
def conduct_row(grid: Grid, top: int) -> None:
    grid.warm_rows[tile_row(top)] = 0
    for left in range(0, grid.width, TILE):
        tile = tile_at(grid, left, top)
        if grid.warm[tile]:
            is_warm, is_glowing, is_changing = conduct(grid, left, top)
            stays_warm = is_warm | is_glowing | is_changing
            grid.warm[tile] = (NEXT if stays_warm else 0) | (NOW if is_changing else 0)
            if stays_warm:
                grid.warm_rows[tile_row(top)], grid.any_warm = NEXT, 1
                wake_around(grid, tile, top, shows=is_glowing)


@kernel
def is_near_warmth(grid: Grid, tile: int) -> bool:
    near = 0
    for step in (0, -1, 1, -grid.tile_stride, grid.tile_stride):
        near |= grid.warm[tile + step]
    return near & NEXT != 0


@kernel
def sense(grid: Grid, left: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height)):
        start = index(grid, left, y)
        for at in range(start, start + min(TILE, grid.width - left)):
            conductivity = grid.conductivity[cell_at(grid, at).kind]
            if grid.plate[at] and conductivity:
                conductivity = PLATE_CONDUCTIVITY
            sensed = Sensed().but(temperature=temperature_at(grid, at), conductivity=conductivity)
            grid.sensed[at] = sensed.bits


@kernel
def sensed_at(grid: Grid, at: int) -> Sensed:
    return Sensed(grid.sensed[at])


@kernel
def draught(here: Site, own: int) -> int:
    """Heat comes with the wind. Besides that, warm air comes from below and cold air from above."""
    grid = here.grid
    across, down = wind_at(here)
    is_warm = own + sensed_at(grid, here.at + grid.stride).temperature > 0
    across, down = shares_of(across), shares_of(down) + (-DRAUGHT if is_warm else DRAUGHT)
    total = max(abs(across) + abs(down), MOST_DRAUGHT)
    gain = brought(grid, here.at - (grid.stride if down > 0 else -grid.stride), own) * abs(down)
    if across:
        gain += brought(grid, here.at - (1 if across > 0 else -1), own) * abs(across)
    return (gain if total == MOST_DRAUGHT else gain // total * MOST_DRAUGHT) // 256


@kernel
def shares_of(wind: int) -> int:
    return min(max((wind + 8) // (UNIT // 256), -256), 256)


@kernel
def brought(grid: Grid, upstream: int, own: int) -> int:
    return sensed_at(grid, upstream).temperature - own if cell_at(grid, upstream).is_empty else 0


@kernel
def heat_after(here: Site, own: int, inflow: int) -> int:
    grid, at, kind = here.grid, here.at, here.kind
    # Air cools after the draught. Both at once would overshoot, and ripple for ever.
    blown = draught(here, own) if kind == EMPTY else 0
    own += blown
    # The small fixed part gets a cell all the way to the room, so that it can sleep.
    cooling = grid.cooling[kind]
    loss = min(abs(own) * cooling // COOLING_UNIT + 1 + cooling // 32, abs(own))
    gain = (abs(inflow) // CONDUCTION_UNIT) * grid.response[kind] // RESPONSE_UNIT
    heat = grid.heat[at] + blown + (gain if inflow > 0 else -gain) - (loss if own > 0 else -loss)
    if grid.plate[at]:
        heat = grid.heat[at]
    if heat == 0 and (grid.hot_limit[kind] < 0 or grid.cold_limit[kind] > 0):
        return 1  # zero must mean room temperature, which melting ice is not
    return heat


@kernel
def conduct(grid: Grid, left: int, top: int) -> Findings:
    is_warm, is_glowing, is_changing = False, False, False
    for y in range(top, min(top + TILE, grid.height)):
        start = index(grid, left, y)
        for at in range(start, start + min(TILE, grid.width - left)):
            own, before = sensed_at(grid, at), grid.heat[at]
            neighbours = (
                sensed_at(grid, at - 1),
                sensed_at(grid, at + 1),
                sensed_at(grid, at - grid.stride),
                sensed_at(grid, at + grid.stride),
            )
            any_warmth, inflow = own.temperature | before, 0
            for other in neighbours:
                any_warmth |= other.temperature
            if not any_warmth:
                continue
            for other in neighbours:
                inflow += own.gain_from(other)
            here = Site(grid, left + at - start, y, at, cell_at(grid, at))
            kind, heat = here.kind, heat_after(here, own.temperature, inflow)
            grid.heat[at] = heat
            is_warm |= heat | own.temperature != 0
            is_glowing |= (max(heat, before) > GLOW_HEAT) & (kind != EMPTY)
            hottest = min(grid.hot_change[kind], grid.ignition_heat[kind])
            is_changing |= (heat > hottest) | (heat < grid.cold_change[kind])
            if grid.plate[at]:
                is_changing |= heat != own.temperature
    return Findings(is_warm, is_glowing, is_changing)


@kernel
def transform_tile(grid: Grid, left: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            transform(site(grid, x, y))


@kernel
def transform(here: Site) -> None:
    """Melt, boil, freeze or catch fire."""
    if not change_state(here) and here.heat > here.grid.ignition_heat[here.kind]:
        ignite(here)
