"""Light, worked out at the corners of tiles. Drawing spreads it smoothly between them."""

from typing import NamedTuple

from ..common.colors import Color
from ..grid.tiles import TILE
from ..kernel import F64, I32, State, Table, entry, independent, kernel
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from .canvas import Canvas, tile_number
from .pixels import Radiance, radiance

CHANNELS = 3
RED, GREEN, BLUE = range(CHANNELS)
FULL_LIGHT = 1000  # times a tile's 64 cells, and dithered, it still fits in 16 bits
FAINTEST = 5  # less is not drawn, which spares the tiles that are far from any light
FAR_DECAY, NEAR_SHARE, FAR_SHARE = 0.72, 0.45, 1.7
PARTICLE_GLOW = 1 / 2200
KINDLING_SECONDS = 0.4  # a burst's glow comes up over this long, so that a volley cannot strobe
FLASH_CELLS = 130.0


class Light(State):
    across: int
    down: int
    near: F64  # the red of every corner, then the green and the blue
    far: F64
    red_blue: I32  # the result: a `Radiance` for each corner, up to FULL_LIGHT
    green: I32
    dither: Table
    strength: float  # less by day

    flash_x: float
    flash_y: float
    flash_color: int
    flash_strength: float


class Lamp(NamedTuple):
    """A place that gives light: the corner above and left of it, and its way across that tile."""

    light: Light
    corner: int
    right: float = 0.5
    down: float = 0.5

    def give(self, channel: int, amount: float) -> None:
        """Split light between the four corners around it."""
        light, corner, right, down = self
        above = in_channel(light, channel, corner)
        below = above + light.across
        light.near[above] += amount * (1.0 - right) * (1.0 - down)
        light.near[above + 1] += amount * right * (1.0 - down)
        light.near[below] += amount * (1.0 - right) * down
        light.near[below + 1] += amount * right * down


@kernel
def corner_at(light: Light, column: int, row: int) -> int:
    return row * light.across + column


@kernel
def in_channel(light: Light, channel: int, corner: int) -> int:
    return channel * light.across * light.down + corner


@kernel
def light_at(light: Light, corner: int) -> Radiance:
    return Radiance(light.red_blue[corner], light.green[corner])


@kernel
def light_along(light: Light, corner: int, cells: int) -> Radiance:
    """TILE times the light so far to the right of a corner."""
    return light_at(light, corner).toward(light_at(light, corner + 1), cells, TILE)


@entry
def gather_cells(light: Light, canvas: Canvas) -> None:
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = tile_number(canvas, column, row)
            if canvas.red_glow[tile] > 0.0:
                lamp = Lamp(light, corner_at(light, column, row))
                lamp.give(RED, canvas.red_glow[tile])
                lamp.give(GREEN, canvas.green_glow[tile] * 0.8)
                lamp.give(BLUE, canvas.green_glow[tile] * 0.15)
            if canvas.lamp_glow[tile] > 0.0:
                lamp = Lamp(light, corner_at(light, column, row))
                lamp.give(RED, canvas.lamp_glow[tile])
                lamp.give(GREEN, canvas.lamp_glow[tile] * 0.72)
                lamp.give(BLUE, canvas.lamp_glow[tile] * 0.3)


@kernel
def glow_of(radius: float, opacity: float, age: float) -> float:
    """The light that a particle gives for each level of its colour."""
    kindled = min(0.2 + age * (1.0 / KINDLING_SECONDS), 1.0)
    return min(radius, 1.6) * opacity * PARTICLE_GLOW * kindled


@entry
def gather_particles(light: Light, pool: Pool) -> None:
    for i in range(pool.count):
        particle = Particle(pool, i)
        if not particle.has(Flag.SHINES):
            continue
        x, y = particle.x / TILE, particle.y / TILE
        if not (0.0 <= x < light.across - 1 and 0.0 <= y < light.down - 1):
            continue
        look, column, row = particle.look, int(x), int(y)
        color, amount = Color(look.color), glow_of(look.radius, look.opacity, particle.age)
        lamp = Lamp(light, corner_at(light, column, row), x - column, y - row)
        lamp.give(RED, amount * color.red)
        lamp.give(GREEN, amount * color.green)
        lamp.give(BLUE, amount * color.blue)


