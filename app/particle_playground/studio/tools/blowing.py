"""Tools that set the air moving."""

from ...plumbing import fixtures
from .base import Tool

ROUNDING_CELLS = 0.4  # a disc of a whole radius has a pimple on each side


class Fan(Tool):
    """Drag the way that it should blow. Drag from one to turn it; click it to stop or start it."""

    controls = ("fan.size", "fan.speed", "fan.direction", "view.air")
    size_control = "fan.size"
    preview_kind = "arrow"

    def release(self) -> None:
        fan = self.studio.fixture_near(self.start, "fan")
        if fan:
            self.studio.select(fan)
        if not self.is_click:
            self.values["fan.direction"] = round(self.heading)
        direction, speed = self.values["fan.direction"], self.values["fan.speed"]
        if not isinstance(fan, fixtures.Fan):
            self.world.place(
                "fan",
                *self.start,
                radius=self.radius + ROUNDING_CELLS,
                direction=direction,
                speed=speed,
            )
        elif self.is_click:
            self.studio.retract()
        else:
            fan.direction = direction


class Blast(Tool):
    """Click to set off a blast. Its wave goes round corners, and a wall stops it."""

    controls = ("blast.size", "view.air")
    size_control = "blast.size"
    acts_on_release = True

    def release(self) -> None:
        if self.world.within(*self.point) == self.point:
            self.world.blast(*self.point, self.radius)
        else:
            self.studio.retract()


TOOLS = (Fan, Blast)
