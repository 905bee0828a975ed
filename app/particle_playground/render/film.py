"""The long exposure: film keeps the paths of the lights, and slowly lets them go."""

from ..kernel import entry, kernel
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from ..particles.walk import is_sound
from .brushes import shine
from .pixels import Frame, brightest, dim, note_painted
from .sprites import blink

LONGEST_STROKE = 64  # pixels in one frame


@kernel
def burn_in(film: Frame, x: float, y: float, color: int, share: float) -> None:
    """Film keeps the brightest light that it saw, so that a slow one does not burn to white."""
    if not (1.0 <= x < film.width - 1 and 1.0 <= y < film.height - 1):
        return
    note_painted(film, int(x) - 1, int(y) - 1, int(x) + 2, int(y) + 2)
    for row in range(int(y) - 1, int(y) + 2):
        for column in range(int(x) - 1, int(x) + 2):
            away = (column + 0.5 - x) * (column + 0.5 - x) + (row + 0.5 - y) * (row + 0.5 - y)
            light = dim(color, int(max(1.0 - 0.8 * away, 0.0) * share * 210.0))
            at = row * film.width + column
            film.pixels[at] = brightest(film.pixels[at], light)


@entry
def expose(film: Frame, pool: Pool, zoom: float, seconds: float) -> None:
    """Draw where each light has been in the last `seconds`."""
    for i in range(pool.count):
        if not (flags_of(pool, i) & Flag.SHINES and is_sound(pool, i)):
            continue
        lived = share_lived(pool, i)
        share = opacity_of(pool, i, lived) * min(radius_of(pool, i, lived) * zoom, 1.0)
        share *= blink(film, pool, i)
        back = 0.0 if pool.struck[i] else min(seconds, pool.age[i])
        pixels = max(abs(pool.vx[i]), abs(pool.vy[i])) * back * zoom
        steps = int(min(pixels, float(LONGEST_STROKE))) + 1
        for step in range(steps):
            x = (pool.x[i] - pool.vx[i] * back * step / steps) * zoom
            y = (pool.y[i] - pool.vy[i] * back * step / steps) * zoom
            burn_in(film, x, y, color_of(pool, i, lived), share)


@entry
def move_picture(old: Frame, new: Frame) -> None:
    """Onto a blank film of another scale, which leaves the old one blank."""
    for y in range(old.height):
        for x in range(old.width):
            light = old.pixels[y * old.width + x]
            if not light:
                continue
            old.pixels[y * old.width + x] = 0
            left = x * new.patch // old.patch
            top = y * new.patch // old.patch
            right = max((x + 1) * new.patch // old.patch, left + 1)
            bottom = max((y + 1) * new.patch // old.patch, top + 1)
            note_painted(new, left, top, right, bottom)
            for row in range(top, bottom):
                for at in range(row * new.width + left, row * new.width + right):
                    new.pixels[at] = brightest(new.pixels[at], light)


@entry
def develop(frame: Frame, film: Frame, kept: int) -> bool:
    """Add the film to the frame, keeping `kept` 256ths of it. Returns whether it held anything."""
    held = False
    for top in range(0, frame.height, frame.patch):
        for left in range(0, frame.width, frame.patch):
            patch = frame.patch_of[top] * frame.patches_across + frame.patch_of[left]
            if not film.painted[patch]:
                continue
            remains = 0
            for y in range(top, min(top + frame.patch, frame.height)):
                start = y * frame.width + left
                for at in range(start, start + min(frame.patch, frame.width - left)):
                    if film.pixels[at]:
                        exposed = dim(film.pixels[at], kept)
                        film.pixels[at] = exposed
                        shine(frame, at, exposed)
                        remains |= exposed
            film.painted[patch] = int(remains != 0)
            frame.painted[patch] = 1
            held = True
    return held
