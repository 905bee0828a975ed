"""Particles that are beyond an edge of the world. They fly on unseen, and may come back."""

from ..common.units import TICK_SECONDS
from ..kernel import kernel
from .particle import Particle
from .pool import Flag
from .styles import PLAIN_TRAIL
from .terrain import Terrain, is_in_bounds

FAR_CELLS = 128.0  # from here, not even the largest puff reaches into the picture


@kernel
def has_left(particle: Particle, terrain: Terrain) -> bool:
    """Whether it is far out, and neither moving nor pulled back. A rocket has yet to burst."""
    x, y = particle.x, particle.y
    if particle.has(Flag.CARGO):  # as any cell does that reaches an open side, or the bottom
        return not (0.0 <= x < terrain.width and y < terrain.height)
    return not particle.has(Flag.ROCKET) and (
        recedes(x, particle.vx, particle.ax, terrain.width)
        or recedes(y, particle.vy, particle.ay, terrain.height)
    )


@kernel
def recedes(place: float, speed: float, push: float, end: int) -> bool:
    if place < -FAR_CELLS:
        return speed <= 0.0 and push <= 0.0
    return place > end + FAR_CELLS and speed >= 0.0 and push >= 0.0


@kernel
def drop(particle: Particle) -> None:
    """It goes in this tick, with no burst."""
    particle.expire()
    particle.pool.style[particle.i] = PLAIN_TRAIL


@kernel
def fly_clear(particle: Particle, terrain: Terrain) -> bool:
    """Make the whole move at once if it stays well beyond one edge. Returns whether it did."""
    x, y = particle.x, particle.y
    to_x, to_y = x + particle.vx * TICK_SECONDS, y + particle.vy * TICK_SECONDS
    is_beside = max(x, to_x) < -1.0 or min(x, to_x) > terrain.width + 1.0
    is_clear = is_beside or max(y, to_y) < -1.0 or min(y, to_y) > terrain.height + 1.0
    if is_clear:
        particle.move_to(to_x, to_y)
        if is_in_bounds(terrain, particle.x, particle.y):  # once rounded to 32 bits
            return True
        particle.move_to(x, y)
    return False
