"""Joins the circuits to the fixtures and emitters: components switch the current, and it them."""

import math

from ..circuits.state import Role
from ..circuits.system import Circuits, Footprint, Load
from ..grid.state import Grid
from ..particles.emitters import Emitter
from ..pieces.system import LoosePieces
from ..plumbing.components import Component, Gate
from ..plumbing.drawing import HOUSING_CELLS
from ..plumbing.fixtures import Attractor, Fan, Fixture, Heater, Hinge, Pump, Source, Valve
from ..plumbing.system import Plumbing
from .props import Props

RIM_CELLS = 3  # a wire touches a fixture if it all but touches its drawn rim
POINT_CELLS = 4  # or comes this near to an emitter, to a small fixture, or to what a motor sweeps
FEW_CELLS = 20


class Wiring:
    def __init__(
        self, grid: Grid, circuits: Circuits, plumbing: Plumbing, pieces: LoosePieces, props: Props
    ) -> None:
        self._grid, self._circuits, self._plumbing = grid, circuits, plumbing
        self._pieces, self._props = pieces, props
        self._edition = -1
        self._components: list[Component] = []
        self._fixtures: list[Fixture] = []  # those that a wire can switch
        self._emitters: list[Emitter] = []
        self._motors: list[Hinge] = []
        self._placement: object = None
        self.idle_emitters: set[Emitter] = set()

    def step(self) -> None:
        circuits = self._circuits
        if not (self._grid.any_wired or self._plumbing.components):
            return
        if not (self._follow_edits() or circuits.is_disturbed()):
            return
        components = self._components
        before = [each.is_on for each in components]
        for component, reading in zip(components, circuits.sense(), strict=True):
            component.respond(reading)
        are_on = [each.is_on for each in components]
        if are_on != before:
            self._plumbing.show_components()
        circuits.conduct(are_on, [each.is_waiting for each in components])
        self._switch_loads()

    def catch_up(self) -> None:
        """For a world that has just been restored, so that it looks right before its first tick."""
        if self._grid.any_wired:
            self._follow_edits()
            self._switch_loads()

    def _follow_edits(self) -> bool:
        """Returns whether there were any."""
        plumbing = self._plumbing
        if self._edition != plumbing.edition:
            self._edition, self._components = plumbing.edition, plumbing.components
            self._circuits.set_components([*map(_footprint, self._components)])
            self._fixtures = [each for each in plumbing.fixtures if _is_load(each)]
            self._motors = [each for each in self._fixtures if isinstance(each, Hinge)]
        emitters = [(each, *self._cell_of(each)) for each in self._props.emitters]
        placement = self._edition, emitters, [*map(self._reach, self._motors)]
        if placement == self._placement:
            return False
        self._placement, self._emitters = placement, list(self._props.emitters)
        self._circuits.set_loads(
            [Load([*each.cells], self._reach(each)) for each in self._fixtures]
            + [Load([plumbing.index(x, y)], POINT_CELLS) for _, x, y in emitters]
        )
        return True

    def _cell_of(self, emitter: Emitter) -> tuple[int, int]:
        x, y, grid = int(emitter.x), int(emitter.y), self._grid
        return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)

    def _reach(self, fixture: Fixture) -> int:
        """A wire that ran all the way to a motor would jam it."""
        if isinstance(fixture, Hinge):
            return math.ceil(self._pieces.sweep_of(min(fixture.cells))) + POINT_CELLS
        if isinstance(fixture, Pump | Valve):
            seat = self._plumbing.network.seats.get(fixture)
            return math.ceil((seat.width if seat else 0) / 2) + HOUSING_CELLS + RIM_CELLS - 1
        return POINT_CELLS if len(fixture.cells) < FEW_CELLS else RIM_CELLS

    def _switch_loads(self) -> None:
        if (are_idle := self._circuits.idle_loads()) is not None:
            loads = [*self._fixtures, *self._emitters]
            idle = [each for each, is_idle in zip(loads, are_idle, strict=True) if is_idle]
            self._plumbing.set_idle({each for each in idle if isinstance(each, Fixture)})
            self.idle_emitters = {each for each in idle if isinstance(each, Emitter)}


def _is_load(fixture: Fixture) -> bool:
    return isinstance(fixture, Pump | Valve | Source | Fan | Heater | Hinge | Attractor)


def _footprint(component: Component) -> Footprint:
    cells = frozenset(component.cells)
    if isinstance(component, Gate):
        return Footprint(Role.GATE, cells, component.direction)
    return Footprint(Role[component.kind.upper()], cells, 0)
