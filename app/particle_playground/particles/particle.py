"""A kernel's view of one particle in the pool."""

from typing import NamedTuple

from ..common.colors import multiply
from ..kernel import Bits, Packed, kernel
from .pool import COLUMN_COUNT, RAMP_STEPS, Pool

FASTEST = 1e11  # cells/s


class Impact(Packed):
    """The cell that a particle ran into. Counting from 1 leaves all zeros to mean none."""

    column = Bits(0, 13)
    row = Bits(13, 13)

    @property
    def happened(self) -> bool:
        return self.bits != 0

    @property
    def x(self) -> int:
        return self.column - 1

    @property
    def y(self) -> int:
        return self.row - 1


NO_IMPACT = Impact()


@kernel
def impact_at(x: int, y: int) -> Impact:
    return NO_IMPACT.but(column=x + 1, row=y + 1)


class Look(NamedTuple):
    """How a particle looks at its present age."""

    pool: Pool
    i: int
    lived: float  # the share of its life that is over

    @property
    def color(self) -> int:
        pool, i, lived = self
        step = pool.style[i] * RAMP_STEPS + int(lived * RAMP_STEPS)
        return multiply(pool.ramp[step], pool.tint[i])

    @property
    def radius(self) -> float:
        pool, i, lived = self
        return pool.size[i] * (1.0 + (pool.end_size[pool.style[i]] - 1.0) * lived)

    @property
    def opacity(self) -> float:
        pool, i, lived = self
        style = pool.style[i]
        return pool.opacity[style] * min((1.0 - lived) / (pool.fade[style] + 1e-6), 1.0)


class Particle(NamedTuple):
    """It holds no numbers of its own, so each property reads the pool as it is now."""

    pool: Pool
    i: int

    # Where it is, and how it moves

    @property
    def x(self) -> float:
        return self.pool.x[self.i]

    @property
    def y(self) -> float:
        return self.pool.y[self.i]

    @property
    def z(self) -> float:
        return self.pool.z[self.i]

    @property
    def vx(self) -> float:
        return self.pool.vx[self.i]

    @property
    def vy(self) -> float:
        return self.pool.vy[self.i]

    @property
    def vz(self) -> float:
        return self.pool.vz[self.i]

    @property
    def ax(self) -> float:
        return self.pool.ax[self.i]

    @property
    def ay(self) -> float:
        return self.pool.ay[self.i]

    @property
    def has_sane_velocity(self) -> bool:
        """A script may have written anything into it, even NaN."""
        return abs(self.vx) + abs(self.vy) < FASTEST

    @property
    def impact(self) -> Impact:
        """In this tick."""
        return Impact(self.pool.struck[self.i])

    # What it is

    @property
    def style(self) -> int:
        return self.pool.style[self.i]

    @property
    def flags(self) -> int:
        return self.pool.flags[self.style]

    @property
    def size(self) -> float:
        return self.pool.size[self.i]

    @property
    def phase(self) -> float:
        return self.pool.phase[self.i]

    @property
    def age(self) -> float:
        return self.pool.age[self.i]

    @property
    def has_expired(self) -> bool:
        return self.age >= self.pool.life[self.i]

    @property
    def look(self) -> Look:
        return Look(self.pool, self.i, min(self.age / self.pool.life[self.i], 0.9999))

    def has(self, flags: int) -> bool:
        """Any of them."""
        return self.flags & flags != 0

    # Changing

    def move_to(self, x: float, y: float) -> None:
        self.pool.x[self.i], self.pool.y[self.i] = x, y

    def set_velocity(self, vx: float, vy: float) -> None:
        self.pool.vx[self.i], self.pool.vy[self.i] = vx, vy

    def set_impact(self, impact: Impact) -> None:
        self.pool.struck[self.i] = impact.bits

    def expire(self) -> None:
        """It dies at the end of this tick, and its child, if it has one, bursts."""
        self.pool.age[self.i] = self.pool.life[self.i]

    def remove(self) -> None:
        """At once. The last live particle takes its slot, so a loop that removes runs backwards."""
        pool, i = self
        pool.count -= 1
        for column in range(COLUMN_COUNT):
            start = column * pool.capacity
            pool.block[start + i] = pool.block[start + pool.count]


@kernel
def add_particle(pool: Pool) -> Particle:
    """One that is all zeros. There must be room."""
    i = pool.count
    pool.count += 1
    for column in range(COLUMN_COUNT):
        pool.block[column * pool.capacity + i] = 0
    return Particle(pool, i)
