"""Finds the nearest surface of the ground or of a piece, and which way it faces.

Cells are squares, so a slope is a staircase. The steps on either side are followed for a few cells,
to find the slope that they stand for.
"""

import math
from typing import NamedTuple

from ..common.edges import Edges
from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.state import Grid, cell_at, index, inside
from ..kernel import kernel
from .maps import Map, map_of
from .state import GROUND, Piece, Vec

SIGHT_CELLS = 4
FAR = 9.0


class Shape(NamedTuple):
    """The ground, in the world's frame; or a piece, in that of its homes."""

    grid: Grid
    piece: Piece
    cells: Map
    has_powder: bool

    def holds(self, x: int, y: int) -> bool:
        if self.piece.n != GROUND:
            return self.cells.holds(x, y)
        if not inside(self.grid, x, y):
            return not is_void(self.grid, x, y)
        at = index(self.grid, x, y)
        phase = self.grid.phase[cell_at(self.grid, at).kind]
        if phase == Phase.POWDER:
            return self.has_powder and is_bed(self.grid, at)
        return phase == Phase.SOLID and not self.grid.piece[at]


class Nearest(NamedTuple):
    distance: float  # to the square; FAR if there is none within a cell
    x: int
    y: int
    away: Vec  # from its nearest point


class Slope(NamedTuple):
    normal: Vec
    before: int  # cells for which it could be followed, each way
    after: int
    up: Offset  # the side of the cell that it is on


@kernel
def shape_of(grid: Grid, piece: Piece, has_powder: bool = False) -> Shape:
    return Shape(grid, piece, map_of(piece), has_powder)


@kernel
def is_void(grid: Grid, x: int, y: int) -> bool:
    """Whether a piece loses a cell that goes there. It keeps a ceiling, and so stays whole."""
    return grid.edges == Edges.OPEN and y >= 0 and not inside(grid, x, y)


@kernel
def is_bed(grid: Grid, at: int) -> bool:
    """Whether a grain can bear a piece. A lone one, or one on a piece, is brushed aside."""
    below = at + grid.stride
    is_borne = grid.phase[cell_at(grid, below).kind] >= Phase.POWDER and not grid.piece[below]
    left, right = cell_at(grid, at - 1), cell_at(grid, at + 1)
    has_company = max(grid.phase[left.kind], grid.phase[right.kind]) == Phase.POWDER
    return (
        is_borne
        and cell_at(grid, at).speed == 0
        and (has_company or grid.phase[left.kind] > Phase.POWDER)
    )


@kernel
def nearest(shape: Shape, point: Vec) -> Nearest:
    column, row = math.floor(point.x), math.floor(point.y)
    pieces, n = shape.piece
    best = Nearest(1.0, 0, 0, point)
    if n == GROUND:
        for y in range(row - 1, row + 2):
            for x in range(column - 1, column + 2):
                if shape.holds(x, y):
                    best = nearer(best, point, x, y)
    else:  # the same, but this is where most of a heap's time goes
        left, top, right, bottom = shape.cells.homes
        for y in range(max(row - 1, top), min(row + 2, bottom)):
            first = shape.cells.slot(0, y)
            for x in range(max(column - 1, left), min(column + 2, right)):
                if pieces.store[first + x]:
                    best = nearer(best, point, x, y)
    return Nearest(best.away.length if best.distance < 1.0 else FAR, best.x, best.y, best.away)


@kernel
def nearer(best: Nearest, point: Vec, x: int, y: int) -> Nearest:
    """Here the distances are squared."""
    across, down = min(max(point.x, float(x)), x + 1.0), min(max(point.y, float(y)), y + 1.0)
    away = point.minus(Vec(across, down))
    return Nearest(away.dot(away), x, y, away) if away.dot(away) < best.distance else best


@kernel
def follow(shape: Shape, x: int, y: int, up: Offset, way: int) -> tuple[int, int]:
    """How far a surface goes on along one side with steps of at most a cell, and how it rises."""
    rise = 0
    for run in range(SIGHT_CELLS):
        x, y = x - up.dy * way, y + up.dx * way
        step = 0
        if shape.holds(x + up.dx, y + up.dy):
            if shape.holds(x + 2 * up.dx, y + 2 * up.dy):
                return run, rise
            step = 1
        elif not shape.holds(x, y):
            if not shape.holds(x - up.dx, y - up.dy):
                return run, rise
            step = -1
        x, y, rise = x + step * up.dx, y + step * up.dy, rise + step
    return SIGHT_CELLS, rise


@kernel
def slope_along(shape: Shape, x: int, y: int, up: Offset) -> Slope:
    outwards = Vec(float(up.dx), float(up.dy))
    if shape.holds(x + up.dx, y + up.dy):
        return Slope(outwards, -1, -1, up)
    before, fall = follow(shape, x, y, up, -1)
    after, rise = follow(shape, x, y, up, 1)
    if rise == fall:
        return Slope(outwards, before, after, up)
    normal = outwards.plus(outwards.square, (fall - rise) / (before + after)).unit
    return Slope(normal, before, after, up)


@kernel
def slope_at(shape: Shape, x: int, y: int, away: Vec) -> Slope:
    """Of a cell's side that faces roughly that way."""
    across, down = Offset(1 if away.x > 0.0 else -1, 0), Offset(0, 1 if away.y > 0.0 else -1)
    is_sideways = abs(away.x) > abs(away.y)
    first = slope_along(shape, x, y, across if is_sideways else down)
    if first.before + first.after >= SIGHT_CELLS:
        return first
    if (away.y if is_sideways else away.x) == 0.0 and first.before + first.after > 0:
        return first
    second = slope_along(shape, x, y, down if is_sideways else across)
    is_longer = second.before + second.after > first.before + first.after
    return second if is_longer and second.normal.dot(away) > 0.0 else first
