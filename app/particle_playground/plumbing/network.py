"""Joins fixtures to the pipes' layouts, and writes the whole out as a `Graph` for the kernels."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid.matter import Matter
from ..kernel import Machine
from .circulation import DITHER_PERIOD, circulate
from .fixtures import RIGHT_OR_UP, Fixture, InlineFixture, Meter, Pump, Sink, Source, Valve
from .graph import TURNED_OFF, WORKINGS, Graph, legs_of
from .layout import Layout, Node, Segment
from .slicing import Piping
from .workspace import NOWHERE, SEARCH_CELLS, Span

LEAST_ROOM = 256  # in each of the graph's dozens of arrays, so that they seldom need to grow
FITTING_CELLS = 20  # a segment resists as if it were this much longer
SIGHT_CELLS, STRAIGHT_CELLS = 12, 0.75  # how far back a thin pipe is sighted along, and how truly

Cells = list[int] | NDArray[np.intp]


@dataclass(frozen=True)
class Seat:
    """Where on its pipe a meter, pump or valve sits."""

    segment: int
    slot: int  # of the segment's own; the cross-section lies just before it
    centre: complex
    tangent: complex
    width: float

    def way(self, degrees: float) -> int:
        """1 if the segment leads roughly in that direction here, and -1 if not."""
        return 1 if (self.tangent * cmath.rect(1, math.radians(degrees))).real >= 0 else -1


def _line(layout: Layout, segment: Segment) -> NDArray[np.complex128]:
    start, end = layout.nodes[segment.start], layout.nodes[segment.end]
    return np.concatenate([[start.centre], segment.centres, [end.centre]])


def _drops(layout: Layout, segment: Segment) -> NDArray[np.float64]:
    """Each slice's fall, from half-way to the one before to half-way to the next, shared out."""
    ys, starts = segment.centres.imag, segment.slice_starts
    sizes, edges = starts[1:] - starts[:-1], np.empty(len(starts))
    edges[1:-1] = (ys[:-1] + ys[1:]) / 2
    edges[0], edges[-1] = (layout.nodes[n].centre.imag for n in (segment.start, segment.end))
    return ((edges[1:] - edges[:-1]) / sizes).repeat(sizes)


def _aim(end: Node, centres: list[complex]) -> complex:
    """A thin pipe's last step has only eight headings, so its last straight stretch is used."""
    for length in range(len(centres) - 1, 1, -1):
        if chord := centres[0] - centres[length]:
            way = chord / abs(chord)
            if all(abs(((at - centres[0]) / way).imag) < STRAIGHT_CELLS for at in centres[:length]):
                return way
    return end.heading


def _seat(layout: Layout, first_segment: int, fixture: InlineFixture) -> Seat | None:
    """At the nearest slice of the segment that holds it, or of any if it is on a junction."""
    (cell,) = fixture.cells
    segments, place = layout.segments, complex(fixture.x, fixture.y)
    holders = np.flatnonzero(np.concatenate([each.cells for each in segments]) == cell)
    stops = [*accumulate(len(each.cells) for each in segments)]
    nearest = []
    for n in [bisect_right(stops, at) for at in holders.tolist()] or range(len(segments)):
        if segments[n].length:
            away = segments[n].centres - place
            distances = away.real**2 + away.imag**2
            nearest.append((distances.min(), n, int(distances.argmin())))
    if not nearest:
        return None
    _, number, nth = min(nearest)
    segment = segments[number]
    line, reach = _line(layout, segment), 2 + int(segment.width)
    tangent = complex(line[min(nth + 1 + reach, len(line) - 1)] - line[max(nth + 1 - reach, 0)])
    tangent = tangent / abs(tangent) if tangent else 1
    slot = int(segment.slice_starts[nth])
    return Seat(first_segment + number, slot, complex(line[nth + 1]), tangent, segment.width)


