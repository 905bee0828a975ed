"""Connected liquid finds one level.

Pressure crosses a lake far faster than a cell can, so this is the one rule that is not local:
cells leave a body where it stands above its mean level, and as many appear where it lies below.
Every such move lowers the liquid's energy, which is why it always comes to rest.
"""

import math

from ..chance import CERTAIN
from ..kernel import I32, kernel
from .bodies import (
    CELL_LEVELS,
    NONE,
    Bodies,
    Spot,
    column_top,
    find_bodies,
    is_open,
    is_resting_liquid,
    level_at,
    root,
)
from .cell import DRIFT, DRIFT_MAX, EMPTY, KIND, with_drift
from .material import Phase
from .motion import can_displace, runniness
from .state import Grid, cell_at, dice, index, move, phase_of, touch

LEVELLING_TICKS = 2  # it runs once in this many
MARGIN_LEVELS = 4  # more than rounding can add up to
PACE = 0.275  # cells that a surface moves each time, at a difference in level of one cell
MAX_PACE = 5.0
YIELD_CELLS = 10
FAR = 1 << 28
MOST_MEMBERS = 1 << 17  # so that their sum fits an int


class Levels(Bodies):
    """Each body makes two groups: its free surface, and its floor on a heavier liquid."""

    highest: I32
    lowest: I32
    partner: I32
    level_sum: I32  # in whole cells
    members: I32
    sources: I32  # the first spot of a list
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
        levels.level_sum[group] = 0
        levels.members[group] = 0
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
        if levels.members[group] < MOST_MEMBERS and levels.spot_kind[spot] != Spot.LID:
            levels.level_sum[group] += levels.spot_level[spot] // CELL_LEVELS
            levels.members[group] += 1
        if is_source(levels, spot):
            levels.highest[group] = min(levels.highest[group], levels.spot_level[spot])
        else:
            levels.lowest[group] = max(levels.lowest[group], levels.spot_level[spot])


@kernel
def is_uneven(levels: Levels, group: int) -> bool:
    return group != NONE and levels.lowest[group] - levels.highest[group] >= MARGIN_LEVELS


@kernel
def weight(levels: Levels, group: int, spot: int) -> float:
    """How far a source stands above its group's mean level, or a sink lies below it: 0 to 1."""
    highest = levels.highest[group]
    lowest = levels.lowest[group]
    if levels.spot_kind[spot] == Spot.LID:
        return float(levels.spot_level[spot] == highest)
    mean = levels.level_sum[group] / levels.members[group] * CELL_LEVELS
    slack = (lowest - highest) / 8  # so that the two extremes always count
    mean = min(max(mean, highest + slack), lowest - slack)
    extreme = highest if is_source(levels, spot) else lowest
    return (levels.spot_level[spot] - mean) / (extreme - mean)


@kernel
def list_spots(levels: Levels) -> None:
    """List each uneven group's sources, highest first, and its sinks, lowest first."""
    for spot in range(levels.spot_count):
        group = levels.spot_run[spot]
        if is_uneven(levels, group) and is_source(levels, spot) and weight(levels, group, spot) > 0:
            levels.spot_other[spot] = levels.sources[group]
            levels.sources[group] = spot
    for spot in range(levels.spot_count - 1, -1, -1):
        group = levels.spot_run[spot]
        if is_source(levels, spot) or not is_uneven(levels, group):
            continue
        if weight(levels, group, spot) > 0:
            levels.spot_other[spot] = levels.sinks[group]
            levels.sinks[group] = spot


@kernel
def total_weight(levels: Levels, group: int, spot: int) -> float:
    total = 0.0
    for _ in range(levels.spot_count):
        if spot == NONE:
            break
        total += weight(levels, group, spot)
        spot = levels.spot_other[spot]
    return total


@kernel
def carry(grid: Grid, x: int, y: int, top: int, to_x: int, to_y: int, cell: int) -> None:
    """Move a surface cell, and let the lighter liquid that stood on it down."""
    move(grid, x, y, to_x, to_y, cell)
    for above in range(y - 1, top - 1, -1):
        move(grid, x, above, x, above + 1, cell_at(grid, x, above))


@kernel
def has_moved(grid: Grid, x: int, top: int, bottom: int) -> bool:
    """Whether any cell of a column has had its move in this tick."""
    cells = 0
    for y in range(top, bottom + 1):
        cells |= cell_at(grid, x, y)
    return cells & grid.stamp != 0


@kernel
def make_room_above(grid: Grid, x: int, y: int, top: int) -> None:
    for above in range(top, y):
        move(grid, x, above, x, above - 1, cell_at(grid, x, above))


