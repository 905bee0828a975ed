"""Wind zones: rectangles in which the air pushes one way."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..common.portable_math import cos, sin
from ..common.shapes import Shape
from .state import Grid
from .tiles import TILE

MAX_ZONES = 255


@dataclass(frozen=True)
class Push:
    direction: float  # degrees anticlockwise from the right
    strength: float  # cells/s²


class Zones:
    """Each cell holds the number of the newest zone that covers it, or 0."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.numbers = grid.allocate("zone", grid.height + 2, grid.stride)[1:-1, 1:-1]
        self.pushes: dict[int, Push] = {}
        # Those that hold a zone, whose streaks need drawing in every frame.
        self.tiles = np.zeros([math.ceil(side / TILE) for side in self.numbers.shape], np.bool_)
        self._areas = _areas_in(self.numbers[:0])

    def restore(self, numbers: NDArray[np.uint8], pushes: dict[int, Push]) -> None:
        for number, push in pushes.items():
            self._set_push(number, push)
        if pushes:
            self.numbers[:] = numbers
            self._areas = _areas_in(numbers[numbers > 0])
            self._note_tiles(slice(0, self._grid.height), slice(0, self._grid.width))

    def check_room(self, more: int) -> None:
        if len(self.pushes) + more > MAX_ZONES:
            raise ValueError(f"a world holds at most {MAX_ZONES} wind zones; erase one first")

    def _note_tiles(self, *window: slice) -> None:
        tiles = [slice(side.start // TILE, math.ceil(side.stop / TILE)) for side in window]
        numbers = self.numbers[*(slice(side.start * TILE, side.stop * TILE) for side in tiles)]
        for axis, cells in enumerate(numbers.shape):
            numbers = np.maximum.reduceat(numbers, np.arange(0, cells, TILE), axis=axis)
        self.tiles[*tiles] = numbers > 0

    def add(self, shape: Shape, push: Push) -> None:
        if not shape.mask.any():
            return
        self.check_room(1)
        number = next(n for n in range(1, MAX_ZONES + 1) if n not in self.pushes)
        self._set_push(number, push)
        self._cover(shape, number)

    def _set_push(self, number: int, push: Push) -> None:
        self.pushes[number] = push
        angle = math.radians(push.direction)
        self._grid.zone_x[number] = round(push.strength * cos(angle))
        self._grid.zone_y[number] = round(-push.strength * sin(angle))

    def erase(self, shape: Shape) -> None:
        if self.pushes:
            self._cover(shape, 0)

    def _cover(self, shape: Shape, number: int) -> None:
        """Give these cells a number, and forget any zone that has no cells left."""
        window = self.numbers[shape.window]
        lost = _areas_in(window[shape.mask])
        met = np.flatnonzero(lost[1:]) + 1
        window[shape.mask] = number
        self._areas -= lost
        self._areas[number] += lost.sum()
        for covered in met[self._areas[met] == 0].tolist():
            del self.pushes[covered]
        if number or len(met):
            self._note_tiles(*shape.window)


def _areas_in(numbers: NDArray[np.uint8]) -> NDArray[np.intp]:
    """How many of these cells each zone has."""
    return np.bincount(numbers.reshape(-1), minlength=MAX_ZONES + 1)
