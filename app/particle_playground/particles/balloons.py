"""Popping balloons. A balloon's position is its top, so that it rests under a ceiling."""

from ..kernel import entry, kernel
from .pool import Flag, Pool, expire, flags_of


@kernel
def covers(pool: Pool, balloon: int, x: float, y: float, margin: float) -> bool:
    radius = pool.size[balloon]
    dx = x - pool.x[balloon]
    dy = y - pool.y[balloon] - radius
    return dx * dx + dy * dy <= (radius + margin) * (radius + margin)


@entry
def pop_at(pool: Pool, x: float, y: float, margin: float) -> bool:
    """Returns whether there was a balloon at the point."""
    for i in range(pool.count - 1, -1, -1):
        if flags_of(pool, i) & Flag.POPS and covers(pool, i, x, y, margin):
            expire(pool, i)
            return True
    return False


@entry
def pop_on_embers(pool: Pool) -> None:
    embers = 0
    for i in range(pool.count):
        if flags_of(pool, i) & (Flag.IGNITES | Flag.ROCKET) and not flags_of(pool, i) & Flag.POPS:
            pool.bursting[embers] = i  # free until the bursts are looked for
            embers += 1
    for balloon in range(pool.count):
        if flags_of(pool, balloon) & Flag.POPS:
            for n in range(embers):
                ember = pool.bursting[n]
                if covers(pool, balloon, pool.x[ember], pool.y[ember], 1.0):
                    expire(pool, balloon)
                    break
