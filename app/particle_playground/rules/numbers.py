"""A rule's arithmetic. All its numbers are floats, and nothing that it does to them can fail."""

import math

from ..grid.offsets import Offset
from ..kernel import kernel

LARGEST_WHOLE = 2e9  # numbers beyond this are not rounded
WAY_ROW = 1 << 16
SLANT = math.sqrt(2) - 1  # the tangent of 22.5°, halfway from a side to a corner


@kernel
def clamped(number: float, low: float, high: float) -> float:
    """`low` for NaN too."""
    return min(number, high) if number > low else low


@kernel
def rounded_down(number: float) -> float:
    return float(math.floor(number)) if abs(number) < LARGEST_WHOLE else number


@kernel
def truncated(number: float) -> float:
    return rounded_down(number) if number >= 0 else -rounded_down(-number)


@kernel
def quotient(number: float, divisor: float) -> float:
    return 0.0 if divisor == 0 else number / divisor


@kernel
def whole_quotient(number: float, divisor: float) -> float:
    return rounded_down(quotient(number, divisor))


@kernel
def remainder(number: float, divisor: float) -> float:
    return 0.0 if divisor == 0 else number - divisor * whole_quotient(number, divisor)


@kernel
def wrapped_index(number: float, count: int) -> int:
    """Counting past either end of a list goes round it."""
    return int(clamped(remainder(rounded_down(number), float(count)), 0.0, float(count - 1)))


@kernel
def way_of(offset: Offset) -> int:
    """To a rule, an offset is one int, made so that adding two adds their parts."""
    return offset.dx + offset.dy * WAY_ROW


@kernel
def offset_of(way: int) -> Offset:
    dy = (way + WAY_ROW // 2) // WAY_ROW
    return Offset(way - dy * WAY_ROW, dy)


@kernel
def nearest_step(across: float, down: float) -> Offset:
    """To the neighbour that lies most nearly that way."""
    dx = int(across > SLANT * abs(down)) - int(-across > SLANT * abs(down))
    return Offset(dx, int(down > SLANT * abs(across)) - int(-down > SLANT * abs(across)))


@kernel
def stretched(way: int, times: float) -> int:
    return way * int(clamped(times, -100.0, 100.0))
