"""Popping balloons. A balloon's position is its top, so that it rests under a ceiling."""

from ..kernel import entry, kernel
from .particle import Particle
from .pool import Flag, Pool


@kernel
def covers(balloon: Particle, x: float, y: float, margin: float) -> bool:
    radius = balloon.size
    dx, dy = x - balloon.x, y - balloon.y - radius
    return dx * dx + dy * dy <= (radius + margin) * (radius + margin)


@entry
def pop_at(pool: Pool, x: float, y: float, margin: float) -> bool:
    """Returns whether there was a balloon at the point."""
    for i in range(pool.count - 1, -1, -1):
        particle = Particle(pool, i)
        if particle.has(Flag.POPS) and covers(particle, x, y, margin):
            particle.expire()
            return True
    return False


@kernel
def pick_embers(pool: Pool) -> int:
    found = 0
    for i in range(pool.count):
        particle = Particle(pool, i)
        if particle.has(Flag.IGNITES | Flag.ROCKET) and not particle.has(Flag.POPS):
            pool.picked[found] = i
            found += 1
    return found


@entry
def pop_on_embers(pool: Pool) -> None:
    embers = pick_embers(pool)
    for i in range(pool.count):
        balloon = Particle(pool, i)
        if balloon.has(Flag.POPS):
            for n in range(embers):
                ember = Particle(pool, pool.picked[n])
                if covers(balloon, ember.x, ember.y, margin=1.0):
                    balloon.expire()
                    break
