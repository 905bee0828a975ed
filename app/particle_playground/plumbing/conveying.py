"""A pipe's contents, air included, move along it as a plug."""

from enum import IntEnum

from ..chance import scramble
from ..grid.cell import EMPTY, ENCLOSED, MATERIAL
from ..grid.material import Phase
from ..grid.motion import runniness
from ..grid.properties import NEVER
from ..grid.state import Grid, newborn, phase_of, set_heat, touch
from ..kernel import kernel
from .cells import NOWHERE, PASSING, Works, x_of, y_of
from .mouths import draw_in, first_loose, let_out, outlet


class End(IntEnum):
    MOUTH = 0
    SOURCE = 1
    SINK = 2  # as an inlet it lets air in
    LOOP = 3


@kernel
def weigh(grid: Grid, works: Works, start: int, stop: int) -> float:
    """How hard a segment's contents press towards its end, in cells of water."""
    weight = 0.0
    runny = 0
    liquid = 0
    works.filled = 0
    works.plugged = 0
    works.heaviest = 0
    for slot in range(start, stop):
        at = works.slots[slot]
        material = grid.cells[at] & MATERIAL
        if material != EMPTY:
            phase = phase_of(grid, material)
            works.filled += 1
            works.plugged |= int(phase == Phase.SOLID)
            if phase >= Phase.LIQUID:
                weight += grid.density[material] * works.drops[slot]
                runny += runniness(grid, at) >> 3
                liquid += 1
                works.heaviest = max(works.heaviest, grid.density[material])
    works.runny = runny / (liquid * 4096.0) if liquid else 1.0
    return weight / 1000.0


@kernel
def take_last(grid: Grid, works: Works) -> None:
    last = works.route[works.route_length - 1]
    works.hand = grid.cells[last] & ~PASSING
    works.hand_heat = grid.heat[last]


@kernel
def shift(grid: Grid, works: Works) -> None:
    """Push what is in hand into the route. The last cell, already dealt with, drops off."""
    cell = works.hand
    heat = works.hand_heat
    for place in range(works.route_length):
        at = works.route[place]
        next_cell = grid.cells[at] & ~PASSING
        next_heat = grid.heat[at]
        grid.cells[at] = cell | ENCLOSED
        grid.heat[at] = heat
        cell = next_cell
        heat = next_heat
    for gauge in range(works.gauge_count):
        place = works.gauge_places[gauge]
        passed = grid.cells[works.route[place]] if place < works.route_length else cell
        works.gauge_counts[gauge] += int(passed & MATERIAL != EMPTY)


@kernel
def supply(grid: Grid, works: Works) -> None:
    works.hand = EMPTY
    works.hand_heat = 0
    if works.inlet == End.SOURCE:
        material = works.inlet_start
        works.hand = newborn(grid, material, works.roll)
        works.hand_heat = 0 if grid.birth_heat[material] == NEVER else grid.birth_heat[material]
    elif works.inlet == End.MOUTH:
        at = first_loose(grid, works, works.inlet_start, works.inlet_stop)
        if at != NOWHERE:
            draw_in(grid, works, at)


@kernel
def convey(grid: Grid, works: Works, wanted: int) -> int:
    """Move the route on by up to `wanted` cells, as far as its outlet allows. Returns how many."""
    works.drained = 0
    moved = 0
    for nth in range(wanted):
        works.roll = scramble(scramble(grid.salt ^ works.route[0]) ^ nth)
        take_last(grid, works)
        if works.outlet == End.SINK:
            works.drained += int(works.hand != EMPTY)
        elif works.outlet == End.MOUTH:
            at = outlet(grid, works, works.outlet_start, works.outlet_stop)
            if at == NOWHERE:
                break
            let_out(grid, works, at, works.drift)
        if works.inlet != End.LOOP:
            supply(grid, works)
        shift(grid, works)
        moved += 1
    for place in range(works.route_length if moved else 0):
        at = works.route[place]
        touch(grid, x_of(grid, at), y_of(grid, at))
        if grid.heat[at]:
            set_heat(grid, x_of(grid, at), y_of(grid, at), grid.heat[at])
    return moved
