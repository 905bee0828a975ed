"""The sum of the forces on a piece, and what is known of the air and the liquid round it."""

from typing import NamedTuple

from ..kernel import I32, State
from .state import Vec


class Surroundings(State):
    has_waves: int
    has_boiler: int
    # By row, for the piece in hand.
    is_wet: I32  # whether it lies in a pool there
    first: I32  # its ends
    last: I32
    left: I32  # the densities of the pools beyond them, or 0
    right: I32


class Load(NamedTuple):
    force: Vec
    torque: float

    def plus(self, force: Vec, arm: Vec) -> "Load":
        return Load(self.force.plus(force), self.torque + arm.cross(force))


NO_LOAD = Load(Vec(0.0, 0.0), 0.0)
