"""Which way the terrain faces. Its cells are squares, so a slope is a flight of stairs."""

import math
from typing import NamedTuple

from ..kernel import kernel
from .terrain import AnyTerrain, Surface, SurfaceAt

SIGHT_CELLS = 4  # how far the stairs are followed, each way


class Vector(NamedTuple):
    x: float
    y: float

    def dot(self, other: "Vector") -> float:
        return self.x * other.x + self.y * other.y

    def plus(self, other: "Vector", times: float) -> "Vector":
        return Vector(self.x + other.x * times, self.y + other.y * times)


class Face(NamedTuple):
    """One side of a cell. It is spoken of as a floor, whichever way its `up` really points."""

    x: int
    y: int
    up_x: int
    up_y: int

    @property
    def up(self) -> Vector:
        return Vector(float(self.up_x), float(self.up_y))

    @property
    def along(self) -> Vector:
        return Vector(float(-self.up_y), float(self.up_x))

    def round_the_corner(self, way: int) -> "Face":
        return Face(self.x, self.y, -self.up_y * way, self.up_x * way)


class Stairs(NamedTuple):
    """What lies to one side of a face, as far as it only rises or only falls, a cell at a time."""

    run: int
    rise: int
    meets_wall: bool

    @property
    def holds_back(self) -> bool:
        return self.rise > 0 or (self.rise == 0 and self.meets_wall)


@kernel
def normal_of(
    terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], face: Face, point: Vector
) -> Vector:
    """The unit vector out of the slope that a face is a step of, at a point on that face."""
    if not is_within(terrain, face.x, face.y):
        return face.up
    back, on = follow(terrain, surface_at, face, -1), follow(terrain, surface_at, face, 1)
    if back.holds_back and on.holds_back:  # a hollow, where a particle must be able to rest
        return face.up
    run = back.run + on.run
    if run < SIGHT_CELLS and back.holds_back != on.holds_back:
        # Past 45 degrees, it is the cell's side that is a tread of the stairs.
        side = face.round_the_corner(1 if back.holds_back else -1)
        if not is_firm(terrain, surface_at, side, 0, 1):
            below, above = (
                follow(terrain, surface_at, side, -1),
                follow(terrain, surface_at, side, 1),
            )
            steep = tilted(side, above.rise - below.rise, below.run + above.run)
            if below.run + above.run > run and steep.dot(face.up) > 0.0:
                return steep
    if back.rise == on.rise and on.rise < 0:  # a peak, which sheds both ways from its middle
        past_middle = Vector(point.x - face.x - 0.5, point.y - face.y - 0.5).dot(face.along)
        return tilted(face, 2 * on.rise if past_middle >= 0.0 else -2 * on.rise, run)
    return tilted(face, on.rise - back.rise, run)


@kernel
def tilted(face: Face, rise: int, run: int) -> Vector:
    if rise == 0:
        return face.up
    length = math.sqrt(float(rise * rise + run * run))
    return Vector(0.0, 0.0).plus(face.up, run / length).plus(face.along, -rise / length)


@kernel
def follow(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], face: Face, way: int) -> Stairs:
    rise = 0
    for run in range(SIGHT_CELLS):
        along = (run + 1) * way
        if is_firm(terrain, surface_at, face, along, rise + 1):
            if rise < 0 or is_firm(terrain, surface_at, face, along, rise + 2):
                return Stairs(run, rise, True)
            rise += 1
        elif not is_firm(terrain, surface_at, face, along, rise):
            if rise > 0 or not is_firm(terrain, surface_at, face, along, rise - 1):
                return Stairs(run, rise, False)
            rise -= 1
    return Stairs(SIGHT_CELLS, rise, False)


@kernel
def is_firm(
    terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], face: Face, along: int, up: int
) -> bool:
    x, y = face.x - face.up_y * along + face.up_x * up, face.y + face.up_x * along + face.up_y * up
    return not is_within(terrain, x, y) or surface_at(terrain, x, y) >= Surface.LOOSE


@kernel
def is_within(terrain: AnyTerrain, x: int, y: int) -> bool:
    return 0 <= x < terrain.width and 0 <= y < terrain.height
