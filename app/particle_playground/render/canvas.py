"""The world at one colour a cell, and the tables that colour it, as kernels see them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ..common.colors import Color
from ..grid.cell import Cell
from ..grid.site import Site
from ..grid.state import Grid
from ..grid.tiles import TILE, tile_at
from ..kernel import F32, I8, I32, U8, Bits, Flag, Packed, State, Table, kernel

SHADES, DEPTHS = 16, 64  # of each material; a gas's shades are the stages of its life
DEPTH_UNIT = 4  # depth is measured in quarter cells
STALE = 1

Extra = TypeVar("Extra")


class CellColor(Color):
    catch = Bits(24, 8)  # how much of the light that falls on it it gives back, of 128


class MarkColor(Color):
    cover = Bits(24, 8)  # how much of it shows over a material, of 128


class CellLook(Packed):
    """What drawing needs to know of a kind of cell, in a single look-up."""

    texture = Bits(0, 5)
    sheet = Bits(5, 4)  # its pattern's place in `Canvas.sheets`
    graininess = Bits(9, 6)
    thinness = Bits(15, 5)  # of 16
    is_matter = Flag(20)  # more than air or gas, even if it is in a pipe
    is_liquid = Flag(21)
    is_figure = Flag(22)


class Puff(Packed):
    """What haze is made of. Gaps between the amounts let up to four puffs be added in one go."""

    flame = Bits(0, 8)
    vapour = Bits(10, 8)
    white = Bits(20, 8)  # how much of the vapour is
    is_shut = Flag(30)  # its block holds a solid: no haze gets in, so none shows beyond a wall

    def plus(self, other: "Puff") -> "Puff":
        return Puff(self.bits + other.bits)

    def times(self, count: int) -> "Puff":
        return Puff(self.bits * count)

    @property
    def quartered(self) -> "Puff":
        return Puff(self.bits >> 2 & AMOUNTS)


AMOUNTS = Puff.flame.mask | Puff.vapour.mask | Puff.white.mask


FULL = 256  # the cover of a cell that shows no sky


class Wash(Packed):
    """How a cell at the edge of a liquid, or in one of its gaps, is drawn."""

    is_liquid = Flag(0)  # or else it is drawn as it is
    dx = Bits(1, 3, signed=True)  # the way to the cell whose look it takes
    dy = Bits(4, 3, signed=True)
    airiness = Bits(7, 8)  # how broken the liquid is there
    bareness = Bits(15, 9)  # how much sky shows through it, of FULL

    @property
    def borrows(self) -> bool:
        return self.bits & WAY != 0


AS_IT_IS = Wash()
WAY = Wash.dx.mask | Wash.dy.mask


class Canvas(State):
    texture: Table
    looks: Table  # a `CellLook` for each kind
    ageing: Table  # 256ths of a shade for each beat that a gas has left
    is_figure: Table  # whether it has a sprite or a glow
    sheets: U8
    palette: I32  # a `CellColor` for each material, shade and depth
    puff: I32  # a `Puff` for each material and shade
    flames: Table
    veil: Table  # how much an amount of vapour hides
    vapours: Table  # the colour that it adds, by how white it is
    incandescence: Table
    thermal: Table
    pressure: Table
    sky: I32  # for each row, the four colours that it is dithered with

    base: I32  # a `CellColor` for each cell
    band: I32  # a row of tiles, lit and on its way to the frame
    depth: U8  # below the open air; it has a border like the grid's
    washed: U8  # for each row of each tile, whether any of its cells has a `Wash`
    wash: I32  # bordered
    marks: U8  # fixtures, as `plumbing.Mark`s; bordered too
    mark_colors: Table  # a `MarkColor` for each
    tiles_across: int
    tiles_down: int
    stale: U8  # tiles whose `base` is out of date
    redraw: U8  # tiles whose pixels are
    overlaid: U8  # tiles with a fixture or a wind zone
    figured: U8  # tiles with such a cell
    tints: I8  # for each cell, bordered: how pale a front makes it, or its pressure in the air view
    tinted: U8  # tiles with any
    red_glow: F32  # light given off by each tile's cells
    green_glow: F32
    lamp_glow: F32
    column_glow: I32  # these two gather, for each column of cells in a row of tiles, what is in it
    column_finds: I32

    time: int
    has_stars: int
    is_transparent: int
    shows_heat: int
    shows_air: int
    shows_fronts: int
    shows_awake: int


@kernel
def tile_number(canvas: Canvas, column: int, row: int) -> int:
    return row * canvas.tiles_across + column


class Tile(NamedTuple):
    """The cells of one of the grid's tiles. `right` and `bottom` lie just outside."""

    grid: Grid
    canvas: Canvas
    column: int
    row: int

    @property
    def number(self) -> int:
        """Its index in the canvas's arrays."""
        return tile_number(self.canvas, self.column, self.row)

    @property
    def bordered_number(self) -> int:
        """Its index in the grid's arrays."""
        return tile_at(self.grid, self.left, self.top)

    def row_number(self, y: int) -> int:
        """The index of one of its rows."""
        return y * self.canvas.tiles_across + self.column

    @property
    def left(self) -> int:
        return self.column * TILE

    @property
    def top(self) -> int:
        return self.row * TILE

    @property
    def right(self) -> int:
        return min(self.left + TILE, self.grid.width)

    @property
    def bottom(self) -> int:
        return min(self.top + TILE, self.grid.height)

    def color_at(self, x: int, y: int) -> int:
        return self.canvas.base[y * self.grid.width + x]

    def paint(self, x: int, y: int, color: int) -> None:
        self.canvas.base[y * self.grid.width + x] = color


class Run(NamedTuple):
    """Tiles side by side. Memory is much quicker to go through in long rows than tile by tile."""

    first: Tile
    end: int  # the column after its last

    def tile(self, column: int) -> Tile:
        return Tile(self.first.grid, self.first.canvas, column, self.first.row)

    @property
    def right(self) -> int:
        return self.tile(self.end - 1).right


@kernel
def visit_runs(
    grid: Grid,
    canvas: Canvas,
    is_due: Callable[[Tile], bool],
    visit: Callable[[Run, Extra], None],
    extra: Extra,
) -> None:
    for row in range(canvas.tiles_down):
        first = 0
        for column in range(canvas.tiles_across + 1):
            if column == canvas.tiles_across or not is_due(Tile(grid, canvas, column, row)):
                if first < column:
                    visit(Run(Tile(grid, canvas, first, row), column), extra)
                first = column + 1


@kernel
def wash_at(canvas: Canvas, here: Site) -> Wash:
    return Wash(canvas.wash[here.at])


@kernel
def look_of(canvas: Canvas, cell: Cell) -> CellLook:
    return CellLook(canvas.looks[cell.kind])


@kernel
def as_shown(here: Site, wash: Wash) -> Site:
    """The place, but holding the cell that is drawn there."""
    if not wash.is_liquid:
        return here
    source = here.look(wash.dx, wash.dy)
    return Site(here.grid, here.x, here.y, source.at, source.cell)


@kernel
def catching(color: int, catch: int) -> int:
    return CellColor(color).but(catch=catch).bits
