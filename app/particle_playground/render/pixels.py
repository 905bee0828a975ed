"""A frame of pixels, and arithmetic on packed colours. Shares and factors are out of 256."""

import math
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernel import I32, U8, Machine, State, add_bytes, kernel

OPAQUE = -0x1000000
RED_BLUE, GREEN, RGB = 0xFF00FF, 0x00FF00, 0xFFFFFF
DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])  # Bayer's


PROFILE_STEPS, DISC_PROFILES = 512, 40  # the steps run on to the corners of a round mark's square


class Profile(IntEnum):
    """How a round mark's strength falls off with the square of the distance from its middle."""

    GLOW = 0
    PUFF = 1
    DISC = 2  # and on from there, one for each half pixel of radius, as its edge is one pixel wide


class Frame(State):
    width: int
    height: int
    pixels: I32
    patch: int  # pixels a side
    patches_across: int
    painted: U8  # the patches that particles have been drawn over
    patch_of: I32  # the patch's column or row for a pixel's, which spares a division
    is_gentle: int  # whether flickering particles only shimmer
    haste: float  # how many times faster than life it is watched, from 1 up
    halos: int  # drawn so far in this frame
    area: float  # in pixels, of the large sprites drawn so far
    profiles: I32


def _profiles() -> NDArray[Any]:
    away = np.arange(PROFILE_STEPS) / 256
    within = np.maximum(1 - away, 0)
    glow = (400 * np.exp(-away * 9) + 120 * np.exp(-away * 1.5)) * within
    reaches = np.arange(DISC_PROFILES)[:, None] / 2 + 1.25
    return np.vstack([glow, 256 * within**2, 256 * (reaches * (1 - np.sqrt(away))).clip(0, 1)])


def new_frame(machine: Machine, width: int, height: int, patch: int) -> Frame:
    frame = Frame(machine)
    frame.width, frame.height, frame.patch = width, height, patch
    frame.haste = 1
    frame.patches_across = math.ceil(width / patch)
    frame.allocate("pixels", height, width)
    frame.allocate("painted", math.ceil(height / patch), frame.patches_across)
    frame.allocate("patch_of", max(width, height))[:] = np.arange(max(width, height)) // patch
    frame.allocate("profiles", Profile.DISC + DISC_PROFILES, PROFILE_STEPS)[:] = _profiles()
    return frame


def rgba(frame: Frame) -> NDArray[Any]:
    return np.asarray(frame.pixels).view(np.uint8).reshape(frame.height, frame.width, 4)


@kernel
def dim(color: int, share: int) -> int:
    return (color & RED_BLUE) * share >> 8 & RED_BLUE | (color & GREEN) * share >> 8 & GREEN


@kernel
def add(first: int, second: int) -> int:
    """Each channel stops at 255."""
    return add_bytes(first, second) & RGB


@kernel
def blend(under: int, over: int, share: int) -> int:
    return dim(under, 256 - share) + dim(over, share)


@kernel
def brightest(first: int, second: int) -> int:
    red = max(first & 0xFF, second & 0xFF)
    return red | max(first & GREEN, second & GREEN) | max(first & 0xFF0000, second & 0xFF0000)


@kernel
def note_painted(frame: Frame, left: int, top: int, right: int, bottom: int) -> None:
    """`right` and `bottom` lie just outside."""
    for row in range(frame.patch_of[top], frame.patch_of[bottom - 1] + 1):
        for column in range(frame.patch_of[left], frame.patch_of[right - 1] + 1):
            frame.painted[row * frame.patches_across + column] = 1


@kernel
def sine(turns: float) -> float:
    """Two parabolas, within 6% of the real thing, which is plenty for a look."""
    part = 2.0 * (turns - math.floor(turns)) - 1.0
    return -4.0 * part * (1.0 - abs(part))
