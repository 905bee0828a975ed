"""All that particles know of the world that they fly through: its size, and what stops them.

Whoever has a world subclasses `Terrain`, and supplies a kernel that says what is at (x, y).
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

from ..kernel import U8, Machine, State, kernel
from .pool import Pool

REGION = 8  # cells a side


class Surface(IntEnum):
    CLEAR = 0
    LIQUID = 1
    LOOSE = 2
    SOLID = 3


class Region(IntEnum):
    """What is known of a square of terrain in this tick."""

    UNSEEN = 0
    OPEN = 1
    CLUTTERED = 2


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


@kernel
def region_at(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], x: float, y: float) -> int:
    """Whether anything near a point could stop a particle. Each region is surveyed once a tick."""
    column, row = int(x) // REGION, int(y) // REGION
    at = row * terrain.regions_across + column
    region = terrain.regions[at]
    if region == Region.UNSEEN:
        region = survey(terrain, surface_at, column * REGION, row * REGION)
        terrain.regions[at] = region
    return region


@kernel
def survey(terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], left: int, top: int) -> Region:
    found = 0
    for y in range(top, min(top + REGION, terrain.height)):
        for x in range(left, min(left + REGION, terrain.width)):
            found |= surface_at(terrain, x, y)
    return Region.OPEN if found == Surface.CLEAR else Region.CLUTTERED
