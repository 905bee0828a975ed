"""Balloons, switches, valves, pumps, fans and meters answer a click with any tool that draws."""

import math
from typing import TYPE_CHECKING

from ...common.shapes import Point
from ...particles.balloons import pop_at
from ...particles.pool import Flag
from ...plumbing.components import Switch
from ...plumbing.fixtures import Fan, Fixture, Meter, Pump, Valve
from . import piping
from .base import Figure, Tool
from .painting import Painter

if TYPE_CHECKING:
    from ..studio import Studio

STROKE_CELLS = 3  # a press that moves this far is a stroke
CLICKABLE = "switch", "valve", "pump", "fan", "meter"


class Poke(Tool):
    """Stands in for the chosen tool until the press proves to be a stroke, and then hands over."""

    def __init__(self, studio: "Studio", point: Point, tool: Tool, target: Fixture | None) -> None:
        super().__init__(studio, point)
        self.tool, self._target = tool, target
        self.is_stroke = False

    @property
    def is_pending(self) -> bool:
        return not self.is_stroke or self.tool.is_pending

    def drag(self, point: Point) -> None:
        if not self.is_stroke and math.dist(self.start, point) >= STROKE_CELLS:
            self.studio.carried = None
            self.tool.press()
            self.is_stroke = True
        if self.is_stroke:
            self.tool.drag(point)

    def hold(self) -> None:
        if self.is_stroke:
            self.tool.hold()

    def cancel(self) -> None:
        if self.is_stroke:
            self.tool.cancel()

    def preview(self) -> Figure | None:
        return self.tool.preview() if self.is_stroke else None

    def release(self) -> None:
        if self.is_stroke:
            self.tool.release()
            return
        match self._target:
            case Valve() as valve:
                valve.open = not valve.open
            case Switch() as switch:
                switch.on = not switch.on
            case Pump() | Fan() as motor:
                motor.on = not motor.on
                self.studio.select(motor)
            case Meter() if self.studio.carried:
                piping.put_down(self, self.start)
            case Meter() as meter:
                piping.pick_up(self, meter)
            case _:  # a balloon, which has popped
                self.studio.retract()


def poke_or(tool: Tool) -> Tool:
    """The gesture for a press: the tool's own, unless it may be a click on something."""
    studio, point, system = tool.studio, tool.start, tool.world.system
    erases = isinstance(tool, Painter) and tool.values["material"] == "empty"
    if erases or not tool.edits or studio.gestures:
        studio.carried = None
        return tool
    target = studio.carried or studio.fixture_near(point, *CLICKABLE)
    if isinstance(tool, piping.Meter) and isinstance(target, Meter):
        return tool
    may_pop = system.pool.present & Flag.POPS and not studio.carried
    if may_pop and system.run(pop_at, system.pool, *point, 2.0):
        return Poke(studio, point, tool, None)
    return Poke(studio, point, tool, target) if target else tool
