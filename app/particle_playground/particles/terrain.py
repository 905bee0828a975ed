"""All that particles know of the world that they fly through: its size, and what stops them.

Whoever has a world subclasses `Terrain`, and supplies a kernel that says what is at (x, y).
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..common.edges import Edges
from ..common.shapes import Size
from ..kernel import U8, Machine, State, independent, inlined, kernel, rare
from .pool import Pool

REGION = 8  # cells a side
FARTHEST = 100_000  # cells beyond an edge that is no wall


class Surface(IntEnum):
    CLEAR = 0
    LIQUID = 1
    LOOSE = 2
    SOLID = 3


class Region(IntEnum):
    """What is known of a square of terrain in this tick, as bits."""

    UNSEEN = 0
    SURVEYED = 1
    OPEN = 2


def bounds(size: Size, edges: Edges) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the space that particles can be in."""
    above, around = FARTHEST * (edges != Edges.WALLS), FARTHEST * (edges == Edges.OPEN)
    return -around, -above, size[0] + around, size[1] + around


def lie_in_bounds(x: NDArray[Any], y: NDArray[Any], size: Size, edges: Edges) -> NDArray[np.bool_]:
    left, top, right, bottom = bounds(size, edges)
    return (x >= left) & (x < right) & (y >= top) & (y < bottom)


class Terrain(State, ABC):
    width: int
    height: int
    left: int  # the walls, of which some may lie far outside
    top: int
    right: int
    bottom: int
    regions: U8
    regions_across: int

    def __init__(self, machine: Machine, width: int, height: int) -> None:
        super().__init__(machine)
        self.width, self.height, self.regions_across = width, height, math.ceil(width / REGION)
        self._regions = self.allocate("regions", math.ceil(height / REGION), self.regions_across)
        self.use_edges(Edges.WALLS)

    def use_edges(self, edges: Edges) -> None:
        self.edges = edges
        self.left, self.top, self.right, self.bottom = bounds((self.width, self.height), edges)

    def forget_regions(self) -> None:
        self._regions.fill(Region.UNSEEN)

    @abstractmethod
    def blow(self, pool: Pool) -> None:
        """Add the local wind to each particle's acceleration."""

    @abstractmethod
    def move(self, pool: Pool, bounce: float) -> None:
        """Run `collisions.move_particles` with this terrain's `SurfaceAt`."""


AnyTerrain = TypeVar("AnyTerrain", bound=Terrain)
# The `Surface` at (x, y), which is inside.
SurfaceAt = Callable[[AnyTerrain, int, int], int]


@kernel
def is_inside(terrain: Terrain, x: float, y: float) -> bool:
    return 0.0 <= x < terrain.width and 0.0 <= y < terrain.height


@kernel
def is_within(terrain: Terrain, x: int, y: int) -> bool:
    """None of its four distances from the edges is negative, which takes only one branch."""
    return x | y | terrain.width - 1 - x | terrain.height - 1 - y >= 0


@kernel
def is_in_bounds(terrain: Terrain, x: float, y: float) -> bool:
    return terrain.left <= x < terrain.right and terrain.top <= y < terrain.bottom


@inlined
def surface_anywhere(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], x: int, y: int) -> int:
    if is_within(terrain, x, y):
        return surface_at(terrain, x, y)
    return surface_beyond(terrain, x, y)


@rare
def surface_beyond(terrain: Terrain, x: int, y: int) -> int:
    return Surface.CLEAR if is_in_bounds(terrain, float(x), float(y)) else Surface.SOLID


@inlined
def is_open(
    terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], x: float, y: float, x2: float, y2: float
) -> bool:
    """Whether nothing could stop a particle between two points less than a region apart."""
    left, right = int(x) // REGION, int(x2) // REGION
    upper = int(y) // REGION * terrain.regions_across
    lower = int(y2) // REGION * terrain.regions_across
    seen = terrain.regions[upper + left] & terrain.regions[upper + right]
    seen &= terrain.regions[lower + left] & terrain.regions[lower + right]
    if seen == Region.UNSEEN:
        seen = Region.OPEN | Region.SURVEYED
        for at in (upper + left, upper + right, lower + left, lower + right):
            if terrain.regions[at] == Region.UNSEEN:
                terrain.regions[at] = survey(terrain, surface_at, at)
            seen &= terrain.regions[at]
    return seen & Region.OPEN != 0


@rare
def survey(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], at: int) -> int:
    """Each region is surveyed at most once a tick."""
    left, top = at % terrain.regions_across * REGION, at // terrain.regions_across * REGION
    found = 0
    for x in independent(left, min(left + REGION, terrain.width)):
        for y in range(top, min(top + REGION, terrain.height)):
            found |= surface_at(terrain, x, y)
    return Region.SURVEYED | (Region.OPEN if found == Surface.CLEAR else 0)
