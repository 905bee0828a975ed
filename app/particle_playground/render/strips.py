"""The grid at one bit a cell, so that the few cells at a liquid's edge are quick to find."""

from typing import NamedTuple

import numpy as np

from ..grid.cell import KINDS, Cell
from ..grid.material import Phase
from ..grid.state import Grid, cell_at, index
from ..grid.tiles import TILE
from ..kernel import I32, Bits, Machine, Packed, State, Table, kernel
from .canvas import Tile

ACROSS = (1, 2, 3, 4, 3, 2, 1)  # the blur's weights; down, they are 1 2 3 2 1
WHOLE = sum(ACROSS) * 9
REACH = 2  # rows above and below


class Strip(Packed):
    """One row of a tile, with its leftmost cell in the lowest bit."""

    air = Bits(0, TILE)  # or gas
    liquid = Bits(TILE, TILE)
    moving = Bits(2 * TILE, TILE)  # liquid or grains
    matter = Bits(3 * TILE, TILE)  # more than air or gas, even if it is in a pipe


ANY, STILL = -1, ~Strip.moving.mask


class Strips(State):
    strips: I32  # with a border of a tile to each side, and of REACH above and below
    of_kind: Table  # a strip of one moving cell
    weights: Table  # what seven bits add up to in the blur


def new_strips(machine: Machine, grid: Grid) -> Strips:
    made = Strips(machine)
    made.allocate("strips", grid.height + 2 * REACH, grid.tile_stride)
    bits = np.arange(2 ** len(ACROSS))[:, None] >> np.arange(len(ACROSS)) & 1
    np.asarray(made.weights)[: len(bits)] = bits @ ACROSS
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
def survey_tile(tile: Tile, strips: Strips) -> None:
    grid = tile.grid
    for y in range(tile.top, tile.bottom):
        strip, first = 0, index(grid, tile.left, y)
        for n in range(tile.right - tile.left):
            cell = cell_at(grid, first + n)
            strip |= (strips.of_kind[cell.kind] & (ANY if cell.is_moving else STILL)) << n
        strips.strips[strip_at(tile, y)] = strip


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

    strips: Strips
    top: Band
    above: Band
    own: Band
    below: Band
    bottom: Band

    def lowered(self, band: Band) -> "Window":
        return Window(self.strips, self.above, self.own, self.below, self.bottom, band)

    @property
    def near_liquid(self) -> int:
        """Within two steps."""
        _, top, above, own, below, bottom = self
        return (
            widened(widened(own.liquid) | above.liquid | below.liquid) | top.liquid | bottom.liquid
        )

    @property
    def near_motion(self) -> int:
        _, top, above, own, below, bottom = self
        moving = top.moving | above.moving | own.moving | below.moving | bottom.moving
        return widened(widened(widened(moving)))

    @property
    def near_open_air(self) -> int:
        _, top, above, own, below, bottom = self
        far = open_air(top, above) | open_air(below, bottom)
        near = open_air(above, own) | open_air(own, below)
        return widened(near) | far  # without its corners, so that a bubble is round

    @property
    def brim(self) -> int:
        """Air or liquid that lies on liquid and under air."""
        return self.above.air & (self.own.air | self.own.liquid) & self.below.liquid

    def weigh(self, cells: int, place: int) -> int:
        return self.strips.weights[cells >> place - 3 & 127]

    def blur(self, rows: tuple[int, int, int, int, int], place: int) -> int:
        """Out of WHOLE."""
        top, above, own, below, bottom = rows
        far = self.weigh(top, place) + self.weigh(bottom, place)
        near = self.weigh(above, place) + self.weigh(below, place)
        return far + 2 * near + 3 * self.weigh(own, place)

    def air_round(self, place: int) -> int:
        _, top, above, own, below, bottom = self
        return self.blur((top.air, above.air, own.air, below.air, bottom.air), place)

    def fluid_round(self, place: int) -> int:
        _, top, above, own, below, bottom = self
        return self.blur((top.fluid, above.fluid, own.fluid, below.fluid, bottom.fluid), place)

    def fluid_beside(self, place: int) -> int:
        """The same, for whichever side has most."""
        upper = self.weigh(self.top.fluid, place) + self.weigh(self.above.fluid, place)
        lower = self.weigh(self.below.fluid, place) + self.weigh(self.bottom.fluid, place)
        sideways = max(self.fluid_round(place - 2), self.fluid_round(place + 2))
        return max(max(upper, lower) * 9 // 2, sideways)
