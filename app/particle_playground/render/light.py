"""Light, worked out at the corners of tiles. Drawing spreads it smoothly between them."""

from ..grid.legacy import TILE
from ..kernel import F32, I32, State, Table, entry, kernel
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from .looks import Canvas

FULL_LIGHT = 1000  # times a tile's 64 cells, and dithered, it still fits in 16 bits
FAINTEST = 5  # less is not drawn, which spares the tiles that are far from any light
FAR_DECAY, NEAR_SHARE, FAR_SHARE = 0.72, 0.45, 1.7
PARTICLE_GLOW = 1 / 2200
KINDLING_SECONDS = 0.4  # a burst's glow comes up over this long, so that a volley cannot strobe
FLASH_CELLS = 130.0


class Light(State):
    across: int
    down: int
    near: F32  # red, green and blue for each corner
    far: F32
    red_blue: I32  # the result, up to FULL_LIGHT; blue is in the high half
    green: I32
    dither: Table  # for both halves at once

    flash_x: float
    flash_y: float
    flash_color: int
    flash_strength: float


@entry
def gather_cells(light: Light, canvas: Canvas) -> None:
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = 2 * (row * canvas.tiles_across + column)
            if canvas.glow[tile] > 0.0:
                corner = 3 * (row * light.across + column)
                share(light, corner, 0.5, 0.5, canvas.glow[tile])
                share(light, corner + 1, 0.5, 0.5, canvas.glow[tile + 1] * 0.8)
                share(light, corner + 2, 0.5, 0.5, canvas.glow[tile + 1] * 0.15)


@kernel
def share(light: Light, at: int, right: float, down: float, amount: float) -> None:
    """Split light between the four corners around it."""
    below = at + 3 * light.across
    light.near[at] += amount * (1.0 - right) * (1.0 - down)
    light.near[at + 3] += amount * right * (1.0 - down)
    light.near[below] += amount * (1.0 - right) * down
    light.near[below + 3] += amount * right * down


@entry
def gather_particles(light: Light, pool: Pool) -> None:
    for i in range(pool.count):
        if not flags_of(pool, i) & Flag.SHINES:
            continue
        x = pool.x[i] / TILE
        y = pool.y[i] / TILE
        if not (0.0 <= x < light.across - 1 and 0.0 <= y < light.down - 1):
            continue
        lived = share_lived(pool, i)
        color = color_of(pool, i, lived)
        amount = min(radius_of(pool, i, lived), 1.6) * opacity_of(pool, i, lived) * PARTICLE_GLOW
        amount *= min(0.2 + pool.age[i] / KINDLING_SECONDS, 1.0)
        corner = 3 * (int(y) * light.across + int(x))
        for channel in range(3):
            level = color >> 8 * channel & 255
            share(light, corner + channel, x - int(x), y - int(y), amount * level)


@kernel
def smear(light: Light, start: int, step: int, count: int) -> None:
    """Blur a line of `far` there and back. Twice over, in both directions, looks round."""
    for _ in range(4):
        red = 0.0
        green = 0.0
        blue = 0.0
        for _ in range(count):
            red = red * FAR_DECAY + light.far[start] * (1.0 - FAR_DECAY) + 1e-9
            green = green * FAR_DECAY + light.far[start + 1] * (1.0 - FAR_DECAY) + 1e-9
            blue = blue * FAR_DECAY + light.far[start + 2] * (1.0 - FAR_DECAY) + 1e-9
            light.far[start] = red
            light.far[start + 1] = green
            light.far[start + 2] = blue
            start += step
        step = -step
        start += step


@kernel
def soften(light: Light, start: int, step: int, count: int) -> None:
    """Blur a line of `near` by one corner either way."""
    before = light.near[start]
    for n in range(count):
        here = light.near[start]
        after = light.near[start + step] if n + 1 < count else here
        light.near[start] = (before + after) * 0.25 + here * 0.5
        before = here
        start += step


@kernel
def mark_around(canvas: Canvas, column: int, row: int) -> None:
    for tile_row in range(max(row - 1, 0), min(row + 1, canvas.tiles_down)):
        for tile_column in range(max(column - 1, 0), min(column + 1, canvas.tiles_across)):
            canvas.redraw[tile_row * canvas.tiles_across + tile_column] = 1


@kernel
def level_of(light: Light, corner: int, channel: int, flash: float) -> int:
    """It levels off, so that many lights together do not wash the picture out."""
    at = 3 * corner + channel
    amount = light.near[at] * NEAR_SHARE + light.far[at] * FAR_SHARE
    amount += flash * (light.flash_color >> 8 * channel & 255)
    light.near[at] = 0.0
    return max(int(FULL_LIGHT * amount / (1.0 + amount)) - FAINTEST, 0) & -2


@entry
def spread_light(light: Light, canvas: Canvas) -> None:
    """From `near`, which holds what was gathered, to the result. Leaves `near` clear."""
    stride = 3 * light.across
    for at in range(stride * light.down):
        light.far[at] = light.near[at]
    for row in range(light.down):
        smear(light, row * stride, 3, light.across)
        for channel in range(3):
            soften(light, row * stride + channel, 3, light.across)
    for column in range(light.across):
        smear(light, 3 * column, stride, light.down)
        for channel in range(3):
            soften(light, 3 * column + channel, stride, light.down)
    for row in range(light.down):
        for column in range(light.across):
            dx = (column * TILE - light.flash_x) / FLASH_CELLS
            dy = (row * TILE - light.flash_y) / FLASH_CELLS
            flash = light.flash_strength / (255.0 * (1.0 + dx * dx + dy * dy))
            corner = row * light.across + column
            red_blue = level_of(light, corner, 0, flash) | level_of(light, corner, 2, flash) << 16
            green = level_of(light, corner, 1, flash)
            if red_blue != light.red_blue[corner] or green != light.green[corner]:
                light.red_blue[corner] = red_blue
                light.green[corner] = green
                mark_around(canvas, column, row)
