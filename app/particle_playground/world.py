"""The public face of a simulation: it checks arguments, and hands on. See docs/python.md."""

import math
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import storage
from .common import arrays, checks, shapes
from .common.edges import Edges
from .common.forces import FORCES
from .common.scenery import BACKGROUND
from .common.slips import warn_of_slip
from .common.units import TICKS_PER_SECOND
from .grid.matter import Matter
from .kernel import find_gpu
from .live.scripted import Scripted
from .particles.effect import Effect
from .particles.emitters import Emitter
from .particles.presets import preset
from .particles.system import ParticleSystem
from .particles.view import Particles
from .pieces.system import PieceReading
from .plumbing.fixtures import KINDS, Fixture
from .plumbing.system import Plumbing
from .render.frame import rgba
from .render.png import png
from .render.renderer import Renderer, View
from .simulation import launching
from .simulation.cues import LONGEST_TICKS, Cue, Shot
from .simulation.props import MAX_LABEL_LETTERS, Label, Props, Sound
from .simulation.readings import AirReadings
from .simulation.simulation import MAX_CAPACITY, MAX_CELLS, MAX_SIDE, Simulation

if TYPE_CHECKING:
    from .render.layers import Layers

MAX_RADIUS, MAX_SCALE, MAX_STIR, MAX_BLAST = 8192, 4, 10_000, 200
SWITCHES = "background", "breakable", "edges", "gpu", "show", "sleep"


