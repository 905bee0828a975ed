"""Cells that show as more than a square: a sprite, or a glow. They are drawn over the frame."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..common.colors import Color, channels, rgb
from ..grid.cell import GRAINS
from ..grid.material import MAX_MATERIALS, Material, Phase
from ..grid.matter import Matter
from ..grid.offsets import SIDES, around
from ..grid.site import Site, site
from ..grid.sprites import CENTRE, CLEAR, MAX_PICTURES, MAX_SIDE
from ..grid.state import Grid
from ..grid.tiles import TILE
from ..kernel import I32, U8, State, Table, entry, kernel
from .blots import glow
from .brushes import Ink
from .canvas import DEPTH_UNIT, Canvas, Tile, look_of
from .frame import Box, Frame, Point, note_painted, pixel_at
from .light import BLUE, GREEN, RED, Lamp, Light, corner_at
from .pixels import RGB, opaque
from .surfaces import shade_of, surface_color

MIDDLE = MAX_SIDE - 1  # of the square that holds a picture, wherever in it its centre is
SQUARE = 2 * MIDDLE + 1
STRIDE_CELLS = 3  # that a cell moves for each change of picture
MOST_FIGURES = 3000  # in a frame; any more stay plain cells
LEVEL, TILT = 0.9, 0.436  # the way of a sprite that faces a corner; 45° would look like a dive
HALO_CELLS, CELL_LIGHT = 2.2, 1 / 1500

Extra = TypeVar("Extra")


class Figures(State):
    pictures: Table  # how many each material has
    reach: Table  # cells from a sprite's centre to its farthest corner
    glow: Table  # of 256
    marks: U8  # a square for each material and picture: 0, or the number of a colour
    colors: I32  # GRAINS for each material
    count: int  # so far in this pass


class Easel(NamedTuple):
    frame: Frame
    shows_glow: bool


class Illustrator:
    """Of one world's figures."""

    def __init__(self, matter: Matter, canvas: Canvas) -> None:
        self._matter, self._canvas = matter, canvas
        self._materials: list[Material] = []
        self._figures = Figures(matter.grid.machine)
        self._figures.allocate("marks", MAX_MATERIALS, MAX_PICTURES, SQUARE, SQUARE)
        self._figures.allocate("colors", MAX_MATERIALS, GRAINS)

    def draw(self, frame: Frame, glows: bool) -> None:
        matter = self._matter
        matter.run(draw_figures, matter.grid, self._canvas, self.current(), frame, glows)

    def give_light(self, light: Light) -> bool:
        matter = self._matter
        return matter.run(gather_figures, matter.grid, self._canvas, self.current(), light)

    def current(self) -> Figures:
        if self._materials is not self._matter.materials:
            self._materials = self._matter.materials
            fill_figures(self._figures, self._materials)
        return self._figures


def fill_figures(figures: Figures, materials: Sequence[Material]) -> None:
    squares = np.asarray(figures.marks).reshape(-1, MAX_PICTURES, SQUARE, SQUARE)
    for number, material in enumerate(materials):
        figures.pictures[number] = len(material.sprite)
        figures.glow[number] = round(256 * material.glow)
        if not material.sprite:
            continue
        for n, color in enumerate(material.colors):
            figures.colors[number * GRAINS + n] = rgb(*channels(color))
        squares[number] = 0
        for square, rows in zip(squares[number], material.sprite, strict=False):
            y, x = divmod("".join(rows).index(CENTRE), len(rows[0]))
            marks = [[*map(int, row.replace(CLEAR, "0").replace(CENTRE, "1"))] for row in rows]
            square[MIDDLE - y :, MIDDLE - x :][: len(rows), : len(rows[0])] = marks
        _, ys, xs = np.nonzero(squares[number])
        figures.reach[number] = math.ceil(np.hypot(xs - MIDDLE, ys - MIDDLE).max() + 0.25)


@kernel
def visit_figures(
    tile: Tile, figures: Figures, visit: Callable[[Site, Tile, Figures, Extra], None], extra: Extra
) -> None:
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            here = site(tile.grid, x, y)
            if tile.canvas.is_figure[here.kind] and not here.cell.is_burning:
                visit(here, tile, figures, extra)


@entry
def draw_figures(grid: Grid, canvas: Canvas, figures: Figures, frame: Frame, glows: bool) -> None:
    figures.count = 0
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if canvas.figured[tile.number] and figures.count < MOST_FIGURES:
                visit_figures(tile, figures, draw_figure, Easel(frame, glows))


