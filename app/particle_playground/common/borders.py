"""Flat arrays with a border one deep, in which a step to a neighbour needs no check for edges.

`stride` is the width with its border.
"""

from collections.abc import Callable
from typing import Any, cast

from numpy.typing import NDArray

from ..kernel import kernel


@kernel
def bordered_index(x: int, y: int, stride: int) -> int:
    return (y + 1) * stride + x + 1


@kernel
def bordered_place(index: int, stride: int) -> tuple[int, int]:
    """Its x and y."""
    row = index // stride
    return index - row * stride - 1, row - 1


# The same two functions, typed for whole arrays.
Array = NDArray[Any]
bordered_indices = cast(Callable[[Array, Array, int], Array], bordered_index)
bordered_places = cast(Callable[[Array, int], tuple[Array, Array]], bordered_place)
