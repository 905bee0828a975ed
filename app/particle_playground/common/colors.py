"""Colours as the kernels see them: red in the lowest byte of an int, then green and blue."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..kernel import Bits, Packed, kernel


class Color(Packed):
    red = Bits(0, 8)
    green = Bits(8, 8)
    blue = Bits(16, 8)


@kernel
def rgb(red: int, green: int, blue: int) -> int:
    """Each from 0 to 255."""
    return red | green << 8 | blue << 16


@kernel
def multiply(color: int, tint: int) -> int:
    own, other = Color(color), Color(tint)
    return rgb(
        own.red * (other.red + 1) // 256,
        own.green * (other.green + 1) // 256,
        own.blue * (other.blue + 1) // 256,
    )


Array = NDArray[Any]
rgbs = cast(Callable[[Array, Array, Array], Array], rgb)  # the same, typed for whole arrays


def multiply_all(colors: Array, tints: Array) -> Array:
    """`multiply`, for whole arrays."""
    fields = Color.red, Color.green, Color.blue
    return rgbs(*(field.of(colors) * (field.of(tints) + 1) // 256 for field in fields))


def channels(color: str) -> list[int]:
    return list(bytes.fromhex(color[1:]))


def packed(color: str) -> int:
    return int.from_bytes(channels(color), "little")


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ramp(stops: Sequence[str], steps: int) -> NDArray[np.int32]:
    """Packed colours that run evenly through the stops."""
    known, places = np.array([channels(stop) for stop in stops]), np.arange(len(stops))
    wanted = np.linspace(0, len(stops) - 1, steps)
    colors = np.zeros(steps, np.int32)
    for channel in range(3):
        values = np.interp(wanted, places, known[:, channel])
        colors |= np.rint(values).astype(np.int32) << 8 * channel
    return colors
