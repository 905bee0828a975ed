"""The tool that makes waves, and throws pieces."""

import math

import numpy as np

from ...common.shapes import Point, disc
from ...common.units import TICKS_PER_SECOND
from .base import Tool

# The hand closes this share of its distance from the pointer in each tick. Pointer events come in
# bursts, and this evens out their speed with no clock but the world's, so a journal replays it.
CHASE = 0.4
SLOWEST, FASTEST = 12.0, 300.0  # cells/s; a hand at rest lets things go by
SPLASH = 0.0, 220.0
MOST_DABS = 12  # in a tick
GRIP_CELLS = 3  # how near a piece a press must be to pick it up


class Push(Tool):
    """Drag to make waves, stir smoke and grains, or throw a loose piece. Click for a splash."""

    controls = ("push.size", "view.air")
    size_control = "push.size"

    def press(self) -> None:
        self._hand, self._has_pushed = self.start, False
        near = disc(self.world.size, self.start, GRIP_CELLS)
        places = np.transpose(near.where(self.world.matter.piece[near.window] > 0).cells()).tolist()
        if places:
            x, y = min(places, key=lambda place: math.dist(place, self.start))
            self.world.simulation.pieces.take_hold(x, y)
            self.studio.holder = self

    def hold(self) -> None:
        if self.studio.holder is self:
            self._hand, self._has_pushed = self.point, True
            self.world.simulation.pieces.drag_to(*self.world.within(*self.point))
        else:
            self._sweep(CHASE)

    def cancel(self) -> None:
        if self.studio.holder is self:
            self.world.simulation.pieces.let_go()
            self.studio.holder = None

    def release(self) -> None:
        """A flick may be over before the hand has caught up, or before it has moved a piece."""
        was_holding = self.studio.holder is self
        self.cancel()
        if was_holding and (self._has_pushed or self.is_click):
            return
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
