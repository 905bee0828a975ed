"""The long exposure: film keeps the paths of the lights, and slowly lets them go."""

from ..kernel import entry, independent, kernel
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from .frame import Box, Frame, Point, add_light, note_painted, patch_at, pixel_at
from .pixels import brightest, dim
from .sprites import blink

LONGEST_STROKE = 64.0  # pixels in one frame


@kernel
def burn_in(film: Frame, point: Point, color: int, share: float) -> None:
    """Film keeps the brightest light that it saw, so that a slow one does not burn to white."""
    x, y = point
    if not (1.0 <= x < film.width - 1 and 1.0 <= y < film.height - 1):
        return
    box = Box(int(x) - 1, int(y) - 1, int(x) + 2, int(y) + 2)
    note_painted(film, box)
    for row in range(box.top, box.bottom):
        for column in range(box.left, box.right):
            dx, dy, at = column + 0.5 - x, row + 0.5 - y, pixel_at(film, column, row)
            light = dim(color, int(max(1.0 - 0.8 * (dx * dx + dy * dy), 0.0) * share * 210.0))
            film.pixels[at] = brightest(film.pixels[at], light)


@entry
def expose(film: Frame, pool: Pool, zoom: float, seconds: float) -> None:
    """Draw where each light has been in the last `seconds`."""
    for i in range(pool.count):
        particle = Particle(pool, i)
        if not (particle.has(Flag.SHINES) and particle.has_sane_velocity):
            continue
        look, vx, vy = particle.look, particle.vx, particle.vy
        color = look.color
        share = look.opacity * min(look.radius * zoom, 1.0) * blink(film, particle)
        back = 0.0 if particle.impact.happened else min(seconds, particle.age)
        steps = int(min(max(abs(vx), abs(vy)) * back * zoom, LONGEST_STROKE)) + 1
        for step in range(steps):
            x, y = particle.x - vx * back * step / steps, particle.y - vy * back * step / steps
            burn_in(film, Point(x, y).times(zoom), color, share)


@entry
def move_picture(old: Frame, new: Frame) -> None:
    """Onto a blank film of another scale, which leaves the old one blank."""
    for y in range(old.height):
        for x in range(old.width):
            light = old.pixels[pixel_at(old, x, y)]
            if not light:
                continue
            old.pixels[pixel_at(old, x, y)] = 0
            left, top = x * new.patch // old.patch, y * new.patch // old.patch
            right = max((x + 1) * new.patch // old.patch, left + 1)
            bottom = max((y + 1) * new.patch // old.patch, top + 1)
            note_painted(new, Box(left, top, right, bottom))
            for row in range(top, bottom):
                for at in range(pixel_at(new, left, row), pixel_at(new, right, row)):
                    new.pixels[at] = brightest(new.pixels[at], light)


@entry
def develop(frame: Frame, film: Frame, kept: int) -> bool:
    """Add the film to the frame, keeping `kept` 256ths of it. Returns whether it held anything."""
    held = False
    for top in range(0, frame.height, frame.patch):
        for left in range(0, frame.width, frame.patch):
            patch = patch_at(frame, left, top)
            if film.painted[patch]:
                box = Box(left, top, left + frame.patch, top + frame.patch).clipped(frame)
                film.painted[patch] = int(develop_patch(frame, film, box, kept))
                frame.painted[patch] = 1
                held = True
    return held


@kernel
def develop_patch(frame: Frame, film: Frame, box: Box, kept: int) -> bool:
    """Returns whether any light is left in it."""
    remains = 0
    for y in range(box.top, box.bottom):
        for at in independent(pixel_at(frame, box.left, y), pixel_at(frame, box.right, y)):
            if film.pixels[at]:
                light = dim(film.pixels[at], kept)
                film.pixels[at] = light
                add_light(frame, at, light)
                remains |= light
    return remains != 0
