"""A tick of the pipes: what drives each part of them, and how much that moves."""

import math

from ..grid.legacy import DRIFT_MAX, EMPTY, MATERIAL, Grid, phase_of, runniness, touch
from ..grid.material import Phase
from ..kernel import entry, kernel
from ..units import TICK_SECONDS, TICKS_PER_SECOND
from .cells import NOWHERE, x_of, y_of
from .conveying import convey, end_of
from .graph import Graph, first_node, gather, has_mouth, last_node
from .hydraulics import NEGLIGIBLE, claim, solve, strongest_exit, trace
from .mouths import SEALED, first_loose, outlet, pressure_at
from .pressure import chamber_pressure

FLOW_SPEED = 130.0  # cells/s, where the head is as great as the pipe is long
STICKING_HEAD = 1.1  # cells; over half of what moving one cell can swing it by, so it comes to rest
LEAST_BOIL, BOIL_PER_FACE = 20.0, 1.5  # cells/s that a heated chamber can drive out
WATER_DENSITY = 1000.0
DITHER_PERIOD, GOLDEN_STEP = 4181, 1597  # Fibonacci numbers
MOST_SOLUTIONS = 8  # in a tick, as outlets are found to be full


@kernel
def dither(count: int) -> float:
    """A fraction. Successive counts step by the golden ratio, which spreads them most evenly."""
    return (count % DITHER_PERIOD * GOLDEN_STEP % DITHER_PERIOD + 0.5) / DITHER_PERIOD


@kernel
def is_plugged(grid: Grid, graph: Graph, start: int, stop: int) -> bool:
    solids = 0
    for slot in range(start, stop):
        solids += int(phase_of(grid, grid.cells[graph.slots[slot]] & MATERIAL) == Phase.SOLID)
    return solids > 0


@kernel
def weigh(grid: Grid, graph: Graph, segment: int) -> None:
    weight = 0.0
    runny = 0
    dense = 0
    heaviest = 0
    graph.filled[segment] = 0
    for slot in range(graph.cell_starts[segment], graph.cell_starts[segment + 1]):
        material = grid.cells[graph.slots[slot]] & MATERIAL
        graph.filled[segment] += int(material != EMPTY)
        if phase_of(grid, material) >= Phase.LIQUID:
            weight += grid.density[material] * graph.drops[slot]
            runny += runniness(grid, graph.slots[slot]) >> 3
            dense += 1
            heaviest = max(heaviest, grid.density[material])
    graph.push[segment] = weight / WATER_DENSITY + graph.lift[segment]
    graph.runny[segment] = runny / (dense * 4096.0) if dense else 1.0
    graph.heaviest[segment] = heaviest / WATER_DENSITY


@kernel
def inspect(grid: Grid, graph: Graph) -> None:
    """Weigh the segments, and shut those that a valve or a solid stops."""
    for segment in range(graph.segment_count):
        weigh(grid, graph, segment)
        plugged = is_plugged(
            grid, graph, graph.cell_starts[segment], graph.cell_starts[segment + 1]
        )
        is_shut = plugged or graph.valves_shut[segment] > 0
        graph.conductance[segment] = 0.0 if is_shut else graph.ease[segment]
    for node in range(graph.node_count):
        graph.done[node] = 0
        if is_plugged(grid, graph, graph.fork_starts[node], graph.fork_starts[node + 1]):
            for way in range(graph.exit_starts[node], graph.exit_starts[node + 1]):
                graph.conductance[graph.exits[way] >> 1] = 0.0


@kernel
def takes(grid: Grid, graph: Graph, node: int) -> bool:
    """Whether something could leave at a node."""
    if not has_mouth(graph, node):
        return graph.sink_at[node] != NOWHERE
    return outlet(grid, graph, graph.mouth_starts[node], graph.mouth_starts[node + 1]) != NOWHERE


@kernel
def intake(grid: Grid, graph: Graph, node: int) -> int:
    return first_loose(grid, graph, graph.mouth_starts[node], graph.mouth_starts[node + 1])


@kernel
def pace(grid: Grid, graph: Graph) -> float:
    """The cells a second that a unit of flow comes to on a route that no source feeds."""
    first = first_node(graph)
    at = intake(grid, graph, first)
    carried = int(at != NOWHERE and grid.cells[at] != EMPTY)
    head = 0.0
    fastest = 0.0
    runny = 1.0
    heaviest = 1.0
    for step in range(graph.route_start, graph.route_stop):
        leg = graph.route[step]
        head += graph.flow[leg] / graph.conductance[leg >> 1]
        fastest = max(fastest, graph.flow[leg] / graph.bore[leg >> 1])
        runny = min(runny, graph.runny[leg >> 1])
        heaviest = max(heaviest, graph.heaviest[leg >> 1])
        carried += graph.filled[leg >> 1]
    if carried == 0 or head <= STICKING_HEAD * heaviest:  # moving air would only keep it awake
        return 0.0
    free = FLOW_SPEED * runny * math.sqrt(min(fastest, 1.0)) / fastest
    if graph.chamber[first] == 0.0 or first == last_node(graph):
        return free
    # However great its pressure, a chamber empties no faster than its vapour is made.
    unheated = free * math.sqrt(max(1.0 - graph.chamber[first] / head, 0.0))
    return min(free, unheated + graph.boil[first] / graph.flow[graph.route[graph.route_start]])