@kernel
def draw_figure(here: Site, tile: Tile, figures: Figures, easel: Easel) -> None:
    frame, scale = easel.frame, easel.frame.patch // TILE
    centre = Point((here.x + 0.5) * scale, (here.y + 0.5) * scale)
    if figures.pictures[here.kind]:
        figures.count += 1
        draw_sprite(here, figures, frame, centre)
    if easel.shows_glow and shines(here, figures):
        figures.count += 1
        ink = Ink(own_color(tile.canvas, here), figures.glow[here.kind] / 256, adds=True)
        glow(frame, centre, HALO_CELLS * scale, ink)


@kernel
def picture_of(here: Site, pictures: int) -> int:
    """The first is for standing. The others take turns as it goes, so no clock is needed."""
    if pictures == 1 or here.look(0, 1).phase >= Phase.POWDER:
        return 0
    return 1 + (here.x + here.y // 2) // STRIDE_CELLS % (pictures - 1)


@kernel
def axes_of(here: Site) -> tuple[Point, Point]:
    """It faces the way that its shade says, and is mirrored so as not to be upside down."""
    way = around(here.cell.grain - 2)
    is_tilted = way.dx != 0 and way.dy != 0
    ahead = Point(way.dx * (LEVEL if is_tilted else 1.0), way.dy * (TILT if is_tilted else 1.0))
    return ahead, Point(-ahead.y, ahead.x).times(-1.0 if way.dx < 0 else 1.0)


@kernel
def color_at(figures: Figures, kind: int, picture: int, column: int, row: int) -> int:
    """In the square of one of a material's pictures. It is 0 where that is clear."""
    mark = figures.marks[((kind * MAX_PICTURES + picture) * SQUARE + row) * SQUARE + column]
    return opaque(figures.colors[kind * GRAINS + mark - 1]) if mark else 0


@kernel
def draw_sprite(here: Site, figures: Figures, frame: Frame, centre: Point) -> None:
    scale = frame.patch // TILE
    ahead, under = axes_of(here)
    reach = figures.reach[here.kind] * scale
    left, top = here.x * scale - reach, here.y * scale - reach
    box = Box(left, top, left + 2 * reach + scale, top + 2 * reach + scale).clipped(frame)
    note_painted(frame, box)
    picture = picture_of(here, figures.pictures[here.kind])
    for y in range(box.top, box.bottom):
        for x in range(box.left, box.right):
            dx, dy = (x + 0.5 - centre.x) / scale, (y + 0.5 - centre.y) / scale
            column = math.floor(dx * ahead.x + dy * ahead.y + MIDDLE + 0.5)
            row = math.floor(dx * under.x + dy * under.y + MIDDLE + 0.5)
            if 0 <= column < SQUARE and 0 <= row < SQUARE:
                color = color_at(figures, here.kind, picture, column, row)
                if color:
                    frame.pixels[pixel_at(frame, x, y)] = color


@kernel
def shines(here: Site, figures: Figures) -> bool:
    """Of a mass, only the outside does."""
    is_outside = False
    if figures.glow[here.kind]:
        for way in SIDES:
            is_outside |= here.toward(way).kind != here.kind
    return is_outside


@kernel
def own_color(canvas: Canvas, here: Site) -> int:
    shade = shade_of(canvas, here, look_of(canvas, here.cell))
    return surface_color(canvas, here.cell, shade, 4 * DEPTH_UNIT) & RGB


@entry
def gather_figures(grid: Grid, canvas: Canvas, figures: Figures, light: Light) -> bool:
    """Returns whether any gave light."""
    figures.count = 0
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if canvas.figured[tile.number]:
                visit_figures(tile, figures, give_light, light)
    return figures.count > 0


@kernel
def give_light(here: Site, tile: Tile, figures: Figures, light: Light) -> None:
    if shines(here, figures):
        figures.count += 1
        color = Color(own_color(tile.canvas, here))
        amount = figures.glow[here.kind] * (CELL_LIGHT / 256)
        corner = corner_at(light, tile.column, tile.row)
        lamp = Lamp(light, corner, (here.x % TILE + 0.5) / TILE, (here.y % TILE + 0.5) / TILE)
        lamp.give(RED, color.red * amount)
        lamp.give(GREEN, color.green * amount)
        lamp.give(BLUE, color.blue * amount)
