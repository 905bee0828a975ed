"""Connected liquid finds one level.

Pressure crosses a lake far faster than a cell can, so this is the one rule that is not local:
cells leave a body where it stands above its mean level, and as many appear where it lies below.
Every such move lowers the liquid's energy, which is why it always comes to rest.
"""

import math

from ..common.chance import CERTAIN
from ..kernel import I32, entry, kernel
from .bodies import CELL_LEVELS, NONE, Spot, find_bodies, is_resting_liquid, root
from .bubbles import Edges, find_bubbles, raise_bubbles
from .chances import Chance
from .currents import News, tell
from .films import run_off
from .groups import (
    FAR,
    Groups,
    body_of,
    hangs,
    has_several,
    is_mouth,
    is_sucked_up,
    site_of,
    sort_by_air,
)
from .holding import glug_bodies, hold_bodies, is_bubbling, let_go, may_be_carried, wake_the_freed
from .liquids import runniness
from .pockets import Pockets, Space, find_pockets
from .pressures import boil_and_condense, weigh_steam
from .starting import starts_by_slumping
from .state import Grid
from .transfers import MARGIN_LEVELS, TORRICELLI, pressure_levels, transfer

LEVELLING_TICKS = 2  # it runs once in this many
PACE = 0.275  # cells that a surface moves each time, at a difference in level of one cell
MAX_PACE = 5.0
YIELD_CELLS = 10
CURRENT_HEAD = 4  # cells; a body that is more uneven than this starts a current
CRATER_HEAD = 24  # the same while it has bubbles in it, or the first to burst would break the rest
MOST_MEMBERS = 1 << 17  # so that their sum fits an int


class Levels(Groups):
    spot_pool: I32  # the group that it is being levelled with, or NONE
    spot_next: I32  # in its group's list of sources or of sinks

    highest: I32
    lowest: I32
    partner: I32
    level_sum: I32  # in whole cells
    members: I32
    sources: I32  # the first spot of a list
    sinks: I32


@entry
def level(grid: Grid, levels: Levels, pockets: Pockets, edges: Edges, everywhere: bool) -> bool:
    """Returns False, having moved nothing, if `everywhere` has more liquid than it can track.

    In a tick that is not its own it only sees what is held, for liquid that has just been painted.
    """
    find_pockets(grid, pockets)
    find_bubbles(grid, pockets)
    find_bodies(grid, levels, pockets, everywhere)
    if everywhere and max(levels.run_count, levels.spot_count) == levels.capacity:
        return False
    is_due = grid.tick % LEVELLING_TICKS == 1
    sort_by_air(grid, levels, pockets)
    weigh_steam(grid, pockets)
    let_go(grid, levels)
    if is_due:
        boil_and_condense(grid, pockets)
        pool_by_air(grid, levels, pockets)
        even_out_all(grid, levels, is_between_pockets=False)
        drain_films(grid, levels)
        if levels.group_count > 2 * levels.run_count:
            pool_by_body(grid, levels)
            even_out_all(grid, levels, is_between_pockets=True)
    hold_bodies(grid, levels)
    if is_due:
        glug_bodies(grid, levels)
    raise_bubbles(grid, pockets, edges, may_move=is_due)
    wake_the_freed(grid, levels)
    return True


@kernel
def even_out_all(grid: Grid, levels: Levels, is_between_pockets: bool) -> None:
    list_spots(levels)
    for group in range(levels.group_count):
        if levels.sources[group] != NONE:
            even_out(grid, levels, group, is_between_pockets)


@kernel
def is_source(levels: Levels, spot: int) -> bool:
    return levels.spot_kind[spot] <= Spot.CREST


@kernel
def is_at_brink(levels: Levels, spot: int) -> bool:
    return levels.spot_kind[spot] in (Spot.LEFT_BRINK, Spot.RIGHT_BRINK)


@kernel
def empty_pools(levels: Levels) -> None:
    for group in range(levels.group_count):
        levels.highest[group], levels.lowest[group] = FAR, -FAR
        levels.partner[group], levels.sources[group], levels.sinks[group] = NONE, NONE, NONE
        levels.level_sum[group], levels.members[group] = 0, 0


@kernel
def join_pool(levels: Levels, spot: int, group: int) -> None:
    levels.spot_pool[spot] = group
    if group == NONE:
        return
    if levels.members[group] < MOST_MEMBERS and levels.spot_kind[spot] != Spot.LID:
        levels.level_sum[group] += levels.spot_level[spot] // CELL_LEVELS
        levels.members[group] += 1
    if is_source(levels, spot):
        levels.highest[group] = min(levels.highest[group], levels.spot_level[spot])
    else:
        levels.lowest[group] = max(levels.lowest[group], levels.spot_level[spot])


@kernel
def pool_by_air(grid: Grid, levels: Levels, pockets: Pockets) -> None:
    empty_pools(levels)
    for spot in range(levels.spot_count):
        join_pool(levels, spot, pool_of(grid, levels, pockets, spot))


