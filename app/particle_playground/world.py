"""A world joins the grid, the plumbing and the particles. Its public part is in docs/python.md."""

import math
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import checks, exchange, shapes
from .colors import packed
from .contact import MEETS_CELLS, meet_cells
from .forces import FORCES, Forces
from .grid.cell import EMPTY
from .grid.material import Phase
from .grid.matter import Matter
from .grid.state import Event
from .grid.zones import Push
from .kernel import Machine
from .particles import shells, show
from .particles.balloons import pop_on_embers
from .particles.effect import Effect
from .particles.emitters import MAX_EMITTERS, Emitter
from .particles.pool import Flag
from .particles.presets import preset
from .particles.system import Particles, ParticleSystem
from .plumbing.fixtures import KINDS, Fixture
from .plumbing.system import Plumbing
from .render.frame import rgba
from .render.renderer import FLASH_GAP_TICKS, Flash, Renderer, View
from .settings import Colors
from .slips import warn_of_slip

if TYPE_CHECKING:
    from .rules.running import Rules

MAX_SIDE, MAX_CELLS, MAX_CAPACITY = 4096, 3840 * 2160, 2_000_000
MAX_RADIUS, MAX_SCALE, MAX_LABELS, MAX_LABEL_LETTERS = 8192, 4, 32, 120
SKY_SHARE = 0.2  # of the world's height, left above a burst at full power


@dataclass(frozen=True)
class Sound:
    name: str
    x: float


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float


