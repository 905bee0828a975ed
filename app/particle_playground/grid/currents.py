"""Cells that a current carries. The grid's rules hand them over to `liquid/`, which moves them.

Such a cell has the speed CARRIED, and its real velocity is in an array beside the cells.
"""

import math
from enum import IntEnum

from ..common.borders import bordered_index
from ..kernel import Bits, Packed, kernel
from .cell import CARRIED, DROPPING_SPEED, HELD, MAX_DRIFT, MAX_SPEED, SLIDING_DRIFT, SLIDING_SPEED
from .offsets import Offset
from .site import Site
from .state import Grid

BLOCK = 4  # cells a side of the squares on which pressure is solved
UNIT = 4096  # of velocity: a cell a tick. Of lag: a cell.
FASTEST = 6 * UNIT
SETTLING_TICKS = 30  # in which the cells of a current that has ended come to rest


class Vector(Packed):
    x = Bits(0, 16, signed=True)
    y = Bits(16, 16, signed=True)

    def along(self, way: Offset) -> int:
        """The way is along an axis, here and below."""
        return self.x * way.dx if way.dx else self.y * way.dy

    def plus(self, way: Offset, amount: int) -> "Vector":
        if way.dx:
            return self.but(x=self.x + amount * way.dx)
        return self.but(y=self.y + amount * way.dy)


class News(IntEnum):
    """What the rules have to tell the solver about a block, within one tick."""

    CARRIES = 1
    STARTS = 2  # a current should


@kernel
def block_at(grid: Grid, x: int, y: int) -> int:
    return bordered_index(x // BLOCK, y // BLOCK, grid.block_stride)


@kernel
def tell(here: Site, news: News) -> None:
    here.grid.news[block_at(here.grid, here.x, here.y)] |= news
    here.grid.any_news = 1


@kernel
def is_by_a_current(here: Site) -> bool:
    grid, latest = here.grid, 0
    at = block_at(grid, here.x, here.y)
    for step in (0, -1, 1, -grid.block_stride, grid.block_stride):
        latest = max(latest, grid.astir_until[at + step])
    return latest > 0 and latest >= grid.tick - SETTLING_TICKS


@kernel
def limited(vx: int, vy: int) -> Vector:
    return Vector().but(x=min(max(vx, -FASTEST), FASTEST), y=min(max(vy, -FASTEST), FASTEST))


@kernel
def velocity_of(here: Site) -> Vector:
    """Of any cell. One that is only sinking has none to speak of."""
    cell = here.cell
    if here.is_solid:  # whose dampness is no drift
        return Vector()
    if cell.is_carried:
        return Vector(here.grid.velocity[here.at])
    drift = cell.drift if abs(cell.drift) > SLIDING_DRIFT else 0
    return limited(drift * UNIT // 2, fall_velocity(cell.speed))


@kernel
def fall_velocity(speed: int) -> int:
    """The grid's cells set off at over a cell a tick, which must not pass for energy."""
    if speed <= SLIDING_SPEED:
        return 0
    quarters, at_first = speed + 3, DROPPING_SPEED + 3
    return int(math.sqrt(quarters * quarters - at_first * at_first) * UNIT / 4)


@kernel
def carry(here: Site, velocity: Vector) -> None:
    """Give a liquid or a grain a velocity of its own."""
    if not here.cell.is_carried:
        here.grid.lag[here.at] = 0
        here.put(here.cell.but(speed=CARRIED, drift=0, stamp=here.cell.stamp % HELD))
    here.grid.velocity[here.at] = velocity.bits


@kernel
def push(here: Site, vx: int, vy: int) -> None:
    """Add to the velocity of a liquid, and let the rest of its body feel it."""
    old = velocity_of(here)
    carry(here, limited(old.x + vx, old.y + vy))
    tell(here, News.STARTS)


@kernel
def land(here: Site) -> None:
    """Give a carried cell back to the grid's rules, with what they can use of its velocity."""
    velocity = velocity_of(here)
    speed = min(velocity.y * 4 // UNIT - 3, MAX_SPEED)
    drift = min(abs(velocity.x) * 2 // UNIT, MAX_DRIFT) * (1 if velocity.x > 0 else -1)
    here.put(here.cell.but(speed=speed if speed > 1 else 0, drift=drift))
