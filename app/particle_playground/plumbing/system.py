"""A world's fixtures: placing and erasing them, and running them for a tick."""

from collections.abc import Collection, Iterable
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_index
from ..common.parts import Part
from ..common.reframing import Shift
from ..common.shapes import Shape
from ..grid.cell import AIR, Cell
from ..grid.material import Phase
from ..grid.matter import Matter
from ..grid.properties import heat_of
from ..grid.tiles import CHANGED
from ..kernel import Machine
from .cells import with_sides
from .components import Component
from .drawing import draw_marks
from .fixtures import (
    KINDS,
    Fan,
    Fixture,
    Heater,
    InlineFixture,
    Pipe,
    Sink,
    Source,
    WorldLink,
)
from .layout import Layout, Surveyor
from .marks import Mark
from .network import Network
from .saved import SavedFixture, SavedPlumbing, cells_at, places_of
from .slicing import Piping, Slicer
from .standalone import drain, hold_heat, spout
from .symbols import draw_component
from .workspace import Span

MAX_FIXTURES, MAX_FIXTURE_CELLS = 250, 60_000
SNAP_CELLS = 3  # how far from a pipe a meter, pump or valve may be put down


def _array(cells: Collection[int]) -> NDArray[np.intp]:
    return np.fromiter(cells, np.intp, len(cells))


