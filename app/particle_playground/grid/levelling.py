"""Connected liquid finds one level.

Pressure crosses a lake far faster than a cell can, so this is the one rule that is not local:
a body's highest cells leave, and as many appear at its lowest free spots. Every such move
lowers the liquid's energy, which is why it always comes to rest.
"""

import math

from ..chance import CERTAIN, passes
from ..kernel import I32, kernel
from .bodies import (
    CELL_LEVELS,
    NONE,
    Bodies,
    Spot,
    column_top,
    find_bodies,
    is_resting_liquid,
    level_at,
    root,
)
from .cell import DRIFT, DRIFT_MAX, EMPTY, KIND, with_drift
from .material import Phase
from .motion import runniness
from .state import Grid, cell_at, dice, index, move, phase_of, touch

LEVELLING_TICKS = 2  # it runs once in this many
MARGIN_LEVELS = 4  # more than rounding can add up to
FULL_PACE_CELLS = 100.0  # at this difference in level, a surface moves a cell every time
FAR = 1 << 28


class Levels(Bodies):
    """Each body makes two groups: its free surface, and its floor on a heavier liquid."""

    highest: I32
    lowest: I32
    partner: I32
    sources: I32
    source_count: I32
    sinks: I32


@kernel
def is_source(levels: Levels, spot: int) -> bool:
    return levels.spot_kind[spot] <= Spot.CREST


@kernel
def group_spots(levels: Levels) -> None:
    """Find each group's extremes. From here on `spot_run` holds the spot's group."""
    for group in range(2 * levels.run_count):
        levels.highest[group] = FAR
        levels.lowest[group] = -FAR
        levels.partner[group] = NONE
        levels.sources[group] = NONE
        levels.sinks[group] = NONE
        levels.source_count[group] = 0
    for spot in range(levels.spot_count):
        group = 2 * root(levels, levels.spot_run[spot])
        if levels.spot_kind[spot] == Spot.CREST or levels.spot_kind[spot] == Spot.TROUGH:
            group += 1
            heavier = root(levels, levels.spot_other[spot])
            if levels.partner[group] == NONE:
                levels.partner[group] = heavier
            if levels.partner[group] != heavier:
                levels.spot_run[spot] = NONE
                continue
        levels.spot_run[spot] = group
        if is_source(levels, spot):
            levels.highest[group] = min(levels.highest[group], levels.spot_level[spot])
        else:
            levels.lowest[group] = max(levels.lowest[group], levels.spot_level[spot])


@kernel
def is_uneven(levels: Levels, group: int) -> bool:
    return group != NONE and levels.lowest[group] - levels.highest[group] >= MARGIN_LEVELS


@kernel
def is_high(levels: Levels, group: int, spot: int) -> bool:
    return 2 * levels.spot_level[spot] <= levels.highest[group] + levels.lowest[group]


@kernel
def pace(grid: Grid, levels: Levels, group: int, spot: int) -> int:
    """A chance that grows as the square root of the head, as Torricelli found for speed."""
    head = (levels.lowest[group] - levels.highest[group]) / CELL_LEVELS
    runny = runniness(grid, index(grid, levels.spot_x[spot], levels.spot_y[spot]))
    return int(math.sqrt(min(head / FULL_PACE_CELLS, 1.0)) * runny) + 1


@kernel
def list_spots(grid: Grid, levels: Levels) -> None:
    """List each uneven group's high sources, highest first, and some low sinks, lowest first."""
    for spot in range(levels.spot_count):
        group = levels.spot_run[spot]
        if is_uneven(levels, group) and is_source(levels, spot) and is_high(levels, group, spot):
            levels.spot_other[spot] = levels.sources[group]
            levels.sources[group] = spot
            levels.source_count[group] += 1
    for spot in range(levels.spot_count - 1, -1, -1):
        group = levels.spot_run[spot]
        if not is_uneven(levels, group) or is_source(levels, spot) or is_high(levels, group, spot):
            continue
        roll = dice(grid, levels.spot_x[spot], levels.spot_y[spot], 40 + levels.spot_kind[spot])
        if passes(roll, pace(grid, levels, group, spot)):
            levels.spot_other[spot] = levels.sinks[group]
            levels.sinks[group] = spot


@kernel
def carry(grid: Grid, x: int, y: int, top: int, to_x: int, to_y: int, cell: int) -> None:
    """Move a surface cell, and let the lighter liquid that stood on it down."""
    move(grid, x, y, to_x, to_y, cell)
    for above in range(y - 1, top - 1, -1):
        move(grid, x, above, x, above + 1, cell_at(grid, x, above))


@kernel
def make_room_above(grid: Grid, x: int, y: int, top: int) -> None:
    for above in range(top, y):
        move(grid, x, above, x, above - 1, cell_at(grid, x, above))


@kernel
def transfer(grid: Grid, levels: Levels, source: int, sink: int) -> None:
    """Earlier moves may have changed either spot, so both are looked at again."""
    x = levels.spot_x[source]
    y = levels.spot_y[source]
    to_x = levels.spot_x[sink]
    to_y = levels.spot_y[sink]
    cell = cell_at(grid, x, y) & ~DRIFT
    host = cell_at(grid, to_x, to_y)
    if cell & grid.stamp or not (is_resting_liquid(grid, cell) and is_resting_liquid(grid, host)):
        return
    if levels.spot_kind[sink] == Spot.TROUGH:
        if to_y > y and grid.density[host & KIND] < grid.density[cell & KIND]:
            move(grid, x, y, to_x, to_y, cell)
        return
    top = column_top(grid, x, y)
    if host & KIND != cell & KIND or phase_of(grid, cell_at(grid, x, top - 1)) > Phase.GAS:
        return
    level = level_at(grid, x, y, top)
    if levels.spot_kind[sink] == Spot.ABOVE:
        to_top = column_top(grid, to_x, to_y)
        head = level_at(grid, to_x, to_y, to_top) - CELL_LEVELS - level
        if head >= MARGIN_LEVELS and cell_at(grid, to_x, to_top - 1) == EMPTY:
            make_room_above(grid, to_x, to_y, to_top)
            carry(grid, x, y, top, to_x, to_y - 1, cell)
        return
    side = -1 if levels.spot_kind[sink] == Spot.LEFT else 1
    head = to_y * CELL_LEVELS - level
    if head >= MARGIN_LEVELS and cell_at(grid, to_x + side, to_y) == EMPTY:
        jet = math.sqrt(head / CELL_LEVELS) * 0.7 * runniness(grid, index(grid, x, y)) / CERTAIN
        carry(grid, x, y, top, to_x + side, to_y, with_drift(cell, side * min(int(jet), DRIFT_MAX)))


@kernel
def level(grid: Grid, levels: Levels) -> None:
    find_bodies(grid, levels)
    group_spots(levels)
    list_spots(grid, levels)
    for group in range(2 * levels.run_count):
        source = levels.sources[group]
        sink = levels.sinks[group]
        if source == NONE:
            continue
        touch(grid, levels.spot_x[source], levels.spot_y[source])
        share = pace(grid, levels, group, source) / CERTAIN
        for _ in range(int(levels.source_count[group] * share) + 1):
            if source == NONE or sink == NONE:
                break
            transfer(grid, levels, source, sink)
            source = levels.spot_other[source]
            sink = levels.spot_other[sink]
