"""A route's contents, air included, move along it as a plug."""

from ..chance import scramble
from ..grid.legacy import (
    EMPTY,
    ENCLOSED,
    GRAINS,
    MATERIAL,
    Grid,
    grain_of,
    newborn,
    phase_of,
    set_heat,
    touch,
    with_grain,
)
from ..grid.material import Phase
from ..grid.properties import NEVER
from ..kernel import kernel
from .cells import NOWHERE, PASSING, x_of, y_of
from .graph import Graph, first_node, has_mouth, last_node
from .mouths import draw_in, first_loose, let_out, outlet

RIPPLE_CELLS = 14  # from one glint to the next along a liquid, by which its flow can be seen


@kernel
def end_of(graph: Graph, leg: int) -> int:
    """The last cell of a leg, or of the junction that it leads to."""
    node = graph.tips[leg]
    if graph.fork_starts[node] < graph.fork_starts[node + 1]:
        return graph.slots[graph.fork_starts[node + 1] - 1]
    segment = leg >> 1
    return graph.slots[
        graph.cell_starts[segment] if leg & 1 else graph.cell_starts[segment + 1] - 1
    ]


@kernel
def shift(grid: Grid, graph: Graph, start: int, stop: int, is_backward: bool) -> None:
    """Push what is in hand into one end of a run of slots, and take what leaves the other."""
    cell = graph.hand
    heat = graph.hand_heat
    for n in range(stop - start):
        at = graph.slots[stop - 1 - n if is_backward else start + n]
        next_cell = grid.cells[at] & ~PASSING
        next_heat = grid.heat[at]
        grid.cells[at] = cell | ENCLOSED
        grid.heat[at] = heat
        cell = next_cell
        heat = next_heat
    graph.hand = cell
    graph.hand_heat = heat


@kernel
def shift_fork(grid: Grid, graph: Graph, node: int) -> None:
    shift(grid, graph, graph.fork_starts[node], graph.fork_starts[node + 1], False)


@kernel
def shift_leg(grid: Grid, graph: Graph, leg: int) -> None:
    """Its meters count the cell that crosses them, unless it is air."""
    segment = leg >> 1
    start = graph.cell_starts[segment]
    shift(grid, graph, start, graph.cell_starts[segment + 1], leg & 1 == 1)
    for gauge in range(graph.gauge_starts[segment], graph.gauge_starts[segment + 1]):
        beyond = graph.gauge_slot[gauge] - (leg & 1)
        crossed = graph.hand if beyond < start else grid.cells[graph.slots[beyond]]
        graph.passed[gauge] += int(crossed & MATERIAL != EMPTY) * (1 - 2 * (leg & 1))


@kernel
def supply(grid: Grid, graph: Graph, node: int) -> None:
    """Take in hand what enters at a node. At a sink, that is air."""
    graph.hand = EMPTY
    graph.hand_heat = 0
    if graph.source != NOWHERE:
        material = graph.source_material[graph.source]
        graph.hand = newborn(grid, material, graph.roll)
        graph.hand_heat = 0 if grid.birth_heat[material] == NEVER else grid.birth_heat[material]
        graph.source_made[graph.source] += 1
        return
    at = first_loose(grid, graph, graph.mouth_starts[node], graph.mouth_starts[node + 1])
    if at != NOWHERE:
        draw_in(grid, graph, at)


@kernel
def ripple(grid: Grid, graph: Graph) -> None:
    """Liquid that enters takes the shade of the cell ahead of it, or now and then the next."""
    if phase_of(grid, graph.hand) == Phase.LIQUID:
        leg = graph.route[graph.route_start]
        grain = grain_of(grid.cells[end_of(graph, leg ^ 1)])
        if (graph.roll >> 12 & 255) * graph.bore[leg >> 1] * RIPPLE_CELLS < 256 * GRAINS:
            grain = (grain - 1) % GRAINS
        graph.hand = with_grain(graph.hand, grain)


@kernel
def deliver(grid: Grid, graph: Graph, node: int, drift: int) -> bool:
    """Put what is in hand out at a node. False if there is no room."""
    if not has_mouth(graph, node):
        graph.drained[graph.sink_at[node]] += int(graph.hand != EMPTY)
        return True
    at = outlet(grid, graph, graph.mouth_starts[node], graph.mouth_starts[node + 1])
    if at != NOWHERE:
        let_out(grid, graph, at, drift)
    return at != NOWHERE


@kernel
def wake(grid: Grid, graph: Graph, start: int, stop: int) -> None:
    for slot in range(start, stop):
        at = graph.slots[slot]
        touch(grid, x_of(grid, at), y_of(grid, at))
        if grid.heat[at]:
            set_heat(grid, x_of(grid, at), y_of(grid, at), grid.heat[at])


@kernel
def convey(grid: Grid, graph: Graph, wanted: int, drift: int) -> None:
    """Move the route on by up to `wanted` cells, as far as its outlet allows."""
    first = first_node(graph)
    last = last_node(graph)
    end = end_of(graph, graph.route[graph.route_stop - 1])
    for nth in range(wanted):
        graph.roll = scramble(scramble(grid.salt ^ end) ^ nth)
        graph.hand = grid.cells[end] & ~PASSING
        graph.hand_heat = grid.heat[end]
        if first != last:
            if not deliver(grid, graph, last, drift):
                break
            supply(grid, graph, first)
            ripple(grid, graph)
            shift_fork(grid, graph, first)
        for step in range(graph.route_start, graph.route_stop):
            shift_leg(grid, graph, graph.route[step])
            shift_fork(grid, graph, graph.tips[graph.route[step]])
    wake(grid, graph, graph.fork_starts[first], graph.fork_starts[first + 1])
    for step in range(graph.route_start, graph.route_stop):
        segment = graph.route[step] >> 1
        node = graph.tips[graph.route[step]]
        wake(grid, graph, graph.cell_starts[segment], graph.cell_starts[segment + 1])
        wake(grid, graph, graph.fork_starts[node], graph.fork_starts[node + 1])
