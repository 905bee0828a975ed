"""Round marks: discs, puffs and glows. Each pixel's strength goes by its distance from the middle.

A wide glow is so smooth that it is drawn on a coarse grid, which is then spread over the frame.
"""

from typing import NamedTuple

from ..kernel import independent, kernel
from .brushes import Ink, plot, tail
from .frame import (
    COARSE,
    DISC_PROFILES,
    PROFILE_STEPS,
    Box,
    Frame,
    Point,
    Profile,
    add_light,
    note_painted,
    pixel_at,
)
from .pixels import GREEN, RED_BLUE, add, dim, grey, strongest

LEAST_RADIUS = 0.75  # pixels; anything smaller is drawn fainter instead
HALO_REACH = 2.3  # times the radius
WIDE_REACH = 7.0 * COARSE  # pixels
REACH_UNITS = 16384.0  # a blot measures distances in so many parts of its reach
PROFILE_STEP = int(REACH_UNITS) ** 2 // 256  # of the square of such a distance


class Blot(NamedTuple):
    """The pixels of a round mark, and the way from its middle to the first of them."""

    box: Box
    dx: int
    dy: int
    step: int  # from one pixel to the next

    def away(self, column: int, row: int) -> int:
        """The square of the distance, so that no root is taken. It is 256 at the rim."""
        box, dx, dy, step = self
        dx, dy = dx + (column - box.left) * step, dy + (row - box.top) * step
        return (dx * dx + dy * dy) // PROFILE_STEP


@kernel
def blot_at(centre: Point, reach: float, width: int, height: int) -> Blot:
    x, y = centre
    left, top = max(int(x - reach + 0.55), 0), max(int(y - reach + 0.55), 0)
    box = Box(left, top, min(int(x + reach + 0.45), width), min(int(y + reach + 0.45), height))
    step = int(REACH_UNITS / reach)
    return Blot(box, int((left + 0.5 - x) * step), int((top + 0.5 - y) * step), step)


@kernel
def begin_blot(frame: Frame, centre: Point, reach: float) -> Blot:
    blot = blot_at(centre, reach, frame.width, frame.height)
    if not blot.box.is_empty:
        note_painted(frame, blot.box)
    return blot


@kernel
def level_of(frame: Frame, profile: int, away: int, strength: int) -> int:
    return frame.profiles[profile * PROFILE_STEPS + away] * strength // 256


@kernel
def disc(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    if radius < LEAST_RADIUS:
        ink, radius = ink.thinned(radius / LEAST_RADIUS), LEAST_RADIUS
    profile = Profile.DISC + min(int(radius * 2.0) - 1, DISC_PROFILES - 1)
    blot, strength = begin_blot(frame, centre, radius + 0.5), int(ink.opacity * 256.0)
    for column in independent(blot.box.left, blot.box.right):
        for row in range(blot.box.top, blot.box.bottom):
            level = level_of(frame, profile, blot.away(column, row), strength)
            plot(frame, pixel_at(frame, column, row), ink, level)


@kernel
def puff(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    blot, strength = begin_blot(frame, centre, max(radius, 1.0)), int(ink.opacity * 256.0)
    for column in independent(blot.box.left, blot.box.right):
        for row in range(blot.box.top, blot.box.bottom):
            within = max(256 - blot.away(column, row), 0)
            plot(frame, pixel_at(frame, column, row), ink, within * within // 256 * strength // 256)


@kernel
def glow(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    """Nearly white in the middle, with a halo of its colour."""
    blot = begin_blot(frame, centre, max(radius, LEAST_RADIUS) * HALO_REACH)
    strength = int(ink.opacity * min(radius / LEAST_RADIUS, 1.0) * 256.0)
    whiteness = strongest(ink.color) * (256 - frame.hiding * 3 // 4) // 256
    for column in independent(blot.box.left, blot.box.right):
        for row in range(blot.box.top, blot.box.bottom):
            level = level_of(frame, Profile.GLOW, blot.away(column, row), strength)
            if ink.adds or level > 256:
                add_light(frame, pixel_at(frame, column, row), blazing(ink.color, level, whiteness))
            else:
                plot(frame, pixel_at(frame, column, row), ink, level)


@kernel
def blazing(color: int, level: int, whiteness: int) -> int:
    """Past 256 it is too bright for the screen, so it turns white."""
    return add(dim(color, min(level, 256)), grey(min(max(level - 256, 0) * whiteness // 256, 255)))


@kernel
def glint(frame: Frame, centre: Point, ray: Point, ink: Ink) -> None:
    """A light with four rays, of which one is given."""
    any_glow(frame, centre, 0.42 * max(abs(ray.x), abs(ray.y)), ink)
    for side in range(-1, 2, 2):
        tail(frame, centre, ray.times(1.7 * side), ink)
        tail(frame, centre, Point(ray.y, -ray.x).times(1.7 * side), ink)


@kernel
def any_glow(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    """A wide one shows only after `spread_wide_glows`. On a pale sky light covers, so none is."""
    if radius * HALO_REACH >= WIDE_REACH and ink.adds and not frame.hiding:
        wide_glow(frame, centre, radius * HALO_REACH, ink)
    else:
        glow(frame, centre, radius, ink)


@kernel
def wide_glow(frame: Frame, centre: Point, reach: float, ink: Ink) -> None:
    """Each point of the coarse grid lies in the middle of a pixel."""
    centre = Point((centre.x - 0.5) / COARSE + 0.5, (centre.y - 0.5) / COARSE + 0.5)
    blot = blot_at(centre, reach / COARSE, frame.coarse_across, frame.coarse_down)
    strength, whiteness = int(ink.opacity * 256.0), strongest(ink.color)
    frame.has_wide_glows = 1
    for column in independent(blot.box.left, blot.box.right):
        for row in range(blot.box.top, blot.box.bottom):
            level = level_of(frame, Profile.GLOW, blot.away(column, row), strength)
            at = row * frame.coarse_across + column
            frame.coarse[at] = add(frame.coarse[at], blazing(ink.color, level, whiteness))


@kernel
def spread_wide_glows(frame: Frame) -> None:
    """Leaves the coarse grid clear."""
    if not frame.has_wide_glows:
        return
    frame.has_wide_glows, across = 0, frame.coarse_across
    for row in range(frame.coarse_down - 1):
        for column in range(across - 1):
            at = row * across + column
            upper = frame.coarse[at] | frame.coarse[at + 1]
            if upper | frame.coarse[at + across] | frame.coarse[at + across + 1]:
                spread_square(frame, column * COARSE, row * COARSE, at)
    for at in independent(across * frame.coarse_down):
        frame.coarse[at] = 0


@kernel
def spread_square(frame: Frame, left: int, top: int, corner: int) -> None:
    box, below = Box(left, top, left + COARSE, top + COARSE).clipped(frame), frame.coarse_across
    note_painted(frame, box)
    for x in independent(left, box.right):
        upper = between(frame.coarse[corner], frame.coarse[corner + 1], x - left)
        lower = between(frame.coarse[corner + below], frame.coarse[corner + below + 1], x - left)
        for y in range(top, box.bottom):
            add_light(frame, pixel_at(frame, x, y), between(upper, lower, y - top))


@kernel
def between(first: int, second: int, steps: int) -> int:
    """Of COARSE. It rounds only once, so that two colours that are the same give that colour."""
    red_blue = (first & RED_BLUE) * (COARSE - steps) + (second & RED_BLUE) * steps
    green = (first & GREEN) * (COARSE - steps) + (second & GREEN) * steps
    return red_blue // COARSE & RED_BLUE | green // COARSE & GREEN
