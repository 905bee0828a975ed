"""Cheap stand-ins for a sine and for randomness, which are plenty for a look."""

import math

from ..common.chance import scramble
from ..kernel import kernel


@kernel
def sine(turns: float) -> float:
    """Two parabolas, within 6% of the real thing."""
    part = 2.0 * (turns - math.floor(turns)) - 1.0
    return -4.0 * part * (1.0 - abs(part))


@kernel
def cosine(turns: float) -> float:
    return sine(turns + 0.25)


@kernel
def noise(x: int, y: int = 0) -> int:
    """From 0 to 255."""
    return scramble(x + y * 4099) // 256 % 256
