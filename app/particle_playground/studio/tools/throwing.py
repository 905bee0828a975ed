"""Tools for particles and fireworks."""

import math

from ...common.shapes import Point
from ...particles.emitters import Emitter
from .base import Figure, Tool

RING_CELLS = 5  # the radius of the ring round a pinned emitter, within which a click finds it


class Launch(Tool):
    """Click to launch a rocket, or drag to the height where it should burst."""

    controls = (
        *("shell", "power", "colors", "random_colors"),
        *("show", "view.exposure", "space"),
    )
    acts_on_release = True

    def _flight(self) -> tuple[float, float, float]:
        x, y = self.start[0], self.world.simulation.ground(*self.start)
        climb = (
            self.world.simulation.reach(y) * self.values["power"]
            if self.is_click
            else y - self.point[1]
        )
        return x, y, max(climb, 4)

    def preview(self) -> Figure:
        x, y, climb = self._flight()
        return {"kind": "arrow", "points": [(x, y), (x, y - climb)], "radius": 0}

    def release(self) -> None:
        colors = "random" if self.values["random_colors"] else self.values["colors"]
        self.world.launch(*self._flight(), self.values["shell"], colors)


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
