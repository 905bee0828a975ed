"""Connected liquid finds one level.

Pressure crosses a lake far faster than a cell can, so this is the one rule that is not local:
cells leave a body where it stands above its mean level, and as many appear where it lies below.
Every such move lowers the liquid's energy, which is why it always comes to rest.
"""

import math

from ..common.chance import CERTAIN
from ..kernel import I32, entry, kernel
from .bodies import (
    CELL_LEVELS,
    NONE,
    Bodies,
    Spot,
    depth_under_lighter,
    find_bodies,
    is_open,
    is_resting_liquid,
    level_at,
    root,
)
from .cell import MAX_DRIFT, Cell
from .chances import Chance
from .currents import News, may_start, tell
from .falling import can_displace
from .films import run_off
from .liquids import runniness
from .material import Phase
from .site import Site, site
from .state import Grid

LEVELLING_TICKS = 2  # it runs once in this many
MARGIN_LEVELS = 4  # more than rounding can add up to
PACE = 0.275  # cells that a surface moves each time, at a difference in level of one cell
MAX_PACE = 5.0
YIELD_CELLS = 10
CURRENT_HEAD = 4  # cells; a body that is more uneven than this starts a current
SLURRY_ROWS, SLURRY_REACH, SLURRY_GRAINS = 8, 7, 4
FAR = 1 << 28
MOST_MEMBERS = 1 << 17  # so that their sum fits an int


class Levels(Bodies):
    """Each body makes two groups: its free surface, and its floor on a heavier liquid."""

    spot_group: I32
    spot_next: I32  # in its group's list of sources or of sinks

    highest: I32
    lowest: I32
    partner: I32
    level_sum: I32  # in whole cells
    members: I32
    sources: I32  # the first spot of a list
    sinks: I32


@entry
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
    drain_films(grid, levels)
    return True


@kernel
def is_source(levels: Levels, spot: int) -> bool:
    return levels.spot_kind[spot] <= Spot.CREST


@kernel
def is_at_brink(levels: Levels, spot: int) -> bool:
    return levels.spot_kind[spot] in (Spot.LEFT_BRINK, Spot.RIGHT_BRINK)


@kernel
def site_of(grid: Grid, levels: Levels, spot: int) -> Site:
    return site(grid, levels.spot_x[spot], levels.spot_y[spot])


@kernel
def group_spots(levels: Levels) -> None:
    """Put each spot in its group, and find each group's extremes."""
    for group in range(2 * levels.run_count):
        levels.highest[group], levels.lowest[group] = FAR, -FAR
        levels.partner[group], levels.sources[group], levels.sinks[group] = NONE, NONE, NONE
        levels.level_sum[group], levels.members[group] = 0, 0
    for spot in range(levels.spot_count):
        if is_at_brink(levels, spot):
            levels.spot_group[spot] = NONE
            continue
        group = 2 * root(levels, levels.spot_run[spot])
        if levels.spot_kind[spot] in (Spot.CREST, Spot.TROUGH):
            group += 1
            heavier = root(levels, levels.spot_run_below[spot])
            if levels.partner[group] == NONE:
                levels.partner[group] = heavier
            if levels.partner[group] != heavier:
                levels.spot_group[spot] = NONE
                continue
        levels.spot_group[spot] = group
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
def weight(levels: Levels, spot: int) -> float:
    """How far a source stands above its group's mean level, or a sink lies below it: 0 to 1."""
    group = levels.spot_group[spot]
    highest, lowest = levels.highest[group], levels.lowest[group]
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
        group = levels.spot_group[spot]
        if is_uneven(levels, group) and is_source(levels, spot) and weight(levels, spot) > 0:
            levels.spot_next[spot], levels.sources[group] = levels.sources[group], spot
    for spot in range(levels.spot_count - 1, -1, -1):
        group = levels.spot_group[spot]
        if not is_source(levels, spot) and is_uneven(levels, group) and weight(levels, spot) > 0:
            levels.spot_next[spot], levels.sinks[group] = levels.sinks[group], spot


@kernel
def drain_films(grid: Grid, levels: Levels) -> None:
    """Those that are level, and so would otherwise lie still."""
    for spot in range(levels.spot_count):
        if is_at_brink(levels, spot):
            end, body = site_of(grid, levels, spot), root(levels, levels.spot_run[spot])
            if is_resting_liquid(end) and not is_uneven(levels, 2 * body):
                run_off(end, -1 if levels.spot_kind[spot] == Spot.LEFT_BRINK else 1)


@kernel
def is_slurry(top: Site) -> bool:
    """Whether grains are sinking thickly under a surface. They damp it, so levelling will do."""
    grains = 0
    for down in range(min(SLURRY_ROWS, top.grid.height - top.y)):
        for across in range(
            max(-SLURRY_REACH, -top.x), min(SLURRY_REACH + 1, top.grid.width - top.x)
        ):
            there = top.look(across, down)
            grains += int(there.phase == Phase.POWDER and there.cell.speed != 0)
    return grains >= SLURRY_GRAINS


@kernel
def total_weight(levels: Levels, spot: int) -> float:
    total = 0.0
    while spot != NONE:
        total += weight(levels, spot)
        spot = levels.spot_next[spot]
    return total


