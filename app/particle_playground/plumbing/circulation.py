"""A tick of the pipes: what drives each part of them, and how much that moves."""

import math

from ..common.forces import Forces
from ..common.units import TICK_SECONDS, TICKS_PER_SECOND
from ..grid.currents import FASTEST, UNIT
from ..grid.pockets import Space
from ..grid.pressures import CELL_PRESSURE, pressure_in
from ..grid.site import site_at
from ..grid.state import Grid, cell_at
from ..kernel import entry, kernel
from .contents import inspect_contents
from .conveying import convey, end_of
from .graph import TURNED_OFF, Graph, gather, mouth_of
from .hydraulics import solve
from .jets import Jet
from .mouths import SEALED, intake, outlet, pressure_at
from .routes import Route, claim, is_inlet, is_outlet, trace
from .workspace import NOWHERE

GRAVITY = Forces.gravity  # the usual; pipes do not feel the slider
FRICTION_CELLS = 500.0  # a pipe so long takes half of the head, and leaves half for the jet
TOP_SPEED = FASTEST / UNIT * TICKS_PER_SECOND
STICKING_HEAD = 1.1  # cells; over half of what moving one cell can swing it by, so it comes to rest
DITHER_PERIOD, GOLDEN_STEP = 4181, 1597  # Fibonacci numbers
MOST_SOLUTIONS = 8  # in a tick, as outlets are found to be full


@entry
def circulate(grid: Grid, graph: Graph) -> None:
    """Each source drives the part that it is joined to, and the other parts flow freely."""
    inspect_contents(grid, graph)
    for node in range(graph.node_count):
        graph.has_run[node] = 0
    for source in range(graph.source_count):
        if graph.source_wanted[source] != TURNED_OFF:
            feed(grid, graph, source)
    for node in range(graph.node_count):
        if not graph.has_run[node]:
            flow_freely(grid, graph, node)


@kernel
def choose_part(graph: Graph, node: int, source: int) -> None:
    """Make all that is joined to a node the members, closed and at no pressure."""
    graph.source, graph.members[0] = source, node
    gather(graph, 1)
    for n in range(graph.member_count):
        member = graph.members[n]
        graph.has_run[member], graph.is_open[member] = 1, 0
        graph.pressure[member], graph.pocket[member] = 0.0, Space.OPEN


@kernel
def feed(grid: Grid, graph: Graph, source: int) -> None:
    """A source pushes as hard as it must, so outlets share its flow at any height."""
    choose_part(graph, graph.source_node[source], source)
    if not graph.source_wanted[source]:
        return
    has_outlet = False
    for n in range(1, graph.member_count):
        if has_room(grid, graph, graph.members[n]):
            graph.is_open[graph.members[n]] = 1
            has_outlet = True
    if has_outlet:
        solve(graph)
        run_routes(grid, graph, owed=dither(graph.source_total[source]))


@kernel
def flow_freely(grid: Grid, graph: Graph, node: int) -> None:
    """Under gravity, pumps and the pressures outside."""
    choose_part(graph, node, source=NOWHERE)
    for n in range(graph.member_count):
        open_to_outside(grid, graph, graph.members[n])
    for _ in range(MOST_SOLUTIONS):
        solve(graph)
        if not close_full_outlets(grid, graph):
            run_routes(grid, graph, owed=dither(grid.tick))
            return


@kernel
def has_room(grid: Grid, graph: Graph, node: int) -> bool:
    """Whether something could leave at a node."""
    mouth = mouth_of(graph, node)
    if mouth.length:
        return outlet(grid, graph, mouth) != NOWHERE
    return graph.sink_at[node] != NOWHERE


@kernel
def open_to_outside(grid: Grid, graph: Graph, node: int) -> None:
    """A sink is open at no pressure, and a mouth at that of whatever it is in."""
    at = intake(grid, graph, mouth_of(graph, node))
    if at == NOWHERE:
        graph.is_open[node] = int(graph.sink_at[node] != NOWHERE)
        return
    weight, pocket = pressure_at(grid, graph, at, graph.node_y[node])
    graph.pressure[node] = weight + pressure_in(grid, pocket) / CELL_PRESSURE
    graph.is_open[node], graph.pocket[node] = int(weight != SEALED), pocket


