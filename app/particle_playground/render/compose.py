"""Turns the cells' colours into the frame's pixels, adding the light that each one catches."""

from ..grid.state import TILE, Grid, tile_at
from ..kernel import kernel
from .light import Light
from .looks import Canvas
from .pixels import OPAQUE, Frame, add, blend, dim

HAZE = 56  # even black catches this much light
AWAKE = 0x78F050


@kernel
def enlarge(frame: Frame, x: int, y: int, color: int) -> None:
    scale = frame.patch // TILE
    at = (y * frame.width + x) * scale
    if scale == 2:  # the page's usual scale, spelled out because it is half of all drawing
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
def edge(light: Light, at: int, down: int) -> int:
    """The light part of the way down a tile's edge, times TILE."""
    return light.level[at] * (TILE - down) + light.level[at + 3 * light.across] * down


@kernel
def compose_tile(grid: Grid, canvas: Canvas, light: Light, frame: Frame, tile: int) -> None:
    row = tile // canvas.tiles_across
    left = (tile - row * canvas.tiles_across) * TILE
    corner = 3 * (tile + row)
    for y in range(row * TILE, min(row * TILE + TILE, grid.height)):
        red = edge(light, corner, y % TILE)
        green = edge(light, corner + 1, y % TILE)
        blue = edge(light, corner + 2, y % TILE)
        red_step = (edge(light, corner + 3, y % TILE) - red) // TILE
        green_step = (edge(light, corner + 4, y % TILE) - green) // TILE
        blue_step = (edge(light, corner + 5, y % TILE) - blue) // TILE
        lit = red | green | blue | red_step | green_step | blue_step != 0
        for x in range(left, min(left + TILE, grid.width)):
            color = canvas.base[y * grid.width + x]
            if lit:
                catch = color >> 24
                dither = (x * 7 + y * 11 & 15) << 15
                extra = min(((color & 255) + HAZE) * catch * max(red, 0) + dither >> 19, 255)
                extra |= (
                    min(((color >> 8 & 255) + HAZE) * catch * max(green, 0) + dither >> 19, 255)
                    << 8
                )
                extra |= (
                    min(((color >> 16 & 255) + HAZE) * catch * max(blue, 0) + dither >> 19, 255)
                    << 16
                )
                color = add(color, extra)
                red += red_step
                green += green_step
                blue += blue_step
            enlarge(frame, x, y, color | OPAQUE)


@kernel
def outline_awake(frame: Frame, left: int, top: int) -> None:
    for y in range(top, min(top + frame.patch, frame.height)):
        for x in range(left, min(left + frame.patch, frame.width)):
            at = y * frame.width + x
            frame.pixels[at] = (
                blend(frame.pixels[at], AWAKE, 90 if x == left or y == top else 34) | OPAQUE
            )


@kernel
def compose(grid: Grid, canvas: Canvas, light: Light, frame: Frame) -> bool:
    """Returns whether any pixel was drawn."""
    drew = False
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = row * canvas.tiles_across + column
            if canvas.redraw[tile] | frame.painted[tile]:
                canvas.redraw[tile] = 0
                frame.painted[tile] = 0
                drew = True
                compose_tile(grid, canvas, light, frame, tile)
                awake = grid.awake[tile_at(grid, column * TILE, row * TILE)] > 0 or not grid.sleeps
                if canvas.shows_awake and awake:
                    outline_awake(frame, column * frame.patch, row * frame.patch)
                    frame.painted[tile] = 1
    return drew


@kernel
def develop(frame: Frame, film: Frame, kept: int) -> None:
    """Add a long exposure to the frame, and keep `kept` 256ths of it for the next."""
    for top in range(0, frame.height, frame.patch):
        for left in range(0, frame.width, frame.patch):
            patch = top // frame.patch * frame.patches_across + left // frame.patch
            if not film.painted[patch]:
                continue
            remains = 0
            for y in range(top, min(top + frame.patch, frame.height)):
                start = y * frame.width + left
                for at in range(start, start + min(frame.patch, frame.width - left)):
                    exposed = dim(film.pixels[at], kept)
                    film.pixels[at] = exposed
                    frame.pixels[at] = add(frame.pixels[at], exposed) | OPAQUE
                    remains |= exposed
            film.painted[patch] = int(remains != 0)
            frame.painted[patch] = 1
