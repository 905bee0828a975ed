"""The arrays that a script stamps into a world, and those that it reads."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def mask(name: str, value: ArrayLike) -> NDArray[np.bool_]:
    """Noughts and ones will do. Other numbers need a comparison, which only the caller knows."""
    array = _table(name, value)
    if array.dtype != bool and not ((array == 0) | (array == 1)).all():
        raise ValueError(f"{name} must hold only True and False, as `heights > 0.5` does")
    return array.astype(bool)


def layers(name: str, value: ArrayLike, count: int) -> Iterable[tuple[int, NDArray[np.bool_]]]:
    """Each index that the array holds, with a mask of where."""
    array = _table(name, value)
    if array.dtype.kind == "f" or ((array < 0) | (array >= count)).any():
        raise ValueError(f"{name} must hold whole numbers from 0 to {count - 1}, one for each name")
    present = np.flatnonzero(np.bincount(array.ravel().astype(np.intp)))
    return ((index, array == index) for index in present.tolist())


def _table(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows that are all as long as each other") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        found = f"{array.dtype} with the shape {array.shape}"
        raise ValueError(f"{name} must be an array [y, x] of bools or numbers, not {found}")
    return array
