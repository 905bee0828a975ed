"""Chance as a hash, so that a result depends on its inputs and never on what was rolled before."""

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel

CERTAIN = 1 << 15  # chances are whole numbers out of this
ROLLS_AHEAD = 2048  # NumPy takes hardly longer over so many than over a few


@kernel
def scramble(value: int) -> int:
    """31 well-mixed bits."""
    value = (value * 0x2C1B3C6D) & 0x7FFFFFFF
    value = ((value ^ (value >> 15)) * 0x297A2D39) & 0x7FFFFFFF
    return value ^ (value >> 15)


@kernel
def passes(roll: int, chance: int) -> bool:
    """Uses the roll's high bits, which leaves the low sixteen for other choices."""
    return roll >> 16 < chance


@kernel
def either_side(roll: int) -> int:
    return (roll & 2) - 1


def odds(probability: float) -> int:
    return round(probability * CERTAIN)


def scrambled(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """`scramble`, for a whole array."""
    return scramble(values)  # type: ignore[arg-type, return-value]


class Dice:
    """A numbered sequence of rolls for NumPy code. It spares the page `numpy.random`'s download."""

    def __init__(self, seed: int) -> None:
        self.seed, self.used = scramble(seed), 0
        self._first, self._rolls = 0, np.zeros(0)

    def uniform(self, count: int, low: float = 0.0, high: float = 1.0) -> NDArray[np.float64]:
        if not 0 <= self.used - self._first <= len(self._rolls) - count:
            numbers = np.arange(count + ROLLS_AHEAD, dtype=np.uint32) + np.uint32(self.used)
            rolls = scrambled(scrambled(numbers) ^ np.uint32(self.seed))
            self._first, self._rolls = self.used, rolls.astype(np.float64)
        start = self.used - self._first
        self.used = (self.used + count) % 2**31
        return self._rolls[start : start + count] * ((high - low) / 2**31) + low

    def between(self, low: float, high: float) -> float:
        self.used = (self.used + 1) % 2**31
        return scramble(scramble(self.used - 1) ^ self.seed) * ((high - low) / 2**31) + low

    def below(self, count: int) -> int:
        return int(self.between(0, count))
