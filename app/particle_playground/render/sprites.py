"""Draws particles, each in its effect's shape."""

import math
from typing import NamedTuple

from ..common.colors import rgb
from ..kernel import TABLE_SIZE, entry, independent, kernel, rare
from ..particles.effect import SPRITES
from ..particles.particle import Particle
from ..particles.pool import WHITE, Flag, Pool
from .blots import any_glow, disc, glint, puff, spread_wide_glows
from .brushes import FINE, SPECK_RADIUS, Ink, dot, fine_speck, plot, speck, tail
from .frame import Box, Frame, Point, greyed, note_painted, pixel_at
from .pixels import blend, dim
from .stickers import draw_sticker
from .waves import cosine, noise, sine

DISC, GLOW, STREAK, PUFF, SQUARE, SHARD, STAR, LEAF, BALLOON = range(len(SPRITES))
FIRST_PICTURE = len(SPRITES)
STREAK_SECONDS, LONGEST_STREAK = 0.13, 14.0  # and cells
SPRITE_REACH = 4.0  # radii, at most: to the end of a balloon's string
# A crowd past these limits is a blaze or a fog anyway, so the rest of it is drawn small.
MOST_HALOS, MOST_LETTER_HALOS, MOST_SMOOTH = 2500, 12_000, 20_000
MOST_COATS, SMALL_RADIUS = 4.0, 3.0  # times the frame's area; pixels
BEATS_PER_SECOND, SLOW_BEATS_PER_SECOND = 9.0, 5.0  # a flash takes two
BRIGHT_BEATS = 96  # of 256
LARGE_CELLS = 6.0  # anything larger blinks slowly
SPECK_SHARE = 256 / SPECK_RADIUS
NO_SPECK = -1
STRING = rgb(160, 168, 176)


class Placement(NamedTuple):
    """Where a particle is in the frame, and how it moves there."""

    centre: Point
    velocity: Point
    zoom: float  # pixels a cell


