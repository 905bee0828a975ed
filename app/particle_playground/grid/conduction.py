"""Conduction, rising air and cooling to the room, in the lines that `heat` has listed.

All temperatures are read before any is written, so heat favours no direction, and the cells can be
worked out in any order.
"""

from typing import NamedTuple

from ..kernel import Bits, Flag, Packed, independent, kernel, schedule
from .cell import EMPTY
from .currents import BLOCK, UNIT, block_at
from .properties import CONDUCTION_UNIT, COOLING_UNIT, GLOW_HEAT, RESPONSE_UNIT, Thermal
from .state import Grid, cell_at, index, temperature_at
from .tiles import TILE, tile_at
from .wind import place_in_block, wind_across_at, wind_down_at

PLATE_CONDUCTIVITY = 245  # a heater or cooler conducts like metal, whatever lies on it
DRAUGHT = 110  # of 256: how much of the air upstream replaces a cell's air in a tick
MOST_DRAUGHT = 180  # with the wind; conduction needs the rest
LINE_TILES, FINDINGS_BITS = 8, 3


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


class Place(NamedTuple):
    grid: Grid
    at: int
    block: int
    column: int  # of that block
    y: int
    bit: int  # which stands for it in the block's masks


class Line(Packed):
    """Cells side by side, in up to LINE_TILES tiles. Memory is read quickest along its rows."""

    left = Bits(0, 12)
    y = Bits(12, 12)
    length = Bits(24, 7)


class Findings(Packed):
    """Whether any cell of a tile is so. Those of a line's tiles lie side by side in one int."""

    is_warm = Flag(0)
    is_glowing = Flag(1)
    is_changing = Flag(2)


@schedule
def conduct(grid: Grid) -> None:
    for nth in independent(grid.line_count):
        line = Line(grid.lines[nth])
        for x in independent(line.left, line.left + line.length):
            sense(grid, index(grid, x, line.y))
    for nth in independent(grid.line_count):
        line = Line(grid.lines[nth])
        grid.findings[tile_at(grid, line.left, line.y)] |= conduct_line(grid, line)


@kernel
def sense(grid: Grid, at: int) -> None:
    cell, temperature = cell_at(grid, at), grid.heat[at]
    thermal = Thermal(grid.thermal[cell.kind])
    if thermal.changes_state:
        temperature = temperature_at(grid, at)
    is_plate = (grid.plate[at] != 0) & (thermal.conductivity != 0)
    conductivity = PLATE_CONDUCTIVITY if is_plate else thermal.conductivity
    sensed = Sensed().but(conductivity=conductivity, is_air=cell.is_empty, temperature=temperature)
    grid.sensed[at] = sensed.bits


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
def conduct_line(grid: Grid, line: Line) -> int:
    """It goes a block at a time, as a block's cells share their wind."""
    findings, start = 0, index(grid, line.left, line.y)
    first_block = block_at(grid, line.left, line.y)
    for column in independent(BLOCK):
        bit = 1 << place_in_block(column, line.y)
        for nth in range((line.length + BLOCK - 1) // BLOCK):
            if nth * BLOCK + column < line.length:
                at = start + nth * BLOCK + column
                found = conduct_cell(Place(grid, at, first_block + nth, column, line.y, bit))
                findings |= found.bits * (1 << nth * BLOCK // TILE * FINDINGS_BITS)
    return findings


@kernel
def shares_of(wind: int) -> int:
    return min(max((wind + 8) // (UNIT // 256), -256), 256)


@kernel
def draught(place: Place, cross: Cross) -> int:
    """Heat comes with the wind. Besides that, warm air comes from below and cold air from above."""
    grid, _, block, column, y, bit = place
    across = shares_of(wind_across_at(grid, block, column))
    down = shares_of(wind_down_at(grid, block, y))
    across, down = (across, down) if grid.airy[block] & bit else (0, 0)
    down += -DRAUGHT if cross.own.temperature + cross.below.temperature > 0 else DRAUGHT
    gain = cross.own.brought_by(cross.above if down > 0 else cross.below) * abs(down)
    gain += cross.own.brought_by(cross.left if across > 0 else cross.right) * abs(across)
    total = abs(across) + abs(down)
    return (gain if total <= MOST_DRAUGHT else gain // total * MOST_DRAUGHT) // 256


@kernel
def gain_of(thermal: Thermal, inflow: int) -> int:
    gain = (abs(inflow) // CONDUCTION_UNIT) * thermal.response // RESPONSE_UNIT
    return gain if inflow > 0 else -gain


@kernel
def loss_of(thermal: Thermal, own: int) -> int:
    """The small fixed part gets a cell all the way to the room, so that it can sleep."""
    loss = min(abs(own) * thermal.cooling // COOLING_UNIT + 1 + thermal.cooling // 32, abs(own))
    return loss if own > 0 else -loss


@kernel
def conduct_cell(place: Place) -> Findings:
    grid, at = place.grid, place.at
    cross, before, findings = cross_at(grid, at), grid.heat[at], Findings()
    if cross.has_warmth or before:
        cell, own = cell_at(grid, at), cross.own.temperature
        thermal = Thermal(grid.thermal[cell.kind])
        gain = gain_of(thermal, cross.inflow)
        # Air cools after the draught. Both at once would overshoot, and ripple for ever.
        blown = draught(place, cross) if cell.kind == EMPTY else 0
        is_plate = grid.plate[at] != 0
        heat = before if is_plate else before + gain + blown - loss_of(thermal, own + blown)
        is_changing = False
        if thermal.changes_state:
            if heat == 0 and (grid.hot_limit[cell.kind] < 0 or grid.cold_limit[cell.kind] > 0):
                heat = 1  # zero must mean room temperature, which melting ice is not
            is_changing = is_due(grid, cell.kind, heat) | (is_plate & (heat != own))
        if thermal.burns and not cell.is_burning:
            is_changing |= heat > grid.ignition_heat[cell.kind]
        grid.heat[at] = heat
        findings = findings.but(
            is_warm=heat | own != 0,
            is_glowing=max(heat, before) > GLOW_HEAT and cell.kind != EMPTY,
            is_changing=is_changing,
        )
    return findings


@kernel
def is_due(grid: Grid, kind: int, heat: int) -> bool:
    """To change its state."""
    return (heat > grid.hot_change[kind]) | (heat < grid.cold_change[kind])
