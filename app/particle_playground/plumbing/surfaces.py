"""The surface of the liquid outside a pipe's mouth, and the pressure under it.

A pool that is astir has gaps in it, which are no surface, and spray over it, which weighs nothing.
"""

from ..grid.bodies import CELL_LEVELS, level_at
from ..grid.cell import Cell
from ..grid.material import Phase
from ..grid.offsets import DOWN, UP, Offset
from ..grid.site import Site, site_at
from ..grid.state import Grid, cell_at
from ..kernel import kernel
from .cells import LOWEST_FIRST, beside, phase_at
from .chances import MoveRoll
from .workspace import NOWHERE, SEARCH_CELLS, Workspace, begin_search, reach, take_latest

SWELL_CELLS = 48  # how far to each side a surface is averaged
GAP_CELLS = 8  # a search crosses no more air than this
POCKET_CELLS = 200  # that it goes on for, once it has found a pocket of air
POOL_GAP_CELLS = 2  # more air than this is a pool's edge
POOL_CELLS = 16  # that a pool reaches to each side, short of a wall; no jet is so wide
WATER_DENSITY = 1000.0


@kernel
def is_resting(grid: Grid, at: int, kind: int) -> bool:
    return cell_at(grid, at).kind_at_rest == kind


@kernel
def is_falling(cell: Cell) -> bool:
    return cell.speed != 0 and not cell.is_carried


@kernel
def is_held_up(grid: Grid, at: int, kind: int) -> bool:
    """Whether a place holds that kind of cell, at rest or in a current."""
    cell = cell_at(grid, at)
    return cell.kind == kind and not is_falling(cell)


@kernel
def past_gap(grid: Grid, at: int, way: Offset) -> int:
    """The next place that way; or, if that is only a gap in a current, the liquid beyond it."""
    other = at
    for _ in range(GAP_CELLS + 1):
        other = beside(grid, other, way)
        if phase_at(grid, other) == Phase.LIQUID and cell_at(grid, other).is_carried:
            return other
        if phase_at(grid, other) > Phase.GAS:
            break
    return beside(grid, at, way)


@kernel
def is_pocket(sky: Site) -> bool:
    """Whether some air is where a current's gaps collect: under a low ceiling, or along a wall."""
    headroom = 1
    while headroom < GAP_CELLS and sky.look(0, -headroom).phase <= Phase.GAS:
        headroom += 1
    return headroom < GAP_CELLS or is_slot(sky.look(0, -1))


@kernel
def is_slot(air: Site) -> bool:
    """Whether it has a wall close on one side, and liquid close on the other."""
    left, right = air, air
    for _ in range(POOL_GAP_CELLS + 1):
        left = left.look(-1, 0) if left.phase <= Phase.GAS else left
        right = right.look(1, 0) if right.phase <= Phase.GAS else right
    is_walled = left.is_solid or right.is_solid
    return is_walled and (left.cell.is_carried or right.cell.is_carried)


@kernel
def depth_afloat(here: Site) -> int:
    """How many cells of lighter liquid stand on a cell, with the gaps among them."""
    top = here
    for _ in range(here.y):
        above = site_at(here.grid, past_gap(here.grid, top.at, UP))
        if above.phase != Phase.LIQUID or is_falling(above.cell) or above.density >= here.density:
            break
        top = above
    return here.y - top.y


@kernel
def sky_over(grid: Grid, at: int) -> Site:
    """The first cell above, past any lighter liquid."""
    here = site_at(grid, at)
    return here.look(0, -depth_afloat(here) - 1)


@kernel
def find_surface(grid: Grid, work: Workspace, start: int, luck: MoveRoll) -> int:
    """Climb through a liquid to a cell of it that has the air, or a gas, over it.

    It wanders as it climbs, so that a busy pipe does not dig a well.
    """
    if is_falling(cell_at(grid, start)):
        return start
    liquid, wander = cell_at(grid, start).kind, luck.wander
    pocket, patience = NOWHERE, SEARCH_CELLS
    begin_search(work)
    reach(work, start)
    while work.frontier_size and patience:
        at = take_latest(work)
        patience -= 1
        side, ahead = 1 if wander > 0 else -1, past_gap(grid, at, UP)
        if wander and is_held_up(grid, at + side, liquid):
            ahead = at + side
            wander -= side
        elif not is_held_up(grid, ahead, liquid) and sky_over(grid, at).phase <= Phase.GAS:
            if not (cell_at(grid, at).is_carried and is_pocket(sky_over(grid, at))):
                return at
            if pocket == NOWHERE:
                pocket, patience = at, POCKET_CELLS
        for way in LOWEST_FIRST:
            other = past_gap(grid, at, way)
            if other != ahead and is_held_up(grid, other, liquid):
                reach(work, other)
        if is_held_up(grid, ahead, liquid):
            reach(work, ahead)  # last, so that it is tried first
    return pocket


@kernel
def two_surfaces(grid: Grid, work: Workspace, start: int, luck: MoveRoll) -> tuple[int, int]:
    """One found to each side, the higher first. A pipe draws from that, and adds to the other."""
    one = find_surface(grid, work, start, luck)
    other = find_surface(grid, work, start, luck.mirrored) if luck.wander else one
    if other == NOWHERE or one // grid.stride == other // grid.stride:
        return one, one
    return (other, other) if one == NOWHERE else (min(one, other), max(one, other))


@kernel
def under_spray(grid: Grid, top: int, start: int) -> int:
    """From what `find_surface` found, down through any jet or spray to the pool, or to `start`."""
    liquid = cell_at(grid, start).kind
    for down in range(max(start - top, 0) // grid.stride + 1):
        at = top + down * grid.stride
        if is_held_up(grid, at, liquid) and is_in_pool(grid, at):
            return at
    return start


@kernel
def is_in_pool(grid: Grid, at: int) -> bool:
    """For a liquid that is not falling. If it is carried, it may be in mid-air."""
    if not cell_at(grid, at).is_carried:
        return True
    for side in (-1, 1):
        gap = 0
        for step in range(1, POOL_CELLS):
            phase = phase_at(grid, at + side * step)
            if phase > Phase.LIQUID:
                break
            gap = gap + 1 if phase <= Phase.GAS else 0
            if gap > POOL_GAP_CELLS:
                return False
    return True


@kernel
def swell(grid: Grid, surface: int) -> float:
    """How far the calm surface near a cell of it stands above that cell, on average."""
    liquid, columns, rise = cell_at(grid, surface).kind, 1, 0
    for side in (-1, 1):
        for step in range(1, SWELL_CELLS):
            at = surface + side * step
            if is_resting(grid, at, liquid):
                rise += int(is_resting(grid, beside(grid, at, UP), liquid))
            elif cell_at(grid, at).is_empty and is_resting(grid, beside(grid, at, DOWN), liquid):
                rise -= 1
            else:
                break
            columns += 1
    return rise / columns


@kernel
def pressure_under(surface: Site, y: float) -> float:
    """In cells of water, at a height in the liquid whose surface this is."""
    level = level_at(surface, depth_afloat(surface)) / CELL_LEVELS
    depth = y + 0.5 - (level - swell(surface.grid, surface.at))
    return depth * surface.density / WATER_DENSITY