@entry
def draw_particles(frame: Frame, pool: Pool, zoom: float, has_outside: bool) -> None:
    frame.halos, frame.letter_halos, frame.area = 0, 0, 0.0
    for first in range(0, pool.count, TABLE_SIZE):
        count = min(pool.count - first, TABLE_SIZE)
        for n in independent(count):
            prepare_speck(frame, n, Particle(pool, first + n), zoom)
        for n in range(count):
            x, y, light = frame.speck_x[n], frame.speck_y[n], frame.speck_light[n]
            if light == NO_SPECK:
                draw_if_seen(frame, Particle(pool, first + n), zoom, has_outside)
            elif first + n < MOST_SMOOTH:
                fine_speck(frame, x, y, light)
            else:
                dot(frame, x // FINE, y // FINE, light)
    spread_wide_glows(frame)


@kernel
def prepare_speck(frame: Frame, n: int, particle: Particle, zoom: float) -> None:
    """A batch at a time, so that the loop which draws them can wait for many pixels at once."""
    centre, light = Point(particle.x, particle.y).times(zoom), NO_SPECK
    if is_speck(particle, zoom) and centre.is_in(frame):
        light = speck_light(particle, zoom)
        frame.speck_x[n], frame.speck_y[n] = int(centre.x * FINE), int(centre.y * FINE)
    frame.speck_light[n] = light


@rare
def draw_if_seen(frame: Frame, particle: Particle, zoom: float, has_outside: bool) -> None:
    centre = Point(particle.x, particle.y).times(zoom)
    is_seen = centre.is_in(frame) or (has_outside and reaches_in(frame, particle, zoom))
    if is_seen and particle.has_sane_velocity:
        velocity = Point(particle.vx, particle.vy).times(zoom)
        draw_sprite(frame, particle, Placement(centre, velocity, zoom))


@rare
def reaches_in(frame: Frame, particle: Particle, zoom: float) -> bool:
    """Whether some of a sprite may show, though its centre is outside."""
    if is_speck(particle, zoom):
        return False
    is_streak = particle.pool.sprite[particle.style] == STREAK
    reach = particle.look.radius * SPRITE_REACH + (LONGEST_STREAK if is_streak else 1.0)
    is_level = -reach < particle.y < frame.height / zoom + reach
    return is_level and -reach < particle.x < frame.width / zoom + reach


@kernel
def is_speck(particle: Particle, zoom: float) -> bool:
    return particle.has(Flag.PLAIN_LIGHT) and particle.size * zoom <= SPECK_RADIUS


@kernel
def speck_light(particle: Particle, zoom: float) -> int:
    """All the light of a particle that is too small to have a shape."""
    look = particle.look
    return dim(look.color, int(look.opacity * particle.size * zoom * SPECK_SHARE))


@kernel
def draw_sprite(frame: Frame, particle: Particle, placement: Placement) -> None:
    pool, style, look = particle.pool, particle.style, particle.look
    centre, radius, opacity = placement.centre, look.radius * placement.zoom, look.opacity
    if pool.flicker[style] > 0.0:
        opacity *= blink(frame, particle)
    if opacity <= 0.0 or radius <= 0.0:
        return
    sprite, ink = pool.sprite[style], Ink(look.color, opacity, particle.has(Flag.ADDS))
    if frame.greying and not ink.adds and sprite < FIRST_PICTURE:
        ink = Ink(greyed(frame, ink.color), opacity, False)
    if radius > SMALL_RADIUS:
        frame.area += 4.0 * radius * radius
        if frame.area > MOST_COATS * frame.width * frame.height:
            radius = SMALL_RADIUS
    if sprite == DISC:
        disc(frame, centre, radius, ink)
    elif sprite >= FIRST_PICTURE:
        draw_sticker(frame, pool, sprite - FIRST_PICTURE, centre, radius, turns_of(particle), ink)
    elif sprite == PUFF:
        puff(frame, centre, radius, ink)
    elif sprite == BALLOON:
        draw_balloon(frame, particle, centre, radius, ink)
    elif sprite in (SQUARE, SHARD, LEAF) or (sprite == STAR and not ink.adds):
        draw_shape(frame, particle, centre, radius, ink)
    elif sprite == GLOW and particle.has(Flag.FIGURED) and frame.letter_halos < MOST_LETTER_HALOS:
        frame.letter_halos += 1
        any_glow(frame, centre, radius, ink)
    elif ink.adds and frame.halos >= MOST_HALOS:
        speck(frame, centre, dim(ink.color, int(opacity * 256.0)))
    elif sprite == STAR:
        frame.halos += 1
        turns = turns_of(particle)
        glint(frame, centre, Point(cosine(turns), sine(turns)).times(radius), ink)
    else:
        frame.halos += int(ink.adds)
        if sprite == STREAK:
            back = placement.velocity.times(-streak_seconds(particle))
            tail(frame, centre, back, ink.thinned(min(radius, 1.0)))
        if ink.adds or sprite == GLOW:
            any_glow(frame, centre, radius, ink)
        else:
            disc(frame, centre, radius, ink)


@kernel
def blink(frame: Frame, particle: Particle) -> float:
    """Each particle blinks to its own beat, so that a whole burst never flashes at once."""
    pool, style = particle.pool, particle.style
    is_large = particle.size * max(pool.end_size[style], 1.0) > LARGE_CELLS
    beat = particle.age / frame.haste * (SLOW_BEATS_PER_SECOND if is_large else BEATS_PER_SECOND)
    beat += particle.phase * 4096.0
    if frame.is_gentle:
        return 1.0 - pool.flicker[style] * (0.3 + 0.3 * sine(beat / 8.0))
    return 1.0 if noise(int(beat)) < BRIGHT_BEATS else 1.0 - pool.flicker[style]


@kernel
def streak_seconds(particle: Particle) -> float:
    """How far back in time a streak reaches. One that has just bounced has none."""
    if particle.impact.happened:
        return 0.0
    fastest = max(abs(particle.vx), abs(particle.vy), abs(particle.vz), 1.0)
    return min(STREAK_SECONDS * max(particle.size, 1.0), LONGEST_STREAK / fastest, particle.age)


@kernel
def turns_of(particle: Particle) -> float:
    """Each spins at its own pace, until it lies on something."""
    spin = particle.pool.spin[particle.style]
    if spin == 0.0:
        return 0.0
    is_lying = particle.impact.happened and particle.vy == 0.0
    spun = 0.0 if is_lying else particle.age * spin * (particle.phase * 2.0 - 0.7)
    return particle.phase * 9.0 + spun


@kernel
def draw_balloon(frame: Frame, balloon: Particle, top: Point, radius: float, ink: Ink) -> None:
    string = Ink(STRING, ink.opacity, ink.adds)
    for bead in range(int(2.0 * radius)):
        wave = sine(bead / (2.5 * radius) - balloon.age * 0.5) * bead * 0.07
        disc(frame, Point(top.x + wave, top.y + 2.0 * radius + bead), 0.3, string)
    draw_shape(frame, balloon, Point(top.x, top.y + radius), radius, ink)


@kernel
def draw_shape(frame: Frame, particle: Particle, centre: Point, radius: float, ink: Ink) -> None:
    """Any sprite that is not made of discs. Those that spin also tumble, and so turn edge-on."""
    sprite = particle.pool.sprite[particle.style]
    turns, thinness = 0.0 if sprite == BALLOON else turns_of(particle), 1.0
    color = ink.color
    if turns != 0.0 and sprite != STAR:
        facing = 0.3 + 0.7 * abs(sine(turns * 1.7))
        thinness, color = 1.0 / facing, dim(color, int(120.0 + 136.0 * facing))
    along, across = cosine(turns), sine(turns)
    x, y = centre
    reach = radius * 1.2 + 0.5
    box = Box(int(x - reach), int(y - reach), int(x + reach) + 1, int(y + reach) + 1).clipped(frame)
    if box.is_empty:
        return
    note_painted(frame, box)
    for row in range(box.top, box.bottom):
        dy = row + 0.5 - y
        for column in range(box.left, box.right):
            dx = column + 0.5 - x
            u, v = dx * along + dy * across, (dy * along - dx * across) * thinness
            covered = min(inside_by(sprite, u, v, radius) + 0.5, 1.0)
            if covered > 0.0:
                shown = ball_shaded(color, u / radius, v / radius) if sprite == BALLOON else color
                level = int(covered * ink.opacity * 256.0)
                plot(frame, pixel_at(frame, column, row), Ink(shown, ink.opacity, ink.adds), level)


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
def ball_shaded(color: int, u: float, v: float) -> int:
    """Lit from the upper left."""
    away = (u + 0.35) * (u + 0.35) + (v + 0.4) * (v + 0.4)
    gleam = int(max(1.0 - away * 7.0, 0.0) * 150.0)
    return blend(dim(color, int(max(256.0 - away * 55.0, 90.0))), WHITE, gleam)
