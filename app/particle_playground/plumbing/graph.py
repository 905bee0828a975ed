"""All of a world's pipes as kernels see them: nodes, joined by segments.

In each array named `…_starts`, an item's run ends where the next item's begins.
"""

from typing import NamedTuple

from ..kernel import F64, I32, Table, kernel
from .workspace import NOWHERE, Span, Workspace

TURNED_OFF = -1


class Plan(Workspace):
    """What is joined to what."""

    node_count: int
    exit_starts: I32
    exits: I32  # the legs that leave each node
    tips: I32  # the node that each leg leads to
    junction_starts: I32  # in `slots`: a junction's own cells
    mouth_starts: I32  # in `slots`: the cells outside an open end
    node_x: F64
    node_y: F64
    facing_x: F64  # the way that an end points, one cell long
    facing_y: F64
    sink_at: I32  # a sink's number, or NOWHERE

    segment_count: int
    cell_starts: I32  # in `slots`
    drops: F64  # how far down each slot's share of its segment leads
    bore: F64  # in cells
    open_conductance: F64  # when nothing shuts it
    pump_head: F64
    valves_shut: I32
    meter_starts: I32

    # By source, sink and meter. `Network` and the kernels hand each other counts through these.
    source_count: int
    source_node: Table
    source_material: Table
    source_total: Table  # before this tick, modulo the dither's period
    source_wanted: Table  # cells in this tick, or TURNED_OFF
    source_made: Table
    drained: Table
    meter_slot: Table  # the cross-section lies just before this one
    passed: Table


class Graph(Plan):
    """What is worked out afresh in each tick, so that a save needs none of it."""

    # By segment.
    conductance: F64
    push: F64  # from its pumps and the weight of its contents, in cells of water
    filled: I32  # how many of its cells are not air
    runny: F64  # from 0 to 1
    heaviest: F64  # relative to water

    # By node.
    has_run: I32  # in this tick
    is_open: I32  # to the outside, which then sets its pressure
    pressure: F64
    pocket: I32  # of sealed air, that presses on it
    spare: F64  # what leaves the network here and has no route yet; below 0, what enters

    # By node, for walks through the graph.
    walk: int  # numbers them, so that `seen_by` never needs clearing
    seen_by: I32
    way_back: I32  # the leg that leads towards where `gather` began
    route_step: I32  # where in `route` the leg that leaves it is

    # By node, for conjugate gradients.
    error: F64
    direction: F64
    response: F64

    # By leg.
    flow: F64
    unrouted: F64

    # The connected part that is being run.
    members: I32  # its nodes
    member_count: int
    source: int  # that feeds it, or NOWHERE
    owed: float  # the fraction of a cell that it has yet to move
    route: I32  # legs


WORKINGS = [
    name for name, each in Graph.fields.items() if each.is_array and name not in Plan.fields
]


def legs_of(segment: int) -> tuple[int, int]:
    """The numbers of the leg along a segment, and of the leg against it."""
    return 2 * segment, 2 * segment + 1


class Leg(NamedTuple):
    """A segment, taken one way."""

    graph: Graph
    number: int  # from `legs_of`, or NOWHERE

    @property
    def exists(self) -> bool:
        return self.number != NOWHERE

    @property
    def segment(self) -> int:
        return self.number // 2

    @property
    def is_backward(self) -> bool:
        return self.number % 2 == 1

    @property
    def sign(self) -> int:
        return -1 if self.is_backward else 1

    @property
    def opposite(self) -> "Leg":
        return Leg(self.graph, self.number + self.sign)

    @property
    def tip(self) -> int:
        """The node that it leads to."""
        return self.graph.tips[self.number]

    @property
    def bore(self) -> float:
        return self.graph.bore[self.segment]

    @property
    def conductance(self) -> float:
        return self.graph.conductance[self.segment]

    @property
    def flow(self) -> float:
        return self.graph.flow[self.number]

    @property
    def unrouted(self) -> float:
        return self.graph.unrouted[self.number]


class Exits(NamedTuple):
    """The legs that leave a node."""

    graph: Graph
    start: int
    length: int

    def leg(self, n: int) -> Leg:
        return Leg(self.graph, self.graph.exits[self.start + n])


@kernel
def exits_of(graph: Graph, node: int) -> Exits:
    start = graph.exit_starts[node]
    return Exits(graph, start, graph.exit_starts[node + 1] - start)


@kernel
def cells_of(graph: Graph, segment: int) -> Span:
    return Span(graph.cell_starts[segment], graph.cell_starts[segment + 1])


@kernel
def junction_of(graph: Graph, node: int) -> Span:
    """It is empty at an end, as the segment runs right up to that."""
    return Span(graph.junction_starts[node], graph.junction_starts[node + 1])


@kernel
def mouth_of(graph: Graph, node: int) -> Span:
    """It is empty unless the node is an end with no source or sink on it."""
    return Span(graph.mouth_starts[node], graph.mouth_starts[node + 1])


@kernel
def gather(graph: Graph, count: int) -> None:
    """Add to the first `count` members all that no shut segment parts from them, nearest first."""
    graph.walk += 1
    for n in range(count):
        graph.seen_by[graph.members[n]] = graph.walk
        graph.way_back[graph.members[n]] = NOWHERE
    searched = 0
    while searched < count:
        exits = exits_of(graph, graph.members[searched])
        searched += 1
        for way in range(exits.length):
            leg = exits.leg(way)
            if leg.conductance > 0.0 and graph.seen_by[leg.tip] != graph.walk:
                graph.seen_by[leg.tip] = graph.walk
                graph.way_back[leg.tip] = leg.opposite.number
                graph.members[count] = leg.tip
                count += 1
    graph.member_count = count
