"""Turns the cells' colours into the frame's pixels, adding the light that each one catches."""

from ..grid.legacy import TILE, TILE_SHIFT, Grid, tile_at
from ..kernel import entry, kernel
from .light import Light
from .looks import Canvas
from .pixels import OPAQUE, Frame, add, blend

AWAKE = 0x78F050


@kernel
def enlarge(frame: Frame, at: int, scale: int, color: int) -> None:
    if scale == 2:  # the page's usual scale, spelled out because it is much of all drawing
        frame.pixels[at] = color
        frame.pixels[at + 1] = color
        frame.pixels[at + frame.width] = color
        frame.pixels[at + frame.width + 1] = color
        return
    for _ in range(scale):
        for pixel in range(at, at + scale):
            frame.pixels[pixel] = color
        at += frame.width


@kernel
def caught(color: int, red_blue: int, green: int) -> int:
    """The light that a surface gives back. Each channel of what falls on it has 16 bits."""
    catch = color >> 24
    red = (color & 255) * catch * (red_blue >> 4 & 0xFFF) >> 17
    green = (color >> 8 & 255) * catch * (green >> 4) >> 17
    blue = (color >> 16 & 255) * catch * (red_blue >> 20 & 0xFFF) >> 17
    return min(red, 255) | min(green, 255) << 8 | min(blue, 255) << 16


@kernel
def compose_row(grid: Grid, canvas: Canvas, light: Light, frame: Frame, y: int) -> None:
    """Row by row, and not tile by tile, because memory is much quicker to write in order."""
    row = y >> TILE_SHIFT
    down = y % TILE
    scale = frame.patch // TILE
    for column in range(canvas.tiles_across):
        if not canvas.redraw[row * canvas.tiles_across + column]:
            continue
        top = row * light.across + column
        low = top + light.across
        red_blue = light.red_blue[top] * (TILE - down) + light.red_blue[low] * down
        green = light.green[top] * (TILE - down) + light.green[low] * down
        red_blue_step = light.red_blue[top + 1] * (TILE - down) + light.red_blue[low + 1] * down
        green_step = light.green[top + 1] * (TILE - down) + light.green[low + 1] * down
        is_lit = red_blue | green | red_blue_step | green_step != 0
        red_blue_step -= red_blue
        green_step -= green
        red_blue *= TILE
        green *= TILE
        start = y * grid.width
        at = (y * frame.width + column * TILE) * scale
        for x in range(column * TILE, min(column * TILE + TILE, grid.width)):
            color = canvas.base[start + x]
            if is_lit:
                dither = light.dither[4 * (y % 4) + x % 4]
                bloom = red_blue + dither >> 9 & 0x7F007F | green + dither >> 1 & 0x7F00
                if color >> 24:
                    bloom = add(bloom, caught(color, red_blue, green))
                color = add(color, bloom)
                red_blue += red_blue_step
                green += green_step
            enlarge(frame, at, scale, color | OPAQUE)
            at += scale


@kernel
def outline_awake(frame: Frame, left: int, top: int) -> None:
    for y in range(top, min(top + frame.patch, frame.height)):
        for x in range(left, min(left + frame.patch, frame.width)):
            at = y * frame.width + x
            share = 90 if x == left or y == top else 34
            frame.pixels[at] = blend(frame.pixels[at], AWAKE, share) | OPAQUE


@entry
def compose(grid: Grid, canvas: Canvas, light: Light, frame: Frame) -> bool:
    """Returns whether any pixel was drawn."""
    drew = False
    for row in range(canvas.tiles_down):
        first = row * canvas.tiles_across
        due = 0
        for tile in range(first, first + canvas.tiles_across):
            canvas.redraw[tile] |= frame.painted[tile]
            due |= canvas.redraw[tile]
        if not due:
            continue
        drew = True
        for y in range(row * TILE, min(row * TILE + TILE, grid.height)):
            compose_row(grid, canvas, light, frame, y)
        for column in range(canvas.tiles_across):
            awake = grid.awake[tile_at(grid, column * TILE, row * TILE)] > 0 or not grid.sleeps
            outlined = canvas.shows_awake != 0 and awake and canvas.redraw[first + column] != 0
            if outlined:
                outline_awake(frame, column * frame.patch, row * frame.patch)
            canvas.redraw[first + column] = 0
            frame.painted[first + column] = int(outlined)
    return drew
