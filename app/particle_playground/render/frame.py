"""A frame of pixels, which keeps track of the patches that particles have been drawn over."""

import math
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.colors import Color
from ..kernel import I32, U8, Machine, State, Table, add_bytes, independent, kernel, rare
from .pixels import add, alpha_of, dim, opaque, strongest, with_alpha

PROFILE_STEPS, DISC_PROFILES = 512, 40  # the steps run on to the corners of a round mark's square
COARSE = 4  # pixels between the points of the grid that wide glows are drawn on


class Profile(IntEnum):
    """How a round mark's strength falls off with the square of the distance from its middle."""

    GLOW = 0
    DISC = 1  # and on from there, one for each half pixel of radius, as its edge is one pixel wide


class Frame(State):
    width: int
    height: int
    pixels: I32
    patch: int  # pixels a side
    patches_across: int
    painted: U8  # the patches that particles have been drawn over
    patch_of: I32  # the patch's column or row for a pixel's, which spares a division
    hiding: int  # of 256: how much light covers what is behind it. On a pale sky, adding is unseen.
    greying: int  # of 256: what white loses, so that it shows on white
    is_gentle: int  # whether flickering particles only shimmer
    haste: float  # how many times faster than life it is watched, from 1 up
    halos: int  # drawn so far in this frame
    letter_halos: int  # those of words and pictures, which would have holes if they shared a limit
    area: float  # in pixels, of the large sprites drawn so far
    profiles: I32
    coarse: I32
    coarse_across: int
    coarse_down: int
    has_wide_glows: int
    speck_x: Table  # a batch of specks, ready to be drawn
    speck_y: Table
    speck_light: Table


class Point(NamedTuple):
    """A place in a frame or a way across it, in pixels."""

    x: float
    y: float

    def times(self, factor: float) -> "Point":
        return Point(self.x * factor, self.y * factor)

    def is_in(self, frame: Frame) -> bool:
        return 0.0 <= self.x < frame.width and 0.0 <= self.y < frame.height


class Box(NamedTuple):
    """Whole pixels. `right` and `bottom` lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.top >= self.bottom

    def clipped(self, frame: Frame) -> "Box":
        left, top, right, bottom = self
        return Box(max(left, 0), max(top, 0), min(right, frame.width), min(bottom, frame.height))


def _profiles() -> NDArray[Any]:
    away = np.arange(PROFILE_STEPS) / 256
    within = np.maximum(1 - away, 0)
    glow = (400 * np.exp(-away * 9) + 120 * np.exp(-away * 1.5)) * within
    reaches = np.arange(DISC_PROFILES)[:, None] / 2 + 1.25
    return np.vstack([glow, 256 * (reaches * (1 - np.sqrt(away))).clip(0, 1)])


def new_frame(machine: Machine, width: int, height: int, patch: int) -> Frame:
    frame = Frame(machine)
    frame.width, frame.height, frame.patch = width, height, patch
    frame.haste = 1
    frame.patches_across = math.ceil(width / patch)
    frame.allocate("pixels", height, width)
    frame.allocate("painted", math.ceil(height / patch), frame.patches_across)
    frame.allocate("patch_of", max(width, height))[:] = np.arange(max(width, height)) // patch
    frame.allocate("profiles", Profile.DISC + DISC_PROFILES, PROFILE_STEPS)[:] = _profiles()
    frame.coarse_down, frame.coarse_across = (math.ceil(n / COARSE) + 1 for n in (height, width))
    frame.allocate("coarse", frame.coarse_down, frame.coarse_across)
    return frame


def rgba(frame: Frame) -> NDArray[Any]:
    return np.asarray(frame.pixels).view(np.uint8).reshape(frame.height, frame.width, 4)


@kernel
def pixel_at(frame: Frame, column: int, row: int) -> int:
    return row * frame.width + column


@kernel
def patch_at(frame: Frame, column: int, row: int) -> int:
    return frame.patch_of[row] * frame.patches_across + frame.patch_of[column]


@kernel
def add_light(frame: Frame, at: int, light: int) -> None:
    if frame.hiding:
        paint_light(frame, at, light)
    else:
        frame.pixels[at] = opaque(add_bytes(frame.pixels[at], light))


@rare
def paint_light(frame: Frame, at: int, light: int) -> None:
    strength = strongest(light)
    cover(frame, at, greyed(frame, light), (strength + strength // 128) * frame.hiding // 256)


@kernel
def greyed(frame: Frame, bits: int) -> int:
    color = Color(bits)
    whiteness = min(color.red, color.green, color.blue) * 256 // (strongest(bits) + 1)
    return dim(bits, 256 - whiteness * whiteness * frame.greying // 65536)


@kernel
def cover(frame: Frame, at: int, color: int, share: int) -> None:
    """With a colour that has already been dimmed to its share."""
    under = frame.pixels[at]
    alpha = alpha_of(under) + (255 - alpha_of(under)) * share // 256
    frame.pixels[at] = with_alpha(add(dim(under, 256 - share), color), alpha)


@kernel
def note_painted(frame: Frame, box: Box) -> None:
    left, right = frame.patch_of[box.left], frame.patch_of[box.right - 1] + 1
    top, bottom = frame.patch_of[box.top], frame.patch_of[box.bottom - 1] + 1
    for column in independent(left, right):
        for row in range(top, bottom):
            frame.painted[row * frame.patches_across + column] = 1


@kernel
def note_four_painted(frame: Frame, left: int, top: int) -> None:
    """The same for a box of 2 × 2, without the loops."""
    upper = frame.patch_of[top] * frame.patches_across
    lower = frame.patch_of[top + 1] * frame.patches_across
    first, second = frame.patch_of[left], frame.patch_of[left + 1]
    frame.painted[upper + first] = 1
    frame.painted[lower + second] = 1
    if (upper != lower) & (first != second):
        frame.painted[upper + second] = 1
        frame.painted[lower + first] = 1
