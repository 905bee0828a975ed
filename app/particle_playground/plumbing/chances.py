"""A name for each thing that the plumbing leaves to chance.

As in the grid, a roll is a hash of the seed, the tick and a place.
"""

from ..common.chance import either_side, scramble
from ..grid.state import Grid
from ..kernel import Bits, Packed, kernel


class PourRoll(Packed):
    """What one roll decides about a source's pouring in a tick."""

    def first_place(self, count: int) -> int:
        return self.bits % count

    @property
    def first_side(self) -> int:
        return either_side(self.bits)


class MoveRoll(Packed):
    """What one roll decides about a pipe's moving on by one cell."""

    wander_cells = Bits(4, 5)
    glint = Bits(12, 8)

    @property
    def wander(self) -> int:
        """How far to the right a search for a surface strays as it climbs."""
        return either_side(self.bits) * self.wander_cells

    @property
    def mirrored(self) -> "MoveRoll":
        return MoveRoll(self.bits ^ 2)  # the bit that `either_side` reads

    def extra_speed(self, at: int, spread: int) -> int:
        return scramble(self.bits ^ at) % spread

    def swerve(self, at: int) -> float:
        """From -1 to 1."""
        return scramble(self.bits ^ at) % 255 / 127 - 1


STRAIGHT_UP = MoveRoll()  # it does not wander
GLINTS = MoveRoll.glint.highest + 1


@kernel
def pour_roll(grid: Grid, at: int) -> PourRoll:
    return PourRoll(scramble(grid.salt ^ at))


@kernel
def move_roll(grid: Grid, at: int, nth: int) -> MoveRoll:
    """For the nth move in this tick of the route that ends at a place."""
    return MoveRoll(scramble(scramble(grid.salt ^ at) ^ nth))