@kernel
def close_full_outlets(grid: Grid, graph: Graph) -> bool:
    """Returns whether there were any."""
    closed = False
    for n in range(graph.member_count):
        node = graph.members[n]
        if is_outlet(graph, node) and not has_room(grid, graph, node):
            graph.is_open[node] = 0
            closed = True
    return closed


@kernel
def dither(count: int) -> float:
    """A fraction. Successive counts step by the golden ratio, which spreads them most evenly."""
    return (count % DITHER_PERIOD * GOLDEN_STEP % DITHER_PERIOD + 0.5) / DITHER_PERIOD


@kernel
def run_routes(grid: Grid, graph: Graph, owed: float) -> None:
    """First from the inlets to the outlets, and then round whatever loops remain."""
    graph.owed = owed
    for n in range(graph.member_count):
        run_routes_from(grid, graph, graph.members[n], only_as_inlet=True)
    for n in range(graph.member_count):
        run_routes_from(grid, graph, graph.members[n], only_as_inlet=False)


@kernel
def run_routes_from(grid: Grid, graph: Graph, node: int, only_as_inlet: bool) -> None:
    """This ends, as each route uses up the flow of a leg, an inlet or an outlet."""
    while is_inlet(graph, node) or not only_as_inlet:
        route = trace(graph, node)
        if not route.length:
            return
        amount = claim(graph, route)
        if amount > 0.0:
            run_route(grid, graph, route, amount)


@kernel
def run_route(grid: Grid, graph: Graph, route: Route, amount: float) -> None:
    """The fraction of a cell that one route is owed passes to the next, so the sum is exact."""
    rate = free_rate(grid, graph, route) if graph.source == NOWHERE else fed_rate(graph, route)
    if rate == 0.0:
        return
    site_at(grid, end_of(graph, route.last_leg)).stay_awake()
    graph.owed += amount * rate * TICK_SECONDS
    count = int(graph.owed)
    graph.owed -= count
    if count:
        convey(grid, graph, route, count, jet_of(graph, route, rate))


@kernel
def fed_rate(graph: Graph, route: Route) -> float:
    """The cells a second that a unit of flow comes to on a route that a source feeds."""
    return 0.0 if route.is_loop else float(graph.source_wanted[graph.source] * TICKS_PER_SECOND)


@kernel
def free_rate(grid: Grid, graph: Graph, route: Route) -> float:
    """The same on a route that flows freely. Its speed is Torricelli's, less for friction."""
    first = route.first_node
    at = intake(grid, graph, mouth_of(graph, first))
    carries_matter = at != NOWHERE and not cell_at(grid, at).is_empty
    for node in (first, route.last_node):  # air under pressure is vented
        carries_matter |= abs(pressure_in(grid, graph.pocket[node])) > CELL_PRESSURE
    head, fastest, runny, heaviest = 0.0, 0.0, 1.0, 1.0
    for step in range(route.length):
        leg = route.leg(step)
        head += leg.flow / leg.conductance
        fastest = max(fastest, leg.flow / leg.bore)
        runny = min(runny, graph.runny[leg.segment])
        heaviest = max(heaviest, graph.heaviest[leg.segment])
        carries_matter |= graph.filled[leg.segment] > 0
    if not carries_matter or head <= STICKING_HEAD * heaviest:  # moving air would keep it awake
        return 0.0
    length = head / fastest  # of a plain pipe, of its narrowest bore, that would resist as much
    speed = math.sqrt(2 * GRAVITY * head / (1 + length / FRICTION_CELLS))
    return runny * min(speed, TOP_SPEED) / fastest


@kernel
def jet_of(graph: Graph, route: Route, rate: float) -> Jet:
    leg, end = route.last_leg, route.last_node
    speed = min(rate * leg.flow / leg.bore, TOP_SPEED) * TICK_SECONDS
    x, y = graph.node_x[end], graph.node_y[end]
    return Jet(x, y, graph.facing_x[end], graph.facing_y[end], leg.bore, speed)
