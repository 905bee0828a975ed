"""Lays lists of cells end to end in the memory that the plumbing's kernels read."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Works

Span = tuple[int, int]


class Slots:
    def __init__(self, works: Works) -> None:
        self._works, self._used = works, 0

    def clear(self) -> None:
        self._used = 0

    def add(self, cells: Iterable[int], drops: NDArray[Any] | float = 0.0) -> Span:
        values = np.fromiter(cells, np.int32)
        start, self._used = self._used, self._used + len(values)
        if self._used > len(self._works.slots):
            for name in ("slots", "drops", "route"):
                old = np.asarray(getattr(self._works, name))
                self._works.allocate(name, 2 * self._used)[: len(old)] = old
        np.asarray(self._works.slots)[start : self._used] = values
        np.asarray(self._works.drops)[start : self._used] = drops
        return start, self._used
