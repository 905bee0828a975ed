"""What lies round one cell of a row of strips: how much fluid and air, and where the liquid is."""

from typing import NamedTuple

import numpy as np

from ..grid.tiles import TILE
from ..kernel import I32, Bits, Machine, Packed, State, Table, independent, inlined, kernel
from .canvas import Tile
from .strips import REACH, Strips, Window, band_at

ACROSS = (1, 2, 3, 4, 3, 2, 1)  # the blur's weights; down, they are 1 2 3 2 1
WHOLE = sum(ACROSS) * 9
SIDEWAYS = 2  # cells, to the middle of the blur on either side
NARROW, WIDE, SQUARE = len(ACROSS), len(ACROSS) + 2 * SIDEWAYS, 2 * REACH + 1
LAST = 2 * TILE - 1  # in a band, the last of the tile's own bits


class Blur(Packed):
    """Shares of the cells round one, out of WHOLE."""

    air = Bits(0, 8)
    fluid = Bits(8, 8)
    fluid_leftward = Bits(16, 8)
    fluid_rightward = Bits(24, 8)


class Blurs(State):
    of_air: Table  # what NARROW bits of one row add to a `Blur`
    of_fluid: I32  # and WIDE bits
    rows: Table  # those sums, for each cell of one tile and of the rows within REACH of it
    rows_done: int


def new_blurs(machine: Machine) -> Blurs:
    made, rows = Blurs(machine), np.arange(2**WIDE, dtype=np.int32)
    left, middle, right = (
        sum(weight * (rows >> first + n & 1) for n, weight in enumerate(ACROSS))
        for first in (0, SIDEWAYS, 2 * SIDEWAYS)
    )
    fluid = Blur.changed(0 * rows, fluid_leftward=left, fluid=middle, fluid_rightward=right)
    made.allocate("of_fluid", len(rows))[:] = fluid
    np.asarray(made.of_air)[: 2**NARROW] = Blur.fluid_leftward.of(fluid)[: 2**NARROW]
    return made


class Spot(NamedTuple):
    """One cell of a tile's row."""

    n: int  # from the left

    def lifted(self, cells: int) -> int:
        """A band's bits, with its own at LAST. In SIMD, `<<` is much quicker than `>>`."""
        return cells * (1 << TILE - 1 - self.n)

    def is_in(self, cells: int) -> bool:
        return self.lifted(cells) & 1 << LAST != 0

    def row_of(self, cells: int, count: int) -> int:
        """So many bits, with its own in the middle."""
        return self.lifted(cells) >> LAST - count // 2 & (1 << count) - 1

    def square(self, top: int, above: int, own: int, below: int, bottom: int) -> int:
        """The bits round it, a row after another."""
        bits = 0
        for cells in (bottom, below, own, above, top):
            bits = bits << SQUARE | self.row_of(cells, SQUARE)
        return bits

    def liquid_in(self, window: Window) -> int:
        top, above, own, below, bottom = window
        return self.square(top.liquid, above.liquid, own.liquid, below.liquid, bottom.liquid)

    def moving_next_to(self, window: Window) -> int:
        return self.square(0, window.above.moving, window.own.moving, window.below.moving, 0)


@kernel
def square_has(square: int, dx: int, dy: int) -> bool:
    return square & 1 << (dy + REACH) * SQUARE + dx + REACH != 0


@inlined
def blur_across(tile: Tile, strips: Strips, blurs: Blurs, y: int) -> None:
    """The rows within REACH of one, but for those that an earlier one needed too."""
    first = y - tile.top
    for row in range(max(first, blurs.rows_done), first + SQUARE):
        band = band_at(tile, strips, tile.top + row - REACH)
        for n in independent(TILE):
            air = blurs.of_air[Spot(n).row_of(band.air, NARROW)]
            blurs.rows[row * TILE + n] = air + blurs.of_fluid[Spot(n).row_of(band.fluid, WIDE)]
    blurs.rows_done = first + SQUARE


@kernel
def blur_at(tile: Tile, blurs: Blurs, x: int, y: int) -> tuple[Blur, int]:
    """After `blur_across`. With it comes the fluid on whichever side has most."""
    at = (y - tile.top + REACH) * TILE + x - tile.left
    above, below = blurs.rows[at - TILE], blurs.rows[at + TILE]
    upper, lower = blurs.rows[at - 2 * TILE] + above, blurs.rows[at + 2 * TILE] + below
    blur = Blur(upper + lower + above + below + 3 * blurs.rows[at])
    upright = max(Blur(upper).fluid, Blur(lower).fluid) * 9 // 2
    return blur, max(upright, blur.fluid_leftward, blur.fluid_rightward)
