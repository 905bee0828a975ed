"""Shapes as the cells they cover, clipped to the world."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Size = tuple[int, int]

BAND_ROWS = 48  # a slanting stroke is worked out in bands, to skip most of the box round it


@dataclass(frozen=True)
class Shape:
    """A mask, and where in the world its top left corner lies."""

    left: int
    top: int
    mask: NDArray[np.bool_]

    @property
    def window(self) -> tuple[slice, slice]:
        height, width = self.mask.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)

    def where(self, keep: NDArray[np.bool_]) -> "Shape":
        return Shape(self.left, self.top, self.mask & keep)

    def holds(self, x: float, y: float) -> bool:
        row, column = math.floor(y) - self.top, math.floor(x) - self.left
        height, width = self.mask.shape
        return 0 <= row < height and 0 <= column < width and bool(self.mask[row, column])

    def joined(self, other: "Shape") -> "Shape":
        left, top = min(self.left, other.left), min(self.top, other.top)
        parts = [Shape(part.left - left, part.top - top, part.mask) for part in (self, other)]
        mask = np.zeros([max(part.window[n].stop for part in parts) for n in (0, 1)], np.bool_)
        for part in parts:
            mask[part.window] |= part.mask
        return Shape(left, top, mask)

    def cells(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Their xs and ys."""
        flat, width = np.flatnonzero(self.mask), self.mask.shape[1]  # `nonzero` is slow on planes
        rows = flat // width
        return flat - rows * width + self.left, rows + self.top

    def trimmed(self) -> "Shape":
        """The same cells, in the least box that holds them."""
        xs, ys = self.cells()
        if not len(xs):
            return Shape(self.left, self.top, self.mask[:0, :0])
        left, top = int(xs.min()), int(ys[0])
        rows = slice(top - self.top, ys[-1] + 1 - self.top)
        return Shape(left, top, self.mask[rows, left - self.left : xs.max() + 1 - self.left])


def rectangle(size: Size, x: float, y: float, width: float, height: float) -> Shape:
    left, right = (min(max(math.floor(edge), 0), size[0]) for edge in (x, x + width))
    top, bottom = (min(max(math.floor(edge), 0), size[1]) for edge in (y, y + height))
    return Shape(left, top, np.ones((bottom - top, right - left), np.bool_))


def placed(size: Size, mask: NDArray[np.bool_], x: float, y: float) -> Shape:
    """A mask with its top left corner at a point, less what is then outside the world."""
    x, y = math.floor(x), math.floor(y)
    box = rectangle(size, x, y, mask.shape[1], mask.shape[0])
    inside = Shape(max(box.left - x, 0), max(box.top - y, 0), box.mask).window
    return Shape(box.left, box.top, np.ascontiguousarray(mask[inside]))


def stroke(size: Size, start: Point, end: Point, radius: float) -> Shape:
    """Every cell within `radius` of a line. At radius 0 it is one cell thick, with no gaps."""
    x0, y0, x1, y1 = (math.floor(value) for value in (*start, *end))
    dx, dy, reach = x1 - x0, y1 - y0, math.floor(radius)
    left, top = min(x0, x1) - reach, min(y0, y1) - reach
    box = rectangle(size, left, top, abs(dx) + 2 * reach + 1, abs(dy) + 2 * reach + 1)
    mask, (rows, columns) = np.zeros(box.mask.shape, np.bool_), box.window
    xs = np.arange(columns.start - x0, columns.stop - x0, dtype=np.float64)[None, :]
    ys = np.arange(rows.start - y0, rows.stop - y0, dtype=np.float64)[:, None]
    for row in range(0, len(mask), BAND_ROWS):
        y, span = ys[row : row + BAND_ROWS], slice(None)
        if dy:
            low, high = sorted(at * dx / dy for at in (y[0, 0] - reach - 1, y[-1, 0] + reach + 1))
            span = slice(*xs[0].searchsorted([low - reach - 2, high + reach + 2]))
        mask[row : row + BAND_ROWS, span] = _is_near(xs[:, span], y, dx, dy, radius)
    return Shape(box.left, box.top, mask)


def _is_near(
    x: NDArray[np.float64], y: NDArray[np.float64], dx: int, dy: int, radius: float
) -> NDArray[np.bool_]:
    """To the line from the origin to (dx, dy)."""
    along = np.minimum(np.maximum((x * dx + y * dy) / max(dx * dx + dy * dy, 1), 0), 1)
    near = (x - along * dx) ** 2 + (y - along * dy) ** 2 <= radius * radius + 1e-9
    if abs(dx) >= abs(dy):
        spine = (y == np.floor(x * dy / (dx or 1) + 0.5)) & (abs(2 * x - dx) <= abs(dx))
    else:
        spine = (x == np.floor(y * dx / dy + 0.5)) & (abs(2 * y - dy) <= abs(dy))
    return np.asarray(near | spine)


def disc(size: Size, centre: Point, radius: float) -> Shape:
    return stroke(size, centre, centre, radius)
