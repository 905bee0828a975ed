"""Decides, from a body's groups, which of its cells are held, and where it glugs."""

from ..kernel import kernel
from .bodies import NONE, Mark, Spot, root
from .cell import HELD
from .chances import Chance
from .groups import (
    VENT_CELLS,
    WIDEST_MOUTH,
    Groups,
    body_of,
    hangs,
    is_at_surface,
    is_mouth,
    site_of,
)
from .liquids import runniness
from .pockets import Space
from .site import Site, site
from .state import Grid, cell_at, index
from .suction import glug, hold, hold_round

GLUG_TICKS, FORCED_GLUG_TICKS, LARGEST_GLUG = 24, 14, 8


@kernel
def let_go(grid: Grid, groups: Groups) -> None:
    """Cells are left as if they had moved in the last tick, for `wake_the_freed` to find."""
    for run in range(groups.run_count):
        body = root(groups, run)
        if groups.marks[body] & Mark.HELD and not groups.is_pinned[body]:
            first = index(grid, 0, groups.run_y[run])
            for at in range(first + groups.run_left[run], first + groups.run_right[run] + 1):
                if cell_at(grid, at).stamp == HELD:
                    grid.cells[at] = cell_at(grid, at).but(stamp=HELD - grid.stamp).bits


@kernel
def wake_the_freed(grid: Grid, groups: Groups) -> None:
    """And what is pinned, which has to see the current end."""
    for run in range(groups.run_count):
        if groups.is_pinned[root(groups, run)]:
            site(grid, groups.run_left[run], groups.run_y[run]).stay_awake()
        if groups.marks[root(groups, run)] & Mark.HELD:
            for x in range(groups.run_left[run], groups.run_right[run] + 1):
                here = site(grid, x, groups.run_y[run])
                if here.cell.stamp == HELD - grid.stamp:
                    here.stay_awake()


@kernel
def is_confined(groups: Groups, body: int) -> bool:
    """Whether its main surface is not simply the top of it. A current would take it to be."""
    return hangs(groups, body, groups.main[body])


@kernel
def may_be_carried(groups: Groups, body: int) -> bool:
    """Not if a current would take away what holds it up."""
    group = 2 * body
    while group != NONE:
        is_open_air = groups.pocket[group] == Space.OPEN
        matters = (groups.mouths[group] > 0 and is_open_air) or group == groups.main[body]
        if matters and hangs(groups, body, group):
            return False
        group = groups.sibling[group]
    return True


@kernel
def hold_bodies(grid: Grid, groups: Groups) -> None:
    """What stands above a body's main surface, its other surfaces, and the mouths that hang."""
    for run in range(groups.run_count):
        body, y = root(groups, run), groups.run_y[run]
        if y < groups.surface_bottom[groups.main[body]] - 1 and is_confined(groups, body):
            for x in range(groups.run_left[run], groups.run_right[run] + 1):
                if not is_at_surface(site(grid, x, y), groups.pocket[groups.airiest[body]]):
                    hold(site(grid, x, y))
    for spot in range(groups.spot_count):
        body, group = body_of(groups, spot), groups.spot_group[spot]
        if group == NONE or groups.is_pinned[body]:
            continue
        here, kind = site_of(grid, groups, spot), groups.spot_kind[spot]
        if kind == Spot.TOP:
            if group != groups.main[body] and groups.mouths[group] <= WIDEST_MOUTH:
                hold(here)
                hold(here.look(0, 1))  # or a step in it would leak at the corner
        elif hangs(groups, body, group) and is_mouth(grid, groups, spot):
            hold_round(outside(here, kind))


@kernel
def outside(mouth: Site, kind: int) -> Site:
    return mouth.look(0, 1) if kind == Spot.BELOW else mouth.look(-1 if kind == Spot.LEFT else 1, 0)


@kernel
def is_bubbling(groups: Groups, body: int) -> bool:
    """Whether it has bubbles in it, or a mouth that is about to let one in."""
    group = 2 * body
    while group != NONE and not (groups.mouths[group] and hangs(groups, body, group)):
        group = groups.sibling[group]
    return group != NONE or groups.has_bubbles[body] != 0


@kernel
def glug_bodies(grid: Grid, groups: Groups) -> None:
    for body in range(groups.run_count):
        group = 2 * body if groups.parent[body] == body and not groups.is_pinned[body] else NONE
        while group != NONE:
            if groups.mouths[group] and hangs(groups, body, group):
                glug_at(grid, groups, group)
            group = groups.sibling[group]


@kernel
def glug_at(grid: Grid, groups: Groups, group: int) -> None:
    """Unless a higher surface drives liquid out of the mouth, as in a siphon."""
    mouth, kind = site_of(grid, groups, groups.mouth[group]), groups.spot_kind[groups.mouth[group]]
    if groups.surface_top[group] < mouth.y or mouth.cell.stamp != HELD:
        return
    mouth.stay_awake()
    is_forced = mouth.y + VENT_CELLS // 2 <= groups.floor[group]  # as from the top of a bell
    period = FORCED_GLUG_TICKS if is_forced else GLUG_TICKS
    if grid.tick % period != 1 or not mouth.happens(runniness(mouth), Chance.GLUG):
        return
    radius = min((groups.mouths[group] + 4) // 2, LARGEST_GLUG)
    glug(mouth, outside(mouth, kind), radius + 2 * int(is_forced))
