"""Wind zones: rectangles in which the air pushes one way."""

import math
from dataclasses import dataclass

import numpy as np

from ..shapes import Shape
from .state import TILE, Grid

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
        self.find_tiles()

    def find_tiles(self) -> None:
        """Note the tiles that hold a zone, whose streaks need drawing in every frame."""
        height, width = self.numbers.shape
        rows = np.maximum.reduceat(self.numbers, np.arange(0, height, TILE), axis=0)
        self.tiles = np.maximum.reduceat(rows, np.arange(0, width, TILE), axis=1) > 0

    def add(self, shape: Shape, push: Push) -> None:
        if not shape.mask.any():
            return
        number = next((n for n in range(1, MAX_ZONES + 1) if n not in self.pushes), None)
        if number is None:
            raise ValueError(f"a world holds at most {MAX_ZONES} wind zones; erase one first")
        self.set_push(number, push)
        self._cover(shape, number)

    def set_push(self, number: int, push: Push) -> None:
        self.pushes[number] = push
        angle = math.radians(push.direction)
        self._grid.zone_x[number] = round(push.strength * math.cos(angle))
        self._grid.zone_y[number] = round(-push.strength * math.sin(angle))

    def erase(self, shape: Shape) -> None:
        if self.pushes:
            self._cover(shape, 0)

    def _cover(self, shape: Shape, number: int) -> None:
        """Give these cells a number, and forget any zone that has no cells left."""
        window = self.numbers[shape.window]
        met = np.flatnonzero(np.bincount(window[shape.mask])[1:]) + 1
        window[shape.mask] = number
        for covered in met.tolist():
            if not (self.numbers == covered).any():
                del self.pushes[covered]
        if number or len(met):
            self.find_tiles()
