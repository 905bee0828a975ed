"""Tools for plumbing."""

import cmath
import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ...common.shapes import Point, Shape
from ...plumbing import fixtures
from .base import Figure, Tool

if TYPE_CHECKING:
    from ..studio import Studio

TURN_PUMP = "Turn the pump"
REACH_CELLS = 8  # how near a pipe a click must be
STRAIGHTENING_CELLS = 1.5  # a hand's tremor, which is left out of a pipe
TAIL_POINTS = 24  # a path is thinned each time that it has grown by this many


def simplified(path: list[Point], slack: float) -> list[Point]:
    """Keep only the points that stray from the straight line between their kept neighbours."""
    first, last = complex(*path[0]), complex(*path[-1])
    span = last - first

    def strays(point: Point) -> float:
        along = min(max(((complex(*point) - first) / span).real, 0), 1) if span else 0
        return abs(complex(*point) - first - along * span)

    farthest = max(range(len(path)), key=lambda n: strays(path[n]))
    if strays(path[farthest]) <= slack:
        return [path[0], path[-1]]
    return simplified(path[: farthest + 1], slack) + simplified(path[farthest:], slack)[1:]


class Tracing(Tool):
    """Follows a path, less the hand's tremor, and lays something along it at the end."""

    preview_kind = "path"

    def press(self) -> None:
        self.thinned: list[Point] = []
        self.tail = [self.start]

    def drag(self, point: Point) -> None:
        self.point = point
        if math.dist(point, self.tail[-1]) >= 1:
            self.tail.append(point)
        if len(self.tail) > TAIL_POINTS:
            self.thinned += simplified(self.tail, STRAIGHTENING_CELLS / 3)[:-1]
            self.tail = self.tail[-1:]

    @property
    def path(self) -> list[Point]:
        return [self.start, self.end] if self.snaps else self.thinned + self.tail

    def preview(self) -> Figure:
        return {"kind": "path", "points": self.path, "radius": self.radius}

    def traced(self) -> Shape:
        """Its mask covers the whole world."""
        mask = np.zeros((self.world.height, self.world.width), np.bool_)
        for ends in pairwise(simplified(self.path, STRAIGHTENING_CELLS)):
            piece = self.stroke(*ends)
            mask[piece.window] |= piece.mask
        return Shape(0, 0, mask)


class Pipe(Tracing):
    """Drag to lay a pipe. Pipes that touch are joined, and their ends are open."""

    controls = ("pipe.size", "snap")
    size_control = "pipe.size"

    def release(self) -> None:
        self.world.plumbing.place("pipe", *self.studio.cell_at(self.start), self.traced(), {})


class Source(Tool):
    """Click on a pipe's end, or anywhere. Click a source to change it."""

    controls = ("source.material", "source.rate")
    acts_on_release = True

    def release(self) -> None:
        if found := self.studio.fixture_near(self.point, "source"):
            self.studio.select(found)
            self.studio.retract()
        else:
            settings = {name: self.values[f"source.{name}"] for name in fixtures.Source.settings}
            self.world.place("source", *self.point, radius=3, **settings)


class Sink(Tool):
    """Click or drag. It swallows whatever loose thing touches it."""

    preview_kind = "path"

    @property
    def radius(self) -> float:
        return 3

    def release(self) -> None:
        self.world.place("sink", *self.start, self.end, self.radius)


class Meter(Tool):
    """Click a pipe to measure it. Click a meter to pick it up; drop it off a pipe to remove it."""

    acts_on_release = True

    def press(self) -> None:
        studio = self.studio
        self.grabbed = None if studio.carried else studio.fixture_near(self.start, "meter")
        studio.carried = studio.carried or self.grabbed

    def release(self) -> None:
        studio = self.studio
        if self.grabbed and self.is_click:
            pick_up(self, self.grabbed)
        elif studio.carried and not _pipe_under(self, self.point):
            studio.carried.remove()
            studio.carried = None
        else:
            put_down(self, self.point)


class Pump(Tool):
    """Drag along a pipe the way that it should pump. Click one to stop, start or change it."""

    controls = ("pump.head",)
    preview_kind = "arrow"

    def release(self) -> None:
        pump = self.studio.fixture_near(self.start, "pump")
        if isinstance(pump, fixtures.Pump):
            pump.direction = self.heading
            self.studio.select(pump)
            return
        settings = {"head": self.values["pump.head"]}
        if not self.is_click:
            settings["direction"] = self.heading
        self.world.place("pump", *_on_pipe(self, self.start), **settings)


class Valve(Tool):
    """Click a pipe to fit one. Click a valve to open or shut it."""

    acts_on_release = True

    def release(self) -> None:
        self.world.place("valve", *_on_pipe(self, self.point))


def turn_pump(studio: "Studio", point: Point) -> None:
    plumbing, pump = studio.world.plumbing, studio.fixture_near(point, "pump")
    plumbing.refresh()
    if not (isinstance(pump, fixtures.Pump) and (seat := plumbing.network.seats.get(pump))):
        raise ValueError("There is no pump there.")
    studio.remember()
    backwards = -seat.way(pump.direction) * seat.tangent
    pump.direction = round(-math.degrees(cmath.phase(backwards)))


def pick_up(tool: Tool, meter: fixtures.Fixture) -> None:
    """It stays in the world until it is put down, so that nothing can lose it."""
    tool.studio.carried = meter
    tool.studio.retract()
    tool.studio.notices.append("Click a pipe to move the meter there. Escape leaves it.")


def put_down(tool: Tool, point: Point) -> None:
    meter, tool.studio.carried = tool.studio.carried, None
    spot = _on_pipe(tool, point)
    if meter:
        meter.remove()
    tool.world.place("meter", *spot)


def _pipe_under(tool: Tool, point: Point) -> tuple[int, int] | None:
    return tool.world.plumbing.pipe_near(math.floor(point[0]), math.floor(point[1]), REACH_CELLS)


def _on_pipe(tool: Tool, point: Point) -> tuple[int, int]:
    if spot := _pipe_under(tool, point):
        return spot
    raise ValueError(f"A {tool.name()} goes on a pipe.")


TOOLS = (Pipe, Source, Sink, Meter, Pump, Valve)
