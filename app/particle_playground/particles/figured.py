"""Bursts that take the shape of a picture, or of words."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.chance import Dice
from ..common.colors import ramp, rgbs
from ..common.pictures import decode
from .pool import WHITE

LEAST_ALPHA, LEAST_LIGHT, INK = 128, 40, 245
RAMP = 64
STRAYING = 0.26  # pixels; stars on an exact grid would look like a sign made of lamps


class Stars(NamedTuple):
    """A picture's pixels that are bright enough to burn. The farthest edge is 1 from its middle."""

    x: NDArray[Any]
    y: NDArray[Any]
    tint: NDArray[Any]


def lit(pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """A picture with nothing bright in it, such as a black logo, counts as white."""
    solid = pixels[..., 3] >= min(LEAST_ALPHA, pixels[..., 3].max())
    bright: NDArray[np.bool_] = solid & (pixels[..., :3].max(axis=2) >= LEAST_LIGHT)
    return bright if bright.any() else solid


@lru_cache(maxsize=32)
def stars(picture: str, palette: tuple[str, ...]) -> Stars:
    """White takes the palette, from left to right. Other colours stay as they are."""
    pixels = decode(picture)
    (height, width, _), (rows, columns) = pixels.shape, np.nonzero(lit(pixels))
    colors = pixels[rows, columns, :3].astype(np.int32)
    is_ink = (colors.min(axis=1) >= INK) | (colors.max(axis=1) < LEAST_LIGHT)
    ink = ramp(palette, RAMP)[columns * RAMP // width] if palette else WHITE
    reach = max(width, height) / 2
    right, down = Dice(0).uniform(2 * len(rows), 0.5 - STRAYING, 0.5 + STRAYING).reshape(2, -1)
    x, y = (columns + right - width / 2) / reach, (rows + down - height / 2) / reach
    return Stars(x, y, np.where(is_ink, ink, rgbs(*colors.T)))


def dealt(picture: str, palette: tuple[str, ...], count: int, each: int) -> Stars:
    """For `count` particles in bursts of `each`. Fewer than the picture has are spread over it."""
    every = stars(picture, palette)
    total = len(every.x)
    stride = round(total * 0.618)
    while math.gcd(stride, total) != 1:
        stride += 1
    chosen = np.arange(count, dtype=np.int64) % each * stride % total
    return Stars(*(column[chosen.astype(np.intp)] for column in every))
