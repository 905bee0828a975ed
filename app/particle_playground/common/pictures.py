"""Small pictures as text, which an effect can hold like any other field.

The text is `picture:WIDTHxHEIGHT:` and then the RGBA bytes, deflated and in base 64.
"""

import base64
import binascii
import math
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .settings import Options

Pixels = NDArray[np.uint8]  # [y, x, RGBA]

PREFIX = "picture:"
FORM = re.compile(rf"{PREFIX}([1-9]\d{{0,2}})x([1-9]\d{{0,2}}):([A-Za-z0-9+/=]+)")
MAX_LETTERS = 44_000
LEAST_COLOR = 24  # of 255, between a pixel's channels
MAX_GIVEN_PIXELS = 4096 * 4096


def is_picture(value: str) -> bool:
    return value.startswith(PREFIX)


def encode(pixels: Pixels) -> str:
    clean = pixels * (pixels[..., 3:] > 0)
    letters = base64.b64encode(zlib.compress(clean.tobytes(), 9)).decode()
    return f"{PREFIX}{pixels.shape[1]}x{pixels.shape[0]}:{letters}"


@lru_cache(maxsize=128)
def decode(text: str) -> Pixels:
    parts = FORM.fullmatch(text) if len(text) <= MAX_LETTERS else None
    try:
        if parts:
            shape = int(parts[2]), int(parts[1]), 4
            data = zlib.decompressobj().decompress(base64.b64decode(parts[3]), math.prod(shape) + 1)
            if len(data) == math.prod(shape):
                return np.frombuffer(data, np.uint8).reshape(shape)
    except (binascii.Error, zlib.error):
        pass
    raise ValueError("the picture is damaged")


def has_colors(value: str) -> bool:
    """Whether it is a picture, and not a grey one."""
    return is_picture(value) and bool(np.ptp(decode(value)[..., :3], axis=2).max() > LEAST_COLOR)


def from_array(name: str, value: object) -> Pixels:
    """A mask is white where it is true. Colours are from 0 to 255, with or without alpha."""
    try:
        array = np.asarray(value)
    except ValueError:  # its rows differ in length
        array = np.asarray(None)
    is_mask = array.ndim == 2 and array.dtype.kind in "biu"
    has_colors = array.ndim == 3 and array.shape[2] in (3, 4) and array.dtype.kind in "iu"
    if not (is_mask or has_colors) or not 0 < array.shape[0] * array.shape[1] <= MAX_GIVEN_PIXELS:
        raise ValueError(
            f"{name}'s picture must be a mask [y, x], or whole numbers [y, x, RGB or RGBA], "
            "of at most 4096 × 4096"
        )
    if array.min() < 0 or array.max() > 255:
        raise ValueError(f"{name}'s picture must hold numbers from 0 to 255")
    pixels = np.full((*array.shape[:2], 4), 255, np.uint8)
    if is_mask:
        pixels[..., 3] = array * np.uint8(255 if array.max() == 1 else 1)
    else:
        pixels[..., : array.shape[2]] = array
    return pixels


def trimmed(pixels: Pixels) -> Pixels:
    """Without its clear margins."""
    ys, xs = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    return pixels[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(ys) else pixels[:0, :0]


def scaled(pixels: Pixels, factor: float) -> Pixels:
    """Each new pixel is the mean of those that it covers, weighted by their alpha."""
    sums: NDArray[Any] = pixels.astype(np.uint32)
    sums[..., :3] *= sums[..., 3:]
    area = np.ones((1, 1), np.int64)
    for axis, side in enumerate(pixels.shape[:2]):
        new = max(round(side * factor), 1)
        starts = np.arange(new) * side // new
        sums = np.add.reduceat(sums, starts, axis=axis, dtype=np.int64)
        area = area * np.expand_dims(np.diff(starts, append=side).clip(1), 1 - axis)
    colors = sums[..., :3] // sums[..., 3:].clip(1)
    return np.dstack([colors, sums[..., 3] // area]).astype(np.uint8)


def fitted(name: str, pixels: Pixels, side: int) -> str:
    """As text, and made smaller if it has to be."""
    pixels = trimmed(pixels)
    if not pixels.size:
        raise ValueError(f"{name}'s picture shows nothing")
    if max(pixels.shape[:2]) > side:
        pixels = scaled(pixels, side / max(pixels.shape[:2]))
    while len(text := encode(pixels)) > MAX_LETTERS:
        pixels = scaled(pixels, 0.85)
    return text


@dataclass(frozen=True)
class Pictured(Options):
    """One of its options, or a picture: its text, an array, or an emoji to draw."""

    side: int  # pixels, at most

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str) and is_picture(value):
            if max(decode(value).shape[:2]) > self.side:
                raise ValueError(f"{name}'s picture is over {self.side} pixels a side")
            return value
        if isinstance(value, str) and not value.isascii():
            from .lettering import EMOJI_PIXELS, lettered  # late: few worlds have any

            return fitted(name, lettered(name, value, EMOJI_PIXELS), self.side)
        if isinstance(value, list) or (hasattr(value, "__array_interface__") and np.ndim(value)):  # type: ignore[arg-type]
            return fitted(name, from_array(name, value), self.side)
        return super().check(name, value)
