"""Checks for what comes out of a file, where anything may stand in for anything."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common import checks

LARGEST_COUNT = 2**53  # of ticks or cells; the most that JSON carries everywhere


class Record(dict[str, Any]):
    """A JSON object whose missing keys are ValueErrors."""

    def __init__(self, name: str, value: object) -> None:
        if not isinstance(value, dict):
            raise ValueError(f"{name} must be an object, not {value!r:.40}")
        super().__init__(value)
        self._name = name

    def __missing__(self, key: str) -> Any:
        raise ValueError(f"{self._name} lacks {key}")

    def whole(self, key: str, low: int = 0, high: int = LARGEST_COUNT) -> int:
        return checks.whole(key, self[key], low, high)

    def number(self, key: str, low: float, high: float) -> float:
        return checks.number(key, self[key], low, high)

    def sequence(self, key: str, most: int) -> list[Any]:
        value = self[key]
        if not isinstance(value, list) or len(value) > most:
            raise ValueError(f"{key} must be a list of at most {most} items")
        return value

    def wholes(self, key: str, most: int, low: int, high: int) -> list[int]:
        values = self.sequence(key, most)
        if not all(type(value) is int and low <= value <= high for value in values):
            raise ValueError(f"{key} must hold whole numbers from {low} to {high}")
        return values

    def record(self, key: str) -> "Record":
        return Record(key, self[key])

    def records(self, key: str, most: int) -> list["Record"]:
        return [Record(f"one of the {key}", value) for value in self.sequence(key, most)]


def text(name: str, value: object, most: int) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= most:
        raise ValueError(f"{name} must be 1 to {most} letters, not {value!r:.40}")
    return value


def within(name: str, array: NDArray[Any], low: float, high: float) -> NDArray[Any]:
    """A NaN fails it too."""
    if array.size and not (array.min() >= low and array.max() <= high):
        raise ValueError(f"every {name} must be from {low:.10g} to {high:.10g}")
    return array


def among(name: str, array: NDArray[Any], known: list[int]) -> NDArray[Any]:
    """For arrays of small unsigned numbers."""
    allowed = np.zeros(np.iinfo(array.dtype).max + 1, np.bool_)
    allowed[known] = True
    if not allowed[array].all():
        raise ValueError(f"a {name} is used that the header does not describe")
    return array
