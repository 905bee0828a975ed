"""What the matter in each segment does to the flow: its weight, its thickness, and any plug."""

from ..common.chance import CERTAIN
from ..grid.cell import EMPTY
from ..grid.liquids import runniness
from ..grid.material import Phase
from ..grid.site import site_at
from ..grid.state import Grid, cell_at
from ..kernel import kernel
from .cells import true_phase_at
from .graph import Graph, cells_of, exits_of, junction_of
from .surfaces import WATER_DENSITY
from .workspace import Span

RUNNINESS_UNIT = 8  # it is summed in these, so that the longest pipe's sum fits an int
FULLY_RUNNY = CERTAIN / RUNNINESS_UNIT


@kernel
def inspect_contents(grid: Grid, graph: Graph) -> None:
    """Weigh the segments, and shut those that a valve or a solid stops."""
    for segment in range(graph.segment_count):
        weigh(grid, graph, segment)
        if graph.valves_shut[segment] or is_plugged(grid, graph, cells_of(graph, segment)):
            graph.conductance[segment] = 0.0
        else:
            graph.conductance[segment] = graph.open_conductance[segment]
    for node in range(graph.node_count):
        if is_plugged(grid, graph, junction_of(graph, node)):
            exits = exits_of(graph, node)
            for way in range(exits.length):
                graph.conductance[exits.leg(way).segment] = 0.0


@kernel
def is_plugged(grid: Grid, graph: Graph, span: Span) -> bool:
    solids = 0
    for slot in range(span.start, span.stop):
        solids += int(true_phase_at(grid, graph.slots[slot]) == Phase.SOLID)
    return solids > 0


@kernel
def weigh(grid: Grid, graph: Graph, segment: int) -> None:
    """Gases fill a pipe, but neither weigh on it nor slow it."""
    filled, dense, runny, heaviest, weight = 0, 0, 0, 0, 0.0
    cells = cells_of(graph, segment)
    for slot in range(cells.start, cells.stop):
        at = graph.slots[slot]
        material = cell_at(grid, at).material
        filled += int(material != EMPTY)
        if grid.phase[material] >= Phase.LIQUID:
            dense += 1
            runny += runniness(site_at(grid, at)) // RUNNINESS_UNIT
            heaviest = max(heaviest, grid.density[material])
            weight += grid.density[material] * graph.drops[slot]
    graph.filled[segment] = filled
    graph.runny[segment] = runny / (dense * FULLY_RUNNY) if dense else 1.0
    graph.heaviest[segment] = heaviest / WATER_DENSITY
    graph.push[segment] = weight / WATER_DENSITY + graph.pump_head[segment]