class _Force:
    """An attribute of a world that is checked, and kept in its `Forces`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, world: "World", owner: type) -> float:
        return float(getattr(world.simulation.forces, self._name))

    def __set__(self, world: "World", value: float) -> None:
        setattr(world.simulation.forces, self._name, FORCES[self._name].check(self._name, value))
        world.simulation.couple()


class World(Scripted):
    gravity, wind, drag, bounce, viscosity = _Force(), _Force(), _Force(), _Force(), _Force()

    def __init__(
        self,
        width: int = 640,
        height: int = 360,
        seed: int = 0,
        capacity: int = 100_000,
        sleep: bool = True,
        compiled: bool = True,
        gpu: bool = False,
    ) -> None:
        size = (
            checks.whole("width", width, 1, MAX_SIDE),
            checks.whole("height", height, 1, MAX_SIDE),
        )
        if math.prod(size) > MAX_CELLS:
            raise ValueError(
                f"width × height must be at most {MAX_CELLS} cells, which is 3840 × 2160"
            )
        seed = checks.whole("seed", seed, -(2**63), 2**64) % 2**31
        capacity = checks.whole("capacity", capacity, 1, MAX_CAPACITY)
        sleep, compiled = checks.switch("sleep", sleep), checks.switch("compiled", compiled)
        self.simulation = Simulation(size, seed, capacity, compiled)
        self.matter.sleeps, self.gpu = sleep, gpu

    @staticmethod
    def around(simulation: Simulation) -> "World":
        world = World.__new__(World)
        world.simulation = simulation
        return world

    if not TYPE_CHECKING:  # or a type checker would let every slip pass

        def __setattr__(self, name: str, value: object) -> None:
            if name not in (*vars(World), *vars(Scripted), "simulation"):
                warn_of_slip("a world", name, [*FORCES, *SWITCHES])
            super().__setattr__(name, value)

    # Short ways to the parts, for the page's tools. They are not public.

    @property
    def matter(self) -> Matter:
        return self.simulation.matter

    @property
    def plumbing(self) -> Plumbing:
        return self.simulation.plumbing

    @property
    def system(self) -> ParticleSystem:
        return self.simulation.particles

    @property
    def props(self) -> Props:
        return self.simulation.props

    @property
    def sounds(self) -> deque[Sound]:
        return self.props.sounds

    @property
    def size(self) -> shapes.Size:
        return self.simulation.size

    # Reading

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def tick(self) -> int:
        return self.simulation.tick

    @property
    def active_cells(self) -> int:
        return self.matter.active_cells

    @property
    def particles(self) -> Particles:
        return Particles(lambda: self.system)

    @property
    def temperature(self) -> NDArray[np.float64]:
        return arrays.read_only(self.matter.celsius())

    @property
    def air(self) -> AirReadings:
        return AirReadings(self.simulation)

    @property
    def pieces(self) -> list[PieceReading]:
        return self.simulation.pieces.readings()

    @property
    def powered(self) -> NDArray[np.bool_]:
        return arrays.read_only(self.simulation.circuits.powered())

    @property
    def cells(self) -> NDArray[np.uint8]:
        return arrays.read_only(self.matter.materials_in().astype(np.uint8))

    @property
    def materials(self) -> list[str]:
        return [material.name for material in self.matter.materials]

    def mask(self, material: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.matter.materials_in() == self.matter.number(material)
        return found

    def count(self, material: str) -> int:
        return int(np.count_nonzero(self.mask(material)))

    # Running

    @property
    def sleep(self) -> bool:
        return self.matter.sleeps

    @sleep.setter
    def sleep(self, value: bool) -> None:
        self.matter.sleeps = checks.switch("sleep", value)
        self.renderer.forget()

    @property
    def gpu(self) -> bool:
        return bool(self.simulation.gpu and not self.simulation.gpu.failure)

    @gpu.setter
    def gpu(self, value: bool) -> None:
        self.simulation.gpu = find_gpu() if checks.switch("gpu", value) else None

    @property
    def breakable(self) -> bool:
        return self.simulation.pieces.is_breakable

    @breakable.setter
    def breakable(self, value: bool) -> None:
        self.simulation.pieces.is_breakable = checks.switch("breakable", value)

    @property
    def background(self) -> str:
        return self.props.background

    @background.setter
    def background(self, value: str) -> None:
        self.props.background = BACKGROUND.check("background", value)

    @property
    def edges(self) -> str:
        return self.simulation.edges.word

    @edges.setter
    def edges(self, value: str) -> None:
        self.simulation.edges = Edges.named(value)

    @property
    def show(self) -> bool:
        return self.props.show_started is not None

    @show.setter
    def show(self, value: bool) -> None:
        if checks.switch("show", value) != self.show:
            self.props.show_started = self.tick if value else None

    def step(self, ticks: int = 1) -> None:
        for _ in range(checks.whole("ticks", ticks, 0, 2**31 - 1)):
            self.simulation.step()
            self.live.hooks.after_tick()

    # Editing

    def fill(self, material: str, x: float, y: float, width: float, height: float) -> None:
        self.simulation.write(self.matter.number(material), self._rectangle(x, y, width, height))

    def paint(self, material: str, x: float, y: float, radius: float = 8) -> None:
        self.simulation.write(
            self.matter.number(material), self._stroke(_point(x, y), None, radius)
        )

    def line(
        self, material: str, x0: float, y0: float, x1: float, y1: float, radius: float = 0
    ) -> None:
        start = checks.number("x0", x0), checks.number("y0", y0)
        end = checks.number("x1", x1), checks.number("y1", y1)
        self.simulation.write(self.matter.number(material), self._stroke(start, end, radius))

    def stamp(
        self, material: str | Sequence[str], mask: ArrayLike, x: float = 0, y: float = 0
    ) -> None:
        if isinstance(material, list | tuple):
            numbers = [self.matter.number(name) for name in material]
            layers = arrays.layers("mask", mask, len(numbers))
        else:
            numbers, layers = [self.matter.number(material)], [(0, arrays.mask("mask", mask))]
        corner = _point(x, y)
        for index, layer in layers:
            self.simulation.write(numbers[index], shapes.placed(self.size, layer, *corner))

    def heat(self, x: float, y: float, radius: float = 8, degrees: float = 100) -> None:
        shape = self._stroke(_point(x, y), None, radius)
        self.matter.add_heat(shape, checks.number("degrees", degrees, -5000, 5000))

    def stir(self, x: float, y: float, vx: float, vy: float, radius: float = 8) -> None:
        velocity = (
            checks.number("vx", vx, -MAX_STIR, MAX_STIR),
            checks.number("vy", vy, -MAX_STIR, MAX_STIR),
        )
        self.simulation.stir(_point(x, y), checks.number("radius", radius, 0, MAX_RADIUS), velocity)

    def blast(self, x: float, y: float, radius: float = 12) -> None:
        (x, y), radius = _point(x, y), checks.number("radius", radius, 1, MAX_BLAST)
        if 0 <= x < self.width and 0 <= y < self.height:
            self.simulation.blast(int(x), int(y), round(radius))

    def loosen(self, x: float, y: float) -> bool:
        x, y = _point(x, y)
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return is_inside and self.simulation.pieces.loosen(int(x), int(y))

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
        self.simulation.blow(shape, direction, checks.number("strength", strength, 0, 2000))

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
        end = None if KINDS[kind].is_disc else end
        shape = self._stroke((x, y), end, KINDS[kind].default_radius if radius is None else radius)
        if kind == "hinge":
            shape = self._stroke((x, y), None, 0)
        fixture = self.plumbing.place(kind, math.floor(x), math.floor(y), shape, settings)
        if kind == "hinge":
            self.loosen(x, y)
        return fixture

    def emit(self, effect: str | Effect, x: float, y: float, **changes: Any) -> None:
        chosen, (x, y) = preset(effect).but(**changes), self.within(x, y)
        self.simulation.check_landings(chosen)
        count = chosen.count if "count" in changes else chosen.burst
        self.system.emit(chosen, count, x=x, y=y)

    def pin(
        self,
        effect: str | Effect,
        x: float,
        y: float,
        duration: float | None = None,
        **changes: Any,
    ) -> Emitter:
        emitter = Emitter(preset(effect).but(**changes), *self.within(x, y))
        self.simulation.check_landings(emitter.effect)
        emitter.duration = duration
        self.props.add([emitter], [])
        return emitter

    def launch(
        self,
        x: float,
        y: float,
        height: float = 200,
        pattern: str | Effect | ArrayLike = "ring",
        color: str | tuple[str, str] = "#ffcc66",
        text: str | None = None,
        angle: float = 90,
        delay: float = 0,
    ) -> None:
        angle = checks.number("angle", angle, launching.FLATTEST, 180 - launching.FLATTEST)
        aim = Shot(*self.within(x, y), checks.number("height", height, 0), angle=angle)
        seconds = checks.number("delay", delay, 0, LONGEST_TICKS / TICKS_PER_SECOND)
        shot = launching.shot(self.simulation, aim, pattern, color, text)
        if ticks := round(seconds * TICKS_PER_SECOND):
            self.simulation.cues.delay(Cue(self.tick + ticks, shot))
        else:
            self.simulation.launch(shot)

    def label(self, text: str, x: float, y: float) -> None:
        if not isinstance(text, str) or not 0 < len(text) <= MAX_LABEL_LETTERS:
            raise ValueError(f"text must be 1 to {MAX_LABEL_LETTERS} letters, not {text!r:.40}")
        self.props.add([], [Label(text, *self.within(x, y))])

    def define(self, source: str) -> list[str]:
        book, names = self.simulation.read_rules(source)
        self.simulation.use_rules(book, names)
        return names

    def clear(self) -> None:
        self.fill("empty", 0, 0, *self.size)
        self.simulation.air.calm()
        self.system.clear()
        self.props.clear()
        self.simulation.cues.clear()
        self.renderer.forget()
        self.renderer.wipe_film()

    def within(self, x: float, y: float) -> shapes.Point:
        return self.simulation.within(*_point(x, y))

    def _rectangle(self, x: float, y: float, width: float, height: float) -> shapes.Shape:
        size = checks.number("width", width, 0), checks.number("height", height, 0)
        return shapes.rectangle(self.size, *_point(x, y), *size)

    def _stroke(self, start: shapes.Point, end: shapes.Point | None, radius: float) -> shapes.Shape:
        radius = checks.number("radius", radius, 0, MAX_RADIUS)
        return shapes.stroke(self.size, start, end or start, radius)

    # Drawing

    @cached_property
    def renderer(self) -> Renderer:
        air, marks = self.simulation.air.state, self.plumbing.marks.data
        return Renderer(self.simulation.machine, self.matter, air, self.system.pool, marks)

    @property
    def picture_changed(self) -> bool:
        return self.renderer.changed

    def draw(self, view: View) -> NDArray[np.uint8]:
        """The renderer's own pixels, which the next call overwrites."""
        if not view.exposure:
            self.renderer.wipe_film()
        return self._picture(view)

    def draw_layers(self, view: View) -> "Layers | None":
        self.renderer.wipe_film()
        self.plumbing.draw()
        return self.renderer.layers(view, self.tick, self.props.flash, self.background)

    def render(self, scale: int = 1) -> NDArray[np.uint8]:
        largest = min(MAX_SCALE, math.isqrt(4 * MAX_CELLS // (self.width * self.height)))
        return self._picture(View(scale=checks.whole("scale", scale, 1, largest))).copy()

    def _picture(self, view: View) -> NDArray[np.uint8]:
        self.plumbing.draw()
        return rgba(self.renderer.draw(view, self.tick, self.props.flash, self.background))

    def _repr_png_(self) -> bytes:
        return png(self.render())

    # Storing

    def save(self) -> bytes:
        return storage.save(self.simulation)

    @staticmethod
    def load(data: bytes) -> "World":
        return World.around(storage.load(data))

    def to_link(self) -> str:
        return storage.to_link(self.simulation)

    @staticmethod
    def from_link(text: str) -> "World":
        return World.around(storage.from_link(text))


def _point(x: float, y: float) -> shapes.Point:
    return checks.number("x", x), checks.number("y", y)
