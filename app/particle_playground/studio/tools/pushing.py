"""The tool that makes waves."""

import math

from ...common.shapes import Point
from ...common.units import TICKS_PER_SECOND
from .base import Tool

# The hand closes this share of its distance from the pointer in each tick. Pointer events come in
# bursts, and this evens out their speed with no clock but the world's, so a journal replays it.
CHASE = 0.4
SLOWEST, FASTEST = 12.0, 300.0  # cells/s; a hand at rest lets things go by
SPLASH = 0.0, 220.0
MOST_DABS = 12  # in a tick


class Push(Tool):
    """Drag to make waves, throw grains, and stir smoke and particles. Click for a splash."""

    controls = ("push.size", "view.air")
    size_control = "push.size"

    def press(self) -> None:
        self._hand, self._has_pushed = self.start, False

    def hold(self) -> None:
        self._sweep(CHASE)

    def release(self) -> None:
        """A flick may be over before the hand has caught up."""
        self._sweep(1)
        if not self._has_pushed:
            self.world.simulation.stir(self.point, self.radius, SPLASH)

    def _sweep(self, share: float) -> None:
        """Move the hand a share of the way to the pointer, and stir all that it passes."""
        (x, y), distance = self._hand, math.dist(self._hand, self.point)
        across, down = self.point[0] - x, self.point[1] - y
        speed = min(distance * CHASE * TICKS_PER_SECOND, FASTEST)
        if speed < SLOWEST or (self.is_click and not self._has_pushed):
            return
        velocity: Point = across / distance * speed, down / distance * speed
        dabs = min(math.ceil(distance * share / self.radius), MOST_DABS)
        for dab in range(1, dabs + 1):
            self._hand = x + across * share * dab / dabs, y + down * share * dab / dabs
            self.world.simulation.stir(self._hand, self.radius, velocity)
        self._has_pushed = True