@kernel
def run_route(grid: Grid, graph: Graph, amount: float) -> None:
    """The fraction of a cell that one route is owed passes to the next, so the sum is exact."""
    leg = graph.route[graph.route_stop - 1]
    if graph.source == NOWHERE:
        rate = pace(grid, graph)
    elif first_node(graph) == last_node(graph):
        return
    else:
        rate = float(graph.source_wanted[graph.source] * TICKS_PER_SECOND)
    if rate == 0.0:
        return
    touch(grid, x_of(grid, end_of(graph, leg)), y_of(grid, end_of(graph, leg)))
    graph.owed += amount * rate * TICK_SECONDS
    count = int(graph.owed)
    graph.owed -= count
    if count:
        across = rate * graph.flow[leg] / graph.bore[leg >> 1] * graph.facing[last_node(graph)]
        drift = min(int(abs(across) * 2 * TICK_SECONDS + 0.5), DRIFT_MAX)
        convey(grid, graph, count, drift if across > 0.0 else -drift)


@kernel
def run_routes(grid: Grid, graph: Graph) -> None:
    """First from the inlets to the outlets, and then round whatever loops remain."""
    for loops in range(2):
        for n in range(graph.member_count):
            node = graph.members[n]
            for _ in range(graph.segment_count + graph.node_count):
                if loops == 0 and graph.spare[node] >= -NEGLIGIBLE:
                    break
                if strongest_exit(graph, node) == NOWHERE:
                    break
                trace(graph, node)
                amount = claim(graph)
                if amount > 0.0:
                    run_route(grid, graph, amount)


@kernel
def take_part(graph: Graph, node: int) -> None:
    """Make all that is joined to a node the members, closed and at no pressure."""
    graph.members[0] = node
    gather(graph, 1)
    for n in range(graph.member_count):
        member = graph.members[n]
        graph.done[member] = 1
        graph.is_open[member] = 0
        graph.pressure[member] = 0.0
        graph.chamber[member] = 0.0


@kernel
def feed(grid: Grid, graph: Graph) -> None:
    """A source pushes as hard as it must, so outlets share its flow at any height."""
    take_part(graph, graph.source_node[graph.source])
    graph.owed = dither(graph.source_made[graph.source])
    outlets = 0
    for n in range(1, graph.member_count if graph.source_wanted[graph.source] else 0):
        graph.is_open[graph.members[n]] = int(takes(grid, graph, graph.members[n]))
        outlets += graph.is_open[graph.members[n]]
    if outlets:
        solve(graph)
        run_routes(grid, graph)


@kernel
def open_up(grid: Grid, graph: Graph, node: int) -> None:
    """Open a sink or a mouth to the pressure outside it."""
    graph.is_open[node] = int(graph.sink_at[node] != NOWHERE)
    at = intake(grid, graph, node)
    if at == NOWHERE:
        return
    if grid.any_warm:
        graph.chamber[node] = chamber_pressure(grid, graph, at)
        graph.boil[node] = LEAST_BOIL + BOIL_PER_FACE * graph.firing
    graph.pressure[node] = pressure_at(grid, graph, at, graph.node_y[node], graph.chamber[node])
    graph.is_open[node] = int(graph.pressure[node] != SEALED)


@kernel
def close_full_outlets(grid: Grid, graph: Graph) -> bool:
    closed = False
    for n in range(graph.member_count):
        node = graph.members[n]
        if graph.spare[node] > NEGLIGIBLE and not takes(grid, graph, node):
            graph.is_open[node] = 0
            closed = True
    return closed


@kernel
def fall(grid: Grid, graph: Graph, node: int) -> None:
    """Flow under gravity, pumps and the pressures outside."""
    take_part(graph, node)
    for n in range(graph.member_count):
        open_up(grid, graph, graph.members[n])
    for _ in range(MOST_SOLUTIONS):
        solve(graph)
        if not close_full_outlets(grid, graph):
            graph.owed = dither(grid.tick)
            run_routes(grid, graph)
            break


@entry
def circulate(grid: Grid, graph: Graph) -> None:
    inspect(grid, graph)
    for source in range(graph.source_count):
        if graph.source_wanted[source] != NOWHERE:
            graph.source = source
            feed(grid, graph)
    graph.source = NOWHERE
    for node in range(graph.node_count):
        if not graph.done[node]:
            fall(grid, graph, node)