@entry
def spread_light(light: Light, canvas: Canvas) -> None:
    """From `near`, which holds what was gathered, to the result. Leaves `near` clear."""
    for at in independent(CHANNELS * light.across * light.down):
        light.far[at] = light.near[at]
    for row in range(light.down):
        blur_line(light, corner_at(light, 0, row), 1, light.across)
    for column in independent(light.across):
        blur_line(light, column, light.across, light.down)
    for row in range(light.down):
        for column in independent(light.across):
            settle_corner(light, canvas, column, row)


@kernel
def blur_line(light: Light, start: int, step: int, count: int) -> None:
    """There and back, twice over. Done in both directions, it looks round."""
    for sweep in range(4):
        is_back = sweep % 2
        blur_far(light, start + is_back * (count - 1) * step, -step if is_back else step, count)
    for channel in range(CHANNELS):
        blur_near(light, in_channel(light, channel, start), step, count)


@kernel
def blur_far(light: Light, start: int, step: int, count: int) -> None:
    red, green, blue = 0.0, 0.0, 0.0
    for n in range(count):
        red = carry(light, in_channel(light, RED, start + n * step), red)
        green = carry(light, in_channel(light, GREEN, start + n * step), green)
        blue = carry(light, in_channel(light, BLUE, start + n * step), blue)


@kernel
def carry(light: Light, at: int, carried: float) -> float:
    """The tiny addition keeps it clear of subnormal numbers, which are slow."""
    carried = carried * FAR_DECAY + light.far[at] * (1.0 - FAR_DECAY) + 1e-9
    light.far[at] = carried
    return carried


@kernel
def blur_near(light: Light, start: int, step: int, count: int) -> None:
    """By one corner either way."""
    before = light.near[start]
    for n in range(count):
        at = start + n * step
        here = light.near[at]
        after = light.near[at + step] if n + 1 < count else here
        light.near[at] = (before + after) * 0.25 + here * 0.5
        before = here


@kernel
def settle_corner(light: Light, canvas: Canvas, column: int, row: int) -> None:
    """Add up a corner's light, and have the tiles around it redrawn if that has changed."""
    dx = (column * TILE - light.flash_x) / FLASH_CELLS
    dy = (row * TILE - light.flash_y) / FLASH_CELLS
    flash = light.flash_strength / (255.0 * (1.0 + dx * dx + dy * dy))
    corner, color = corner_at(light, column, row), Color(light.flash_color)
    result = radiance(
        take_level(light, in_channel(light, RED, corner), flash * color.red),
        take_level(light, in_channel(light, GREEN, corner), flash * color.green),
        take_level(light, in_channel(light, BLUE, corner), flash * color.blue),
    )
    old = light_at(light, corner)
    if result.red_blue == old.red_blue and result.green == old.green:
        return
    light.red_blue[corner], light.green[corner] = result
    for tile_row in range(max(row - 1, 0), min(row + 1, canvas.tiles_down)):
        for tile_column in (column - 1, column):
            if 0 <= tile_column < canvas.tiles_across:
                canvas.redraw[tile_number(canvas, tile_column, tile_row)] = 1


@kernel
def take_level(light: Light, at: int, flash: float) -> int:
    """It levels off, so that many lights together do not wash the picture out."""
    amount = light.near[at] * NEAR_SHARE + light.far[at] * FAR_SHARE + flash
    light.near[at] = 0.0
    level = max(int(FULL_LIGHT * light.strength * amount / (1.0 + amount)) - FAINTEST, 0)
    return level - level % 2  # coarser steps mean fewer tiles to redraw
