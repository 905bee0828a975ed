"""The world at one colour a cell, and the tables that colour it, as kernels see them."""

from typing import NamedTuple

from ..common.colors import Color
from ..grid.site import Site
from ..grid.state import Grid
from ..grid.tiles import TILE, tile_at
from ..kernel import F32, I8, I32, U8, Bits, Flag, Packed, State, Table, kernel

SHADES, DEPTHS = 16, 64  # of each material; a gas's shades are the stages of its life
DEPTH_UNIT = 4  # depth is measured in quarter cells
STALE, SUSPECT = 1, 2  # a suspect tile's depth must be measured, but may turn out to be the same
UNVEILED = 4  # the haze over it has changed


class CellColor(Color):
    catch = Bits(24, 8)  # how much of the light that falls on it it gives back, of 128


class MarkColor(Color):
    cover = Bits(24, 8)  # how much of it shows over a material, of 128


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


AS_IT_IS = Wash()


class Canvas(State):
    texture: Table
    sheet: Table  # where each material's pattern starts in `sheets`
    graininess: Table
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
    washed: U8  # for each row of each tile, a bit for each cell that has a `Wash`
    wash: I32  # bordered, and meaningless for the others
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


@kernel
def wash_at(canvas: Canvas, here: Site) -> Wash:
    washed = canvas.washed[here.y * canvas.tiles_across + here.x // TILE]
    return Wash(canvas.wash[here.at]) if washed >> here.x % TILE & 1 else AS_IT_IS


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
