"""Lists the particles and figures as they look now, for the page's GPU to draw.

`web/gpu/particles.wgsl` reads these records.
"""

import math

from ..grid.site import Site
from ..grid.state import Grid
from ..kernel import F32, I32, Bits, Packed, State, entry, independent, kernel
from ..kernel import Flag as Bit
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from .canvas import Canvas, Tile
from .figures import (
    CELL_LIGHT,
    HALO_CELLS,
    MIDDLE,
    Figures,
    axes_of,
    color_at,
    own_color,
    picture_of,
    shines,
    visit_figures,
)
from .frame import Frame, Point
from .light import glow_of
from .pixels import with_alpha
from .sprites import FIRST_PICTURE, GLOW, STREAK, blink, is_speck, streak_seconds, turns_of

SPECK_WORDS, SPRITE_WORDS = 3, 7
BLOCK = 255  # the shape of one square of a figure
WHOLE = 0xFFFF  # of a share that has 16 bits
SPECK_STEPS, LARGEST_SPECK = 4096, 3.0  # in a cell of a speck's radius; cells
FARTHEST = 1e6  # cells
# Fog that has covered the world so many times would only stall the GPU, so the rest is drawn small.
MOST_COATS, SMALL_CELLS = 32.0, 3.0


class Halves(Packed):
    low = Bits(0, 16)
    high = Bits(16, 16)


class Manner(Packed):
    shape = Bits(0, 8)
    adds = Bit(8)
    shine = Bits(16, 16)  # the light that it throws on the world, of WHOLE


class Instances(State):
    """The count of sprites goes on past their room, which tells how much they need."""

    speck_count: int
    specks: (
        I32  # three columns: place, in shares of the world; colour and opacity; radius and shine
    )
    sprite_count: int
    sprite_room: int
    numbers: F32  # x, y, radius, and two for its pose; and then, through `words`:
    words: I32  # colour and opacity; a `Manner`
    pictures: int  # the slots of the atlas that are needed
    area: float  # in cells, of the large sprites so far
    shows_glow: int


@kernel
def shine_of(amount: float) -> int:
    """From what each level of a colour's channel gives to a `Light`."""
    return int(max(amount, 0.0) * (255.0 * WHOLE))


@kernel
def add_sprite(
    out: Instances, centre: Point, radius: float, pose: Point, color: int, manner: Manner
) -> None:
    at = out.sprite_count * SPRITE_WORDS
    out.sprite_count += 1
    if out.sprite_count <= out.sprite_room:
        for number in (centre.x, centre.y, radius, pose.x, pose.y):
            out.numbers[at] = number
            at += 1
        out.words[at], out.words[at + 1] = color, manner.bits


@entry
def list_particles(grid: Grid, pool: Pool, frame: Frame, zoom: float, out: Instances) -> None:
    """Most of a firework is plain light, which gets the shorter record of a speck.

    Every particle has one, so that they can be made side by side. A sprite's has no radius.
    """
    count, specks = pool.count, 0
    across, down = WHOLE / grid.width, WHOLE / grid.height
    for i in independent(count):
        particle, size = Particle(pool, i), Halves()
        x, y = particle.x * across, particle.y * down
        is_inside = (x >= 0.0) & (x < WHOLE) & (y >= 0.0) & (y < WHOLE)
        is_small = (particle.size > 0.0) & (particle.size <= LARGEST_SPECK)
        if particle.has(Flag.PLAIN_LIGHT) & is_inside & is_small:
            look = particle.look
            radius, opacity = look.radius, look.opacity
            shine = shine_of(glow_of(radius, opacity, particle.age))
            if is_speck(particle, zoom):  # a disc with as much light as the worker would give it
                radius = math.sqrt(particle.size * (1.0 / (math.pi * zoom)))
            out.specks[i] = Halves().but(low=int(x), high=int(y)).bits
            out.specks[count + i] = with_alpha(look.color, int(opacity * 255.0))
            steps = max(int(radius * SPECK_STEPS), 1)
            size = size.but(low=steps, high=shine if particle.has(Flag.SHINES) else 0)
            specks += 1
        out.specks[2 * count + i] = size.bits
    out.speck_count = count if specks else 0
    for i in range(count if specks < count else 0):
        if not out.specks[2 * count + i]:
            list_sprite(grid, Particle(pool, i), frame, out)


@kernel
def list_sprite(grid: Grid, particle: Particle, frame: Frame, out: Instances) -> None:
    """A streak's pose is the way to the end of its tail. Any other's is its turns and its age."""
    pool, look = particle.pool, particle.look
    shape, radius, opacity = pool.sprite[particle.style], look.radius, look.opacity
    is_sane = particle.has_sane_velocity and abs(particle.x) + abs(particle.y) < FARTHEST
    if not (is_sane and opacity > 0.0 and radius > 0.0):
        return
    shine = shine_of(glow_of(radius, opacity, particle.age)) if particle.has(Flag.SHINES) else 0
    if pool.flicker[particle.style] > 0.0:
        opacity *= blink(frame, particle)
    if radius > SMALL_CELLS:
        out.area += 4.0 * radius * radius
        if out.area > MOST_COATS * grid.width * grid.height:
            radius = SMALL_CELLS
    pose = Point(turns_of(particle), particle.age)
    if shape == STREAK:
        pose = Point(particle.vx, particle.vy).times(-streak_seconds(particle))
    out.pictures = max(out.pictures, shape - FIRST_PICTURE + 1)
    color = with_alpha(look.color, int(opacity * 255.0))
    manner = Manner().but(shape=shape, adds=particle.has(Flag.ADDS), shine=shine)
    add_sprite(out, Point(particle.x, particle.y), radius, pose, color, manner)


@entry
def list_figures(grid: Grid, canvas: Canvas, figures: Figures, out: Instances) -> None:
    for row in range(canvas.tiles_down):
        for column in range(canvas.tiles_across):
            tile = Tile(grid, canvas, column, row)
            if canvas.figured[tile.number]:
                visit_figures(tile, figures, list_figure, out)


@kernel
def list_figure(here: Site, tile: Tile, figures: Figures, out: Instances) -> None:
    centre = Point(here.x + 0.5, here.y + 0.5)
    if figures.pictures[here.kind]:
        list_blocks(here, figures, centre, out)
    if out.shows_glow and shines(here, figures):
        glow = figures.glow[here.kind]
        color = with_alpha(own_color(tile.canvas, here), min(glow, 255))
        halo = Manner().but(shape=GLOW, adds=True, shine=shine_of(glow * (CELL_LIGHT / 256)))
        add_sprite(out, centre, HALO_CELLS, Point(0.0, 0.0), color, halo)


@kernel
def list_blocks(here: Site, figures: Figures, centre: Point, out: Instances) -> None:
    """A block's pose is the way that its figure faces."""
    ahead, under = axes_of(here)
    picture = picture_of(here, figures.pictures[here.kind])
    reach = min(figures.reach[here.kind], MIDDLE)
    for row in range(-reach, reach + 1):
        for column in range(-reach, reach + 1):
            color = color_at(figures, here.kind, picture, column + MIDDLE, row + MIDDLE)
            if color:
                x = centre.x + column * ahead.x + row * under.x
                y = centre.y + column * ahead.y + row * under.y
                add_sprite(out, Point(x, y), 0.5, ahead, color, Manner().but(shape=BLOCK))
