"""Frees the pool's slots: those of the dead, and in a crowd those of the least important."""

from ..kernel import entry, kernel
from .particle import Particle
from .pool import VITAL, Flag, Pool


@entry
def pick_bursting(pool: Pool) -> int:
    """List those that die in this tick and have a child. Returns how many there are."""
    found = 0
    for i in range(pool.count):
        particle = Particle(pool, i)
        if particle.has_expired and particle.has(Flag.BURSTS):
            pool.picked[found] = i
            found += 1
    return found


@entry
def remove_dead(pool: Pool) -> None:
    """A thrown cell outlives its time until it finds a place, so that no matter is lost."""
    present = 0
    for i in range(pool.count - 1, -1, -1):
        particle = Particle(pool, i)
        if particle.has_expired and not particle.has(Flag.CARGO):
            particle.remove()
        else:
            present |= particle.flags
    pool.present = present


@kernel
def drop_until_free(pool: Pool, wanted: int, spared_flags: int) -> None:
    for i in range(pool.count - 1, -1, -1):
        if pool.capacity - pool.count >= wanted:
            return
        particle = Particle(pool, i)
        if not particle.has(spared_flags):
            particle.remove()


@entry
def make_room(pool: Pool, wanted: int, urgently: bool) -> None:
    """Free slots at the expense of plain particles; and then, if it is urgent, of embers."""
    drop_until_free(pool, wanted, spared_flags=VITAL | Flag.IGNITES | Flag.POPS)
    if urgently:
        drop_until_free(pool, wanted, spared_flags=VITAL)