@kernel
def raise_surface(grid: Grid, levels: Levels, sink: int, x: int, y: int, top: int) -> bool:
    to_x = levels.spot_x[sink]
    to_y = levels.spot_y[sink]
    to_top = column_top(grid, to_x, to_y)
    head = level_at(grid, to_x, to_y, to_top) - CELL_LEVELS - level_at(grid, x, y, top)
    if head < MARGIN_LEVELS or cell_at(grid, to_x, to_top - 1) != EMPTY:
        return False
    if has_moved(grid, to_x, to_top, to_y - 1):
        return False
    make_room_above(grid, to_x, to_y, to_top)
    carry(grid, x, y, top, to_x, to_y - 1, cell_at(grid, x, y) & ~DRIFT)
    levels.spot_y[sink] = to_y - 1
    return True


@kernel
def push_out(grid: Grid, levels: Levels, sink: int, x: int, y: int, top: int) -> bool:
    """Sideways: as a front along the ground, or as a jet where it leaves an edge."""
    side = -1 if levels.spot_kind[sink] == Spot.LEFT else 1
    to_x = levels.spot_x[sink] + side
    to_y = levels.spot_y[sink]
    head = to_y * CELL_LEVELS - level_at(grid, x, y, top)
    if head < MARGIN_LEVELS or cell_at(grid, to_x, to_y) != EMPTY:
        return False
    cell = cell_at(grid, x, y) & ~DRIFT
    supported = cell_at(grid, to_x, to_y + 1) != EMPTY
    if phase_of(grid, cell_at(grid, to_x - side, to_y + 1)) > Phase.LIQUID:
        jet = math.sqrt(head / CELL_LEVELS) * 0.7 * runniness(grid, index(grid, x, y)) / CERTAIN
        cell = with_drift(cell, side * min(int(jet), DRIFT_MAX))
    elif not supported:
        return False
    carry(grid, x, y, top, to_x, to_y, cell)
    if supported:
        levels.spot_x[sink] = to_x
    return True


@kernel
def transfer(grid: Grid, levels: Levels, source: int, sink: int) -> None:
    """Earlier moves may have changed either spot, so both are looked at again.

    Each spot then follows the surface, so that it can be used more than once.
    """
    x = levels.spot_x[source]
    y = levels.spot_y[source]
    to_y = levels.spot_y[sink]
    cell = cell_at(grid, x, y)
    host = cell_at(grid, levels.spot_x[sink], to_y)
    if not (is_resting_liquid(grid, cell) and is_resting_liquid(grid, host)):
        return
    if levels.spot_kind[sink] == Spot.TROUGH:
        if to_y > y and can_displace(grid, cell, host) and not cell & grid.stamp:
            move(grid, x, y, levels.spot_x[sink], to_y, cell & ~DRIFT)
        return
    top = column_top(grid, x, y)
    is_free = levels.spot_kind[source] == Spot.LID or is_open(grid, cell_at(grid, x, top - 1))
    if host & KIND != cell & KIND or not is_free or has_moved(grid, x, top, y):
        return
    if levels.spot_kind[sink] == Spot.ABOVE:
        moved = raise_surface(grid, levels, sink, x, y, top)
    else:
        moved = push_out(grid, levels, sink, x, y, top)
    if moved and cell_at(grid, x, y + 1) & KIND == cell & KIND:
        levels.spot_y[source] = y + 1


@kernel
def even_out(grid: Grid, levels: Levels, group: int) -> None:
    """Move cells at even steps along both lists, so that a surface stays smooth as it sinks."""
    source = levels.sources[group]
    sink = levels.sinks[group]
    supply = total_weight(levels, group, source)
    demand = total_weight(levels, group, sink)
    x = levels.spot_x[source]
    y = levels.spot_y[source]
    touch(grid, x, y)
    # The pace grows as the square root of the head, as Torricelli found. A thick liquid lags
    # behind that, but less so under a greater head.
    head = (levels.lowest[group] - levels.highest[group]) / CELL_LEVELS
    flow = min(PACE * math.sqrt(head * supply * demand), MAX_PACE * min(supply, demand))
    flow *= min(runniness(grid, index(grid, x, y)) / CERTAIN * (1 + head / YIELD_CELLS), 1.0)
    roll = dice(grid, x, y, 40)
    count = int(flow + (roll & 255) / 256)
    supplied = weight(levels, group, source)
    demanded = weight(levels, group, sink)
    for n in range(count):
        for _ in range(levels.spot_count):
            if supplied * count > supply * (n + (roll >> 8 & 1023) / 1024):
                break
            source = levels.spot_other[source]
            supplied += weight(levels, group, source)
        for _ in range(levels.spot_count):
            if demanded * count > demand * (n + (roll >> 18 & 1023) / 1024):
                break
            sink = levels.spot_other[sink]
            demanded += weight(levels, group, sink)
        transfer(grid, levels, source, sink)


@kernel
def level(grid: Grid, levels: Levels, everywhere: bool) -> bool:
    """Returns False, having done nothing, if `everywhere` has more liquid than it can track."""
    find_bodies(grid, levels, everywhere)
    if everywhere and max(levels.run_count, levels.spot_count) == levels.capacity:
        return False
    group_spots(levels)
    list_spots(levels)
    for group in range(2 * levels.run_count):
        if levels.sources[group] != NONE:
            even_out(grid, levels, group)
    return True
