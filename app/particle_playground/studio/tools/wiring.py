"""Tools for circuits."""

import cmath
import math
from typing import Any

import numpy as np

from ...common import shapes
from ...common.shapes import Point, Shape
from ...grid.catalog import NUMBERS
from ...grid.cell import Cell
from ...grid.charge import PULSE_CELLS, Charge
from ...grid.material import Phase, Trait
from ...plumbing import components, fixtures
from ...plumbing.fixtures import KINDS
from .base import Tool
from .blowing import ROUNDING_CELLS
from .piping import Tracing

SNAP_CELLS = 7  # how near a wire a click must be, to put a component in the middle of it
WIDEST_RADIUS = 30
MARGIN_CELLS = 2  # that a wire keeps from an emitter, and from what a motor sweeps


class Wire(Tracing):
    """Drag from a battery to a lamp, a pump, a heater or a fan. No wire back is needed."""

    controls = ("wire.size", "snap")
    size_control = "wire.size"

    @property
    def radius(self) -> float:
        return super().radius + ROUNDING_CELLS

    def release(self) -> None:
        """It stops short of what it would cut or block."""
        world, shape = self.world, self.traced()
        matter, grid = world.matter, world.matter.grid
        kept_clear = [((each.x, each.y), 0.0) for each in world.props.emitters]
        for each in world.plumbing.fixtures:
            if isinstance(each, fixtures.Hinge):
                sweep = world.simulation.pieces.sweep_of(min(each.cells))
                kept_clear.append(((each.x, each.y), sweep))
            elif isinstance(each, fixtures.Source):
                kept_clear.append(((each.x, each.y), 1))
        for centre, radius in kept_clear:
            disc = shapes.disc(world.size, centre, radius + MARGIN_CELLS)
            shape.mask[disc.window] &= ~disc.mask
        shape = shape.trimmed()
        kinds = Cell.kind.of(matter.cells[shape.window])
        is_electric = np.asarray(grid.traits)[kinds] & Trait.ELECTRIC != 0
        is_kept = is_electric | matter.enclosed_in(shape.window) | (matter.piece[shape.window] != 0)
        matter.write(shape.where(~is_kept), NUMBERS["wire"])


class Block(Tool):
    """Puts down a little of the material that it is named after."""

    acts_on_release = True
    disc_radius: float = 0
    boxes: tuple[tuple[int, int, int, int], ...] = ()  # left, top, width and height

    def release(self) -> None:
        size, (x, y) = self.world.size, self.point
        boxes = (
            shapes.rectangle(size, x + left, y + top, *rest) for left, top, *rest in self.boxes
        )
        for whole in (shapes.disc(size, self.point, self.disc_radius), *boxes):
            shape = whole.where(~self.world.matter.enclosed_in(whole.window))
            self.world.matter.write(shape, NUMBERS[self.name()])


class Battery(Block):
    """Click to put one down. It powers every wire that touches it."""

    boxes = (-6, -9, 13, 20), (-2, -11, 5, 2)


class Lamp(Block):
    """Click to put one down, on a wire or anywhere."""

    disc_radius, boxes = 6.4, ((-2, 6, 5, 4),)


class Igniter(Block):
    """Click where a wire meets a fuse, a rocket or any other fuel."""

    disc_radius = 2.9


