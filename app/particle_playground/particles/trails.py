"""Trails: particles shed along the path that their parent took in the last tick."""

import math

from ..chance import scramble
from ..kernel import entry, kernel
from ..units import TICK_SECONDS
from .pool import COLUMN_COUNT, Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from .styles import FIERY_TRAIL, PLAIN_TRAIL

SPACING_CELLS = 0.55
MOST_A_TICK = 12
SPARK_RADIUS = 0.5  # cells. A burning trail is sparks, and a thick one is more of them.
SCATTER_SPEED = 2.2  # cells/s, for a parent whose radius is one cell
TRAIL_WEIGHT, TRAIL_DAMPING = 0.05, 0.96
FULLEST = 0.875  # of the pool; trails leave the rest to things that matter more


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
    scatter = SCATTER_SPEED * min(radius * radius * radius, 16.0) * fraction(roll >> 5)
    pool.vx[i] = (fraction(roll) - 0.5) * scatter
    pool.vy[i] = (fraction(roll >> 10) - 0.5) * scatter
    pool.phase[i] = fraction(roll >> 20)
    lasts = pool.trail[pool.style[parent]] * (0.6 + 0.6 * pool.phase[i])
    pool.life[i] = max(lasts * (0.25 + 0.75 * opacity_of(pool, parent, lived)), TICK_SECONDS)
    pool.weight[i] = TRAIL_WEIGHT
    pool.damping[i] = TRAIL_DAMPING
    pool.tint[i] = color_of(pool, parent, lived)
    if flags_of(pool, parent) & Flag.ADDS:
        pool.style[i] = FIERY_TRAIL
        pool.size[i] = min(radius * 0.7, SPARK_RADIUS)
    else:
        pool.style[i] = PLAIN_TRAIL
        pool.size[i] = min(radius * 0.6, 16.0)


@entry
def shed_trails(pool: Pool, salt: int) -> None:
    most = int(pool.capacity * FULLEST)
    plenty = min(4.0 * (most - pool.count) / pool.capacity, 1.0)  # in a crowd, all thin out alike
    for parent in range(pool.count):
        # One that has just bounced did not come along its velocity, and leaves nothing.
        if not flags_of(pool, parent) & Flag.TRAILS or pool.struck[parent]:
            continue
        vx = pool.vx[parent]
        vy = pool.vy[parent]
        cells = math.sqrt(vx * vx + vy * vy + pool.vz[parent] * pool.vz[parent]) * TICK_SECONDS
        thickness = max(pool.size[parent] * pool.size[parent] * 0.75, 1.0)
        roll = scramble(salt ^ parent)
        due = min(cells / SPACING_CELLS, float(MOST_A_TICK)) * min(thickness, 6.0)
        count = int(due * plenty + fraction(roll))
        for n in range(min(count, most - pool.count)):
            roll = scramble(roll + 1)
            shed(pool, parent, TICK_SECONDS * n / count, roll)
