"""A route's contents, air included, move along it as a plug."""

from ..grid.birth import newborn
from ..grid.cell import EMPTY, GRAINS
from ..grid.material import Phase
from ..grid.pressures import relieve
from ..grid.properties import NEVER
from ..grid.site import site_at
from ..grid.state import Grid, cell_at
from ..grid.tiles import mark_warm
from ..kernel import kernel
from .cells import NOTHING, Parcel, parcel_at
from .chances import GLINTS, MoveRoll, move_roll
from .graph import Graph, Leg, cells_of, junction_of, mouth_of
from .jets import Jet, drive, spurt
from .mouths import draw_in, intake, let_out, outlet
from .routes import Route
from .workspace import NOWHERE, Span

RIPPLE_CELLS = 14  # from one glint to the next along a liquid, by which its flow can be seen


@kernel
def convey(grid: Grid, graph: Graph, route: Route, wanted: int, jet: Jet) -> None:
    """Move a route on by up to `wanted` cells, as far as its outlet allows."""
    first, last, end = route.first_node, route.last_node, end_of(graph, route.last_leg)
    if first != last and jet.carries(grid, parcel_at(grid, end)):
        drive(grid, graph, mouth_of(graph, last), jet, move_roll(grid, end, wanted))
    for nth in range(wanted):
        parcel = parcel_at(grid, end)  # round a loop, what leaves the end enters the start
        if first != last:
            luck = move_roll(grid, end, nth)
            if not deliver(grid, graph, last, parcel, jet, luck):
                break
            relieve(grid, graph.pocket[first], is_drawing=True)
            relieve(grid, graph.pocket[last], is_drawing=False)
            parcel = rippled(grid, route.first_leg, supply(grid, graph, first, luck), luck)
            parcel = shift(grid, graph, junction_of(graph, first), parcel)
        for step in range(route.length):
            leg = route.leg(step)
            parcel = shift(grid, graph, cells_of(graph, leg.segment), parcel, leg.is_backward)
            count_at_meters(grid, graph, leg, parcel)
            parcel = shift(grid, graph, junction_of(graph, leg.tip), parcel)
    wake(grid, graph, junction_of(graph, first))
    for step in range(route.length):
        wake(grid, graph, cells_of(graph, route.leg(step).segment))
        wake(grid, graph, junction_of(graph, route.leg(step).tip))


@kernel
def end_of(graph: Graph, leg: Leg) -> int:
    """The last place of a leg, or of the junction that it leads to."""
    junction, cells = junction_of(graph, leg.tip), cells_of(graph, leg.segment)
    if junction.length:
        return graph.slots[junction.stop - 1]
    return graph.slots[cells.start if leg.is_backward else cells.stop - 1]


@kernel
def deliver(grid: Grid, graph: Graph, node: int, parcel: Parcel, jet: Jet, luck: MoveRoll) -> bool:
    """Put a parcel out at a mouth, or into a sink. False if there is no room."""
    mouth = mouth_of(graph, node)
    if not mouth.length:
        graph.drained[graph.sink_at[node]] += int(not parcel.cell.is_empty)
        return True
    if jet.carries(grid, parcel) and spurt(grid, graph, mouth, jet, parcel, luck):
        return True
    at = outlet(grid, graph, mouth)
    if at != NOWHERE:
        let_out(grid, graph, at, parcel, jet, luck)
    return at != NOWHERE


@kernel
def supply(grid: Grid, graph: Graph, node: int, luck: MoveRoll) -> Parcel:
    """What enters at a node, from a source or a mouth. At a sink, that is air."""
    if graph.source != NOWHERE:
        graph.source_made[graph.source] += 1
        material = graph.source_material[graph.source]
        heat = grid.birth_heat[material]
        return Parcel(newborn(grid, material, luck.bits), 0 if heat == NEVER else heat)
    at = intake(grid, graph, mouth_of(graph, node))
    return NOTHING if at == NOWHERE else draw_in(grid, graph, at, luck)


@kernel
def rippled(grid: Grid, leg: Leg, parcel: Parcel, luck: MoveRoll) -> Parcel:
    """Liquid that enters a leg takes the shade of the cell ahead, or now and then the next."""
    if grid.phase[parcel.cell.kind] != Phase.LIQUID:
        return parcel
    grain = cell_at(grid, end_of(leg.graph, leg.opposite)).grain
    if luck.glint * leg.bore * RIPPLE_CELLS < GLINTS * GRAINS:
        grain = (grain - 1) % GRAINS
    return Parcel(parcel.cell.but(grain=grain), parcel.heat)


@kernel
def shift(
    grid: Grid, graph: Graph, span: Span, parcel: Parcel, is_backward: bool = False
) -> Parcel:
    """Push a parcel into one end of a span, and return the one that leaves the other."""
    for n in range(span.length):
        at = graph.slots[span.stop - 1 - n if is_backward else span.start + n]
        displaced = parcel_at(grid, at)
        grid.cells[at] = parcel.cell.but(is_enclosed=True).bits
        grid.heat[at] = parcel.heat
        parcel = displaced
    return parcel


@kernel
def count_at_meters(grid: Grid, graph: Graph, leg: Leg, leaving: Parcel) -> None:
    """After a shift, each of a leg's meters counts the cell that crossed it, unless that is air."""
    for meter in range(graph.meter_starts[leg.segment], graph.meter_starts[leg.segment + 1]):
        beyond = graph.meter_slot[meter] - int(leg.is_backward)
        has_left = beyond < cells_of(graph, leg.segment).start
        crossed = leaving.cell if has_left else cell_at(grid, graph.slots[beyond])
        if crossed.material != EMPTY:
            graph.passed[meter] += leg.sign


@kernel
def wake(grid: Grid, graph: Graph, span: Span) -> None:
    """Tell the grid's tiles of what `shift` has written."""
    for slot in range(span.start, span.stop):
        here = site_at(grid, graph.slots[slot])
        here.stay_awake()
        if here.heat:
            mark_warm(grid, here.x, here.y)
