"""All that particles know of the world that they fly through: its size, and what stops them.

Whoever has a world subclasses `Terrain`, and supplies a kernel that says what is at (x, y).
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

from ..kernel import U8, Machine, State, inlined, kernel, rare
from .pool import Pool

REGION = 8  # cells a side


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


class Terrain(State, ABC):
    width: int
    height: int
    regions: U8
    regions_across: int

    def __init__(self, machine: Machine, width: int, height: int) -> None:
        super().__init__(machine)
        self.width, self.height, self.regions_across = width, height, math.ceil(width / REGION)
        self._regions = self.allocate("regions", math.ceil(height / REGION), self.regions_across)

    def forget_regions(self) -> None:
        self._regions.fill(Region.UNSEEN)

    @abstractmethod
    def blow(self, pool: Pool) -> None:
        """Add the local wind to each particle's acceleration."""

    @abstractmethod
    def move(self, pool: Pool, bounce: float) -> None:
        """Run `collisions.move_particles` with this terrain's `SurfaceAt`."""


AnyTerrain = TypeVar("AnyTerrain", bound=Terrain)
# The `Surface` at (x, y). It is also asked of places one cell outside, which must be solid.
SurfaceAt = Callable[[AnyTerrain, int, int], int]


@kernel
def is_inside(terrain: Terrain, x: float, y: float) -> bool:
    return 0.0 <= x < terrain.width and 0.0 <= y < terrain.height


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
    for y in range(top, min(top + REGION, terrain.height)):
        for x in range(left, min(left + REGION, terrain.width)):
            found |= surface_at(terrain, x, y)
    return Region.SURVEYED | (Region.OPEN if found == Surface.CLEAR else 0)
