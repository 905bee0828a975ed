"""The things that `World.place` puts down."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import ref

from ..common import checks
from ..common.settings import Setting, Slider, Switch
from ..common.slips import warn_of_slip
from ..common.units import TICKS_PER_SECOND
from ..grid.material import COLDEST_CELSIUS, HOTTEST_CELSIUS, Phase
from ..grid.matter import Matter

if TYPE_CHECKING:
    from .system import Plumbing

RATE_TICKS = 2 * TICKS_PER_SECOND  # a meter's rate is its net count over this long
PLOT_POINTS, PLOT_STEP_TICKS = 60, TICKS_PER_SECOND // 2
RIGHT_OR_UP = 50.0  # degrees; no straight or diagonal pipe lies square to it
KINDS: dict[str, type["Fixture"]] = {}  # every class that names a `kind`, here or in `components`


@dataclass(eq=False)
class WorldLink:
    """What a fixture knows of its world. A cycle would keep a dropped world in memory."""

    plumbing: "ref[Plumbing]"
    matter: Matter
    tick: int = 0


@dataclass(eq=False)
class Fixture:
    """Setting one of `settings` checks the value and wakes the plumbing."""

    kind: ClassVar[str]
    settings: ClassVar[dict[str, Setting]] = {}
    default_radius: ClassVar[float] = 0
    is_disc: ClassVar[bool] = False  # never a stroke, and erased whole

    _world_link: WorldLink = field(repr=False)
    x: int
    y: int
    cells: set[int] = field(repr=False)
    is_idle: bool = field(default=False, init=False, repr=False)  # it has a wire, and no power

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.settings:
            value = self.check(name, value)
            if plumbing := self._world_link.plumbing():
                plumbing.adjusted(self)
        elif name not in self.__dataclass_fields__ and not hasattr(type(self), name):
            is_anothers = any(name in kind.settings for kind in KINDS.values())
            advice = f"It has {', '.join(self.settings) or 'none'}." if is_anothers else ""
            warn_of_slip(f"a {self.kind}", name, self.settings, advice)
        super().__setattr__(name, value)

    def check(self, name: str, value: object) -> Any:
        return self.settings[name].check(name, value)

    def remove(self) -> None:
        if plumbing := self._world_link.plumbing():
            plumbing.remove(self)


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
            materials = self._world_link.matter.materials
            loose = [m.name for m in materials if Phase.GAS <= m.phase <= Phase.POWDER]
            return checks.choice(name, value, loose)
        return super().check(name, value)

    @property
    def flow(self) -> float:
        return 0 if self.is_idle else self.rate

    def due(self) -> int:
        """The cells to make in this tick. Those that find no room are not made up later."""
        self.owed += self.flow / TICKS_PER_SECOND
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
        "temperature": Slider("Temperature", 20, 2500, 10, "°C", limit=HOTTEST_CELSIUS)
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
class Fan(Fixture):
    kind = "fan"
    default_radius = 6
    settings: ClassVar[dict[str, Setting]] = {
        "direction": Slider("Direction", -360, 360, 5, "°"),
        "speed": Slider("Speed", 0, 240, 5, "cells/s"),
        "on": Switch("Running"),
    }

    direction: float = 0.0
    speed: float = 120.0
    on: bool = True

    @property
    def is_running(self) -> bool:
        return self.on and not self.is_idle


@dataclass(eq=False)
class Attractor(Fixture):
    """It pulls particles towards its x and y, whatever its size."""

    kind = "attractor"
    default_radius = 8.4
    is_disc = True
    settings: ClassVar[dict[str, Setting]] = {
        "strength": Slider("Strength", -4000, 4000, 50, "cells/s²"),
        "swirl": Slider("Swirl", -600, 600, 10, "cells/s"),
        "on": Switch("Running"),
    }

    strength: float = 1200.0
    swirl: float = 300.0
    on: bool = True

    @property
    def is_running(self) -> bool:
        return self.on and not self.is_idle


@dataclass(eq=False)
class Hinge(Fixture):
    """It pins the piece that lies at its x and y. With a speed, it is a motor."""

    kind = "hinge"
    settings: ClassVar[dict[str, Setting]] = {"speed": Slider("Motor", -720, 720, 10, "°/s")}

    speed: float = 0.0


@dataclass(eq=False)
class InlineFixture(Fixture):
    """It sits on one cell of a pipe, and acts on the whole cross-section there."""


@dataclass(eq=False)
class Pump(InlineFixture):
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
    def is_running(self) -> bool:
        return self.on and not self.is_idle


@dataclass(eq=False)
class Valve(InlineFixture):
    kind = "valve"
    settings: ClassVar[dict[str, Setting]] = {"open": Switch("Open")}

    open: bool = True

    @property
    def is_shut(self) -> bool:
        return self.is_idle or not self.open


@dataclass(eq=False)
class Meter(InlineFixture):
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
        return self._rate_at(self._world_link.tick)

    @property
    def history(self) -> list[float]:
        """The rate every half second over the last half minute, oldest first."""
        now = self._world_link.tick
        return [self._rate_at(now - n * PLOT_STEP_TICKS) for n in reversed(range(PLOT_POINTS))]

    def count(self, cells: int) -> None:
        now = self._world_link.tick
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
