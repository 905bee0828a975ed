"""Flow through a graph's members, solved as current through resistors and split into routes."""

from ..kernel import kernel
from .cells import NOWHERE
from .graph import Graph, first_node, gather, last_node

NEGLIGIBLE = 1e-9
SOLVED = 1e-14  # the sum of the squared errors
EFFORT = 1_000_000  # nodes × rounds, which is enough to solve a thousand nodes exactly


@kernel
def drive(graph: Graph, node: int, leg: int) -> float:
    """The flow along a leg at the present pressures. A source overpowers weight and pumps."""
    head = graph.pressure[node] - graph.pressure[graph.tips[leg]]
    if graph.source == NOWHERE:
        head += graph.push[leg >> 1] * (1 - 2 * (leg & 1))
    return graph.conductance[leg >> 1] * head


@kernel
def surplus(graph: Graph, node: int) -> float:
    """What flows into a node and not out of it again."""
    total = 0.0
    for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
        total -= graph.flow[graph.exits[way]]
    return total


@kernel
def imbalance(graph: Graph, node: int) -> float:
    """An open node may gain or lose any amount, and a source's must lose one unit."""
    if graph.is_open[node]:
        return 0.0
    is_fed = graph.source != NOWHERE and graph.source_node[graph.source] == node
    return surplus(graph, node) + int(is_fed)


@kernel
def find_flows(graph: Graph) -> None:
    for n in range(graph.member_count):
        node = graph.members[n]
        for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
            graph.flow[graph.exits[way]] = drive(graph, node, graph.exits[way])


@kernel
def respond(graph: Graph) -> float:
    """How each node's outflow would change if the pressures moved in `direction`."""
    stiffness = 0.0
    for n in range(graph.member_count):
        node = graph.members[n]
        change = 0.0
        for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
            leg = graph.exits[way]
            fall = graph.direction[node] - graph.direction[graph.tips[leg]]
            change += graph.conductance[leg >> 1] * fall
        graph.response[node] = 0.0 if graph.is_open[node] else change
        stiffness += change * graph.direction[node]
    return stiffness


@kernel
def relax(graph: Graph) -> None:
    """Find the closed nodes' pressures by conjugate gradients."""
    size = 0.0
    for n in range(graph.member_count):
        node = graph.members[n]
        graph.error[node] = imbalance(graph, node)
        graph.direction[node] = graph.error[node]
        size += graph.error[node] * graph.error[node]
    for _ in range(EFFORT // graph.member_count):
        if size < SOLVED:
            break
        step = size / respond(graph)
        before = size
        size = 0.0
        for n in range(graph.member_count):
            node = graph.members[n]
            graph.pressure[node] += step * graph.direction[node]
            graph.error[node] -= step * graph.response[node]
            size += graph.error[node] * graph.error[node]
        for n in range(graph.member_count):
            node = graph.members[n]
            graph.direction[node] = graph.error[node] + graph.direction[node] * size / before


@kernel
def solve(graph: Graph) -> None:
    """Each leg's flow and each node's spare, given the pressure at the open nodes.

    What error is left goes by the shortest way to an open node, so the flows always add up.
    """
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
    find_flows(graph)
    relax(graph)
    find_flows(graph)
    for n in range(graph.member_count - 1, -1, -1):
        node = graph.members[n]
        if not graph.is_open[node]:
            error = imbalance(graph, node)
            graph.flow[graph.trail[node]] += error
            graph.flow[graph.trail[node] ^ 1] -= error
    for n in range(graph.member_count):
        node = graph.members[n]
        graph.spare[node] = surplus(graph, node)
        for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
            graph.unrouted[graph.exits[way]] = graph.flow[graph.exits[way]]


@kernel
def strongest_exit(graph: Graph, node: int) -> int:
    found = NOWHERE
    most = NEGLIGIBLE
    for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
        if graph.unrouted[graph.exits[way]] > most:
            found = graph.exits[way]
            most = graph.unrouted[found]
    return found


@kernel
def trace(graph: Graph, node: int) -> None:
    """Make the route follow the strongest flow, until it leaves the network or meets itself."""
    graph.visit += 1
    graph.route_start = 0
    for step in range(graph.member_count):
        leg = strongest_exit(graph, node)
        if leg == NOWHERE:
            break
        graph.seen[node] = graph.visit
        graph.trail[node] = step
        graph.route[step] = leg
        graph.route_stop = step + 1
        node = graph.tips[leg]
        if graph.seen[node] == graph.visit:
            graph.route_start = graph.trail[node]
            break
        if graph.spare[node] > NEGLIGIBLE:
            break


@kernel
def claim(graph: Graph) -> float:
    """Give the route all the flow that it can take. It is 0 for a crumb left by rounding."""
    first = first_node(graph)
    last = last_node(graph)
    amount = graph.unrouted[graph.route[graph.route_start]]
    for step in range(graph.route_start, graph.route_stop):
        amount = min(amount, graph.unrouted[graph.route[step]])
    through = min(-graph.spare[first], graph.spare[last])
    if through > NEGLIGIBLE:
        amount = min(amount, through)
        graph.spare[first] += amount
        graph.spare[last] -= amount
    for step in range(graph.route_start, graph.route_stop):
        graph.unrouted[graph.route[step]] -= amount
    return amount if through > NEGLIGIBLE or first == last else 0.0