class Network:
    def __init__(self, machine: Machine, matter: Matter) -> None:
        self._matter, self.graph = matter, Graph(machine)
        self._slots_used = 0
        self._meters: list[Meter] = []
        self._sinks: list[Sink] = []
        self.sources: dict[Source, int] = {}  # those on a pipe, and their nodes
        self.seats: dict[InlineFixture, Seat] = {}
        self.open_ends: list[Node] = []

    def assemble(
        self, layouts: Sequence[tuple[Piping, Layout]], fixtures: Sequence[Fixture]
    ) -> None:
        self._sinks = [each for each in fixtures if isinstance(each, Sink)]
        self.sources, self.seats, self._slots_used = {}, {}, 0
        taps = [each for each in fixtures if isinstance(each, Source | Sink)]
        tapped = set[int]().union(*(tap.cells for tap in taps))
        inline = [each for each in fixtures if isinstance(each, InlineFixture)]
        nodes, segments = list[Node](), list[Segment]()
        ends, sink_at = list[tuple[int, int]](), dict[int, int]()
        fitted = set[int]().union(*(each.cells for each in inline))
        for piping, layout in layouts:
            numbered = enumerate(layout.nodes, len(nodes))
            if near := {n: node for n, node in numbered if not node.near.isdisjoint(tapped)}:
                for tap in taps:
                    self._connect(tap, near, sink_at)
            cells = piping.among(fitted)
            for fixture in inline:
                if fixture.cells <= cells and (seat := _seat(layout, len(segments), fixture)):
                    self.seats[fixture] = seat
            ends += [(len(nodes) + each.start, len(nodes) + each.end) for each in layout.segments]
            nodes += layout.nodes
            segments += layout.segments
        drops = [_drops(layout, each) for _, layout in layouts for each in layout.segments]
        self._store("drops", np.concatenate([[], *drops]))
        self._write_segments(segments)
        self._write_legs(len(nodes), ends)
        self._write_nodes(nodes, sink_at)
        self._write_aims(nodes, segments, ends)
        self._make_room(len(nodes), len(segments))
        if (nodes or taps) and not len(self.graph.frontier):
            self.graph.allocate("frontier", SEARCH_CELLS)
            self.graph.allocate("reached_by", len(self._matter.grid.cells))

    def _connect(self, tap: Source | Sink, nodes: dict[int, Node], sink_at: dict[int, int]) -> None:
        """Join a source or sink to the node that it lies on.

        A sink also takes every other end that runs into it.
        """
        near = [n for n, node in nodes.items() if not node.near.isdisjoint(tap.cells)]
        if not near:
            return
        number = min(near, key=lambda n: abs(nodes[n].centre - complex(tap.x, tap.y)))
        if isinstance(tap, Source):
            self.sources.setdefault(tap, number)
        else:
            others = (n for n in near if not tap.cells.isdisjoint(nodes[n].mouth + nodes[n].cells))
            sink_at |= dict.fromkeys([number, *others], self._sinks.index(tap))

    def _write_segments(self, segments: list[Segment]) -> None:
        graph = self.graph
        graph.segment_count = len(segments)
        self._store_runs("cell_starts", [each.cells for each in segments])
        self._store("bore", [each.width for each in segments])
        conductances = [each.width / (each.length + FITTING_CELLS) for each in segments]
        self._store("open_conductance", conductances)
        meters = (each for each in self.seats if isinstance(each, Meter))
        self._meters = sorted(meters, key=lambda meter: self.seats[meter].segment)
        seats = [self.seats[meter] for meter in self._meters]
        self._store("meter_slot", [graph.cell_starts[each.segment] + each.slot for each in seats])
        metered = [each.segment for each in seats]
        self._store("meter_starts", np.searchsorted(metered, np.arange(len(segments) + 1)))

    def _write_legs(self, node_count: int, ends: list[tuple[int, int]]) -> None:
        """`ends` has each segment's first node and its last."""
        tips, exits = [NOWHERE] * 2 * len(ends), [list[int]() for _ in range(node_count)]
        for segment, (start, end) in enumerate(ends):
            along, against = legs_of(segment)
            tips[along], tips[against] = end, start
            exits[end].append(against)
            exits[start].append(along)
        self._store("tips", tips)
        self._store("exits", [*chain(*exits)])
        self._store("exit_starts", [0, *accumulate(map(len, exits))])

    def _write_nodes(self, nodes: list[Node], sink_at: dict[int, int]) -> None:
        self.graph.node_count, self.graph.source_count = len(nodes), len(self.sources)
        closed = {*sink_at, *self.sources.values()}
        mouths = [[] if n in closed else node.mouth for n, node in enumerate(nodes)]
        self.open_ends = [node for node, mouth in zip(nodes, mouths, strict=True) if mouth]
        self._store_runs("junction_starts", [node.cells for node in nodes])
        self._store_runs("mouth_starts", mouths)
        self._store("node_x", [node.centre.real for node in nodes])
        self._store("node_y", [node.centre.imag for node in nodes])
        self._store("sink_at", [sink_at.get(n, NOWHERE) for n in range(len(nodes))])
        self._store("source_node", [*self.sources.values()])

    def _write_aims(
        self, nodes: list[Node], segments: list[Segment], ends: list[tuple[int, int]]
    ) -> None:
        aims = np.array([node.heading for node in nodes], np.complex128)
        for segment, pair in zip(segments, ends, strict=True):
            for n, step in zip(pair, (1, -1), strict=True):
                if nodes[n].mouth and segment.width < 2:
                    aims[n] = _aim(nodes[n], segment.centres[::step][:SIGHT_CELLS].tolist())
        self._store("facing_x", aims.real)
        self._store("facing_y", aims.imag)

    def _make_room(self, nodes: int, segments: int) -> None:
        """For the arrays that the kernels fill in themselves."""
        for name in WORKINGS:
            self._store(name, np.zeros(max(nodes, 2 * segments)))

    def _store(self, name: str, values: ArrayLike, start: int = 0) -> None:
        room, new = np.asarray(getattr(self.graph, name)), np.asarray(values)
        if start + len(new) > len(room):
            size = max(2 * (start + len(new)), LEAST_ROOM)
            kept, room = room[:start], self.graph.allocate(name, size)
            room[:start] = kept
        room[start : start + len(new)] = new

    def _store_runs(self, name: str, runs: Sequence[Cells]) -> None:
        start = self.add_slots(np.concatenate([[], *runs])).start
        self._store(name, [*accumulate(map(len, runs), initial=start)])

    def add_slots(self, cells: Cells) -> Span:
        start, self._slots_used = self._slots_used, self._slots_used + len(cells)
        self._store("slots", cells, start)
        return Span(start, self._slots_used)

    def set_pumps_and_valves(self) -> None:
        pump_head, valves_shut = np.zeros((2, self.graph.segment_count))
        for fixture, seat in self.seats.items():
            if isinstance(fixture, Pump) and fixture.is_running:
                pump_head[seat.segment] += fixture.head * seat.way(fixture.direction)
            elif isinstance(fixture, Valve) and fixture.is_shut:
                valves_shut[seat.segment] += 1
        self._store("pump_head", pump_head)
        self._store("valves_shut", valves_shut)

    def step(self) -> None:
        graph, matter = self.graph, self._matter
        for n, source in enumerate(self.sources):
            graph.source_material[n] = matter.numbers[source.material]
            graph.source_wanted[n] = source.due() if source.flow else TURNED_OFF
            graph.source_total[n] = source.total % DITHER_PERIOD
        is_fed = any(count > 0 for count in graph.source_wanted[: len(self.sources)])
        if not graph.node_count or not (is_fed or matter.is_active):
            return
        matter.run(circulate, matter.grid, graph)
        for n, source in enumerate(self.sources):
            source.total += graph.source_made[n]
            graph.source_made[n] = 0
        for n, sink in enumerate(self._sinks):
            sink.total += graph.drained[n]
            graph.drained[n] = 0
        for n, meter in enumerate(self._meters):
            if graph.passed[n]:
                meter.count(graph.passed[n] * self.seats[meter].way(RIGHT_OR_UP))
                graph.passed[n] = 0
