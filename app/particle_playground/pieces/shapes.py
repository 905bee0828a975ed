"""Works out what follows from a piece's cells: its mass, and the probes along its edge."""

import math
from typing import NamedTuple

from ..grid.currents import UNIT, Vector
from ..grid.offsets import SIDES
from ..grid.state import Grid, cell_at
from ..kernel import kernel
from .maps import Map, map_of
from .state import Box, Piece, Vec, middle_of
from .surfaces import Shape, shape_of, slope_along

LEAST_BALL = 24  # cells
PROBE_INTS = 2


class Probe(NamedTuple):
    """The middle of a cell on a piece's edge. It keeps half a cell from whatever it meets."""

    slot: int
    home: Vec
    normal: Vec  # outwards, if the edge is straight there; otherwise zero


class Outline(NamedTuple):
    """A piece's probes."""

    cells: Map
    first: int  # in the store
    middle: Vec
    radius: float

    def probe(self, nth: int) -> Probe:
        pieces, at = self.cells.pieces, self.first + PROBE_INTS * nth
        cell, normal = Vector(pieces.store[at]), Vector(pieces.store[at + 1])
        home = middle_of(cell.x, cell.y)
        if self.radius > 0.0:
            home = self.middle.plus(home.minus(self.middle).unit, self.radius - 0.5)
        return Probe(self.cells.slot(cell.x, cell.y), home, Vec(normal.x / UNIT, normal.y / UNIT))


@kernel
def first_probe(piece: Piece) -> int:
    pieces, n = piece
    return pieces.map_start[n] + pieces.map_width[n] * pieces.map_height[n]


@kernel
def outline_of(piece: Piece) -> Outline:
    pieces, n = piece
    middle = Vec(pieces.middle_x[n], pieces.middle_y[n])
    return Outline(map_of(piece), first_probe(piece), middle, pieces.radius[n])


@kernel
def list_probes(grid: Grid, piece: Piece) -> None:
    pieces, n = piece
    at, shape = first_probe(piece), shape_of(grid, piece)
    left, top, right, bottom = piece.homes
    for y in range(top, bottom):
        for x in range(left, right):
            if shape.cells.holds(x, y) and is_on_edge(shape.cells, x, y):
                normal = Vec(0.0, 0.0) if pieces.radius[n] > 0.0 else straight_normal(shape, x, y)
                pieces.store[at] = Vector().but(x=x, y=y).bits
                pieces.store[at + 1] = (
                    Vector().but(x=int(normal.x * UNIT), y=int(normal.y * UNIT)).bits
                )
                at += PROBE_INTS
    pieces.probe_count[n] = (at - first_probe(piece)) // PROBE_INTS


@kernel
def is_on_edge(cells: Map, x: int, y: int) -> bool:
    is_inner = True
    for way in SIDES:
        is_inner &= cells.holds(x + way.dx, y + way.dy)
    return not is_inner


@kernel
def straight_normal(shape: Shape, x: int, y: int) -> Vec:
    for way in SIDES:
        slope = slope_along(shape, x, y, way)
        if min(slope.before, slope.after) >= 2:
            return slope.normal
    return Vec(0.0, 0.0)


@kernel
def weigh(grid: Grid, piece: Piece) -> None:
    """Also draws the box round its homes tight, and moves its pivot to its middle."""
    pieces, n = piece
    size, mass, moment = 0, 0.0, Vec(0.0, 0.0)
    cells = map_of(piece)
    left, top, right, bottom = cells.homes
    tight = Box(right, bottom, left, top)
    for y in range(top, bottom):
        for x in range(left, right):
            at = pieces.store[cells.slot(x, y)]
            if at:
                density = float(max(grid.density[cell_at(grid, at).kind], 1))
                size, mass, moment = size + 1, mass + density, moment.plus(middle_of(x, y), density)
                tight = Box(min(tight.left, x), min(tight.top, y), max(tight.right, x + 1), y + 1)
    pieces.left[n], pieces.top[n], pieces.right[n], pieces.bottom[n] = tight
    pieces.size[n], pieces.mass[n] = size, mass
    pieces.middle_x[n], pieces.middle_y[n] = moment.x / mass, moment.y / mass
    if not pieces.hinge[n]:
        move_pivot(piece, moment.times(1 / mass))
    measure(grid, piece)
    list_probes(grid, piece)


@kernel
def move_pivot(piece: Piece, home: Vec) -> None:
    """The piece itself stays where it is, and moves as it did."""
    pieces, n = piece
    place = piece.place_of(home)
    piece.set_velocity(piece.velocity_at(place.minus(piece.position)), pieces.spin[n])
    pieces.x[n], pieces.y[n], pieces.pivot_x[n], pieces.pivot_y[n] = (
        place.x,
        place.y,
        home.x,
        home.y,
    )


@kernel
def measure(grid: Grid, piece: Piece) -> None:
    """A disc of cells is taken for a circle, or it would come to rest on its flat spots."""
    pieces, n = piece
    middle, radius = (
        Vec(pieces.middle_x[n], pieces.middle_y[n]),
        math.sqrt(pieces.size[n] / math.pi),
    )
    inertia, reach, is_round = 0.0, 0.0, pieces.size[n] >= LEAST_BALL
    cells, pivot = map_of(piece), piece.pivot
    left, top, right, bottom = cells.homes
    for y in range(top, bottom):
        for x in range(left, right):
            at = pieces.store[cells.slot(x, y)]
            if at:
                arm = middle_of(x, y).minus(pivot)
                density = max(grid.density[cell_at(grid, at).kind], 1)
                inertia, reach = (
                    inertia + density * (arm.dot(arm) + 1 / 6),
                    max(reach, arm.dot(arm)),
                )
                if is_round and is_on_edge(cells, x, y):
                    is_round = -1.3 < middle_of(x, y).minus(middle).length - radius < 0.2
    is_round &= 10 * pieces.size[n] < 9 * (right - left) * (bottom - top)
    pieces.inertia[n], pieces.reach[n] = inertia, math.sqrt(reach) + 0.75
    pieces.radius[n] = radius if is_round else 0.0
