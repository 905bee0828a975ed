"""Fixtures that work straight on the grid: heaters, sinks, and sources that feed no pipe.

Each entry is given the start and stop of the fixture's slots.
"""

from ..grid.cell import AIR
from ..grid.material import Phase
from ..grid.site import site_at
from ..grid.state import Grid, cell_at
from ..kernel import entry, kernel
from .cells import true_phase_at
from .chances import pour_roll
from .mouths import gap_near
from .workspace import NOWHERE, Span, Workspace

SCATTER = 7919  # a prime, so that steps of it reach every place of a source in a jumbled order


@entry
def hold_heat(grid: Grid, work: Workspace, start: int, stop: int, heat: int) -> None:
    for slot in range(start, stop):
        at = work.slots[slot]
        if grid.conductivity[cell_at(grid, at).kind]:
            site_at(grid, at).set_heat(heat)


@entry
def drain(grid: Grid, work: Workspace, start: int, stop: int) -> int:
    """Remove gas, liquid and powder. Returns how many cells."""
    removed = 0
    for slot in range(start, stop):
        at = work.slots[slot]
        if Phase.GAS <= true_phase_at(grid, at) <= Phase.POWDER:
            here = site_at(grid, at)
            grid.heat[at] = 0
            here.put(AIR.but(is_enclosed=here.cell.is_enclosed))
            removed += 1
    return removed


@entry
def spout(grid: Grid, work: Workspace, start: int, stop: int, material: int, wanted: int) -> int:
    """Make up to `wanted` cells. Returns how many there was room for."""
    source = Span(start, stop)
    made = pour(grid, work, source, material, wanted)
    # Gas and snow linger on a source, so it pushes its way out through them.
    lingers = grid.phase[material] == Phase.GAS or grid.lift[material] != 0
    while lingers and made < wanted:
        gap = gap_near(grid, work, source)
        if gap == NOWHERE:
            break
        make_cell(grid, gap, material)
        made += 1
    return made


@kernel
def pour(grid: Grid, work: Workspace, source: Span, material: int, wanted: int) -> int:
    """Fill a source's free places, and those beside them if they are too few. Says how many."""
    luck = pour_roll(grid, work.slots[source.start])
    first, made, last = luck.first_place(source.length), 0, NOWHERE
    for n in range(source.length):
        at = work.slots[source.start + (first + n * SCATTER) % source.length]
        if made < wanted and cell_at(grid, at).is_empty:
            make_cell(grid, at, material)
            made, last = made + 1, at
    if last != NOWHERE:
        made += pour_along_row(grid, last, luck.first_side, material, (wanted - made) // 2)
        made += pour_along_row(grid, last, -luck.first_side, material, wanted - made)
    return made


@kernel
def pour_along_row(grid: Grid, at: int, side: int, material: int, wanted: int) -> int:
    """As far as it is free. Returns how many cells that made."""
    made = 0
    while made < wanted and cell_at(grid, at + side).is_empty:
        at += side
        make_cell(grid, at, material)
        made += 1
    return made


@kernel
def make_cell(grid: Grid, at: int, material: int) -> None:
    """It does not take on the heat of the air that it replaces."""
    grid.heat[at] = 0
    site_at(grid, at).become(material)
