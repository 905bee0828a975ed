"""Marks at sub-pixel positions: specks and thin lines."""

from typing import NamedTuple

from ..kernel import inlined, kernel
from .frame import (
    Box,
    Frame,
    Point,
    add_light,
    cover,
    note_four_painted,
    note_painted,
    patch_at,
    pixel_at,
)
from .pixels import dim, is_faint, split

FINE = 256  # steps in a pixel
SPECK_RADIUS = 1.0  # pixels; light that is no larger takes the quick way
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
    fine_speck(frame, int(point.x * FINE), int(point.y * FINE), light)


@inlined
def fine_speck(frame: Frame, x: int, y: int, light: int) -> None:
    if is_faint(light):
        return
    fine_x, fine_y = x - FINE // 2, y - FINE // 2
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
def dot(frame: Frame, column: int, row: int, light: int) -> None:
    """All of a speck's light in one pixel, which must be in the frame."""
    add_light(frame, pixel_at(frame, column, row), light)
    frame.painted[patch_at(frame, column, row)] = 1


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
