"""The things that `World.place` puts down."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from .. import checks
from ..grid.material import COLDEST_CELSIUS, HOTTEST_CELSIUS
from ..settings import Setting, Slider, Switch
from ..units import TICKS_PER_SECOND
from .marks import Mark

if TYPE_CHECKING:
    from .system import Plumbing

RATE_TICKS = 2 * TICKS_PER_SECOND  # a meter's rate is its net count over this long
PLOT_POINTS, PLOT_STEP_TICKS = 60, TICKS_PER_SECOND // 2
RIGHT_OR_UP = 50.0  # degrees; no straight or diagonal pipe lies square to it


@dataclass(eq=False)
class Fixture:
    """Setting one of `settings` checks the value and wakes the plumbing."""

    kind: ClassVar[str]
    settings: ClassVar[dict[str, Setting]] = {}
    default_radius: ClassVar[float] = 0

    _plumbing: "Plumbing" = field(repr=False)
    x: int
    y: int
    cells: set[int] = field(repr=False)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.settings:
            value = self.check(name, value)
            self._plumbing.adjusted(self)
        super().__setattr__(name, value)

    def check(self, name: str, value: object) -> Any:
        return self.settings[name].check(name, value)

    @property
    def mark(self) -> Mark:
        return Mark[self.kind.upper()]

    def remove(self) -> None:
        self._plumbing.remove(self)


@dataclass(eq=False)
class Pipe(Fixture):
    kind = "pipe"


@dataclass(eq=False)
class Source(Fixture):
    kind = "source"
    settings: ClassVar[dict[str, Setting]] = {
        "material": Setting("Material"),
        "rate": Slider("Rate", 0, 300, 0.5, "cells/s", limit=10_000),
    }

    material: str = "water"
    rate: float = 30.0
    total: int = 0
    owed: float = field(default=0.0, repr=False)

    def check(self, name: str, value: object) -> Any:
        if name == "material":
            return checks.choice(name, value, self._plumbing.loose_materials())
        return super().check(name, value)

    def due(self) -> int:
        """The cells to make in this tick. Those that find no room are not made up later."""
        self.owed += self.rate / TICKS_PER_SECOND
        count = int(self.owed + 1e-9)
        self.owed -= count
        return count


@dataclass(eq=False)
class Sink(Fixture):
    kind = "sink"

    total: int = 0


@dataclass(eq=False)
class Heater(Fixture):
    kind = "heater"
    default_radius = 2
    settings: ClassVar[dict[str, Setting]] = {
        "temperature": Slider("Temperature", 20, 1800, 10, "°C", limit=HOTTEST_CELSIUS)
    }

    temperature: float = 400.0


@dataclass(eq=False)
class Cooler(Heater):
    kind = "cooler"
    settings: ClassVar[dict[str, Setting]] = {
        "temperature": Slider("Temperature", COLDEST_CELSIUS, 20, 1, "°C")
    }

    temperature: float = -120.0


@dataclass(eq=False)
class Rider(Fixture):
    """It sits on one cell of a pipe, and acts on the whole cross-section there."""


@dataclass(eq=False)
class Pump(Rider):
    kind = "pump"
    settings: ClassVar[dict[str, Setting]] = {
        "direction": Slider("Direction", -360, 360, 5, "°"),
        "head": Slider("Strength", 10, 500, 10, "cells", limit=5000),
        "on": Switch("Running"),
    }

    direction: float = RIGHT_OR_UP
    head: float = 150.0
    on: bool = True

    @property
    def mark(self) -> Mark:
        return Mark.PUMP if self.on else Mark.PUMP_OFF


@dataclass(eq=False)
class Valve(Rider):
    kind = "valve"
    settings: ClassVar[dict[str, Setting]] = {"open": Switch("Open")}

    open: bool = True

    @property
    def mark(self) -> Mark:
        return Mark.VALVE if self.open else Mark.VALVE_SHUT


@dataclass(eq=False)
class Meter(Rider):
    """Cells that pass one way count up and the other way down, so sloshing comes to nothing."""

    kind = "meter"

    net: int = field(default=0, repr=False)
    ticks: list[int] = field(default_factory=list, repr=False)  # when `net` changed, lately
    before: list[int] = field(default_factory=list, repr=False)  # and what it had been

    @property
    def total(self) -> int:
        return abs(self.net)

    @property
    def rate(self) -> float:
        return self._rate_at(self._plumbing.tick)

    @property
    def history(self) -> list[float]:
        """The rate every half second over the last half minute, oldest first."""
        now = self._plumbing.tick
        return [self._rate_at(now - n * PLOT_STEP_TICKS) for n in reversed(range(PLOT_POINTS))]

    def count(self, cells: int) -> None:
        now = self._plumbing.tick
        forgotten = bisect_right(self.ticks, now - PLOT_POINTS * PLOT_STEP_TICKS - RATE_TICKS)
        del self.ticks[:forgotten], self.before[:forgotten]
        self.ticks.append(now)
        self.before.append(self.net)
        self.net += cells

    def _net_at(self, tick: int) -> int:
        later = bisect_right(self.ticks, tick)
        return self.before[later] if later < len(self.before) else self.net

    def _rate_at(self, tick: int) -> float:
        passed = self._net_at(tick) - self._net_at(tick - RATE_TICKS)
        return abs(passed) * TICKS_PER_SECOND / RATE_TICKS


KINDS: dict[str, type[Fixture]] = {
    kind.kind: kind for kind in (Pipe, Source, Sink, Heater, Cooler, Meter, Pump, Valve)
}
