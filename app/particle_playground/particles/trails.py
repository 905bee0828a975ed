"""Trails: particles shed along the path that their parent took in the last tick."""

import math

from ..common.chance import scramble
from ..common.units import TICK_SECONDS
from ..kernel import Bits, Packed, entry, kernel
from .particle import Particle, add_particle
from .pool import Flag, Pool
from .styles import FIERY_TRAIL, PLAIN_TRAIL

SPACING_CELLS = 0.55
MOST_A_TICK = 12
SPARK_RADIUS = 0.5  # cells. A burning trail is sparks, and a thick one is more of them.
SCATTER_SPEED = 2.2  # cells/s, for a parent whose radius is one cell
TRAIL_WEIGHT, TRAIL_DAMPING = 0.05, 0.96
FULLEST = 0.875  # of the pool; trails leave the rest to things that matter more


class Luck(Packed):
    """What one roll decides about a trail's particle. Each is out of STEPS."""

    across = Bits(0, 10)
    scatter = Bits(5, 10)
    down = Bits(10, 10)
    phase = Bits(20, 10)


STEPS = Luck.across.highest + 1


@entry
def shed_trails(pool: Pool, salt: int) -> None:
    most = int(pool.capacity * FULLEST)
    plenty = min(4.0 * (most - pool.count) / pool.capacity, 1.0)  # in a crowd, all thin out alike
    for i in range(pool.count):
        parent = Particle(pool, i)
        # One that has just bounced did not come along its velocity, and leaves nothing.
        if not parent.has(Flag.TRAILS) or parent.impact.happened:
            continue
        roll = scramble(salt ^ i)
        count = int(due_from(parent) * plenty + roll % STEPS / STEPS)  # rounded by chance
        for n in range(min(count, most - pool.count)):
            roll = scramble(roll + 1)
            shed(parent, TICK_SECONDS * n / count, Luck(roll))


@kernel
def due_from(parent: Particle) -> float:
    """How many it leaves in a tick: more if it is fast, and more if it is thick."""
    vx, vy, vz = parent.vx, parent.vy, parent.vz
    cells = math.sqrt(vx * vx + vy * vy + vz * vz) * TICK_SECONDS
    thickness = max(parent.size * parent.size * 0.75, 1.0)
    return min(cells / SPACING_CELLS, float(MOST_A_TICK)) * min(thickness, 6.0)


@kernel
def shed(parent: Particle, seconds_ago: float, luck: Luck) -> None:
    pool, look = parent.pool, parent.look
    child, radius = add_particle(pool), look.radius
    i = child.i
    child.move_to(parent.x - parent.vx * seconds_ago, parent.y - parent.vy * seconds_ago)
    pool.z[i] = parent.z - parent.vz * seconds_ago
    scatter = SCATTER_SPEED * min(radius * radius * radius, 16.0) * (luck.scatter / STEPS)
    child.set_velocity((luck.across / STEPS - 0.5) * scatter, (luck.down / STEPS - 0.5) * scatter)
    pool.phase[i] = luck.phase / STEPS
    lasts = pool.trail[parent.style] * (0.6 + 0.6 * child.phase)
    pool.life[i] = max(lasts * (0.25 + 0.75 * look.opacity), TICK_SECONDS)
    pool.weight[i], pool.damping[i], pool.tint[i] = TRAIL_WEIGHT, TRAIL_DAMPING, look.color
    if parent.has(Flag.ADDS):
        pool.style[i], pool.size[i] = FIERY_TRAIL, min(radius * 0.7, SPARK_RADIUS)
    else:
        pool.style[i], pool.size[i] = PLAIN_TRAIL, min(radius * 0.6, 16.0)
