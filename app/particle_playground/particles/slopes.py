"""Which way the terrain faces. Its cells are squares, so a slope is a flight of stairs."""

import math
from typing import NamedTuple

from ..kernel import kernel
from .terrain import AnyTerrain, Surface, SurfaceAt, is_within, surface_anywhere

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
    level: int  # the cells before its first step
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
            before = follow(terrain, surface_at, side, -1)
            after = follow(terrain, surface_at, side, 1)
            steep = normal_between(side, before, after, point)
            if before.run + after.run > run and steep.dot(face.up) > 0.0:
                return steep
    return normal_between(face, back, on, point)


@kernel
def normal_between(face: Face, back: Stairs, on: Stairs, point: Vector) -> Vector:
    rise, run = on.rise - back.rise, back.run + on.run
    if back.rise < 0 and on.rise < 0:  # a crest, which sheds both ways from the middle of its top
        along = Vector(point.x - face.x - 0.5, point.y - face.y - 0.5).dot(face.along)
        is_past = 2.0 * along >= on.level - back.level
        rise, run = (on.rise, on.run) if is_past else (-back.rise, back.run)
    if rise == 0:
        return face.up
    length = math.sqrt(float(rise * rise + run * run))
    return Vector(0.0, 0.0).plus(face.up, run / length).plus(face.along, -rise / length)


@kernel
def follow(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], face: Face, way: int) -> Stairs:
    rise, level = 0, 0
    for run in range(SIGHT_CELLS):
        along = (run + 1) * way
        if is_firm(terrain, surface_at, face, along, rise + 1):
            if rise < 0 or is_firm(terrain, surface_at, face, along, rise + 2):
                return Stairs(run, rise, level, True)
            rise += 1
        elif not is_firm(terrain, surface_at, face, along, rise):
            if rise > 0 or not is_firm(terrain, surface_at, face, along, rise - 1):
                return Stairs(run, rise, level, False)
            rise -= 1
        level += int(rise == 0)
    return Stairs(SIGHT_CELLS, rise, level, False)


@kernel
def is_firm(
    terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], face: Face, along: int, up: int
) -> bool:
    x, y = face.x - face.up_y * along + face.up_x * up, face.y + face.up_x * along + face.up_y * up
    return surface_anywhere(terrain, surface_at, x, y) >= Surface.LOOSE
