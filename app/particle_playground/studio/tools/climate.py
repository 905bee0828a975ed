"""Tools for heat and wind."""

from ...common.shapes import Shape
from .base import Brushing, Tool

PLATE_RADIUS = 2


class Warm(Brushing):
    """Hold it over something to heat it."""

    controls = ("size", "view.thermal")
    degrees = 22.0  # a tick

    def apply(self, shape: Shape) -> None:
        self.world.matter.add_heat(shape, self.degrees)

    def hold(self) -> None:
        self.press()


class Chill(Warm):
    """Hold it over something to cool it."""

    degrees = -9.0


class Heater(Tool):
    """Drag to lay an element that stays hot. Click one to change it."""

    controls = ("heater.temperature", "view.thermal")
    preview_kind = "path"

    @property
    def radius(self) -> float:
        return PLATE_RADIUS

    def release(self) -> None:
        kind = self.name()
        if self.is_click and (found := self.studio.fixture_near(self.start, kind)):
            self.studio.select(found)
            self.studio.retract()
        else:
            temperature = self.values[f"{kind}.temperature"]
            self.world.place(kind, *self.start, self.end, self.radius, temperature=temperature)


class Cooler(Heater):
    """Drag to lay an element that stays cold. Click one to change it."""

    controls = ("cooler.temperature", "view.thermal")


class Blow(Tool):
    """Drag the way that the wind should blow. Winds that overlap add up."""

    controls = ("zone.size", "zone.strength", "wind", "snap")
    size_control = "zone.size"
    preview_kind = "arrow"

    def release(self) -> None:
        direction = 90 if self.is_click else self.heading
        self.world.simulation.blow(
            self.stroke(self.start, self.end), direction, self.values["zone.strength"]
        )


class Calm(Brushing):
    """Rub out wind zones, and nothing else."""

    controls = ("zone.size", "wind")
    size_control = "zone.size"

    def apply(self, shape: Shape) -> None:
        self.world.matter.zones.erase(shape)
        self.world.matter.wake(shape)


HEAT_TOOLS = (Warm, Chill, Heater, Cooler)
WIND_TOOLS = (Blow, Calm)
