"""The grid at one bit a cell, so that the few cells at a liquid's edge are quick to find."""

import math
from typing import NamedTuple

import numpy as np

from ..grid.cell import EMPTY, KINDS, Cell
from ..grid.material import Phase
from ..grid.state import Grid, cell_at, index
from ..grid.tiles import TILE
from ..kernel import (
    I32,
    U8,
    Bits,
    Flag,
    Machine,
    Packed,
    State,
    Table,
    independent,
    inlined,
    kernel,
)
from .canvas import Run, Tile

REACH = 2  # rows above and below, that a cell's look may depend on


class Strip(Packed):
    """One row of a tile, with its leftmost cell in the lowest bit."""

    air = Bits(0, TILE)  # or gas
    liquid = Bits(TILE, TILE)
    moving = Bits(2 * TILE, TILE)  # liquid or grains
    matter = Bits(3 * TILE, TILE)  # more than air or gas, even if it is in a pipe


ANY, STILL = -1, ~Strip.moving.mask


class Summary(Packed):
    """A tile's strips, all in one."""

    air = Bits(0, TILE)
    liquid = Bits(TILE, TILE)
    has_gas = Flag(2 * TILE)  # or flame


class Strips(State):
    strips: I32  # with a border of a tile to each side, and of REACH above and below
    unmeasured: U8  # for each: whether its depths may be out of date
    of_kind: Table  # a strip of one moving cell
    summaries: I32  # bordered, like the grid's tiles


def new_strips(machine: Machine, grid: Grid) -> Strips:
    made = Strips(machine)
    made.allocate("strips", grid.height + 2 * REACH, grid.tile_stride)
    made.allocate("unmeasured", grid.height + 2 * REACH, grid.tile_stride)
    made.allocate("summaries", math.ceil(grid.height / TILE) + 2, grid.tile_stride)
    return made


def fill_kinds(strips: Strips, grid: Grid) -> None:
    phases, kinds = np.asarray(grid.phase), np.arange(KINDS, dtype=np.int32)
    np.asarray(strips.of_kind)[:] = Strip.changed(
        0 * kinds,
        air=phases <= Phase.GAS,
        liquid=phases == Phase.LIQUID,
        moving=np.isin(phases, (Phase.LIQUID, Phase.POWDER)),
        matter=phases[Cell.material.of(kinds)] > Phase.GAS,
    )


@kernel
def strip_at(tile: Tile, y: int) -> int:
    return (y + REACH) * tile.grid.tile_stride + tile.column + 1


@kernel
def survey_run(run: Run, strips: Strips) -> None:
    first = run.first
    for column in range(first.column, run.end):
        strips.summaries[run.tile(column).bordered_number] = 0
    for y in range(first.top, first.bottom):
        for column in range(first.column, run.end):
            survey_row(run.tile(column), strips, y)


@inlined
def survey_row(tile: Tile, strips: Strips, y: int) -> None:
    strip, first, has_gas = 0, index(tile.grid, tile.left, y), False
    for n in independent(tile.right - tile.left):
        cell = cell_at(tile.grid, first + n)
        own = strips.of_kind[cell.kind] & (ANY if cell.is_moving else STILL)
        strip |= own << n
        has_gas |= cell.is_burning if Strip(own).matter else cell.material != EMPTY
    at = strip_at(tile, y)
    strips.unmeasured[at] |= int(Strip(strip).matter != Strip(strips.strips[at]).matter)
    strips.strips[at] = strip
    summary = Summary().but(air=Strip(strip).air, liquid=Strip(strip).liquid, has_gas=has_gas)
    strips.summaries[tile.bordered_number] |= summary.bits


@kernel
def is_gassy(tile: Tile, strips: Strips) -> bool:
    return Summary(strips.summaries[tile.bordered_number]).has_gas


@kernel
def is_by_a_shore(tile: Tile, strips: Strips) -> bool:
    """Whether there is both air and liquid in it or the tiles around."""
    near, stride = 0, tile.grid.tile_stride
    for middle in (
        tile.bordered_number - stride,
        tile.bordered_number,
        tile.bordered_number + stride,
    ):
        near |= (
            strips.summaries[middle - 1] | strips.summaries[middle] | strips.summaries[middle + 1]
        )
    return Summary(near).air != 0 and Summary(near).liquid != 0


@kernel
def strip_of(tile: Tile, strips: Strips, y: int) -> Strip:
    return Strip(strips.strips[strip_at(tile, y)])


class Band(NamedTuple):
    """Three strips side by side. The tile's own cells start at bit TILE."""

    air: int = 0
    liquid: int = 0
    moving: int = 0

    @property
    def fluid(self) -> int:
        return self.liquid | self.moving


@kernel
def band_at(tile: Tile, strips: Strips, y: int) -> Band:
    air, liquid, moving = 0, 0, 0
    for n in (0, 1, 2):
        strip = Strip(strips.strips[strip_at(tile, y) + n - 1])
        air |= strip.air << n * TILE
        liquid |= strip.liquid << n * TILE
        moving |= strip.moving << n * TILE
    return Band(air, liquid, moving)


@kernel
def widened(cells: int) -> int:
    return cells | cells << 1 | cells >> 1


@kernel
def open_air(upper: Band, lower: Band) -> int:
    """Air is open if it is two cells thick both ways. Any other is a gap."""
    pairs = upper.air & lower.air
    return pairs & (pairs >> 1 | pairs << 1)


class Window(NamedTuple):
    """The bands round one row. Each property is a mask of cells in that row."""

    top: Band
    above: Band
    own: Band
    below: Band
    bottom: Band

    def lowered(self, band: Band) -> "Window":
        return Window(self.above, self.own, self.below, self.bottom, band)

    @property
    def near_liquid(self) -> int:
        """Within two steps."""
        top, above, own, below, bottom = self
        return (
            widened(widened(own.liquid) | above.liquid | below.liquid) | top.liquid | bottom.liquid
        )

    @property
    def near_motion(self) -> int:
        top, above, own, below, bottom = self
        moving = top.moving | above.moving | own.moving | below.moving | bottom.moving
        return widened(widened(widened(moving)))

    @property
    def near_open_air(self) -> int:
        top, above, own, below, bottom = self
        far = open_air(top, above) | open_air(below, bottom)
        near = open_air(above, own) | open_air(own, below)
        return widened(near) | far  # without its corners, so that a bubble is round

    @property
    def brim(self) -> int:
        """Air or liquid that lies on liquid and under air."""
        return self.above.air & (self.own.air | self.own.liquid) & self.below.liquid
