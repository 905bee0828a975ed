"""What a surface does to a particle that runs into it: a rebound along its normal, and friction."""

import math

from ..common.units import TICK_SECONDS
from ..kernel import kernel
from .particle import Particle
from .slopes import Vector

REST_SPEED = 7.0  # cells/s; a slower rebound is no rebound
CREEP_SPEED = 0.05  # cells/s; friction stops what is slower


@kernel
def strike(
    particle: Particle, normal: Vector, forgone: Vector, bounce: float, friction: float
) -> float:
    """Change its velocity. Returns the share that is left of its speed along the surface.

    `forgone` is the part of this tick's move that the surface keeps it from making.
    """
    velocity, push = Vector(particle.vx, particle.vy), Vector(particle.ax, particle.ay)
    tangent = Vector(-normal.y, normal.x)
    before, along = velocity.dot(normal), velocity.dot(tangent)
    # In semi-implicit Euler, the velocity is half a tick behind the position. Allow for that and
    # for the work not done over `forgone`, or each bounce would gain or lose some energy.
    lag = push.dot(normal) * (TICK_SECONDS / 2)
    squared = (before + lag) * (before + lag) - 2.0 * push.dot(forgone)
    speed = math.sqrt(max(squared, 0.0))
    if bounce == 1.0 and squared < 0.0 and along * along + squared > REST_SPEED * REST_SPEED:
        along *= math.sqrt(1.0 + squared / (along * along))  # it only grazes, and pays from this
    after, kept = before, 1.0
    if before < 0.0:
        after = bounce * (speed - lag) if bounce * (speed - abs(lag)) > REST_SPEED else 0.0
        sliding = abs(along) - friction * (after - before)  # Coulomb's law, for impulses
        if sliding > CREEP_SPEED:
            kept = sliding / abs(along)
        elif abs(push.dot(tangent)) <= friction * abs(push.dot(normal)):
            kept = 0.0
        elif abs(along) > CREEP_SPEED:  # it may come to rest only where it can stay so
            kept = CREEP_SPEED / abs(along)
    elif before > abs(lag):  # it is leaving the slope, and has only clipped a step
        after = speed - lag
    velocity = Vector(0.0, 0.0).plus(normal, after).plus(tangent, along * kept)
    particle.set_velocity(velocity.x, velocity.y)
    return kept
