"""Attractors: points that pull particles in, and whirl them round. See docs/effects.md."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..common.units import TICKS_PER_SECOND
from ..kernel import F64, Machine, State, entry
from .particle import Particle
from .pool import Flag, Pool

CORE_CELLS = 20.0  # the pull and the whirl are strongest here, and fade to nothing at the centre
WHIRL_CELLS = 100.0  # here the whirl has half its grip
GRIP_PER_SPEED = 1 / 100  # a second, for each cell/s of swirl
MOST_GRIP = 30.0  # a second, of all together; past 60 a tick would overshoot the whirl's speed


class Pull(NamedTuple):
    x: float
    y: float
    strength: float  # cells/s² at the core's rim; negative repels
    swirl: float  # cells/s there, anticlockwise


PULL_FLOATS = len(Pull._fields)


class Pulls(State):
    count: int
    numbers: F64

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self._rows = np.zeros((0, PULL_FLOATS))

    def use(self, pulls: Sequence[Pull]) -> None:
        if len(pulls) > len(self._rows):
            self._rows = self.allocate("numbers", 2 * len(pulls), PULL_FLOATS)
        self._rows[: len(pulls)], self.count = pulls, len(pulls)


@entry
def attract(pool: Pool, pulls: Pulls) -> None:
    """Swirl is a drag towards a vortex's velocity. A plain sideways push would fling all away."""
    for i in range(pool.count):
        particle = Particle(pool, i)
        if particle.has(Flag.ROCKET):  # it bursts where it was aimed
            continue
        ax, ay, whirl_x, whirl_y, grips = 0.0, 0.0, 0.0, 0.0, 0.0
        own_drag = (1.0 - pool.damping[i]) * TICKS_PER_SECOND
        for n in range(pulls.count):
            at = n * PULL_FLOATS
            dx, dy = pulls.numbers[at] - particle.x, pulls.numbers[at + 1] - particle.y
            strength, swirl = pulls.numbers[at + 2], pulls.numbers[at + 3]
            squared = dx * dx + dy * dy
            share = 2.0 * CORE_CELLS / (squared + CORE_CELLS * CORE_CELLS)
            nearness = WHIRL_CELLS * WHIRL_CELLS / (squared + WHIRL_CELLS * WHIRL_CELLS)
            grip = abs(swirl) * GRIP_PER_SPEED * nearness
            # Its own drag carries it along too, or a firework's stars would all sink to the centre.
            carrying = (grip + own_drag * nearness) * swirl * share
            ax, ay = ax + strength * share * dx, ay + strength * share * dy
            whirl_x += -carrying * dy - grip * particle.vx
            whirl_y += carrying * dx - grip * particle.vy
            grips += grip
        eased = MOST_GRIP / max(grips, MOST_GRIP)
        pool.ax[i] += ax + whirl_x * eased
        pool.ay[i] += ay + whirl_y * eased
