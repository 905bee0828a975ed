"""Sines and exponentials that come out the same, to the last bit, on every machine.

Those of `math` and NumPy do not: CPython's and Pyodide's differ, and an ember that flies a hair
differently lights another cell. But IEEE 754 fixes the results of +, -, *, / and sqrt, so these
use nothing else. They are good to nine digits, and a particle keeps seven.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel

Array = NDArray[Any]
ROUNDER = 1.5 * 2**52  # a float this large has no room for a fraction
# The Taylor series of sin(x) / x in powers of x², from the highest down.
TERMS: tuple[float, ...] = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(6, -1, -1))
FIRST_TERM, LATER_TERMS = TERMS[0], TERMS[1:]
NONE_AND_A_QUARTER_TURN = np.array([[0], [math.pi / 2]])
HALVINGS = 10


@kernel
def cos(radians: float) -> float:
    turns = radians / math.tau
    whole_turns = turns + ROUNDER - ROUNDER
    x = (0.25 - abs(turns - whole_turns)) * math.tau  # within ±π/2, and its sine is the answer
    total, square = FIRST_TERM, x * x
    for term in LATER_TERMS:
        total = total * square + term
    return total * x


@kernel
def sin(radians: float) -> float:
    return cos(radians - math.pi / 2)


cosines = cast(Callable[[Array], Array], cos)  # the same, typed for whole arrays


def cosines_and_sines(radians: Array) -> tuple[Array, Array]:
    """Both in one pass, as NumPy takes longer over a call than over a few more numbers."""
    both = cosines(radians - NONE_AND_A_QUARTER_TURN)
    return both[0], both[1]


@lru_cache(maxsize=256)
def exp(power: float) -> float:
    """For a power within ±10. It is halved until a short series will do, and squared back."""
    x = power / (1 << HALVINGS)
    result = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)))
    for _ in range(HALVINGS):
        result *= result
    return result
