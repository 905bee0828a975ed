"""Arithmetic on packed colours, two channels at a time. Shares are out of 256."""

from typing import NamedTuple

import numpy as np

from ..common.colors import Color, rgb
from ..kernel import add_bytes, kernel

OPAQUE = -0x1000000
RED_BLUE, GREEN, RGB = 0xFF00FF, 0x00FF00, 0xFFFFFF
DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])  # Bayer's
RADIANCE_DITHER = DITHER * 32 * 0x10001  # for both halves of an int at once


@kernel
def opaque(color: int) -> int:
    return color | OPAQUE


@kernel
def alpha_of(pixel: int) -> int:
    return pixel >> 24 & 255


@kernel
def with_alpha(color: int, alpha: int) -> int:
    return color & RGB | alpha << 24


@kernel
def strongest(color: int) -> int:
    """Of its channels."""
    return max(Color(color).red, Color(color).green, Color(color).blue)


@kernel
def grey(level: int) -> int:
    return level * 0x010101


@kernel
def dim(color: int, share: int) -> int:
    return (color & RED_BLUE) * share >> 8 & RED_BLUE | (color & GREEN) * share >> 8 & GREEN


@kernel
def split(color: int, share: int) -> tuple[int, int]:
    """What is left, and the share. No channel of a part exceeds the whole's, so none borrows."""
    part = dim(color, share)
    return color - part, part


@kernel
def add(first: int, second: int) -> int:
    """Each channel stops at 255."""
    return add_bytes(first, second) & RGB


@kernel
def blend(under: int, over: int, share: int) -> int:
    return dim(under, 256 - share) + dim(over, share)


@kernel
def brightest(first: int, second: int) -> int:
    one, other = Color(first), Color(second)
    return rgb(max(one.red, other.red), max(one.green, other.green), max(one.blue, other.blue))


@kernel
def is_faint(color: int) -> bool:
    """Whether every channel is under 8."""
    return color & 0xF8F8F8 == 0


class Radiance(NamedTuple):
    """Light with 16 bits for each channel, so that it can be blended without steps showing."""

    red_blue: int  # blue is in the high half
    green: int

    @property
    def red(self) -> int:
        return self.red_blue & 0xFFFF

    @property
    def blue(self) -> int:
        return self.red_blue >> 16 & 0xFFFF

    @property
    def is_dark(self) -> bool:
        return self.red_blue | self.green == 0

    def toward(self, other: "Radiance", steps: int, whole: int) -> "Radiance":
        """`whole` times what lies so many steps of that on the way."""
        return Radiance(
            self.red_blue * (whole - steps) + other.red_blue * steps,
            self.green * (whole - steps) + other.green * steps,
        )

    def bloom(self, dither: int) -> int:
        """As a colour of at most half strength. `dither` is from RADIANCE_DITHER."""
        return self.red_blue + dither >> 9 & 0x7F007F | self.green + dither >> 1 & 0x7F00


@kernel
def radiance(red: int, green: int, blue: int) -> Radiance:
    return Radiance(red | blue << 16, green)