class Plumbing(Part[SavedPlumbing]):
    def __init__(self, machine: Machine, matter: Matter) -> None:
        self._matter, self.network = matter, Network(machine, matter)
        self.world_link = WorldLink(ref(self), matter)
        self.marks = machine.zeros(len(matter.grid.cells), "B")
        self.pipe: set[int] = set()
        self.fixtures: list[Fixture] = []  # all but the pipes, which merge
        self.fans: list[Fan] = []  # those that run; the list is made anew when any fixture changes
        self.components: list[Component] = []
        self.edition = 0  # grows with every edit
        self._standalone: dict[Fixture, Span] = {}  # those that work straight on the grid
        self._layouts: dict[tuple[bytes, frozenset[int]], Layout] = {}
        self._slicer = Slicer(machine, matter.grid.stride, len(matter.grid.cells))
        self._shapes: list[Piping] | None = []
        self._is_built = self._is_set = self._is_drawn = self._are_components_drawn = True

    def place(self, kind: str, x: int, y: int, shape: Shape, settings: dict[str, Any]) -> Fixture:
        made, cells = KINDS[kind], set(self._matter.indices(shape).tolist())
        for name in settings.keys() - made.settings.keys():
            known = ", ".join([*made.settings, "radius", "to"])
            raise ValueError(f"{name} is not a setting of a {kind}, which takes {known}")
        if issubclass(made, InlineFixture):
            if (spot := self.pipe_near(x, y)) is None:
                raise ValueError(f"x and y must be on a pipe to place a {kind}, not ({x}, {y})")
            x, y = spot
            cells = {self.index(x, y)}
        fixture = made(self.world_link, x, y, cells, **settings)
        self.add(fixture)
        return fixture

    def add(self, fixture: Fixture) -> None:
        is_pipe = isinstance(fixture, Pipe)
        if is_pipe:
            self._check_room(0, len(fixture.cells - self.pipe))
        else:
            self._check_room(1, len(fixture.cells))
        if not fixture.cells:
            return
        cells = _array(fixture.cells)
        if isinstance(fixture, Pipe | Sink):
            self._enclose(self._slicer.outside(cells))
        if is_pipe:
            self.pipe |= fixture.cells
            self._slicer.note(cells, are_pipe=True)
            self._shapes = None
        else:
            self.fixtures.append(fixture)
        self.marks[cells] = Mark.PIPE  # until it is drawn, for `erase` to find
        self._changed(cells)

    def index(self, x: int, y: int) -> int:
        return bordered_index(x, y, self._matter.grid.stride)

    def pipe_near(self, x: int, y: int, reach: int = SNAP_CELLS) -> tuple[int, int] | None:
        steps, width = range(-reach, reach + 1), self._matter.grid.width
        near = [(dx * dx + dy * dy, x + dx, y + dy) for dx in steps for dy in steps]
        on_pipe = [
            spot for spot in near if 0 <= spot[1] < width and self.index(*spot[1:]) in self.pipe
        ]
        return min(on_pipe)[1:] if on_pipe else None

    def _enclose(self, at: NDArray[np.intp]) -> None:
        """A channel is cut through solids, and keeps the loose matter that it is laid through."""
        grid = self._matter.grid
        held = Cell.changed(np.asarray(grid.cells)[at], stamp=0, is_burning=0, speed=0, sideways=0)
        held[np.asarray(grid.phase)[Cell.material.of(held)] == Phase.SOLID] = AIR.bits
        np.asarray(grid.cells)[at] = Cell.changed(held, is_enclosed=True)

    def remove(self, fixture: Fixture) -> None:
        if isinstance(fixture, Pipe):
            self._cut(fixture.cells, [])
        elif fixture in self.fixtures:
            self._cut(set(), [fixture])

    def erase(self, shape: Shape) -> None:
        if not self.pipe and not self.fixtures:
            return
        marks = self.marks.reshape(-1, self._matter.grid.stride)[1:-1, 1:-1]
        cells = set(self._matter.indices(shape.where(marks[shape.window] > 0)).tolist())
        met = [each for each in self.fixtures if not each.cells.isdisjoint(cells)]
        if met or not self.pipe.isdisjoint(cells):
            freed = cells.union(*(each.cells for each in met if each.is_disc))
            for fixture in met:
                fixture.cells = set() if fixture.is_disc else fixture.cells - cells
            self._cut(cells, [each for each in met if not each.cells], freed)

    def _cut(self, pipe: set[int], gone: list[Fixture], freed: Iterable[int] = ()) -> None:
        """Whatever the freed cells held is left to spill."""
        if not self.pipe.isdisjoint(pipe):
            self.pipe -= pipe
            self._slicer.note(_array(pipe), are_pipe=False)
            self._shapes = None
        adrift = [
            f for f in self.fixtures if isinstance(f, InlineFixture) and not f.cells <= self.pipe
        ]
        self.fixtures = [each for each in self.fixtures if each not in gone + adrift]
        changed = pipe.union(freed, *(each.cells for each in gone))
        sinks = (each.cells for each in self.fixtures if isinstance(each, Sink))
        cells = np.asarray(self._matter.grid.cells)
        opened = _array(changed.difference(self.pipe, *sinks))
        cells[opened] = Cell.changed(cells[opened], is_enclosed=False)
        self._changed(_array(changed))

    def _changed(self, cells: NDArray[np.intp]) -> None:
        self._is_built = self._is_set = self._is_drawn = False
        self.edition += 1
        self._matter.wake_cells(cells)

    def adjusted(self, fixture: Fixture) -> None:
        if fixture in self.fixtures:
            self._is_set = self._is_drawn = False
            self.edition += 1
            self._matter.wake_cells(_array(fixture.cells))

    def set_idle(self, idle: set[Fixture]) -> None:
        """These have a wire, and no power."""
        for fixture in self.fixtures:
            if fixture.is_idle != (fixture in idle):
                fixture.is_idle = fixture in idle
                self._is_set = self._is_drawn = False
        self.refresh()

    def show_components(self) -> None:
        """One has turned on or off, which happens too often to draw everything again."""
        self._are_components_drawn = False

    def refresh(self) -> None:
        """Catch up with edits. It waits until now because they often come a cell at a time."""
        if not self._is_built:
            self._build()
        if not self._is_set:
            self.network.set_pumps_and_valves()
            self.fans = [f for f in self.fixtures if isinstance(f, Fan) and f.is_running]
            plate = np.asarray(self._matter.grid.plate)
            plate[:] = 0
            for heater in self._heaters():
                plate[_array(heater.cells)] = 1
        self._is_built = self._is_set = True

    def draw(self) -> None:
        """Bring `marks` up to date."""
        self.refresh()
        if self._is_drawn and self._are_components_drawn:
            return
        matter, before = self._matter, self.marks.copy()
        if not self._is_drawn:
            others = [each for each in self.fixtures if not isinstance(each, Component)]
            draw_marks(matter, self.marks, self._channel(), others, self.network)
        for component in self.components:
            draw_component(self.marks, matter.grid.stride, component)
        matter.unseen.reshape(-1)[matter.tiles_of(np.flatnonzero(self.marks != before))] = CHANGED
        self._is_drawn = self._are_components_drawn = True

    def _heaters(self) -> list[Heater]:
        """And coolers: those that run."""
        return [each for each in self._standalone if isinstance(each, Heater) and not each.is_idle]

    def _build(self) -> None:
        grid = self._matter.grid
        taps = [each for each in self.fixtures if isinstance(each, Source | Sink)]
        self.network.assemble(self._survey(taps), self.fixtures)
        self._standalone = {}
        self.components = [each for each in self.fixtures if isinstance(each, Component)]
        drained = np.asarray(grid.drained)
        drained[:] = 0
        for fixture in self.fixtures:
            if not isinstance(fixture, Heater | Source | Sink) or fixture in self.network.sources:
                continue
            if isinstance(fixture, Sink):
                reach = self._slicer.outside(with_sides(_array(fixture.cells), grid.stride))
                drained[reach] = 1
            else:
                reach = np.sort(_array(fixture.cells))
            self._standalone[fixture] = self.network.add_slots(reach)

    def _networks(self) -> list[Piping]:
        if self._shapes is None:
            self._shapes = self._slicer.networks(len(self.pipe))
        return self._shapes

    def _channel(self) -> NDArray[np.intp]:
        """The pipes' cells, each network's in reading order."""
        return np.concatenate([_array([]), *(each.cells for each in self._networks())])

    def _survey(self, taps: list[Source | Sink]) -> list[tuple[Piping, Layout]]:
        """Each network and its layout. Layouts are slow to find, so unchanged ones are kept."""
        known, self._layouts = self._layouts, {}
        surveyors: dict[Piping, Surveyor] = {}

        def survey(piping: Piping, inner: frozenset[int]) -> Layout:
            if piping not in surveyors:
                surveyors[piping] = Surveyor(self.pipe, self._slicer, piping)
            return surveyors[piping].survey(inner)

        def layout_of(piping: Piping, inner: frozenset[int]) -> Layout:
            key = piping.cells.tobytes(), inner
            self._layouts[key] = self._layouts.get(key) or known.get(key) or survey(piping, inner)
            return self._layouts[key]

        found, tapped = [], set[int]().union(*(tap.cells & self.pipe for tap in taps))
        for piping in self._networks():
            cells, plain = piping.among(tapped), layout_of(piping, frozenset())
            at_nodes = set[int]().union(*(node.near for node in plain.nodes))
            here = taps if cells else []
            overlaps = [sorted(tap.cells & cells) for tap in here if tap.cells.isdisjoint(at_nodes)]
            inner = frozenset(each[len(each) // 2] for each in overlaps if each)
            if plain.segments:
                found.append((piping, layout_of(piping, inner)))
        return found

    def hold_temperatures(self) -> None:
        for heater in self._heaters():
            span, heat = self._standalone[heater], heat_of(heater.temperature)
            self._matter.run(hold_heat, self._matter.grid, self.network.graph, *span, heat)

    def flow(self, tick: int) -> None:
        """`tick` counts the one that is ending."""
        self.world_link.tick = tick
        matter, graph = self._matter, self.network.graph
        self.network.step()
        for fixture, span in self._standalone.items():
            if isinstance(fixture, Source) and (count := fixture.due()):
                material = matter.numbers[fixture.material]
                fixture.total += matter.run(spout, matter.grid, graph, *span, material, count)
        for fixture, span in self._standalone.items():
            if isinstance(fixture, Sink) and matter.is_active:
                fixture.total += matter.run(drain, matter.grid, graph, *span)

    def export(self) -> SavedPlumbing:
        stride = self._matter.grid.stride
        fixtures = [SavedFixture.of(fixture, stride) for fixture in self.fixtures]
        return SavedPlumbing(pipe=places_of(self._channel(), stride), fixtures=fixtures)

    def restore(self, saved: SavedPlumbing) -> None:
        self._lay(saved)
        self.refresh()

    def check_room(self, saved: SavedPlumbing, box: Shape) -> None:
        pipe = cells_at(saved.pipe + np.array([box.left, box.top]), self._matter.grid.stride)
        covered = len(pipe - self.pipe) + sum(len(each.places) for each in saved.fixtures)
        self._check_room(len(saved.fixtures), covered)

    def paste(self, saved: SavedPlumbing, box: Shape) -> None:
        grid = self._matter.grid
        self._lay(saved.reframed(Shift.into((grid.width, grid.height), box.left, box.top)))

    def _lay(self, saved: SavedPlumbing) -> None:
        """All are made, and so checked, before any is added."""
        pipe = Pipe(self.world_link, 0, 0, cells_at(saved.pipe, self._matter.grid.stride))
        for fixture in [pipe, *(each.made_for(self.world_link) for each in saved.fixtures)]:
            self.add(fixture)

    def _check_room(self, fixtures: int, cells: int) -> None:
        if len(self.fixtures) + fixtures > MAX_FIXTURES:
            raise ValueError(f"a world holds at most {MAX_FIXTURES} fixtures besides its pipes")
        covered = len(self.pipe) + sum(len(each.cells) for each in self.fixtures)
        if covered + cells > MAX_FIXTURE_CELLS:
            raise ValueError(f"pipes and fixtures may cover at most {MAX_FIXTURE_CELLS} cells")
