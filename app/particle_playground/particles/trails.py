"""Trails: particles shed along the path that their parent took in the last tick."""

import math

from ..chance import scramble
from ..kernel import kernel
from ..units import TICK_SECONDS
from .pool import COLUMN_COUNT, Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from .styles import FIERY_TRAIL, PLAIN_TRAIL

SPACING_CELLS = 0.9
MOST_A_TICK = 8
SCATTER_SPEED = 3.0  # cells/s, for each cell of the parent's radius
TRAIL_WEIGHT, TRAIL_DAMPING = 0.06, 0.96


@kernel
def fraction(roll: int) -> float:
    return (roll & 1023) / 1024


@kernel
def shed(pool: Pool, parent: int, back_seconds: float, roll: int) -> None:
    i = pool.count
    pool.count += 1
    for column in range(COLUMN_COUNT):
        pool.block[column * pool.capacity + i] = 0
    lived = share_lived(pool, parent)
    radius = radius_of(pool, parent, lived)
    pool.x[i] = pool.x[parent] - pool.vx[parent] * back_seconds
    pool.y[i] = pool.y[parent] - pool.vy[parent] * back_seconds
    pool.z[i] = pool.z[parent] - pool.vz[parent] * back_seconds
    pool.vx[i] = (fraction(roll) - 0.5) * SCATTER_SPEED * radius * radius
    pool.vy[i] = (fraction(roll >> 10) - 0.5) * SCATTER_SPEED * radius * radius
    pool.phase[i] = fraction(roll >> 20)
    lasts = pool.trail[pool.style[parent]] * (0.6 + 0.6 * pool.phase[i])
    pool.life[i] = lasts * (0.25 + 0.75 * opacity_of(pool, parent, lived))
    pool.size[i] = radius * 0.62
    pool.weight[i] = TRAIL_WEIGHT
    pool.damping[i] = TRAIL_DAMPING
    pool.tint[i] = color_of(pool, parent, lived)
    pool.style[i] = FIERY_TRAIL if flags_of(pool, parent) & Flag.ADDS else PLAIN_TRAIL


@kernel
def shed_trails(pool: Pool, salt: int) -> None:
    for parent in range(pool.count):
        # One that has just bounced did not come along its velocity, and leaves nothing.
        if not flags_of(pool, parent) & Flag.TRAILS or pool.struck[parent]:
            continue
        vx = pool.vx[parent]
        vy = pool.vy[parent]
        cells = math.sqrt(vx * vx + vy * vy + pool.vz[parent] * pool.vz[parent]) * TICK_SECONDS
        roll = scramble(salt ^ parent)
        count = int(min(cells / SPACING_CELLS + fraction(roll), float(MOST_A_TICK)))
        for n in range(min(count, pool.capacity - pool.count)):
            roll = scramble(roll + 1)
            shed(pool, parent, TICK_SECONDS * n / count, roll)
