"""How hard to fire a rocket, and how long its fuse is."""

import math
from typing import NamedTuple

import numpy as np

from ..common.forces import Forces
from ..common.portable_math import cos, exp, sin
from ..common.units import TICK_SECONDS

LONGEST_FLIGHT_TICKS = 240


class Flight(NamedTuple):
    vx: float
    vy: float
    ticks: int
    across: float  # cells to the right, by when it bursts


def flight(height: float, angle: float, forces: Forces) -> Flight:
    """It leaves at the angle, just fast enough to climb `height` under these forces."""
    damping = exp(-forces.drag * TICK_SECONDS)
    pull = max(abs(forces.gravity), 40) * TICK_SECONDS
    ticks, speed, climbed = 0, 0.0, 0.0
    while climbed < height and ticks < LONGEST_FLIGHT_TICKS:  # backwards, from the top
        speed = speed / damping + pull
        climbed += speed * TICK_SECONDS
        ticks += 1
    ticks = max(ticks, 1)
    carried = np.cumsum(np.cumprod(np.full(ticks, damping))) * TICK_SECONDS
    speed = (height + forces.gravity * TICK_SECONDS * math.fsum(carried)) / carried[-1]
    lean = math.radians(90 - angle)
    vx = abs(speed) * sin(lean) / cos(lean) if lean else 0.0
    return Flight(vx, -speed, ticks, float(vx * carried[-1]))
