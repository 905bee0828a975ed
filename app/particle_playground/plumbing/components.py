"""The fixtures that sit on a wire, cut it, and decide what gets across."""

from dataclasses import dataclass, field
from typing import ClassVar

from ..common import settings as controls
from ..common.chance import scramble
from ..common.settings import Setting, Slider
from ..common.units import TICKS_PER_SECOND
from ..grid.material import HOTTEST_CELSIUS
from ..grid.properties import heat_of
from .fixtures import Fixture

DIRECTION = Slider("Direction", -360, 360, 5, "°")
RELEASE_SHARE, RELEASE_DEGREES = 0.25, 2  # a margin, or a ripple would make a sensor chatter
LONGEST_DELAY_SECONDS = 3600


@dataclass(eq=False)
class Component(Fixture):
    default_radius = 6.4
    is_disc = True

    @property
    def is_on(self) -> bool:
        return False

    @property
    def is_waiting(self) -> bool:
        return False

    def respond(self, reading: int) -> None:
        """Called once in each tick in which something near it has changed, or it is waiting."""


@dataclass(eq=False)
class Crossing(Component):
    kind = "crossing"


@dataclass(eq=False)
class Switch(Component):
    kind = "switch"
    settings: ClassVar[dict[str, Setting]] = {"on": controls.Switch("On")}

    on: bool = False

    @property
    def is_on(self) -> bool:
        return self.on


@dataclass(eq=False)
class Automatic(Component):
    """It turns itself on and off."""

    tripped: bool = field(default=False, repr=False)
    ticks_left: int = field(default=0, repr=False)

    @property
    def is_on(self) -> bool:
        return self.tripped

    @property
    def is_waiting(self) -> bool:
        return self.ticks_left > 0

    def respond(self, reading: int) -> None:
        if self.ticks_left:
            self.ticks_left -= 1
            if not self.ticks_left:
                self.finish_waiting()
        elif self.wants(reading) != self.tripped:
            self.change()

    def wants(self, reading: int) -> bool:
        raise NotImplementedError

    def change(self) -> None:
        self.tripped = not self.tripped

    def finish_waiting(self) -> None:
        pass


@dataclass(eq=False)
class Sensor(Automatic):
    kind = "sensor"
    settings: ClassVar[dict[str, Setting]] = {"percent": Slider("Trips at", 1, 100, 1, "% full")}

    percent: float = 10.0

    def wants(self, reading: int) -> bool:
        return reading >= self.percent * (RELEASE_SHARE if self.tripped else 1)


@dataclass(eq=False)
class Thermostat(Automatic):
    kind = "thermostat"
    settings: ClassVar[dict[str, Setting]] = {
        "temperature": Slider("Trips at", -200, 400, 1, "°C", limit=HOTTEST_CELSIUS)
    }

    temperature: float = 60.0

    def wants(self, reading: int) -> bool:
        return reading > heat_of(self.temperature - RELEASE_DEGREES * self.tripped)


@dataclass(eq=False)
class Gate(Automatic):
    """It has a supply of its own, for the wires in front of it. All others are its inputs."""

    direction: float = 0.0


@dataclass(eq=False)
class Inverter(Gate):
    kind = "inverter"
    settings: ClassVar[dict[str, Setting]] = {"direction": DIRECTION}

    def wants(self, reading: int) -> bool:
        return not reading

    def change(self) -> None:
        """It may rest for a tick, or the two of a latch could race each other for ever."""
        super().change()
        if not self.tripped:
            self.ticks_left = scramble(self._world_link.matter.grid.salt ^ min(self.cells)) % 2


@dataclass(eq=False)
class Delay(Gate):
    """Once its input has changed it follows, so a short pulse is stretched and not lost."""

    kind = "delay"
    settings: ClassVar[dict[str, Setting]] = {
        "direction": DIRECTION,
        "seconds": Slider("Delay", 0.05, 5, 0.05, "s", limit=LONGEST_DELAY_SECONDS),
    }

    seconds: float = 0.5

    def wants(self, reading: int) -> bool:
        return bool(reading)

    def change(self) -> None:
        self.ticks_left = round(self.seconds * TICKS_PER_SECOND) - 1

    def finish_waiting(self) -> None:
        self.tripped = not self.tripped
