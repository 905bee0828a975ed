"""Conduction, rising air and cooling to the room, in the tiles that `heat` has listed.

All temperatures are read before any is written, so heat favours no direction, and the cells can be
worked out in any order.
"""

from typing import NamedTuple

from ..kernel import Bits, Flag, Packed, independent, kernel, schedule
from .cell import EMPTY
from .currents import BLOCK, UNIT, Vector, block_at
from .properties import CONDUCTION_UNIT, COOLING_UNIT, GLOW_HEAT, RESPONSE_UNIT
from .state import Grid, cell_at, index, temperature_at
from .tiles import TILE
from .wind import place_in_block, wind_across_at, wind_down_at

PLATE_CONDUCTIVITY = 245  # a heater or cooler conducts like metal, whatever lies on it
DRAUGHT = 110  # of 256: how much of the air upstream replaces a cell's air in a tick
MOST_DRAUGHT = 180  # with the wind; conduction needs the rest


class Sensed(Packed):
    """What a cell's neighbours need to know of it, in one load."""

    conductivity = Bits(0, 8)
    is_air = Flag(8)
    temperature = Bits(9, 23, signed=True)

    def gain_from(self, other: "Sensed") -> int:
        """The poorer conductor of the two sets the pace."""
        return (other.temperature - self.temperature) * min(self.conductivity, other.conductivity)

    def brought_by(self, upstream: "Sensed") -> int:
        return upstream.temperature - self.temperature if upstream.is_air else 0


class Cross(NamedTuple):
    """A cell and the four that share a side with it."""

    own: Sensed
    left: Sensed
    right: Sensed
    above: Sensed
    below: Sensed

    @property
    def has_warmth(self) -> bool:
        either = self.own.bits | self.left.bits | self.right.bits
        return Sensed(either | self.above.bits | self.below.bits).temperature != 0

    @property
    def inflow(self) -> int:
        total = 0
        for other in (self.left, self.right, self.above, self.below):
            total += self.own.gain_from(other)
        return total


class Findings(Packed):
    """Whether any cell of a tile is so."""

    is_warm = Flag(0)
    is_glowing = Flag(1)
    is_changing = Flag(2)


@schedule
def conduct(grid: Grid) -> None:
    for nth in independent(grid.conducting_count):
        corner = Vector(grid.conducting[nth])
        sense_tile(grid, corner.x, corner.y)
    for nth in independent(grid.conducting_count):
        corner, findings = Vector(grid.conducting[nth]), 0
        for top in range(corner.y, min(corner.y + TILE, grid.height), BLOCK):
            for left in range(corner.x, min(corner.x + TILE, grid.width), BLOCK):
                findings |= conduct_block(grid, left, top).bits
        grid.findings[nth] = findings


@kernel
def sense_tile(grid: Grid, left: int, top: int) -> None:
    for x in independent(left, min(left + TILE, grid.width)):
        for y in range(top, min(top + TILE, grid.height)):
            at = index(grid, x, y)
            cell = cell_at(grid, at)
            conductivity = grid.conductivity[cell.kind]
            grid.sensed[at] = (
                Sensed()
                .but(
                    conductivity=PLATE_CONDUCTIVITY
                    if (grid.plate[at] != 0) & (conductivity != 0)
                    else conductivity,
                    is_air=cell.is_empty,
                    temperature=temperature_at(grid, at),
                )
                .bits
            )


@kernel
def cross_at(grid: Grid, at: int) -> Cross:
    return Cross(
        Sensed(grid.sensed[at]),
        Sensed(grid.sensed[at - 1]),
        Sensed(grid.sensed[at + 1]),
        Sensed(grid.sensed[at - grid.stride]),
        Sensed(grid.sensed[at + grid.stride]),
    )


@kernel
def conduct_block(grid: Grid, left: int, top: int) -> Findings:
    block, findings = block_at(grid, left, top), 0
    for x in independent(left, min(left + BLOCK, grid.width)):
        across, column = shares_of(wind_across_at(grid, block, x)), 1 << place_in_block(x, 0)
        for y in range(top, min(top + BLOCK, grid.height)):
            down = shares_of(wind_down_at(grid, block, y))
            is_airy = grid.airy[block] >> place_in_block(0, y) & column != 0
            wind = (across, down) if is_airy else (0, 0)
            findings |= conduct_cell(grid, index(grid, x, y), wind).bits
    return Findings(findings)


@kernel
def shares_of(wind: int) -> int:
    return min(max((wind + 8) // (UNIT // 256), -256), 256)


@kernel
def draught(cross: Cross, wind: tuple[int, int]) -> int:
    """Heat comes with the wind. Besides that, warm air comes from below and cold air from above."""
    across, down = wind
    down += -DRAUGHT if cross.own.temperature + cross.below.temperature > 0 else DRAUGHT
    gain = cross.own.brought_by(cross.above if down > 0 else cross.below) * abs(down)
    gain += cross.own.brought_by(cross.left if across > 0 else cross.right) * abs(across)
    total = abs(across) + abs(down)
    return (gain if total <= MOST_DRAUGHT else gain // total * MOST_DRAUGHT) // 256


@kernel
def change_of(grid: Grid, kind: int, cross: Cross, wind: tuple[int, int]) -> int:
    # Air cools after the draught. Both at once would overshoot, and ripple for ever.
    blown = draught(cross, wind) if kind == EMPTY else 0
    own, inflow, cooling = cross.own.temperature + blown, cross.inflow, grid.cooling[kind]
    # The small fixed part gets a cell all the way to the room, so that it can sleep.
    loss = min(abs(own) * cooling // COOLING_UNIT + 1 + cooling // 32, abs(own))
    gain = (abs(inflow) // CONDUCTION_UNIT) * grid.response[kind] // RESPONSE_UNIT
    return blown + (gain if inflow > 0 else -gain) - (loss if own > 0 else -loss)


@kernel
def conduct_cell(grid: Grid, at: int, wind: tuple[int, int]) -> Findings:
    cross, before = cross_at(grid, at), grid.heat[at]
    if not (cross.has_warmth or before):
        return Findings()
    kind, is_plate = cell_at(grid, at).kind, grid.plate[at] != 0
    change = change_of(grid, kind, cross, wind)
    heat = before if is_plate else before + change
    if heat == 0 and (grid.hot_limit[kind] < 0 or grid.cold_limit[kind] > 0):
        heat = 1  # zero must mean room temperature, which melting ice is not
    grid.heat[at] = heat
    hottest = min(grid.hot_change[kind], grid.ignition_heat[kind])
    is_driven = is_plate and heat != cross.own.temperature
    return Findings().but(
        is_warm=heat | cross.own.temperature != 0,
        is_glowing=max(heat, before) > GLOW_HEAT and kind != EMPTY,
        is_changing=(heat > hottest) | (heat < grid.cold_change[kind]) | is_driven,
    )
