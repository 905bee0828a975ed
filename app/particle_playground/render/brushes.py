"""Marks at sub-pixel positions: specks, round blots and thin lines."""

from typing import NamedTuple

from ..kernel import kernel
from .frame import (
    DISC_PROFILES,
    PROFILE_STEPS,
    Box,
    Frame,
    Point,
    Profile,
    add_light,
    cover,
    note_four_painted,
    note_painted,
    patch_at,
    pixel_at,
)
from .pixels import add, dim, grey, is_faint, split, strongest

FINE = 256  # steps in a pixel
LEAST_RADIUS = 0.75  # pixels; anything smaller is drawn fainter instead
SPECK_RADIUS = 1.0  # pixels; light that is no larger takes the quick way
HALO_REACH = 2.3  # times the radius
REACH_UNITS = 16384.0  # a blot measures distances in so many parts of its reach
PROFILE_STEP = int(REACH_UNITS) ** 2 // 256  # of the square of such a distance
LONGEST_TAIL = 48.0  # pixels


class Ink(NamedTuple):
    color: int
    opacity: float  # from 0 to 1
    adds: bool  # as light does; or else it covers what is there

    def thinned(self, share: float) -> "Ink":
        return Ink(self.color, self.opacity * share, self.adds)


@kernel
def plot(frame: Frame, at: int, ink: Ink, level: int) -> None:
    """`level` is out of 256, and has the ink's opacity in it already."""
    if ink.adds:
        add_light(frame, at, dim(ink.color, level))
    else:
        cover(frame, at, dim(ink.color, level), level)


@kernel
def has_room_for_four(frame: Frame, left: int, top: int) -> bool:
    return 0 <= left < frame.width - 1 and 0 <= top < frame.height - 1


@kernel
def speck(frame: Frame, point: Point, light: int) -> None:
    """Light shared between the four nearest pixels. Most of a firework is made of these."""
    if is_faint(light):
        return
    fine_x, fine_y = int(point.x * FINE) - FINE // 2, int(point.y * FINE) - FINE // 2
    left, top = fine_x // FINE, fine_y // FINE
    if not has_room_for_four(frame, left, top):
        return
    upper, lower = split(light, fine_y % FINE)
    upper_left, upper_right = split(upper, fine_x % FINE)
    lower_left, lower_right = split(lower, fine_x % FINE)
    at = pixel_at(frame, left, top)
    add_light(frame, at, upper_left)
    add_light(frame, at + 1, upper_right)
    add_light(frame, at + frame.width, lower_left)
    add_light(frame, at + frame.width + 1, lower_right)
    note_four_painted(frame, left, top)


@kernel
def dot(frame: Frame, point: Point, light: int) -> None:
    """All of a speck's light in one pixel, which must be in the frame."""
    column, row = int(point.x), int(point.y)
    add_light(frame, pixel_at(frame, column, row), light)
    frame.painted[patch_at(frame, column, row)] = 1


@kernel
def blot(frame: Frame, centre: Point, reach: float, profile: int, ink: Ink) -> None:
    """Each pixel's strength is looked up by the square of its distance, so no root is taken."""
    x, y = centre
    left, top = int(x - reach + 0.55), int(y - reach + 0.55)
    box = Box(left, top, int(x + reach + 0.45), int(y + reach + 0.45)).clipped(frame)
    if box.is_empty:
        return
    note_painted(frame, box)
    strength, middle = int(ink.opacity * 256.0), profile * PROFILE_STEPS
    whiteness = strongest(ink.color) * (256 - frame.hiding * 3 // 4) // 256
    step = int(REACH_UNITS / reach)
    first_dx, dy = int((box.left + 0.5 - x) * step), int((box.top + 0.5 - y) * step)
    for row in range(box.top, box.bottom):
        dx = first_dx
        for at in range(pixel_at(frame, box.left, row), pixel_at(frame, box.right, row)):
            level = frame.profiles[middle + (dx * dx + dy * dy) // PROFILE_STEP] * strength // 256
            if level > 256:  # too bright for the screen, so it turns white
                add_light(frame, at, add(ink.color, grey((level - 256) * whiteness // 256)))
            else:
                plot(frame, at, ink, level)
            dx += step
        dy += step


@kernel
def disc(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    if radius < LEAST_RADIUS:
        ink, radius = ink.thinned(radius / LEAST_RADIUS), LEAST_RADIUS
    profile = Profile.DISC + min(int(radius * 2.0) - 1, DISC_PROFILES - 1)
    blot(frame, centre, radius + 0.5, profile, ink)


@kernel
def glow(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    """Nearly white in the middle, with a halo of its colour."""
    reach = max(radius, LEAST_RADIUS) * HALO_REACH
    blot(frame, centre, reach, Profile.GLOW, ink.thinned(min(radius / LEAST_RADIUS, 1.0)))


@kernel
def puff(frame: Frame, centre: Point, radius: float, ink: Ink) -> None:
    blot(frame, centre, max(radius, 1.0), Profile.PUFF, ink)


@kernel
def tail(frame: Frame, start: Point, way: Point, ink: Ink) -> None:
    """A thin line that fades out along its way. Each step lies across two pixels."""
    length = max(abs(way.x), abs(way.y))
    if length < 1.0:
        return
    steps, is_steep = int(min(length, LONGEST_TAIL)), abs(way.y) > abs(way.x)
    beside = 1 if is_steep else frame.width
    x = int(start.x * FINE) - FINE // 2 * int(is_steep)
    y = int(start.y * FINE) - FINE // 2 * int(not is_steep)
    step_x, step_y = int(way.x / length * FINE), int(way.y / length * FINE)
    end_x, end_y = x + steps * step_x, y + steps * step_y
    left, top = min(x, end_x) // FINE, min(y, end_y) // FINE
    box = Box(left, top, max(x, end_x) // FINE + 2, max(y, end_y) // FINE + 2)
    if box.clipped(frame).is_empty:
        return
    note_painted(frame, box.clipped(frame))
    fading = int(ink.opacity * 65536.0 / min(length, LONGEST_TAIL))
    for steps_left in range(steps, 0, -1):
        if has_room_for_four(frame, x // FINE, y // FINE):
            at, level = pixel_at(frame, x // FINE, y // FINE), steps_left * fading // 256
            spilt = level * ((x if is_steep else y) % FINE) // FINE
            plot(frame, at, ink, level - spilt)
            plot(frame, at + beside, ink, spilt)
        elif start.is_in(frame):  # one that starts outside may yet come in
            return
        x, y = x + step_x, y + step_y


@kernel
def glint(frame: Frame, centre: Point, ray: Point, ink: Ink) -> None:
    """A light with four rays, of which one is given."""
    glow(frame, centre, 0.42 * max(abs(ray.x), abs(ray.y)), ink)
    for side in range(-1, 2, 2):
        tail(frame, centre, ray.times(1.7 * side), ink)
        tail(frame, centre, Point(ray.y, -ray.x).times(1.7 * side), ink)
