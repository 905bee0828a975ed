"""One connected network of pipes at work: what drives it, and how much moves in a tick."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..grid.cell import DRIFT_MAX, EMPTY
from ..grid.matter import Matter
from ..grid.state import touch
from ..units import TICK_SECONDS
from .cells import NOWHERE, Works
from .conveying import End, convey, weigh
from .fixtures import RIGHT_OR_UP, Meter, Pump, Rider, Sink, Source, Valve
from .hydraulics import Circuit, Route, Vector
from .layout import Layout, Segment
from .mouths import SEALED, first_loose, outlet, pressure_at
from .slots import Slots

FLOW_SPEED = 130.0  # cells/s, where the head is as great as the pipe is long
STICKING_HEAD = 1.1  # cells; over half of what moving one cell can swing it by, so it comes to rest


@dataclass(frozen=True)
class Seat:
    """Where a rider sits."""

    segment: int
    slot: int  # the cross-section lies just before this one
    centre: complex
    tangent: complex
    width: float

    def way(self, degrees: float) -> int:
        """1 if the segment leads roughly in that direction here, and -1 if not."""
        return 1 if (self.tangent * cmath.rect(1, math.radians(degrees))).real >= 0 else -1


@dataclass(frozen=True)
class Contents:
    weight: float
    filled: int
    plugged: bool
    runny: float
    heaviest: float  # relative to water


class Network:
    def __init__(self, matter: Matter, works: Works, slots: Slots, layout: Layout) -> None:
        self._matter, self._works, self.layout = matter, works, layout
        self._circuit = Circuit(layout)
        self._spans = [slots.add(s.cells.tolist(), self._drops(s)) for s in layout.segments]
        self._forks = {
            n: slots.add(node.cells) for n, node in enumerate(layout.nodes) if node.cells
        }
        self._mouths = {
            n: slots.add(node.mouth) for n, node in enumerate(layout.nodes) if node.mouth
        }
        self.sources: dict[Source, int] = {}
        self.sinks: dict[int, Sink] = {}
        self.seats: dict[Rider, Seat] = {}
        self.credit: dict[Route, float] = {}  # the fraction of a cell that each route is owed

    def _drops(self, segment: Segment) -> Vector:
        heights = np.array([centre.imag for centre in segment.centres])
        start, end = (self.layout.nodes[n].centre.imag for n in (segment.start, segment.end))
        edges = np.concatenate([[start], (heights[1:] + heights[:-1]) / 2, [end]])
        sizes = np.diff(segment.slice_starts).astype(np.intp)
        return np.repeat(np.diff(edges)[: len(sizes)] / sizes, sizes)

    def connect(self, tap: Source | Sink) -> bool:
        """Join a source or sink to the node that it lies on, and close that to the outside.

        A sink also takes every other end that runs into it.
        """
        nodes = self.layout.nodes
        near = [n for n, node in enumerate(nodes) if not node.near.isdisjoint(tap.cells)]
        if not near:
            return False
        number = min(near, key=lambda n: abs(nodes[n].centre - complex(tap.x, tap.y)))
        joined = [number]
        if isinstance(tap, Source):
            self.sources[tap] = number
        else:
            joined += [n for n in near if not tap.cells.isdisjoint(nodes[n].mouth + nodes[n].cells)]
            self.sinks |= dict.fromkeys(joined, tap)
        for number in joined:
            self._mouths.pop(number, None)
        return True

    def open_cells(self) -> list[int]:
        return [cell for node in self._mouths for cell in self.layout.nodes[node].mouth]

    def seat(self, rider: Rider) -> None:
        (cell,) = rider.cells
        segments, place = self.layout.segments, complex(rider.x, rider.y)
        holders = [n for n, segment in enumerate(segments) if cell in segment.cells]
        slices = [
            (n, k) for n in holders or range(len(segments)) for k in range(segments[n].length)
        ]
        if not slices:
            return
        number, nth = min(slices, key=lambda at: abs(segments[at[0]].centres[at[1]] - place))
        segment, reach = segments[number], 2 + int(segments[number].width)
        ends = [self.layout.nodes[n].centre for n in (segment.start, segment.end)]
        line = [ends[0], *segment.centres, ends[1]]
        tangent = line[min(nth + 1 + reach, len(line) - 1)] - line[max(nth + 1 - reach, 0)]
        tangent = tangent / abs(tangent) if tangent else 1
        self.seats[rider] = Seat(
            number, segment.slice_starts[nth], line[nth + 1], tangent, segment.width
        )

    def step(self) -> None:
        contents = [self._weigh(span) for span in self._spans]
        plugged = {n for n, span in self._forks.items() if self._weigh(span).plugged}
        valves = {
            seat.segment for v, seat in self.seats.items() if isinstance(v, Valve) and not v.open
        }
        shut = frozenset(
            number
            for number, segment in enumerate(self.layout.segments)
            if number in valves
            or contents[number].plugged
            or {segment.start, segment.end} & plugged
        )
        driven: set[int] = set()
        for source, node in self.sources.items():
            if source.rate:
                driven |= self._circuit.joined_to(node, shut)
                self._feed(source, node, shut)
        fed = {n for n, segment in enumerate(self.layout.segments) if segment.start in driven}
        if len(shut | fed) < len(contents):
            self._fall(shut | fed, contents)

    def _weigh(self, span: tuple[int, int]) -> Contents:
        works = self._works
        weight = self._matter.run(weigh, self._matter.grid, works, *span)
        return Contents(
            weight, works.filled, bool(works.plugged), works.runny, works.heaviest / 1000
        )

    def _takes(self, node: int) -> bool:
        return (
            self._matter.run(outlet, self._matter.grid, self._works, *self._mouths[node]) != NOWHERE
        )

    def _feed(self, source: Source, node: int, shut: frozenset[int]) -> None:
        """A source pushes as hard as it must, so outlets share its flow at any height."""
        count = source.due()
        if not count:
            return
        outlets = {*self.sinks, *filter(self._takes, self._mouths)} - {node}
        if outlets.isdisjoint(self._circuit.joined_to(node, shut)):
            return
        flows = self._circuit.flows(shut, dict.fromkeys(sorted(outlets), 0.0), fed=node)
        shares = dict(self._circuit.routes(flows))
        for route, share in shares.items():
            self.credit[route] = self.credit.get(route, 0) + share * count
        turns = dict.fromkeys(shares, 0)
        for _ in range(count):
            route = max(shares, key=self.credit.__getitem__)
            self.credit[route] -= 1
            turns[route] += 1
        for route, wanted in turns.items():
            source.total += self._convey(route, wanted, source.rate * shares[route], source)

    def _fall(self, shut: frozenset[int], contents: list[Contents]) -> None:
        """Flow under gravity, pumps and the pressures outside."""
        run, grid, works = self._matter.run, self._matter.grid, self._works
        pushes = np.array([each.weight for each in contents])
        for pump, seat in self.seats.items():
            if isinstance(pump, Pump) and pump.on:
                pushes[seat.segment] += pump.head * seat.way(pump.direction)
        pressures = dict.fromkeys(self.sinks, 0.0)
        for node, span in self._mouths.items():
            pressure = run(pressure_at, grid, works, *span, self.layout.nodes[node].centre.imag)
            if pressure != SEALED:
                pressures[node] = pressure
        if not pushes.any() and not any(pressures.values()):
            return
        while True:
            flows = self._circuit.flows(shut, pressures, pushes)
            leaving = self._circuit.outflows(flows)
            full = [
                n for n in pressures if n in self._mouths and leaving[n] > 0 and not self._takes(n)
            ]
            if not full:
                break
            del pressures[full[0]]
        heads = (abs(flows) / self._circuit.conductance).tolist()
        for route, flow in self._circuit.routes(flows):
            numbers = [number for number, _ in route.legs]
            held = [contents[number] for number in numbers]
            heaviest = max(1, *(each.heaviest for each in held))
            if sum(heads[n] for n in numbers) > STICKING_HEAD * heaviest and self._carries(
                route, held
            ):
                width = self._width(route)
                speed = FLOW_SPEED * math.sqrt(min(flow / width, 1)) * min(c.runny for c in held)
                owed = self.credit.get(route, 0) + speed * width * TICK_SECONDS
                self.credit[route] = owed % 1
                self._convey(route, int(owed), speed * width)
                place = self.layout.nodes[route.first].centre
                run(touch, grid, int(place.real), int(place.imag))

    def _width(self, route: Route) -> float:
        segments = [self.layout.segments[number] for number, _ in route.legs]
        return max(sum(len(s.cells) for s in segments) / max(sum(s.length for s in segments), 1), 1)

    def _carries(self, route: Route, held: Iterable[Contents]) -> bool:
        """Moving nothing but air would only keep the world awake."""
        if any(each.filled for each in held):
            return True
        if route.first not in self._mouths:
            return False
        grid = self._matter.grid
        at = self._matter.run(first_loose, grid, self._works, *self._mouths[route.first])
        return at != NOWHERE and grid.cells[at] != EMPTY

    def _lay(self, route: Route) -> list[tuple[Meter, int]]:
        """Write out a route's cells and gauges. Returns its meters, and the way each counts."""
        works, slots = self._works, np.asarray(self._works.slots)
        pieces, length, meters = [], 0, list[tuple[Meter, int]]()
        for number, way in route.legs:
            fork = slots[slice(*self._forks.get(self._circuit.ends((number, way))[0], (0, 0)))]
            cells = slots[slice(*self._spans[number])][::way]
            for meter, seat in self.seats.items():
                if isinstance(meter, Meter) and seat.segment == number:
                    within = seat.slot if way > 0 else len(cells) - seat.slot
                    works.gauge_places[len(meters)] = length + len(fork) + within
                    works.gauge_counts[len(meters)] = 0
                    meters.append((meter, way * seat.way(RIGHT_OR_UP)))
            pieces += [fork, cells]
            length += len(fork) + len(cells)
        if route.last != route.first:
            pieces.append(slots[slice(*self._forks.get(route.last, (0, 0)))])
        cells = np.concatenate(pieces)
        np.asarray(works.route)[: len(cells)] = cells
        works.route_length, works.gauge_count = len(cells), len(meters)
        return meters

    def _convey(self, route: Route, wanted: int, rate: float, source: Source | None = None) -> int:
        if not wanted:
            return 0
        works, meters = self._works, self._lay(route)
        works.inlet = works.outlet = End.LOOP if route.first == route.last else End.SINK
        if source:
            works.inlet, works.inlet_start = End.SOURCE, self._matter.numbers[source.material]
        elif route.first in self._mouths:
            works.inlet = End.MOUTH
            works.inlet_start, works.inlet_stop = self._mouths[route.first]
        if route.last in self._mouths:
            works.outlet = End.MOUTH
            works.outlet_start, works.outlet_stop = self._mouths[route.last]
            across = rate / self._width(route) * self.layout.nodes[route.last].heading.real
            works.drift = max(min(round(2 * across * TICK_SECONDS), DRIFT_MAX), -DRIFT_MAX)
        moved = self._matter.run(convey, self._matter.grid, works, wanted)
        if route.last in self.sinks:
            self.sinks[route.last].total += works.drained
        for (meter, way), count in zip(meters, works.gauge_counts, strict=False):
            if count:
                meter.count(way * count)
        return moved
