"""Heat: conduction, rising air, cooling to the room, and the changes that they bring.

All temperatures are read before any is written, so heat favours no direction.
"""

from typing import NamedTuple

from ..kernel import Bits, Packed, entry, kernel
from .cell import EMPTY
from .changes import change_state
from .ignition import ignite
from .properties import CONDUCTION_UNIT, COOLING_UNIT, GLOW_HEAT, RESPONSE_UNIT
from .site import Site, site
from .state import Grid, cell_at, index, temperature_at
from .tiles import NEXT, NOW, TILE, tile_at, wake_around

PLATE_CONDUCTIVITY = 245  # a heater or cooler conducts like metal, whatever lies on it
DRAUGHT = 110  # of 256: how much of the air upstream replaces a cell's air in a tick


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
        for left in range(0, grid.width, TILE):
            tile = tile_at(grid, left, top)
            if is_near_warmth(grid, tile) or not grid.sleeps:
                grid.warm[tile] |= NOW
                sense(grid, left, top)
    grid.any_warm = 0
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            tile = tile_at(grid, left, top)
            if grid.warm[tile]:
                is_warm, is_glowing, is_changing = conduct(grid, left, top)
                stays_warm = is_warm | is_glowing | is_changing
                grid.warm[tile] = (NEXT if stays_warm else 0) | (NOW if is_changing else 0)
                if stays_warm:
                    grid.any_warm = 1
                    wake_around(grid, tile, top, shows=is_glowing)
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            if grid.warm[tile_at(grid, left, top)] & NOW:
                grid.warm[tile_at(grid, left, top)] = NEXT
                transform_tile(grid, left, top)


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
def draught(grid: Grid, at: int, own: int) -> int:
    """Warm air comes from below and cold air from above."""
    upstream = at + grid.stride
    if own + sensed_at(grid, upstream).temperature <= 0:
        upstream = at - grid.stride
    if not cell_at(grid, upstream).is_empty:
        return 0
    return (sensed_at(grid, upstream).temperature - own) * DRAUGHT // 256


@kernel
def heat_after(grid: Grid, at: int, kind: int, own: int, inflow: int) -> int:
    # The small fixed part gets a cell all the way to the room, so that it can sleep.
    cooling = grid.cooling[kind]
    loss = min(abs(own) * cooling // COOLING_UNIT + 1 + cooling // 32, abs(own))
    gain = (abs(inflow) // CONDUCTION_UNIT) * grid.response[kind] // RESPONSE_UNIT
    heat = grid.heat[at] + (gain if inflow > 0 else -gain) - (loss if own > 0 else -loss)
    if kind == EMPTY:
        heat += draught(grid, at, own)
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
            kind = cell_at(grid, at).kind
            heat = heat_after(grid, at, kind, own.temperature, inflow)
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
