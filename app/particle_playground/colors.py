"""Colours as the kernels see them: red in the lowest byte of an int, then green and blue."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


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
