"""The surface of the liquid outside a pipe's mouth, and the pressure under it."""

from ..grid.bodies import CELL_LEVELS, depth_under_lighter, level_at
from ..grid.material import Phase
from ..grid.offsets import DOWN, UP
from ..grid.site import Site, site_at
from ..grid.state import Grid, cell_at
from ..kernel import kernel
from .cells import LOWEST_FIRST, beside
from .chances import MoveRoll
from .workspace import NOWHERE, SEARCH_CELLS, Workspace, begin_search, reach, take_latest

SWELL_CELLS = 48  # how far to each side a surface is averaged
WATER_DENSITY = 1000.0


@kernel
def is_resting(grid: Grid, at: int, kind: int) -> bool:
    """Whether a place holds that kind of cell, and it is not falling."""
    return cell_at(grid, at).kind_at_rest == kind


@kernel
def sky_over(grid: Grid, at: int) -> Site:
    """The first cell above, past any lighter liquid."""
    here = site_at(grid, at)
    return here.look(0, -depth_under_lighter(here) - 1)


@kernel
def find_surface(grid: Grid, work: Workspace, start: int, luck: MoveRoll) -> int:
    """Climb through a liquid to a cell of it that has the air, or a gas, over it.

    It wanders as it climbs, so that a busy pipe does not dig a well.
    """
    if cell_at(grid, start).speed:
        return start
    liquid, wander, searched = cell_at(grid, start).kind, luck.wander, 0
    begin_search(work)
    reach(work, start)
    while work.frontier_size and searched < SEARCH_CELLS:
        at = take_latest(work)
        searched += 1
        side, ahead = 1 if wander > 0 else -1, beside(grid, at, UP)
        if wander and is_resting(grid, at + side, liquid):
            ahead = at + side
            wander -= side
        elif not is_resting(grid, ahead, liquid) and sky_over(grid, at).phase <= Phase.GAS:
            return at
        for way in LOWEST_FIRST:
            other = beside(grid, at, way)
            if other != ahead and is_resting(grid, other, liquid):
                reach(work, other)
        if is_resting(grid, ahead, liquid):
            reach(work, ahead)  # last, so that it is tried first
    return NOWHERE


@kernel
def swell(grid: Grid, surface: int) -> float:
    """How far the surface near a cell of it stands above that cell, on average."""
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
    level = level_at(surface, depth_under_lighter(surface)) / CELL_LEVELS
    depth = y + 0.5 - (level - swell(surface.grid, surface.at))
    return depth * surface.density / WATER_DENSITY