@kernel
def pool_of(grid: Grid, levels: Levels, pockets: Pockets, spot: int) -> int:
    body, kind, group = body_of(levels, spot), levels.spot_kind[spot], levels.spot_group[spot]
    if is_at_brink(levels, spot) or levels.is_pinned[body]:
        return NONE
    if kind in (Spot.CREST, Spot.TROUGH):
        group, heavier = 2 * body + 1, root(levels, levels.spot_run_below[spot])
        if levels.partner[group] == NONE:
            levels.partner[group] = heavier
        return group if levels.partner[group] == heavier else NONE
    if kind == Spot.BELOW:
        return group if pours(grid, levels, spot) else NONE
    if group != NONE or levels.spot_pocket[spot] >= Space.FIRST_POCKET:
        return group
    if is_source(levels, spot):  # under a lid or a cranny, which air must reach for it to leave
        return NONE if is_sucked_up(levels, body) else levels.airiest[body]
    return levels.main[body]


@kernel
def pours(grid: Grid, levels: Levels, spot: int) -> bool:
    """Of an underside. Unless it hangs, it is about to fall by itself."""
    group = levels.spot_group[spot]
    if group == NONE:
        return False
    return hangs(levels, body_of(levels, spot), group) and is_mouth(grid, levels, spot)


@kernel
def pool_by_body(grid: Grid, levels: Levels) -> None:
    """For bodies that face several airs. The pressure of each now counts in its spots' levels."""
    empty_pools(levels)
    for spot in range(levels.spot_count):
        body, kind = body_of(levels, spot), levels.spot_kind[spot]
        takes_part = levels.spot_group[spot] != NONE and levels.spot_pool[spot] != NONE
        if takes_part and has_several(levels, body) and kind != Spot.LID:
            here, pocket = site_of(grid, levels, spot), levels.spot_pocket[spot]
            levels.spot_level[spot] -= pressure_levels(here, pocket, is_source(levels, spot))
            join_pool(levels, spot, 2 * body)
        else:
            join_pool(levels, spot, NONE)


@kernel
def bore(levels: Levels, body: int) -> int:
    """Of a siphon: the narrowest run of it just above where air gets at it."""
    y, narrowest = levels.air_top[levels.airiest[body]] - 2, FAR
    for run in range(levels.run_count):
        if levels.run_y[run] == y and root(levels, run) == body:
            narrowest = min(narrowest, levels.run_right[run] - levels.run_left[run] + 1)
    return narrowest


@kernel
def is_uneven(levels: Levels, group: int) -> bool:
    return group != NONE and levels.lowest[group] - levels.highest[group] >= MARGIN_LEVELS


@kernel
def weight(levels: Levels, spot: int) -> float:
    """How far a source stands above its group's mean level, or a sink lies below it: 0 to 1."""
    group = levels.spot_pool[spot]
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
        group = levels.spot_pool[spot]
        if is_uneven(levels, group) and is_source(levels, spot) and weight(levels, spot) > 0:
            levels.spot_next[spot], levels.sources[group] = levels.sources[group], spot
    for spot in range(levels.spot_count - 1, -1, -1):
        group = levels.spot_pool[spot]
        if not is_source(levels, spot) and is_uneven(levels, group) and weight(levels, spot) > 0:
            levels.spot_next[spot], levels.sinks[group] = levels.sinks[group], spot


@kernel
def drain_films(grid: Grid, levels: Levels) -> None:
    """Those that are level, and so would otherwise lie still."""
    for spot in range(levels.spot_count):
        if is_at_brink(levels, spot):
            end, body = site_of(grid, levels, spot), root(levels, levels.spot_run[spot])
            group = levels.spot_group[spot]
            if group == NONE or levels.is_pinned[body] or hangs(levels, body, group):
                continue
            if is_resting_liquid(end) and not is_uneven(levels, group):
                run_off(end, -1 if levels.spot_kind[spot] == Spot.LEFT_BRINK else 1)


@kernel
def is_out_of_level(levels: Levels, body: int, group: int) -> bool:
    """Whether a current is the way to even a group out. It is not for filling a cranny."""
    is_main = group == levels.main[body]
    least = CRATER_HEAD if is_bubbling(levels, body) else CURRENT_HEAD - 1
    is_steep = is_main and levels.floor[group] - levels.air_top[group] >= least
    return (is_steep or group == 2 * body + 1) and may_be_carried(levels, body)


@kernel
def total_weight(levels: Levels, spot: int) -> float:
    total = 0.0
    while spot != NONE:
        total += weight(levels, spot)
        spot = levels.spot_next[spot]
    return total


@kernel
def even_out(grid: Grid, levels: Levels, group: int, is_between_pockets: bool) -> None:
    """Move cells at even steps along both lists, so that a surface stays smooth as it sinks."""
    source, sink = levels.sources[group], levels.sinks[group]
    supply, demand = total_weight(levels, source), total_weight(levels, sink)
    top = site_of(grid, levels, source)
    top.stay_awake()
    # The pace grows as the square root of the head, as Torricelli found. A thick liquid lags
    # behind that, but less so under a greater head.
    head = (levels.lowest[group] - levels.highest[group]) / CELL_LEVELS
    body = body_of(levels, source)
    is_free = not is_between_pockets and is_out_of_level(levels, body, group)
    if is_free and head >= CURRENT_HEAD and starts_by_slumping(top):
        tell(top, News.STARTS)
        if top.look(0, 1).kind == top.kind:  # a block with just one row of it would pass for rain
            tell(top.look(0, 1), News.STARTS)
        return
    flow = min(PACE * math.sqrt(head * supply * demand), MAX_PACE * min(supply, demand))
    if not is_free and is_sucked_up(levels, body):
        flow = min(flow, TORRICELLI * math.sqrt(head) * bore(levels, body))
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
        transfer(grid, levels, source, sink, is_between_pockets)
