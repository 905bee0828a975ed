"""Splits a solved flow into routes, each from an inlet to an outlet or round a loop."""

from typing import NamedTuple

from ..kernel import kernel
from .graph import Graph, Leg, exits_of
from .workspace import NOWHERE

NEGLIGIBLE = 1e-9


class Route(NamedTuple):
    """Legs that follow on from each other. It is good until the next is traced."""

    graph: Graph
    start: int  # in `graph.route`
    length: int

    def leg(self, n: int) -> Leg:
        return Leg(self.graph, self.graph.route[self.start + n])

    @property
    def first_leg(self) -> Leg:
        return self.leg(0)

    @property
    def last_leg(self) -> Leg:
        return self.leg(self.length - 1)

    @property
    def first_node(self) -> int:
        return self.first_leg.opposite.tip

    @property
    def last_node(self) -> int:
        return self.last_leg.tip

    @property
    def is_loop(self) -> bool:
        return self.first_node == self.last_node


@kernel
def is_inlet(graph: Graph, node: int) -> bool:
    """Whether flow that has no route yet enters the network here."""
    return graph.spare[node] < -NEGLIGIBLE


@kernel
def is_outlet(graph: Graph, node: int) -> bool:
    return graph.spare[node] > NEGLIGIBLE


@kernel
def strongest_exit(graph: Graph, node: int) -> Leg:
    found, most, exits = Leg(graph, NOWHERE), NEGLIGIBLE, exits_of(graph, node)
    for way in range(exits.length):
        leg = exits.leg(way)
        if leg.unrouted > most:
            found, most = leg, leg.unrouted
    return found


@kernel
def trace(graph: Graph, node: int) -> Route:
    """Follow the strongest flow that has no route, until it leaves the network or meets itself."""
    graph.walk += 1
    steps, leg = 0, strongest_exit(graph, node)
    while leg.exists:
        graph.seen_by[node], graph.route_step[node] = graph.walk, steps
        graph.route[steps] = leg.number
        steps, node = steps + 1, leg.tip
        if graph.seen_by[node] == graph.walk:
            loop_start = graph.route_step[node]
            return Route(graph, loop_start, steps - loop_start)
        if is_outlet(graph, node):
            break
        leg = strongest_exit(graph, node)
    return Route(graph, 0, steps)


@kernel
def claim(graph: Graph, route: Route) -> float:
    """Give a route all the flow that it can take. It is 0 for a crumb left by rounding."""
    amount = route.first_leg.unrouted
    for step in range(1, route.length):
        amount = min(amount, route.leg(step).unrouted)
    first, last = route.first_node, route.last_node
    goes_through = is_inlet(graph, first) and is_outlet(graph, last)
    if goes_through:
        amount = min(amount, -graph.spare[first], graph.spare[last])
        graph.spare[first] += amount
        graph.spare[last] -= amount
    for step in range(route.length):
        graph.unrouted[route.leg(step).number] -= amount
    return amount if goes_through or route.is_loop else 0.0
