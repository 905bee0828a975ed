"""The colour of each cell, before haze and overlays, and the light that it gives."""

from typing import NamedTuple

from ..common.colors import Color
from ..grid.properties import GLOW_HEAT
from ..grid.site import Site, site
from ..kernel import Bits, Packed, independent, inlined, kernel
from .canvas import (
    DEPTH_UNIT,
    FULL,
    Canvas,
    CellColor,
    CellLook,
    Run,
    Tile,
    Wash,
    catching,
    look_of,
    wash_at,
)
from .foam import FOAM_DEPTH, GLEAM_DEPTH, foaming, gleaming
from .pixels import blend
from .surfaces import glowing_color, piped_color, shade_of, sky_color, surface_color
from .textures import Texture

GLOW_HALVING_DEPTH = 8 * DEPTH_UNIT
FLAME_RED, FLAME_GREEN = 400, 200  # the glow of one cell of flame
GLOW_UNIT = 8192
OVERLAY, FIGURE = 1, 2  # in `Canvas.column_finds`


class Glow(Packed):
    """There is room for the sum of a tile's."""

    red = Bits(0, 16)
    green = Bits(16, 15)


FLAME_GLOW = Glow().but(red=FLAME_RED, green=FLAME_GREEN)


class Shown(NamedTuple):
    """What is drawn at a place: its own cell, or the liquid whose look it borrows."""

    here: Site  # holding that cell
    look: CellLook
    wash: Wash
    heat: int

    @property
    def is_hot(self) -> bool:
        return self.heat > GLOW_HEAT or self.here.cell.is_burning

    @property
    def source(self) -> Site:
        grid, x, y, at, cell = self.here
        dx, dy = self.wash.dx, self.wash.dy
        return Site(grid, x + dx, y + dy, at + dy * grid.stride + dx, cell)


@inlined
def color_cells(run: Run) -> None:
    first = run.first
    grid, canvas = first.grid, first.canvas
    for y in range(first.top, first.bottom):
        for x in independent(first.left, run.right):
            here = site(grid, x, y)
            if canvas.marks[here.at] | grid.zone[here.at]:
                canvas.column_finds[x] |= OVERLAY
            first.paint(x, y, cell_color(canvas, here))
    for column in range(first.column, run.end):
        sum_up(run.tile(column))


@kernel
def sum_up(tile: Tile) -> None:
    canvas, glow, finds = tile.canvas, 0, 0
    for x in independent(tile.left, tile.right):
        glow += canvas.column_glow[x]
        finds |= canvas.column_finds[x]
        canvas.column_glow[x], canvas.column_finds[x] = 0, 0
    canvas.red_glow[tile.number] = Glow(glow).red / GLOW_UNIT
    canvas.green_glow[tile.number] = Glow(glow).green / GLOW_UNIT
    canvas.overlaid[tile.number], canvas.figured[tile.number] = finds & OVERLAY, finds // FIGURE


@kernel
def cell_color(canvas: Canvas, here: Site) -> int:
    wash, color, bareness = wash_at(canvas, here), 0, FULL
    if wash.is_liquid or not here.is_empty:
        look = look_of(canvas, here.cell)
        if look.texture == Texture.FLAME and not look.is_matter:
            canvas.column_glow[here.x] += FLAME_GLOW.bits
        if wash.is_liquid or look.is_matter:
            color, bareness = (
                matter_color(canvas, shown_at(canvas, here, look, wash)),
                wash.bareness,
            )
    if bareness:
        color = against_sky(color, sky_color(canvas, here.x, here.y), bareness)
    return color


@kernel
def shown_at(canvas: Canvas, here: Site, look: CellLook, wash: Wash) -> Shown:
    cell, heat = here.cell, here.heat
    if wash.borrows:
        source = here.look(wash.dx, wash.dy)
        cell, heat, look = source.cell, source.heat, look_of(canvas, source.cell)
    return Shown(Site(here.grid, here.x, here.y, here.at, cell), look, wash, heat)


@kernel
def matter_color(canvas: Canvas, shown: Shown) -> int:
    here, look, wash, _ = shown
    shade = shade_of(canvas, here, look)
    # Where liquid is broken, light gets in from every side.
    depth = canvas.depth[here.at] * max(256 - 2 * wash.airiness, 48) // 256
    color = surface_color(canvas, here.cell, shade, max(depth, DEPTH_UNIT))
    if look.is_liquid and (depth < FOAM_DEPTH or wash.airiness != 0):
        color = catching(
            surface_of_liquid(canvas, shown, shade, depth, color), CellColor(color).catch
        )
    if here.cell.is_enclosed or look.is_figure or shown.is_hot:
        color = unusual_color(canvas, shown, shade, color)
    return color


@kernel
def surface_of_liquid(canvas: Canvas, shown: Shown, shade: int, depth: int, color: int) -> int:
    here, look, wash, _ = shown
    if DEPTH_UNIT < depth < GLEAM_DEPTH:
        color = gleaming(canvas, here, shade, depth, color)
    is_stirred = wash.airiness != 0 or here.cell.is_moving
    if look.texture == Texture.LIQUID and is_stirred and not shown.is_hot:
        color = foaming(shown.source, look, wash, depth, color)
    return color


@kernel
def unusual_color(canvas: Canvas, shown: Shown, shade: int, color: int) -> int:
    here, look, wash, heat = shown
    if look.is_figure and not wash.borrows:
        canvas.column_finds[here.x] |= FIGURE
    if here.cell.is_enclosed:
        color = piped_color(canvas, here.cell, shade)
    if shown.is_hot:
        color = glowing_color(canvas, here, heat, color, shade)
        if not wash.borrows:
            canvas.column_glow[here.x] += dimmed_glow(Color(color), canvas.depth[here.at]).bits
    return color


@kernel
def dimmed_glow(color: Color, depth: int) -> Glow:
    share = 1 << 8 - depth // GLOW_HALVING_DEPTH
    return Glow().but(red=color.red * share // 256, green=color.green * share // 256)


@kernel
def against_sky(color: int, sky: int, bareness: int) -> int:
    if bareness < FULL:
        catch = CellColor(color).catch * (FULL - bareness) // FULL
        sky = catching(blend(color, sky, bareness), catch)
    return sky