class _Force:
    """An attribute of a world that is checked, and kept in its `Forces`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, world: "World", owner: type) -> float:
        return float(getattr(world.forces, self._name))

    def __set__(self, world: "World", value: float) -> None:
        setattr(world.forces, self._name, FORCES[self._name].check(self._name, value))
        world.matter.feel(world.forces)


class World:
    gravity, wind, drag, bounce, viscosity = _Force(), _Force(), _Force(), _Force(), _Force()
    _attributes: frozenset[str] = frozenset()  # all that it has once it is made

    def __init__(
        self,
        width: int = 640,
        height: int = 360,
        seed: int = 0,
        capacity: int = 100_000,
        sleep: bool = True,
        compiled: bool = True,
    ) -> None:
        self.size = (
            checks.whole("width", width, 1, MAX_SIDE),
            checks.whole("height", height, 1, MAX_SIDE),
        )
        if self.width * self.height > MAX_CELLS:
            raise ValueError(
                f"width × height must be at most {MAX_CELLS} cells, which is 3840 × 2160"
            )
        self.seed = checks.whole("seed", seed, -(2**63), 2**64) % 2**31
        capacity = checks.whole("capacity", capacity, 1, MAX_CAPACITY)
        sleep = checks.switch("sleep", sleep)
        self.machine = Machine(checks.switch("compiled", compiled))
        self.forces = Forces()
        self.matter = Matter(self.machine, *self.size, self.seed)
        self.matter.grid.sleeps = sleep
        self.matter.feel(self.forces)
        self.plumbing = Plumbing(self.machine, self.matter)
        self.terrain = exchange.terrain_of(self.machine, self.matter)
        self.system = ParticleSystem(
            self.machine, capacity, self.seed, self.terrain, self.matter.number
        )
        self.emitters: list[Emitter] = []
        self.labels: list[Label] = []
        self.sounds: deque[Sound] = deque(maxlen=64)
        self.flash: Flash | None = None
        self.show_started: int | None = None
        self.rules: Rules | None = None  # of the visitor's own materials
        self._renderer: Renderer | None = None
        self.ticks_run = 0
        self._attributes = frozenset(dir(self))

    if not TYPE_CHECKING:  # or a type checker would let every slip pass

        def __setattr__(self, name: str, value: object) -> None:
            if self._attributes and name not in self._attributes:
                warn_of_slip("a world", name, [*FORCES, "show", "sleep"])
            super().__setattr__(name, value)

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def tick(self) -> int:
        return self.ticks_run

    @property
    def active_cells(self) -> int:
        return self.matter.active_cells

    @property
    def particles(self) -> Particles:
        return Particles(self.system)

    @property
    def sleep(self) -> bool:
        return bool(self.matter.grid.sleeps)

    @sleep.setter
    def sleep(self, value: bool) -> None:
        self.matter.grid.sleeps = checks.switch("sleep", value)
        self.renderer.forget()

    @property
    def show(self) -> bool:
        return self.show_started is not None

    @show.setter
    def show(self, value: bool) -> None:
        if checks.switch("show", value) != self.show:
            self.show_started = self.ticks_run if value else None

    def step(self, ticks: int = 1) -> None:
        matter, plumbing = self.matter, self.plumbing
        for _ in range(checks.whole("ticks", ticks, 0, 2**31 - 1)):
            matter.begin_tick(self.ticks_run, self.forces.gravity, exchange.throw_room(self.system))
            if self.rules:
                self.rules.run()
            plumbing.hold_temperatures()
            matter.spread_heat()
            matter.level_liquids()
            matter.move_cells()
            plumbing.flow(self.ticks_run + 1)
            self._move_particles()
            self._answer_events()
            self._run_emitters()
            matter.end_tick()
            self.ticks_run += 1

    def _move_particles(self) -> None:
        system, pool = self.system, self.system.pool
        if self.matter.grid.thrown_count:
            exchange.throw_debris(self.matter, system)
        if not pool.count:
            return
        system.fly(self.forces, has_zones=bool(self.matter.zones.pushes))
        if pool.present & MEETS_CELLS:
            self.machine.run(meet_cells, self.matter.grid, pool)
        if pool.present & Flag.POPS and pool.present & (Flag.IGNITES | Flag.ROCKET):
            self.machine.run(pop_on_embers, pool)
        for burst in system.recycle_and_spawn():
            self.sounds.append(Sound(burst.sound, burst.x))
            if burst.is_rocket:
                self._light_up(burst.x, burst.y, burst.color)

    def _answer_events(self) -> None:
        if not self.matter.grid.event_count:
            return
        events = self.matter.events[: self.matter.grid.event_count]
        for kind, x, y, _, _ in events.tolist():
            if kind == Event.LAUNCH:
                climb = self.reach(y) * self.system.dice.between(0.75, 1)
                self.launch(x + 0.5, y + 0.5, max(climb, min(y, 30)), "random", "random")
            elif kind == Event.BLAST:
                self.sounds.append(Sound("boom", x))
                self._light_up(x, y, "#ffb060")
        exchange.show_events(self.matter, self.system, events)

    def _run_emitters(self) -> None:
        for emitter in self.emitters:
            emitter.step(self.system)
        if self.show_started is not None:
            for cue in show.cues(self.ticks_run - self.show_started, self.system.dice):
                x = cue.across * self.width
                y = self.ground(x)
                self.launch(x, y, self.reach(y) * cue.power, cue.pattern, cue.colors)

    def _light_up(self, x: float, y: float, color: str) -> None:
        if not self.flash or self.ticks_run - self.flash.tick >= FLASH_GAP_TICKS:
            self.flash = Flash(self.ticks_run, x, y, packed(color))

    def ground(self, x: float, y: float = 0) -> float:
        """The last free height on the way down from a point."""
        column, row = (
            min(max(int(at), 0), side - 1) for at, side in zip((x, y), self.size, strict=True)
        )
        materials = self.matter.materials_in(np.s_[row:, column : column + 1])
        filled = np.flatnonzero(np.asarray(self.matter.grid.phase)[materials] > Phase.GAS)
        return max(row + (int(filled[0]) if len(filled) else len(materials)) - 0.5, 0.5)

    def reach(self, y: float) -> float:
        """How far a rocket climbs from a height at full power."""
        return max(y - SKY_SHARE * self.height, 0)

    def fill(self, material: str, x: float, y: float, width: float, height: float) -> None:
        self.write(self.matter.number(material), self._rectangle(x, y, width, height))

    def paint(self, material: str, x: float, y: float, radius: float = 8) -> None:
        self.write(self.matter.number(material), self._stroke(_point(x, y), None, radius))

    def line(
        self, material: str, x0: float, y0: float, x1: float, y1: float, radius: float = 0
    ) -> None:
        start = checks.number("x0", x0), checks.number("y0", y0)
        end = checks.number("x1", x1), checks.number("y1", y1)
        self.write(self.matter.number(material), self._stroke(start, end, radius))

    def heat(self, x: float, y: float, radius: float = 8, degrees: float = 100) -> None:
        shape = self._stroke(_point(x, y), None, radius)
        self.matter.add_heat(shape, checks.number("degrees", degrees, -5000, 5000))

    def write(self, material: int, shape: shapes.Shape) -> None:
        if material == EMPTY:
            self.plumbing.erase(shape)
            self.matter.zones.erase(shape)
        self.matter.write(shape, material)

    def _rectangle(self, x: float, y: float, width: float, height: float) -> shapes.Shape:
        size = checks.number("width", width, 0), checks.number("height", height, 0)
        return shapes.rectangle(self.size, *_point(x, y), *size)

    def _stroke(self, start: shapes.Point, end: shapes.Point | None, radius: float) -> shapes.Shape:
        radius = checks.number("radius", radius, 0, MAX_RADIUS)
        return shapes.stroke(self.size, start, end or start, radius)

    def clear(self) -> None:
        self.fill("empty", 0, 0, *self.size)
        self.system.pool.count = self.system.pool.present = 0
        self.emitters, self.labels, self.flash, self.show_started = [], [], None, None
        self.renderer.forget()
        self.renderer.wipe_film()

    def mask(self, material: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.matter.materials_in() == self.matter.number(material)
        return found

    def count(self, material: str) -> int:
        return int(np.count_nonzero(self.mask(material)))

    @property
    def temperature(self) -> NDArray[np.float64]:
        celsius = self.matter.celsius()
        celsius.flags.writeable = False
        return celsius

    def emit(self, effect: str | Effect, x: float, y: float, **changes: Any) -> None:
        chosen, (x, y) = preset(effect).but(**changes), self.within(x, y)
        count = chosen.count if "count" in changes else chosen.count or math.ceil(chosen.rate)
        self.system.emit(chosen, count, x=x, y=y)

    def pin(self, effect: str | Effect, x: float, y: float, **changes: Any) -> Emitter:
        emitter = Emitter(preset(effect).but(**changes), *self.within(x, y))
        if len(self.emitters) >= MAX_EMITTERS:
            raise ValueError(f"a world holds at most {MAX_EMITTERS} emitters")
        self.emitters.append(emitter)
        return emitter

    def launch(
        self,
        x: float,
        y: float,
        height: float = 200,
        pattern: str = "ring",
        color: str | tuple[str, str] = "#ffcc66",
    ) -> None:
        (x, y), height = self.within(x, y), checks.number("height", height, 0)
        pattern = checks.choice("pattern", pattern, [*shells.SHELLS, "random"])
        is_random = isinstance(color, str) and color.lower() == "random"
        colors = () if is_random else Colors("", most=2).check("color", color)
        colors = colors or show.random_colors(self.system.dice)
        if pattern == "random":
            pattern = show.random_pattern(self.system.dice)
        rocket = shells.rocket(pattern, colors[0], colors[-1])
        self.system.launch(rocket, min(height, max(y - 1, 0)), self.forces, x=x, y=y)
        self.sounds.append(Sound("whoosh", x))

    def within(self, x: float, y: float) -> shapes.Point:
        x, y = _point(x, y)
        return min(max(x, 0), self.width - 0.01), min(max(y, 0), self.height - 0.01)

    def place(
        self,
        kind: str,
        x: float,
        y: float,
        to: shapes.Point | None = None,
        radius: float | None = None,
        **settings: Any,
    ) -> Fixture:
        kind, (x, y) = checks.choice("kind", kind, KINDS), _point(x, y)
        end = None if to is None else checks.point("to", to)
        shape = self._stroke((x, y), end, KINDS[kind].default_radius if radius is None else radius)
        return self.plumbing.place(kind, math.floor(x), math.floor(y), shape, settings)

    def wind_zone(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        direction: float = 0,
        strength: float = 200,
    ) -> None:
        shape = self._rectangle(x, y, width, height)
        direction = checks.number("direction", direction, -360, 360)
        self.blow(shape, direction, checks.number("strength", strength, 0, 2000))

    def blow(self, shape: shapes.Shape, direction: float, strength: float) -> None:
        self.matter.zones.add(shape, Push(direction, strength))
        self.matter.wake(shape)
        exchange.refresh_terrain(self.terrain, self.matter)

    def label(self, text: str, x: float, y: float) -> None:
        if not isinstance(text, str) or not 0 < len(text) <= MAX_LABEL_LETTERS:
            raise ValueError(f"text must be 1 to {MAX_LABEL_LETTERS} letters, not {text!r:.40}")
        if len(self.labels) >= MAX_LABELS:
            raise ValueError(f"a world holds at most {MAX_LABELS} labels")
        self.labels.append(Label(text, *self.within(x, y)))

    @property
    def renderer(self) -> Renderer:
        if not self._renderer:
            marks = self.plumbing.marks.data
            self._renderer = Renderer(self.machine, self.matter, self.system.pool, marks)
        return self._renderer

    def draw(self, view: View) -> NDArray[np.uint8]:
        """The renderer's own pixels, which the next call overwrites."""
        if not view.exposure:
            self.renderer.wipe_film()
        return self._picture(view)

    def _picture(self, view: View) -> NDArray[np.uint8]:
        self.plumbing.refresh()
        return rgba(self.renderer.draw(view, self.ticks_run, self.flash))

    @property
    def picture_changed(self) -> bool:
        return self.renderer.changed

    def render(self, scale: int = 1) -> NDArray[np.uint8]:
        largest = min(MAX_SCALE, math.isqrt(4 * MAX_CELLS // (self.width * self.height)))
        return self._picture(View(scale=checks.whole("scale", scale, 1, largest))).copy()

    # Imported late, because these modules are built on this one.
    def define(self, source: str) -> list[str]:
        from .rules.running import define

        return define(self, source)

    def save(self) -> bytes:
        from .keeping import save

        return save(self)

    @staticmethod
    def load(data: bytes) -> "World":
        from .keeping import load

        return load(data)

    def _repr_png_(self) -> bytes:
        from .export.still import png

        return png(self.render())


def _point(x: float, y: float) -> shapes.Point:
    return checks.number("x", x), checks.number("y", y)
