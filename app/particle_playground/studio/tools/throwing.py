"""Tools for particles and fireworks."""

import math

from ...common.shapes import Point
from ...particles.emitters import Emitter
from ...simulation import launching
from ...simulation.cues import Shot
from ..controls import OWN_SHELL
from .base import Figure, Tool

UPRIGHT = 0.08  # a drag that leans less than this is meant to be straight up
RING_CELLS = 5  # the radius of the ring round a pinned emitter, within which a click finds it


class Launch(Tool):
    """Click to launch a rocket, or drag to where it should burst."""

    controls = (
        *("shell", "words", "power", "colors", "random_colors"),
        *("timeline", "show", "view.exposure", "space"),
    )
    acts_on_release = True

    def _flight(self) -> tuple[float, float, float, float]:
        """Where it starts, and how far up and to the right it bursts."""
        x, y = self.start[0], self.world.simulation.ground(*self.start)
        if self.is_click:
            return x, y, max(self.world.simulation.reach(y) * self.values["power"], 4), 0
        climb, across = max(y - self.point[1], 4), self.point[0] - x
        return x, y, climb, across if abs(across) > UPRIGHT * climb else 0

    def preview(self) -> Figure:
        x, y, climb, across = self._flight()
        return {"kind": "arrow", "points": [(x, y), (x + across, y - climb)], "radius": 0}

    def release(self) -> None:
        values, simulation = self.values, self.world.simulation
        x, y, climb, across = self._flight()
        angle = launching.angle_to(simulation, across, climb)
        shot = launching.shot(
            simulation,
            Shot(*self.world.within(x, y), climb, angle=angle),
            self.studio.effects.effect if values["shell"] == OWN_SHELL else values["shell"],
            "random" if values["random_colors"] else values["colors"],
            values["words"].strip() or None,
        )
        if self.studio.timeline.is_recording:
            self.studio.timeline.add(shot)
        else:
            simulation.launch(shot)


class Emit(Tool):
    """Click, hold or drag to throw particles."""

    def press(self) -> None:
        self.emitter = Emitter(self.studio.effects.effect, *self.start)
        self.hold()

    def drag(self, point: Point) -> None:
        self.emitter.x, self.emitter.y = point

    def hold(self) -> None:
        self.emitter.step(self.world.system, repeat_ticks=12)


class Pin(Tool):
    """Click to pin an emitter. Click one to change it; drag to move it, or off the edge."""

    actions = ("Remove emitter",)

    def press(self) -> None:
        near = [
            e for e in self.world.props.emitters if math.dist((e.x, e.y), self.start) <= RING_CELLS
        ]
        self.has_changed = not near
        if near:
            self.emitter = near[-1]
            self.studio.effects.select(self.emitter)
        else:
            self.emitter = self.studio.effects.pin(self.world, self.start)

    @property
    def is_pending(self) -> bool:
        return not self.has_changed

    def drag(self, point: Point) -> None:
        self.point = point
        if not self.is_click:
            self.emitter.x, self.emitter.y = self.world.within(*point)
            self.has_changed = True

    def release(self) -> None:
        if self.world.within(*self.point) != self.point:
            self.studio.remove_emitter(self.emitter)
        elif self.is_pending:
            self.studio.retract()
