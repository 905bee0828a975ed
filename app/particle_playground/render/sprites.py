"""Draws particles at sub-pixel positions, with smooth edges."""

import math
from enum import IntEnum

from ..chance import scramble
from ..kernel import kernel
from ..particles.effect import SPRITES
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from .pixels import OPAQUE, Frame, add, blend, brightest, dim, sine

DISC, STREAK, PUFF, SQUARE, SHARD, STAR, LEAF, BALLOON = range(len(SPRITES))
LEAST_RADIUS = 0.75  # pixels; anything smaller is drawn fainter instead
STREAK_SECONDS, LONGEST_STREAK = 0.022, 12.0
BLINKS_PER_SECOND = 9.0
STRING = 0xB0A8A0


class Pen(IntEnum):
    COVER = 0
    ADD = 1
    KEEP = 2


@kernel
def plot(frame: Frame, at: int, color: int, share: int, pen: int) -> None:
    under = frame.pixels[at]
    if pen == Pen.ADD:
        frame.pixels[at] = add(under, dim(color, share)) | OPAQUE
    elif pen == Pen.COVER:
        frame.pixels[at] = blend(under, color, share) | OPAQUE
    else:
        frame.pixels[at] = brightest(under, dim(color, share * 5 >> 3))


@kernel
def note_painted(frame: Frame, left: int, top: int, right: int, bottom: int) -> None:
    per_pixel = 1.0000001 / frame.patch
    for row in range(int(top * per_pixel), int((bottom - 1) * per_pixel) + 1):
        for column in range(int(left * per_pixel), int((right - 1) * per_pixel) + 1):
            frame.painted[row * frame.patches_across + column] = 1


@kernel
def disc(
    frame: Frame, x: float, y: float, radius: float, color: int, share: float, pen: int
) -> None:
    """Coverage falls from one to nothing across the last pixel, with no square root taken."""
    if radius < LEAST_RADIUS:
        share *= radius / LEAST_RADIUS
        radius = LEAST_RADIUS
    reach = radius + 0.45
    left = max(int(x - reach + 0.5), 0)
    top = max(int(y - reach + 0.5), 0)
    right = min(int(x + reach + 0.5), frame.width)
    bottom = min(int(y + reach + 0.5), frame.height)
    if left >= right or top >= bottom:
        return
    note_painted(frame, left, top, right, bottom)
    most = int(share * 256.0)
    slope = share * 128.0 / radius
    for row in range(top, bottom):
        dy = row + 0.5 - y
        spare = reach * reach - dy * dy
        for column in range(left, right):
            dx = column + 0.5 - x
            covered = max(min(int((spare - dx * dx) * slope), most), 0)
            plot(frame, row * frame.width + column, color, covered, pen)


@kernel
def inside_by(sprite: int, u: float, v: float, radius: float) -> float:
    """About how many pixels inside a sprite's outline a point is, along the sprite's own axes."""
    if sprite == PUFF:
        spare = max(1.0 - (u * u + v * v) / (radius * radius), 0.0)
        return spare * spare - 0.5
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
def figure(
    frame: Frame, pool: Pool, i: int, x: float, y: float, radius: float, share: float
) -> None:
    """Any sprite that is not made of discs. Those that spin also tumble, and so turn edge-on."""
    sprite = pool.sprite[pool.style[i]]
    color = color_of(pool, i, share_lived(pool, i))
    pen = pen_of(frame, pool, i)
    spin = pool.spin[pool.style[i]]
    lying = pool.struck[i] != 0 and pool.vy[i] == 0.0
    turns = 0.0
    thinness = 1.0
    if spin > 0.0 and sprite != BALLOON:
        turns = pool.phase[i] * 9.0 + (
            0.0 if lying else pool.age[i] * spin * (pool.phase[i] * 2.0 - 0.7)
        )
        if sprite != STAR and sprite != PUFF:
            facing = 0.3 + 0.7 * abs(sine(turns * 1.7))
            thinness = 1.0 / facing
            color = dim(color, int(120.0 + 136.0 * facing))
    along = sine(turns + 0.25)
    across = sine(turns)
    reach = radius * 1.2 + 1.0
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
                plot(frame, row * frame.width + column, shown, int(covered * share * 256.0), pen)


@kernel
def rounded(color: int, u: float, v: float) -> int:
    """Shading for a ball lit from the upper left."""
    away = (u + 0.35) * (u + 0.35) + (v + 0.4) * (v + 0.4)
    gleam = int(max(1.0 - away * 7.0, 0.0) * 150.0)
    return blend(dim(color, int(max(256.0 - away * 55.0, 90.0))), 0xFFFFFF, gleam)


@kernel
def pen_of(frame: Frame, pool: Pool, i: int) -> int:
    return Pen.KEEP if frame.keeps_brightest else flags_of(pool, i) & Flag.ADDS


@kernel
def blink(pool: Pool, i: int, gently: bool) -> float:
    """Each particle blinks to its own beat, so that a whole burst never flashes at once."""
    flicker = pool.flicker[pool.style[i]]
    beat = pool.age[i] * BLINKS_PER_SECOND + pool.phase[i] * 64.0
    if gently:
        return 1.0 - flicker * (0.3 + 0.3 * sine(beat / 8.0))
    return (
        1.0 if scramble(int(beat) + int(pool.phase[i] * 1e6)) & 0xFF00 < 0x6000 else 1.0 - flicker
    )


@kernel
def draw_particle(
    frame: Frame, pool: Pool, i: int, x: float, y: float, zoom: float, gently: bool
) -> None:
    style = pool.style[i]
    lived = share_lived(pool, i)
    radius = radius_of(pool, i, lived) * zoom
    share = opacity_of(pool, i, lived)
    if pool.flicker[style] > 0.0:
        share *= blink(pool, i, gently)
    sprite = pool.sprite[style]
    color = color_of(pool, i, lived)
    pen = pen_of(frame, pool, i)
    if share <= 0.0 or radius <= 0.0:
        return
    if sprite == DISC:
        disc(frame, x, y, radius, color, share, pen)
    elif sprite == STREAK:
        fastest = max(abs(pool.vx[i]), abs(pool.vy[i]), 1.0)
        seconds = min(STREAK_SECONDS, LONGEST_STREAK / fastest, pool.age[i]) * zoom
        dots = int(min(fastest * seconds / max(radius, 1.0), 24.0)) + 1
        for dot in range(dots):
            back = dot / dots
            dot_x = x - pool.vx[i] * seconds * back
            dot_y = y - pool.vy[i] * seconds * back
            disc(frame, dot_x, dot_y, radius * (1.0 - 0.5 * back), color, share * (1.0 - back), pen)
    elif sprite == BALLOON:
        for dot in range(int(2.0 * radius)):
            wave = sine(dot / (2.5 * radius) - pool.age[i] * 0.5) * dot * 0.07
            disc(frame, x + wave, y + 2.0 * radius + dot, 0.3, STRING, share, pen)
        figure(frame, pool, i, x, y + radius, radius, share)
    else:
        figure(frame, pool, i, x, y, radius, share)


@kernel
def draw_particles(frame: Frame, pool: Pool, zoom: float, gently: bool) -> None:
    for i in range(pool.count):
        x = pool.x[i] * zoom
        y = pool.y[i] * zoom
        moves = abs(pool.vx[i]) + abs(pool.vy[i]) < 1e12  # a script may have written anything
        shown = flags_of(pool, i) & Flag.ADDS != 0 or not frame.keeps_brightest
        if moves and shown and 0.0 <= x < frame.width and 0.0 <= y < frame.height:
            draw_particle(frame, pool, i, x, y, zoom, gently)
