"""Turns the cells' colours into the frame's pixels, adding the light that each one catches."""

from ..common.colors import rgb
from ..grid.material import Phase
from ..grid.site import Site, site
from ..grid.state import Grid
from ..grid.tiles import TILE
from ..kernel import entry, independent, inlined, kernel
from .canvas import FULL, Canvas, CellColor, Tile, tile_number, wash_at
from .frame import Box, Frame, pixel_at
from .light import Light, corner_at, light_along
from .pixels import Radiance, add, blend, opaque, strongest, with_alpha

AWAKE = rgb(80, 240, 120)
USUAL_SCALE = 2  # the page's, which is compiled apart because it is much of all drawing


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
        compose_band(grid, canvas, light, frame, row)
        for column in range(canvas.tiles_across):
            finish_tile(Tile(grid, canvas, column, row), frame)
    return drew


@kernel
def compose_band(grid: Grid, canvas: Canvas, light: Light, frame: Frame, row: int) -> None:
    """A row of tiles. Those side by side are enlarged as one, as memory is quickest in order."""
    first = 0
    for column in range(canvas.tiles_across + 1):
        tile = Tile(grid, canvas, column, row)
        if column < canvas.tiles_across and canvas.redraw[tile.number]:
            light_tile(tile, light)
            if canvas.is_transparent:
                clear_tile(tile)
            continue
        if first < column:
            cells = Box(first * TILE, tile.top, min(tile.left, grid.width), tile.bottom)
            if frame.patch == USUAL_SCALE * TILE:
                enlarge(grid, canvas, frame, cells, USUAL_SCALE)
            else:
                enlarge(grid, canvas, frame, cells, frame.patch // TILE)
        first = column + 1


@kernel
def in_band(grid: Grid, x: int, y: int) -> int:
    return y % TILE * grid.width + x


@kernel
def light_tile(tile: Tile, light: Light) -> None:
    grid, canvas = tile.grid, tile.canvas
    corner = corner_at(light, tile.column, tile.row)
    for x in independent(tile.left, tile.right):
        upper = light_along(light, corner, x - tile.left)
        lower = light_along(light, corner + light.across, x - tile.left)
        for y in range(tile.top, tile.bottom):
            color, falling = tile.color_at(x, y), upper.toward(lower, y - tile.top, TILE)
            if not falling.is_dark:
                color = lit(CellColor(color), falling, light.dither[4 * (y % 4) + x % 4])
            canvas.band[in_band(grid, x, y)] = opaque(color)


@kernel
def clear_tile(tile: Tile) -> None:
    """Bare air has no bloom, which would tint the whole page behind it."""
    grid, canvas = tile.grid, tile.canvas
    for y in range(tile.top, tile.bottom):
        for x in range(tile.left, tile.right):
            at, own = in_band(grid, x, y), tile.color_at(x, y)
            alpha = cover_of(canvas, site(grid, x, y), CellColor(own))
            canvas.band[at] = with_alpha(canvas.band[at] if alpha == 255 else own, alpha)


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


@inlined
def enlarge(grid: Grid, canvas: Canvas, frame: Frame, cells: Box, scale: int) -> None:
    for y in range(cells.top, cells.bottom):
        first, start = in_band(grid, 0, y), pixel_at(frame, 0, y * scale)
        for x in independent(cells.left * scale, cells.right * scale):
            color = canvas.band[first + x // scale]
            if scale == USUAL_SCALE:
                frame.pixels[start + x], frame.pixels[start + frame.width + x] = color, color
            else:
                for row in range(scale):
                    frame.pixels[start + row * frame.width + x] = color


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
