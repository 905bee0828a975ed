"""All of a world's pipes as kernels see them: nodes, joined by segments.

A leg is a segment taken one way: `2 * segment` along it, and `2 * segment + 1` against it.
In each array named `…_starts`, an item's run ends where the next item's begins.
"""

from ..kernel import F64, I32, Table, kernel
from .cells import NOWHERE, Works


class Plan(Works):
    """What is joined to what."""

    node_count: int
    exit_starts: I32
    exits: I32  # the legs that leave each node
    tips: I32  # the node that each leg leads to
    fork_starts: I32  # in `slots`: a junction's own cells
    mouth_starts: I32  # in `slots`: the cells outside an open end
    node_y: F64
    facing: F64  # from -1 for an end that points left to 1 for right
    sink_at: I32  # a sink's number, or NOWHERE

    segment_count: int
    cell_starts: I32  # in `slots`
    drops: F64  # how far down each slot's share of its segment leads
    bore: F64  # in cells
    ease: F64  # its conductance when nothing shuts it
    lift: F64  # the head that its pumps give
    valves_shut: I32
    gauge_starts: I32

    # By source, sink and meter. `Network` and the kernels hand each other counts through these.
    source_count: int
    source_node: Table
    source_material: Table
    source_wanted: Table  # NOWHERE if it is turned off
    source_made: Table
    drained: Table
    gauge_slot: Table  # the cross-section lies just before this one
    passed: Table


class Graph(Plan):
    """What is worked out afresh in each tick, so that a save needs none of it."""

    # By segment.
    conductance: F64
    push: F64  # from its pumps and the weight of its contents, in cells of water
    filled: I32
    runny: F64
    heaviest: F64  # relative to water

    # By node.
    done: I32
    seen: I32
    visit: int  # numbers the walks, so that `seen` never needs clearing
    trail: I32  # how the latest walk came here
    is_open: I32
    pressure: F64
    chamber: F64  # the part of it that heat gives
    boil: F64  # how many cells a second that heat can drive out
    spare: F64  # what leaves the network here and has no route yet
    error: F64
    direction: F64
    response: F64

    # By leg.
    flow: F64
    unrouted: F64

    # The part being run, and the route being moved.
    members: I32
    member_count: int
    source: int  # that feeds it, or NOWHERE
    owed: float
    route: I32
    route_start: int
    route_stop: int


WORKINGS = [
    name for name, each in Graph.fields.items() if each.is_array and name not in Plan.fields
]


@kernel
def first_node(graph: Graph) -> int:
    return graph.tips[graph.route[graph.route_start] ^ 1]


@kernel
def last_node(graph: Graph) -> int:
    return graph.tips[graph.route[graph.route_stop - 1]]


@kernel
def has_mouth(graph: Graph, node: int) -> bool:
    return graph.mouth_starts[node] < graph.mouth_starts[node + 1]


@kernel
def gather(graph: Graph, count: int) -> None:
    """Add to the first `count` members all that no shut segment parts from them, nearest first.

    Each one's `trail` is the leg that leads back towards those.
    """
    graph.visit += 1
    for n in range(count):
        graph.seen[graph.members[n]] = graph.visit
        graph.trail[graph.members[n]] = NOWHERE
    for n in range(graph.node_count):
        if n == count:
            break
        node = graph.members[n]
        for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
            leg = graph.exits[way]
            other = graph.tips[leg]
            if graph.conductance[leg >> 1] > 0.0 and graph.seen[other] != graph.visit:
                graph.seen[other] = graph.visit
                graph.trail[other] = leg ^ 1
                graph.members[count] = other
                count += 1
    graph.member_count = count
