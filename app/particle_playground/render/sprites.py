"""Draws particles, each in its effect's shape."""

import math

from ..chance import scramble
from ..kernel import entry, kernel
from ..particles.effect import SPRITES
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from ..particles.walk import is_sound
from .brushes import SPECK_RADIUS, disc, dot, glint, glow, plot, puff, speck, tail
from .pixels import Frame, blend, dim, note_painted, sine

DISC, GLOW, STREAK, PUFF, SQUARE, SHARD, STAR, LEAF, BALLOON = range(len(SPRITES))
STREAK_SECONDS, LONGEST_STREAK = 0.13, 14.0  # and cells
# A crowd past these limits is a blaze or a fog anyway, so the rest of it is drawn small.
MOST_HALOS, MOST_SMOOTH = 2500, 20_000
MOST_COATS, SMALL_RADIUS = 4.0, 3.0  # times the frame's area; pixels
BEATS_PER_SECOND, SLOW_BEATS_PER_SECOND = 9.0, 5.0  # a flash takes two
LARGE_CELLS = 6.0  # anything larger blinks slowly
SPECK_SHARE = 256 / SPECK_RADIUS
STRING = 0xB0A8A0


@kernel
def inside_by(sprite: int, u: float, v: float, radius: float) -> float:
    """About how many pixels inside a sprite's outline a point is, along the sprite's own axes."""
    if sprite == SQUARE:
        return min(radius - abs(u), 0.65 * radius - abs(v))
    if sprite == SHARD:
        return min(u + 0.5 * radius, 0.4 * (radius - u) - 0.92 * abs(v))
    if sprite == STAR:
        return (math.sqrt(radius) * 1.08 - math.sqrt(abs(u)) - math.sqrt(abs(v))) * 1.6
    if sprite == LEAF:
        return min(0.5 * (radius - u * u / radius) - abs(v), radius - abs(u))
    narrower = 1.1 + 0.16 * v / radius  # a balloon, which tapers to its knot
    return radius - math.sqrt(u * u * narrower * narrower + v * v * 0.92)


@kernel
def turns_of(pool: Pool, i: int) -> float:
    """Each spins at its own pace, until it lies on something."""
    spin = pool.spin[pool.style[i]]
    if spin == 0.0:
        return 0.0
    lying = pool.struck[i] != 0 and pool.vy[i] == 0.0
    spun = 0.0 if lying else pool.age[i] * spin * (pool.phase[i] * 2.0 - 0.7)
    return pool.phase[i] * 9.0 + spun


@kernel
def figure(
    frame: Frame, pool: Pool, i: int, x: float, y: float, radius: float, share: float
) -> None:
    """Any sprite that is not made of discs. Those that spin also tumble, and so turn edge-on."""
    sprite = pool.sprite[pool.style[i]]
    color = color_of(pool, i, share_lived(pool, i))
    adds = flags_of(pool, i) & Flag.ADDS != 0
    turns = 0.0 if sprite == BALLOON else turns_of(pool, i)
    thinness = 1.0
    if turns != 0.0 and sprite != STAR:
        facing = 0.3 + 0.7 * abs(sine(turns * 1.7))
        thinness = 1.0 / facing
        color = dim(color, int(120.0 + 136.0 * facing))
    along = sine(turns + 0.25)
    across = sine(turns)
    reach = radius * 1.2 + 0.5
    left = max(int(x - reach), 0)
    top = max(int(y - reach), 0)
    right = min(int(x + reach) + 1, frame.width)
    bottom = min(int(y + reach) + 1, frame.height)
    if left >= right or top >= bottom:
        return
    note_painted(frame, left, top, right, bottom)
    for row in range(top, bottom):
        dy = row + 0.5 - y
        for column in range(left, right):
            dx = column + 0.5 - x
            u = dx * along + dy * across
            v = (dy * along - dx * across) * thinness
            covered = min(inside_by(sprite, u, v, radius) + 0.5, 1.0)
            if covered > 0.0:
                shown = rounded(color, u / radius, v / radius) if sprite == BALLOON else color
                plot(frame, row * frame.width + column, shown, int(covered * share * 256.0), adds)


@kernel
def rounded(color: int, u: float, v: float) -> int:
    """Shading for a ball lit from the upper left."""
    away = (u + 0.35) * (u + 0.35) + (v + 0.4) * (v + 0.4)
    gleam = int(max(1.0 - away * 7.0, 0.0) * 150.0)
    return blend(dim(color, int(max(256.0 - away * 55.0, 90.0))), 0xFFFFFF, gleam)


