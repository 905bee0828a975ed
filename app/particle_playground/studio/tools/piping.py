"""Tools for plumbing."""

import math
from functools import reduce
from itertools import pairwise

from ...plumbing import fixtures
from ...shapes import Point, Shape
from .base import Figure, Tool

REACH_CELLS = 8  # how near a pipe a click must be
STRAIGHTENING_CELLS = 1.5  # a hand's tremor, which is left out of a pipe


def simplified(path: list[Point]) -> list[Point]:
    """Keep only the points that stray from the straight line between their kept neighbours."""
    first, last = complex(*path[0]), complex(*path[-1])
    span = last - first

    def strays(point: Point) -> float:
        along = min(max(((complex(*point) - first) / span).real, 0), 1) if span else 0
        return abs(complex(*point) - first - along * span)

    farthest = max(range(len(path)), key=lambda n: strays(path[n]))
    if strays(path[farthest]) <= STRAIGHTENING_CELLS:
        return [path[0], path[-1]]
    return simplified(path[: farthest + 1]) + simplified(path[farthest:])[1:]


class Pipe(Tool):
    """Drag to lay a pipe. Pipes that touch are joined, and their ends are open."""

    controls = ("pipe.size",)
    size_control = "pipe.size"

    def press(self) -> None:
        self.path = [self.start]

    def drag(self, point: Point) -> None:
        if math.dist(point, self.path[-1]) >= 1:
            self.path.append(point)

    def preview(self) -> Figure:
        return {"kind": "path", "points": self.path, "radius": self.radius}

    def release(self) -> None:
        shape = reduce(
            Shape.joined, (self.stroke(*ends) for ends in pairwise(simplified(self.path)))
        )
        self.world.plumbing.place("pipe", *self.studio.cell_at(self.start), shape, {})


class Source(Tool):
    """Click on a pipe's end, or anywhere. Click a source to change it."""

    controls = ("source.material", "source.rate")

    def release(self) -> None:
        settings = {name: self.values[f"source.{name}"] for name in fixtures.Source.settings}
        found = self.studio.fixture_near(self.point, "source")
        self.studio.select(found or self.world.place("source", *self.point, radius=3, **settings))


class Sink(Tool):
    """Click or drag. It swallows whatever loose thing touches it."""

    preview_kind = "path"

    @property
    def radius(self) -> float:
        return 3

    def release(self) -> None:
        self.world.place("sink", *self.start, self.point, self.radius)


class Meter(Tool):
    """Click a pipe to measure it. Click a meter to pick it up; drop it off a pipe to remove it."""

    def press(self) -> None:
        found = None if self.studio.carries_meter else self.studio.fixture_near(self.start, "meter")
        self.picked_up = found is not None
        if found:
            found.remove()
            self.studio.carries_meter = True

    def release(self) -> None:
        if self.picked_up and self.is_click:
            return
        if not self.studio.carries_meter or _pipe_under(self, self.point):
            self.world.place("meter", *_on_pipe(self, self.point))
        self.studio.carries_meter = False


class Pump(Tool):
    """Drag along a pipe the way that it should pump. Click a pump to stop or start it."""

    controls = ("pump.head",)
    preview_kind = "arrow"

    def release(self) -> None:
        settings = {"head": self.values["pump.head"]}
        if not self.is_click:
            settings["direction"] = self.heading
        self.studio.select(self.world.place("pump", *_on_pipe(self, self.start), **settings))


class Valve(Tool):
    """Click a pipe to fit one. Click a valve to open or shut it."""

    def release(self) -> None:
        self.world.place("valve", *_on_pipe(self, self.point))


def _pipe_under(tool: Tool, point: Point) -> tuple[int, int] | None:
    return tool.world.plumbing.pipe_near(math.floor(point[0]), math.floor(point[1]), REACH_CELLS)


def _on_pipe(tool: Tool, point: Point) -> tuple[int, int]:
    if spot := _pipe_under(tool, point):
        return spot
    raise ValueError(f"A {tool.name()} goes on a pipe.")


TOOLS = (Pipe, Source, Sink, Meter, Pump, Valve)
