"""The solver's memory. It works on blocks of 4×4 cells, with velocities on the faces between."""

from typing import NamedTuple

from ..common.borders import bordered_place
from ..grid.currents import BLOCK
from ..grid.site import Site, site
from ..grid.state import Grid, index
from ..kernel import I32, U8, U16, State, Table, kernel

FULL = 256  # of a block's fill
EASE, FINENESS = 256, 4  # a pressure of FINENESS across a face of EASE changes its velocity by 1
MOST_PRESSURE = 1 << 20
RUNNINESSES = 256  # that of water
ASTIR_TICKS = 45  # that a current lasts after it was last fast, to see a wave through its turn


class Faces(State):
    """Each block's left face, or each one's top face."""

    step: int  # from a block to the next along this axis
    opening: U8  # in cells
    velocity: I32  # at first a weighted sum
    weight: I32
    before: I32  # the velocity that the cells brought
    ease: I32  # 256 for water, less for what is heavier, and more at a surface; 0 if it is dry


class Blocks(State):
    """The arrays have a border one deep, as the grid's have."""

    stride: int
    rows: int
    gravity: int  # gained in a tick
    drag: Table  # by runniness: 4096ths of its speed that a liquid loses in a tick

    makeup: Table  # by kind: a `Makeup`

    latest: int  # of the grid's `astir_until`
    pressure: I32  # the only array that lasts from tick to tick

    serial: int  # numbers the runs, so that the next two never need clearing
    surveyed: I32
    joined: I32
    region: I32  # the joined blocks
    region_size: int
    spans: I32  # the same, as starts and stops along their rows
    span_count: int

    # A bit for each cell, in reading order.
    members: U16  # the largest connected part that is open; no other can pass on pressure
    markers: U16  # members that hold liquid, or a grain that is on the move

    count: I32  # of the markers that ought to be in it
    density: I32  # the mean of its markers'
    runniness: I32
    grit: I32  # the share of its markers that are grains, of FULL
    fill: I32
    is_wet: U8  # whether its pressure is solved for
    is_inner: U8  # whether it is wet, and opens on no block that is not

    wants: U8  # the ways in which its cells are due to move
    row_wants: U8


class Block(NamedTuple):
    grid: Grid
    at: int
    left: int
    top: int

    def site(self, n: int) -> Site:
        """Of the cell that bit `n` of a mask stands for."""
        return site(self.grid, self.left + n % BLOCK, self.top + n // BLOCK)

    def cell_index(self, column: int, row: int) -> int:
        """Of a cell. Beyond the world's edge it is of some other cell, so that it can be read."""
        return index(self.grid, self.left, min(self.top + row, self.grid.height - 1)) + column

    @property
    def width(self) -> int:
        """Less than BLOCK at the world's edge, and 0 or less beyond it."""
        return min(BLOCK, self.grid.width - self.left) if self.left >= 0 else 0

    @property
    def height(self) -> int:
        return min(BLOCK, self.grid.height - self.top) if self.top >= 0 else 0


@kernel
def span(blocks: Blocks, n: int) -> tuple[int, int]:
    return blocks.spans[2 * n], blocks.spans[2 * n + 1]


@kernel
def block(grid: Grid, at: int) -> Block:
    column, row = bordered_place(at, grid.block_stride)
    return Block(grid, at, column * BLOCK, row * BLOCK)


@kernel
def keep_astir(grid: Grid, blocks: Blocks, at: int) -> None:
    blocks.latest = grid.tick + ASTIR_TICKS
    grid.astir_until[at] = blocks.latest


@kernel
def rounded(amount: int, divisor: int) -> int:
    """To the nearest, as rounding down would push everything up and to the left."""
    return (amount + divisor // 2) // divisor
