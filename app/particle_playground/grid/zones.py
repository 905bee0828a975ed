"""Wind zones: regions in which the air pushes one way.

Zones add up. A cell holds one number, so an overlap becomes a zone of its own, whose push is the
sum. Pushes are whole numbers, which makes a sum the same in any order and on any machine.
"""

import math
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..common.portable_math import cos, sin
from ..common.shapes import Shape, rectangle
from .state import Grid
from .tiles import TILE

MAX_ZONES = 65_535
MAX_SUM = 20_000  # cells/s²; its square, and its odds of moving a gas, fit a kernel's int

Vectors = NDArray[np.int32]  # a row of x and y for each push


class Push(NamedTuple):
    """In cells/s², rightwards and downwards."""

    x: int
    y: int

    @classmethod
    def towards(cls, direction: float, strength: float) -> Self:
        angle = math.radians(direction)
        # The sine's error goes first, or a half might round another way in the opposite push.
        return cls(*(round(round(strength * share, 4)) for share in (cos(angle), -sin(angle))))

    @property
    def direction(self) -> float:
        """Degrees anticlockwise from the right, with just the digits that `towards` needs."""
        return round(math.degrees(math.atan2(-self.y, self.x)), 3)

    @property
    def strength(self) -> float:
        return min(round(math.hypot(self.x, self.y), 1), MAX_SUM)


class Zones:
    """Each cell holds the number of its zone, or 0 where nothing pushes."""

    def __init__(self, grid: Grid) -> None:
        self.numbers = grid.allocate("zone", grid.height + 2, grid.stride)[1:-1, 1:-1]
        self._xs, self._ys = (grid.allocate(name, MAX_ZONES + 1) for name in ("zone_x", "zone_y"))
        # Those that hold a zone, whose streaks need drawing in every frame.
        self.tiles = np.zeros([math.ceil(side / TILE) for side in self.numbers.shape], np.bool_)
        self._size = grid.width, grid.height
        self._areas = np.zeros(1, np.intp)  # by number, up to the highest that has been used

    @cached_property
    def pushes(self) -> dict[int, Push]:
        """By number, for the zones that have cells."""
        numbers = self._in_use()
        return dict(zip(numbers.tolist(), map(Push._make, self._of(numbers).tolist()), strict=True))

    def restore(self, numbers: NDArray[np.uint16], pushes: dict[int, Push]) -> None:
        for number, push in pushes.items():
            self._xs[number], self._ys[number] = push
        if pushes:
            self._cover(self._everywhere(), numbers.reshape(-1))

    def add(self, shape: Shape, push: Push) -> Shape:
        """Returns where the wind may have changed."""
        old = self.numbers[shape.window][shape.mask]
        is_met = np.bincount(old) > 0
        sums = self._of(np.flatnonzero(is_met)) + np.array(push, np.int32)
        return self._lay(shape, sums, (np.cumsum(is_met) - 1)[old])

    def paste(self, box: Shape, numbers: NDArray[np.uint16], pushes: dict[int, Push]) -> Shape:
        """Add zones that are numbered in their own way. Returns where the wind may have changed."""
        shape = box.where(numbers > 0)
        theirs = np.zeros((max(pushes, default=0) + 1, 2), np.int32)
        theirs[list(pushes)] = np.reshape(list(pushes.values()), (-1, 2))
        sums = self._of(self.numbers[shape.window][shape.mask]) + theirs[numbers[shape.mask]]
        return self._lay(shape, *_distinct(sums))

    def erase(self, shape: Shape) -> None:
        if self.tiles.any() and self.numbers[shape.window].any():
            self._cover(shape, np.zeros(np.count_nonzero(shape.mask), np.uint16))

    def _everywhere(self) -> Shape:
        return rectangle(self._size, 0, 0, *self._size)

    def _in_use(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._areas[1:]) + 1

    def _of(self, numbers: NDArray[Any]) -> Vectors:
        return np.stack([self._xs[numbers], self._ys[numbers]], axis=1, dtype=np.int32)

    def _lay(self, shape: Shape, sums: Vectors, rows: NDArray[np.intp]) -> Shape:
        """Give each of a shape's cells, in reading order, its row of the sums."""
        self.erase(shape)
        changed, step = shape, 1
        while (numbers := self._numbers_for(_rounded(sums, step))) is None:
            changed, step = self._everywhere(), 2 * step
            self._merge_within(step)
        if shape.mask.any():
            self._cover(shape, numbers[rows])
        return changed

    def _numbers_for(self, sums: Vectors) -> NDArray[np.intp] | None:
        """Equal pushes share a number, and new ones take the lowest. None if too few are free."""
        taken = np.append(0, self._in_use())
        known, wanted = _keys(self._of(taken)), _keys(sums)
        new, _ = _distinct(sums[np.isin(wanted, known, invert=True)])
        if len(taken) + len(new) > MAX_ZONES + 1:
            return None
        free = np.setdiff1d(np.arange(len(taken) + len(new)), taken, assume_unique=True)[: len(new)]
        self._xs[free], self._ys[free] = new.T
        keys, first = np.unique(np.append(known, _keys(new)), return_index=True)
        return np.append(taken, free)[first[keys.searchsorted(wanted)]]

    def _merge_within(self, step: int) -> None:
        """Free numbers by rounding every push, so that like zones become one."""
        taken = np.append(0, self._in_use())
        pushes = _rounded(self._of(taken), step)
        self._xs[taken], self._ys[taken] = pushes.T
        _, first, rows = np.unique(_keys(pushes), return_index=True, return_inverse=True)
        merged = np.zeros(taken[-1] + 1, np.uint16)
        merged[taken] = taken[first[rows]]
        self._cover(self._everywhere(), merged[self.numbers].reshape(-1))

    def _cover(self, shape: Shape, numbers: NDArray[Any]) -> None:
        """One for each of the shape's cells, in reading order."""
        window = self.numbers[shape.window]
        gained = np.bincount(numbers, minlength=len(self._areas))
        gained[: len(self._areas)] += self._areas
        self._areas = gained - np.bincount(window[shape.mask], minlength=len(gained))
        window[shape.mask] = numbers
        vars(self).pop("pushes", None)
        self._note_tiles(*shape.window)

    def _note_tiles(self, *window: slice) -> None:
        tiles = [slice(side.start // TILE, math.ceil(side.stop / TILE)) for side in window]
        numbers = self.numbers[*(slice(side.start * TILE, side.stop * TILE) for side in tiles)]
        for axis, cells in enumerate(numbers.shape):
            numbers = np.maximum.reduceat(numbers, np.arange(0, cells, TILE), axis=axis)
        self.tiles[*tiles] = numbers > 0


def _keys(pushes: Vectors) -> NDArray[np.int64]:
    """One number for each push, to compare and sort it by."""
    return (pushes[:, 0].astype(np.int64) << 32) + pushes[:, 1]


def _distinct(pushes: Vectors) -> tuple[Vectors, NDArray[np.intp]]:
    """The different ones, and which of those each push is."""
    _, first, rows = np.unique(_keys(pushes), return_index=True, return_inverse=True)
    return pushes[first], rows


def _rounded(pushes: Vectors, step: int) -> Vectors:
    """To multiples of a step, and then shortened to MAX_SUM if they are longer."""
    near = np.rint(pushes / step) * step
    lengths = np.sqrt((near * near).sum(axis=1, keepdims=True))
    return np.asarray(near * MAX_SUM / np.maximum(lengths, MAX_SUM), np.int32)