@kernel
def blink(frame: Frame, pool: Pool, i: int) -> float:
    """Each particle blinks to its own beat, so that a whole burst never flashes at once."""
    flicker = pool.flicker[pool.style[i]]
    is_large = pool.size[i] * max(pool.end_size[pool.style[i]], 1.0) > LARGE_CELLS
    beat = pool.age[i] / frame.haste * (SLOW_BEATS_PER_SECOND if is_large else BEATS_PER_SECOND)
    beat += pool.phase[i] * 4096.0
    if frame.is_gentle:
        return 1.0 - flicker * (0.3 + 0.3 * sine(beat / 8.0))
    return 1.0 if scramble(int(beat)) & 0xFF00 < 0x6000 else 1.0 - flicker


@kernel
def streak_seconds(pool: Pool, i: int) -> float:
    """How far back in time a streak reaches. One that has just bounced has none."""
    fastest = max(abs(pool.vx[i]), abs(pool.vy[i]), abs(pool.vz[i]), 1.0)
    seconds = min(STREAK_SECONDS * max(pool.size[i], 1.0), LONGEST_STREAK / fastest, pool.age[i])
    return 0.0 if pool.struck[i] else seconds


@kernel
def draw_sprite(
    frame: Frame, pool: Pool, i: int, x: float, y: float, vx: float, vy: float, zoom: float
) -> None:
    """Position and velocity are in pixels, and `zoom` is the pixels that a cell takes."""
    style = pool.style[i]
    lived = share_lived(pool, i)
    radius = radius_of(pool, i, lived) * zoom
    share = opacity_of(pool, i, lived)
    if pool.flicker[style] > 0.0:
        share *= blink(frame, pool, i)
    if share <= 0.0 or radius <= 0.0:
        return
    sprite = pool.sprite[style]
    color = color_of(pool, i, lived)
    adds = pool.flags[style] & Flag.ADDS != 0
    if radius > SMALL_RADIUS:
        frame.area += 4.0 * radius * radius
        if frame.area > MOST_COATS * frame.width * frame.height:
            radius = SMALL_RADIUS
    if sprite == DISC:
        disc(frame, x, y, radius, color, share, adds)
    elif sprite == PUFF:
        puff(frame, x, y, radius, color, share, adds)
    elif sprite == BALLOON:
        for bead in range(int(2.0 * radius)):
            wave = sine(bead / (2.5 * radius) - pool.age[i] * 0.5) * bead * 0.07
            disc(frame, x + wave, y + 2.0 * radius + bead, 0.3, STRING, share, adds)
        figure(frame, pool, i, x, y + radius, radius, share)
    elif sprite > STREAK and not (sprite == STAR and adds):
        figure(frame, pool, i, x, y, radius, share)
    elif adds and frame.halos >= MOST_HALOS:
        speck(frame, x, y, dim(color, int(share * 256.0)))
    elif sprite == STAR:
        frame.halos += 1
        turns = turns_of(pool, i)
        glint(frame, x, y, radius * sine(turns + 0.25), radius * sine(turns), color, share)
    else:
        frame.halos += int(adds)
        if sprite == STREAK:
            back = -streak_seconds(pool, i)
            tail(frame, x, y, vx * back, vy * back, color, share * min(radius, 1.0), adds)
        if adds or sprite == GLOW:
            glow(frame, x, y, radius, color, share, adds)
        else:
            disc(frame, x, y, radius, color, share, adds)


@kernel
def spark_light(pool: Pool, i: int, zoom: float) -> int:
    """All the light of a particle that is too small to have a shape."""
    lived = share_lived(pool, i)
    share = opacity_of(pool, i, lived) * pool.size[i] * zoom * SPECK_SHARE
    return dim(color_of(pool, i, lived), int(share))


@kernel
def is_speck(pool: Pool, i: int, zoom: float) -> bool:
    return flags_of(pool, i) & Flag.PLAIN_LIGHT != 0 and pool.size[i] * zoom <= SPECK_RADIUS


@entry
def draw_particles(frame: Frame, pool: Pool, zoom: float) -> None:
    frame.halos = 0
    frame.area = 0.0
    for i in range(pool.count):
        x = pool.x[i] * zoom
        y = pool.y[i] * zoom
        if not (0.0 <= x < frame.width and 0.0 <= y < frame.height):
            continue
        if is_speck(pool, i, zoom):
            light = spark_light(pool, i, zoom)
            if i < MOST_SMOOTH:
                speck(frame, x, y, light)
            else:
                dot(frame, x, y, light)
        elif is_sound(pool, i):
            draw_sprite(frame, pool, i, x, y, pool.vx[i] * zoom, pool.vy[i] * zoom, zoom)
