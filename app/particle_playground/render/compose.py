"""Turns the cells' colours into the frame's pixels, adding the light that each one catches."""

from collections.abc import Callable

from ..common.colors import rgb
from ..grid.material import Phase
from ..grid.site import Site, site
from ..grid.state import Grid
from ..grid.tiles import TILE
from ..kernel import entry, kernel
from .canvas import FULL, Canvas, CellColor, Tile, tile_number, wash_at
from .frame import Frame, pixel_at
from .light import Light, light_down_edge
from .pixels import Radiance, add, blend, opaque, strongest, with_alpha

AWAKE = rgb(80, 240, 120)


@entry
def compose(grid: Grid, canvas: Canvas, light: Light, frame: Frame) -> bool:
    """Returns whether any pixel was drawn."""
    drew = False
    for row in range(canvas.tiles_down):
        due = 0
        for number in range(tile_number(canvas, 0, row), tile_number(canvas, 0, row + 1)):
            canvas.redraw[number] |= frame.painted[number]
            due |= canvas.redraw[number]
        if not due:
            continue
        drew = True
        for y in range(row * TILE, min(row * TILE + TILE, grid.height)):
            if canvas.is_transparent:
                compose_row(grid, canvas, light, frame, y, clear_pixel)
            else:
                compose_row(grid, canvas, light, frame, y, opaque_pixel)
        for column in range(canvas.tiles_across):
            finish_tile(Tile(grid, canvas, column, row), frame)
    return drew


@kernel
def compose_row(
    grid: Grid,
    canvas: Canvas,
    light: Light,
    frame: Frame,
    y: int,
    finished: Callable[[Tile, int, int, int], int],
) -> None:
    """Row by row, and not tile by tile, because memory is much quicker to write in order."""
    scale = frame.patch // TILE
    for column in range(canvas.tiles_across):
        tile = Tile(grid, canvas, column, y // TILE)
        if not canvas.redraw[tile.number]:
            continue
        left, right = light_down_edge(light, column, y), light_down_edge(light, column + 1, y)
        is_lit = not (left.is_dark and right.is_dark)
        falling, step = left.times(TILE), right.minus(left)
        at = pixel_at(frame, tile.left, y) * scale
        for x in range(tile.left, tile.right):
            color = tile.color_at(x, y)
            if is_lit:
                color = lit(CellColor(color), falling, light.dither[4 * (y % 4) + x % 4])
                falling = falling.plus(step)
            enlarge(frame, at, scale, finished(tile, x, y, color))
            at += scale


@kernel
def opaque_pixel(tile: Tile, x: int, y: int, color: int) -> int:
    return opaque(color)


@kernel
def clear_pixel(tile: Tile, x: int, y: int, color: int) -> int:
    """Bare air has no bloom, which would tint the whole page behind it."""
    alpha = cover_of(tile.canvas, site(tile.grid, x, y), CellColor(tile.color_at(x, y)))
    return with_alpha(color if alpha == 255 else tile.color_at(x, y), alpha)


@kernel
def cover_of(canvas: Canvas, here: Site, color: CellColor) -> int:
    """Of 255. Vapour catches a third as much light as it hides; flame hides as it shines."""
    wash = wash_at(canvas, here)
    if canvas.marks[here.at] or (here.phase > Phase.GAS and not wash.is_liquid):
        return 255
    own = FULL - wash.bareness if wash.is_liquid else 3 * color.catch
    return min(max(own, strongest(color.bits)), 255)


@kernel
def lit(color: CellColor, falling: Radiance, dither: int) -> int:
    """Light makes the air bloom, and a surface also gives some back in its own colour."""
    light = falling.bloom(dither)
    if color.catch:
        red = given_back(color.red * color.catch, falling.red)
        green = given_back(color.green * color.catch, falling.green)
        blue = given_back(color.blue * color.catch, falling.blue)
        light = add(light, rgb(red, green, blue))
    return add(color.bits, light)


@kernel
def given_back(reflectance: int, falling: int) -> int:
    return min(reflectance * (falling // 16) // 131072, 255)


@kernel
def enlarge(frame: Frame, at: int, scale: int, color: int) -> None:
    if scale == 2:  # the page's usual scale, spelled out because it is much of all drawing
        for step in (0, 1, frame.width, frame.width + 1):
            frame.pixels[at + step] = color
        return
    for _ in range(scale):
        for pixel in range(at, at + scale):
            frame.pixels[pixel] = color
        at += frame.width


@kernel
def finish_tile(tile: Tile, frame: Frame) -> None:
    """The outline of an awake tile counts as paint, so that the next frame wipes it."""
    grid, canvas, column, row = tile
    is_outlined = False
    if canvas.shows_awake and canvas.redraw[tile.number]:
        is_outlined = grid.awake[tile.bordered_number] > 0 or not grid.sleeps
    if is_outlined:
        outline_patch(frame, column * frame.patch, row * frame.patch)
    canvas.redraw[tile.number] = 0
    frame.painted[tile.number] = int(is_outlined)


@kernel
def outline_patch(frame: Frame, left: int, top: int) -> None:
    for y in range(top, min(top + frame.patch, frame.height)):
        for x in range(left, min(left + frame.patch, frame.width)):
            at = pixel_at(frame, x, y)
            share = 90 if x == left or y == top else 34
            frame.pixels[at] = opaque(blend(frame.pixels[at], AWAKE, share))
