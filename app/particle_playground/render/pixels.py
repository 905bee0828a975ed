"""A frame of pixels, and arithmetic on packed colours. Shares and factors are out of 256."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernel import I32, U8, Machine, State, kernel

OPAQUE = -0x1000000
RED_BLUE, GREEN, RGB = 0xFF00FF, 0x00FF00, 0xFFFFFF


class Frame(State):
    width: int
    height: int
    pixels: I32
    patch: int  # pixels a side
    patches_across: int
    painted: U8  # the patches that particles have been drawn over
    keeps_brightest: int  # as film does, where light would otherwise add up


def new_frame(machine: Machine, width: int, height: int, patch: int) -> Frame:
    frame = Frame(machine)
    frame.width, frame.height, frame.patch = width, height, patch
    frame.patches_across = math.ceil(width / patch)
    frame.allocate("pixels", height, width)
    frame.allocate("painted", math.ceil(height / patch), frame.patches_across)
    return frame


def rgba(frame: Frame) -> NDArray[Any]:
    return np.asarray(frame.pixels).view(np.uint8).reshape(frame.height, frame.width, 4)


@kernel
def dim(color: int, share: int) -> int:
    return (color & RED_BLUE) * share >> 8 & RED_BLUE | (color & GREEN) * share >> 8 & GREEN


@kernel
def add(first: int, second: int) -> int:
    """Each channel stops at 255. Red and blue have room to be added in one go."""
    red_blue = (first & RED_BLUE) + (second & RED_BLUE)
    green = (first & GREEN) + (second & GREEN)
    spill = red_blue & 0x1000100 | green & 0x10000
    return red_blue & RED_BLUE | green & GREEN | spill - (spill >> 8)


@kernel
def blend(under: int, over: int, share: int) -> int:
    return dim(under, 256 - share) + dim(over, share)


@kernel
def brightest(first: int, second: int) -> int:
    red = max(first & 0xFF, second & 0xFF)
    return red | max(first & GREEN, second & GREEN) | max(first & 0xFF0000, second & 0xFF0000)


@kernel
def sine(turns: float) -> float:
    """Two parabolas, within 6% of the real thing, which is plenty for a look."""
    part = 2.0 * (turns - math.floor(turns)) - 1.0
    return -4.0 * part * (1.0 - abs(part))
