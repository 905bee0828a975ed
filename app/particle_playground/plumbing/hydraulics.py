"""Flow through a graph's members, solved as current through resistors."""

from ..kernel import kernel
from .graph import Graph, Leg, exits_of, gather
from .workspace import NOWHERE

SOLVED = 1e-14  # the sum of the squared errors
EFFORT = 1_000_000  # nodes × rounds, which is enough to solve a thousand nodes exactly


@kernel
def solve(graph: Graph) -> None:
    """Find each leg's flow and each node's spare, given the pressure at the open nodes."""
    order_from_open_nodes(graph)
    find_flows(graph)
    find_pressures(graph)
    find_flows(graph)
    pass_errors_out(graph)
    for n in range(graph.member_count):
        node = graph.members[n]
        graph.spare[node] = surplus(graph, node)
        exits = exits_of(graph, node)
        for way in range(exits.length):
            leg = exits.leg(way)
            graph.unrouted[leg.number] = leg.flow


@kernel
def order_from_open_nodes(graph: Graph) -> None:
    """The open members come first, and then the closed ones, nearest first and at no pressure."""
    count = 0
    for n in range(graph.member_count):
        node = graph.members[n]
        if graph.is_open[node]:
            graph.members[count] = node
            count += 1
        else:
            graph.pressure[node] = 0.0
    if count == 0:  # a sealed loop needs one pressure to measure the others from
        graph.is_open[graph.members[0]] = 1
    gather(graph, max(count, 1))


@kernel
def find_flows(graph: Graph) -> None:
    """Ohm's law, at the present pressures. A source overpowers weight and pumps."""
    for n in range(graph.member_count):
        node = graph.members[n]
        exits = exits_of(graph, node)
        for way in range(exits.length):
            leg = exits.leg(way)
            head = graph.pressure[node] - graph.pressure[leg.tip]
            if graph.source == NOWHERE:
                head += graph.push[leg.segment] * leg.sign
            graph.flow[leg.number] = leg.conductance * head


@kernel
def surplus(graph: Graph, node: int) -> float:
    """What flows into a node and not out of it again."""
    total, exits = 0.0, exits_of(graph, node)
    for way in range(exits.length):
        total -= exits.leg(way).flow
    return total


@kernel
def imbalance(graph: Graph, node: int) -> float:
    """An open node may gain or lose any amount, and a source's must lose one unit."""
    if graph.is_open[node]:
        return 0.0
    is_fed = graph.source != NOWHERE and graph.source_node[graph.source] == node
    return surplus(graph, node) + int(is_fed)


@kernel
def find_pressures(graph: Graph) -> None:
    """Balance the closed nodes by the method of conjugate gradients."""
    squares = 0.0
    for n in range(graph.member_count):
        node = graph.members[n]
        error = imbalance(graph, node)
        graph.error[node], graph.direction[node] = error, error
        squares += error * error
    rounds_left = EFFORT // graph.member_count
    while rounds_left and squares >= SOLVED:
        rounds_left -= 1
        step = squares / find_responses(graph)
        before, squares = squares, 0.0
        for n in range(graph.member_count):
            node = graph.members[n]
            graph.pressure[node] += step * graph.direction[node]
            graph.error[node] -= step * graph.response[node]
            squares += graph.error[node] * graph.error[node]
        for n in range(graph.member_count):
            node = graph.members[n]
            graph.direction[node] = graph.error[node] + graph.direction[node] * squares / before


@kernel
def find_responses(graph: Graph) -> float:
    """How each node's outflow would change if the pressures moved in `direction`.

    Returns how stiffly the whole resists that move.
    """
    stiffness = 0.0
    for n in range(graph.member_count):
        node = graph.members[n]
        change, exits = 0.0, exits_of(graph, node)
        for way in range(exits.length):
            leg = exits.leg(way)
            change += leg.conductance * (graph.direction[node] - graph.direction[leg.tip])
        graph.response[node] = 0.0 if graph.is_open[node] else change
        stiffness += change * graph.direction[node]
    return stiffness


@kernel
def pass_errors_out(graph: Graph) -> None:
    """What error is left goes by the shortest way to an open node, so the flows always add up."""
    for n in range(graph.member_count - 1, -1, -1):
        node = graph.members[n]
        if not graph.is_open[node]:
            error, leg = imbalance(graph, node), Leg(graph, graph.way_back[node])
            graph.flow[leg.number] += error
            graph.flow[leg.opposite.number] -= error
