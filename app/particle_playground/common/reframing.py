"""Ways to put saved content in another frame: for resizing, copying, mirroring and rotating."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .shapes import Size, rectangle

Places = NDArray[np.int32]  # a row of x and y for each cell, in reading order
HAIR = 0.01  # of a cell: it keeps a point that lay on a cell's near edge in that cell


class Reframing(ABC):
    """Coordinates may be numbers or arrays of them."""

    @property
    @abstractmethod
    def size(self) -> Size: ...

    @abstractmethod
    def plane(self, old: NDArray[Any]) -> NDArray[Any]:
        """A copy of an array [y, x]."""

    @abstractmethod
    def point(self, x: Any, y: Any) -> tuple[Any, Any]: ...

    def degrees(self, direction: float) -> float:
        return direction

    def holds(self, x: Any, y: Any) -> Any:
        """Whether a point of the new frame is one whose content is kept."""
        return (x >= 0) & (x < self.size[0]) & (y >= 0) & (y < self.size[1])

    def cells(self, old: Places) -> Places:
        """Whether they are kept or not."""
        return np.asarray(np.floor(np.stack(self.point(*(old.T + 0.5)), axis=1)), np.int32)

    def kept_cells(self, old: Places) -> Places:
        new = self.cells(old)
        new = new.compress(self.holds(*new.T), axis=0)
        order = (new[:, 1] * self.size[0] + new[:, 0]).argsort(kind="stable")  # quick, if in order
        return np.asarray(new.take(order, axis=0))


@dataclass(frozen=True)
class Shift(Reframing):
    """Moves everything by (dx, dy), and keeps what then lies in a mask of the new size."""

    mask: NDArray[np.bool_]
    dx: int
    dy: int

    @staticmethod
    def into(size: Size, dx: int, dy: int) -> "Shift":
        return Shift(np.broadcast_to(True, size[::-1]), dx, dy)

    @property
    def size(self) -> Size:
        return self.mask.shape[1], self.mask.shape[0]

    def plane(self, old: NDArray[Any]) -> NDArray[Any]:
        old_size = old.shape[1], old.shape[0]
        target = rectangle(self.size, self.dx, self.dy, *old_size).window
        new = np.zeros(self.mask.shape, old.dtype)
        new[target] = old[rectangle(old_size, -self.dx, -self.dy, *self.size).window]
        new *= self.mask
        return new

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        return x + self.dx, y + self.dy

    def holds(self, x: Any, y: Any) -> Any:
        found = np.array(super().holds(x, y))
        columns, rows = (np.asarray(at)[found].astype(np.intp) for at in (x, y))
        found[found.copy()] = self.mask[rows, columns]
        return found


@dataclass(frozen=True)
class Mirror(Reframing):
    """Left becomes right."""

    old_size: Size

    @property
    def size(self) -> Size:
        return self.old_size

    def plane(self, old: NDArray[Any]) -> NDArray[Any]:
        return np.fliplr(old).copy()

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.old_size[0] - _off_the_edge(x), y

    def degrees(self, direction: float) -> float:
        return _within_half_a_turn(180 - direction)


@dataclass(frozen=True)
class QuarterTurn(Reframing):
    """Clockwise."""

    old_size: Size

    @property
    def size(self) -> Size:
        return self.old_size[1], self.old_size[0]

    def plane(self, old: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(old, -1).copy()

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.old_size[1] - _off_the_edge(y), x

    def degrees(self, direction: float) -> float:
        return _within_half_a_turn(direction - 90)


def _off_the_edge(at: Any) -> Any:
    return at + HAIR * (at % 1 == 0)


def _within_half_a_turn(direction: float) -> float:
    return 180 - (180 - direction) % 360