class Fitting(Tool):
    """Puts a component in the middle of a wire, and makes it large enough to cut that."""

    acts_on_release = True

    def release(self) -> None:
        if found := self.studio.fixture_near(self.start, self.name()):
            self.studio.select(found)
            self.change(found)
            return
        centre, radius = self._seat()
        for each in self.world.plumbing.fixtures:
            if isinstance(each, components.Component):
                room = radius + math.sqrt(len(each.cells) / math.pi) + 2
                if math.dist(centre, (each.x, each.y)) < room:
                    raise ValueError(f"That is too near the {each.kind}. Leave some wire between.")
        settings = self.settings(centre, radius)
        self.studio.select(self.world.place(self.name(), *centre, radius=radius, **settings))

    def change(self, component: fixtures.Fixture) -> None:
        self.studio.retract()

    def settings(self, centre: Point, radius: float) -> dict[str, Any]:
        names = {name: f"{self.name()}.{name}" for name in KINDS[self.name()].settings}
        return {name: self.values[key] for name, key in names.items() if key in self.values}

    def conductors(self, centre: Point, radius: float) -> tuple[Shape, float]:
        """The solid ones in a disc, and their share of it."""
        matter, disc = self.world.matter, shapes.disc(self.world.size, centre, radius)
        kinds, grid = Cell.kind.of(matter.cells[disc.window]), matter.grid
        conducts = np.asarray(grid.traits)[kinds] & Trait.CONDUCTS != 0
        found = disc.where(conducts & (np.asarray(grid.phase)[kinds] == Phase.SOLID))
        return found, found.mask.sum() / max(disc.mask.sum(), 1)

    def _seat(self) -> tuple[Point, float]:
        centre, radius = self.start, components.Component.default_radius
        for _ in range(WIDEST_RADIUS // 2):
            found, share = self.conductors(centre, max(radius, SNAP_CELLS))
            if not share:
                break
            xs, ys = found.cells()
            centre = round(xs.mean()), round(ys.mean())
            if share > 0.7 and radius < WIDEST_RADIUS:
                radius += 2
        if radius >= WIDEST_RADIUS:  # it is no wire, but a mass of metal
            return self.start, components.Component.default_radius
        return centre, radius


class Switch(Fitting):
    """Click a wire to fit one. Click a switch, with any tool, to turn it on or off."""


class Sensor(Fitting):
    """Click a wire. Current gets through while liquid, powder or a loose thing is in the ring."""

    controls = ("sensor.percent",)


class Thermostat(Fitting):
    """Click a wire. Current gets through while it is hotter there than the setting."""

    controls = ("thermostat.temperature",)


class Crossing(Fitting):
    """Click where two wires cross, to keep their currents apart."""


class Pointing(Fitting):
    preview_kind = "arrow"

    def change(self, component: fixtures.Fixture) -> None:
        if isinstance(component, components.Gate) and not self.is_click:
            component.direction = round(self.heading)
        else:
            super().change(component)

    def settings(self, centre: Point, radius: float) -> dict[str, Any]:
        heading = self._downstream(centre, radius) if self.is_click else self.heading
        return super().settings(centre, radius) | {"direction": round(heading)}

    def _downstream(self, centre: Point, radius: float) -> float:
        """Along the wire: the way that its current runs, or else rightwards or upwards."""
        matter, (wire, _) = self.world.matter, self.conductors(centre, radius + 1)
        xs, ys = wire.cells()
        away = xs - centre[0] + 1j * (centre[1] - ys)
        axis = cmath.phase((away * away).sum()) / 2  # squaring folds opposite ways together
        axis += math.pi * (axis < -math.pi / 3)
        step = cmath.rect(3, axis)
        if len(xs) and self.world.simulation.circuits.powered(wire.window)[wire.mask].all():
            ends = matter.indices(wire)[[abs(away + step).argmin(), abs(away - step).argmin()]]
            behind, ahead = (Charge(matter.grid.charge[at]).distance for at in ends.tolist())
            axis -= math.pi * ((ahead - behind) % PULSE_CELLS > PULSE_CELLS // 2)
        return math.degrees(axis)


class Inverter(Pointing):
    """Click a wire, or drag along it. It powers the wire ahead unless any other is powered."""


class Delay(Pointing):
    """Click a wire, or drag along it. It passes current one way, and late."""

    controls = ("delay.seconds",)


TOOLS = (Wire, Battery, Lamp, Switch, Sensor, Thermostat, Inverter, Delay, Crossing, Igniter)