@kernel
def even_out(grid: Grid, levels: Levels, group: int) -> None:
    """Move cells at even steps along both lists, so that a surface stays smooth as it sinks."""
    source, sink = levels.sources[group], levels.sinks[group]
    supply, demand = total_weight(levels, source), total_weight(levels, sink)
    top = site_of(grid, levels, source)
    top.stay_awake()
    # The pace grows as the square root of the head, as Torricelli found. A thick liquid lags
    # behind that, but less so under a greater head.
    head = (levels.lowest[group] - levels.highest[group]) / CELL_LEVELS
    if head >= CURRENT_HEAD and may_start(top) and not is_slurry(top):
        tell(top, News.STARTS)
        return
    flow = min(PACE * math.sqrt(head * supply * demand), MAX_PACE * min(supply, demand))
    flow *= min(runniness(top) / CERTAIN * (1 + head / YIELD_CELLS), 1.0)
    count = int(flow + top.pick(256, Chance.LEVEL_COUNT) / 256)
    source_phase = top.pick(1024, Chance.LEVEL_SOURCE) / 1024
    sink_phase = top.pick(1024, Chance.LEVEL_SINK) / 1024
    supplied, demanded = weight(levels, source), weight(levels, sink)
    for n in range(count):
        while supplied * count <= supply * (n + source_phase):
            source = levels.spot_next[source]
            supplied += weight(levels, source)
        while demanded * count <= demand * (n + sink_phase):
            sink = levels.spot_next[sink]
            demanded += weight(levels, sink)
        transfer(grid, levels, source, sink)


@kernel
def transfer(grid: Grid, levels: Levels, source: int, sink: int) -> None:
    """Earlier moves may have changed either spot, so both are looked at again.

    Each spot then follows the surface, so that it can be used more than once.
    """
    giver, host = site_of(grid, levels, source), site_of(grid, levels, sink)
    if not (is_resting_liquid(giver) and is_resting_liquid(host)):
        return
    if levels.spot_kind[sink] == Spot.TROUGH:
        if host.y > giver.y and can_displace(giver, host) and not giver.has_moved:
            giver.move(host.x - giver.x, host.y - giver.y, giver.cell.stopped)
        return
    depth = depth_under_lighter(giver)
    is_free = levels.spot_kind[source] == Spot.LID or is_open(giver.look(0, -depth - 1))
    if host.kind != giver.kind or not is_free or giver.has_moved or any_moved_on(giver, depth):
        return
    if levels.spot_kind[sink] == Spot.ABOVE:
        moved = raise_surface(giver, depth, host)
        levels.spot_y[sink] -= int(moved)
    else:
        way = -1 if levels.spot_kind[sink] == Spot.LEFT else 1
        is_supported = not host.look(way, 1).is_empty
        moved = push_out(giver, depth, host, way, is_supported)
        levels.spot_x[sink] += way * int(moved and is_supported)
    if moved and giver.look(0, 1).kind == giver.kind:
        levels.spot_y[source] += 1


@kernel
def any_moved_on(here: Site, depth: int) -> bool:
    """Whether any of the cells that stand on this one has had its move in this tick."""
    found = False
    for up in range(1, depth + 1):
        found |= here.look(0, -up).has_moved
    return found


@kernel
def carry(giver: Site, depth: int, end: Site, cell: Cell) -> None:
    """Move a surface cell, and let the lighter liquid that stood on it down."""
    giver.move(end.x - giver.x, end.y - giver.y, cell)
    for up in range(1, depth + 1):
        lighter = giver.look(0, -up)
        lighter.move(0, 1, lighter.cell)


@kernel
def make_room_above(here: Site, depth: int) -> None:
    """Lift the cells that stand on this one by one cell."""
    for up in range(depth, 0, -1):
        lighter = here.look(0, -up)
        lighter.move(0, -1, lighter.cell)


@kernel
def raise_surface(giver: Site, depth: int, host: Site) -> bool:
    host_depth = depth_under_lighter(host)
    head = level_at(host, host_depth) - CELL_LEVELS - level_at(giver, depth)
    has_room = host.look(0, -host_depth - 1).is_empty and not any_moved_on(host, host_depth)
    if head < MARGIN_LEVELS or not has_room:
        return False
    make_room_above(host, host_depth)
    carry(giver, depth, host.look(0, -1), giver.again().cell.but(drift=0))
    return True


@kernel
def push_out(giver: Site, depth: int, host: Site, way: int, is_supported: bool) -> bool:
    """Sideways: as a front along the ground, or as a jet where it leaves an edge."""
    end, head = host.look(way, 0), host.y * CELL_LEVELS - level_at(giver, depth)
    if head < MARGIN_LEVELS or not end.is_empty:
        return False
    drift = 0
    if host.look(0, 1).phase > Phase.LIQUID:
        jet = math.sqrt(head / CELL_LEVELS) * 0.7 * runniness(giver) / CERTAIN
        drift = way * min(int(jet), MAX_DRIFT)
    elif not is_supported:
        return False
    carry(giver, depth, end, giver.cell.but(drift=drift))
    return True
