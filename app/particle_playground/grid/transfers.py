"""Moves one cell of a liquid from a spot where it stands high to one where it lies low."""

import math

from ..common.chance import CERTAIN
from ..kernel import kernel
from .bodies import CELL_LEVELS, Spot, depth_under_lighter, is_open, is_resting_liquid, level_at
from .cell import DROPPING_SPEED, MAX_DRIFT, MAX_SPEED, Cell
from .falling import can_displace
from .groups import Groups, site_of
from .liquids import runniness
from .material import Phase
from .pockets import is_room
from .pressures import CELL_PRESSURE, add_air, pressure_in, stiffness
from .site import Site
from .state import Grid

MARGIN_LEVELS = 4  # more than rounding can add up to
WATER_DENSITY = 1000
TORRICELLI = 0.6  # cells that liquid goes between two levellings, under a head of one cell


@kernel
def pressure_levels(liquid: Site, pocket: int, is_source: bool) -> int:
    """A pocket's pressure half-way through a move, as a height of this liquid."""
    half = stiffness(liquid.grid, pocket) // 2 + 1
    pressure = pressure_in(liquid.grid, pocket) + (-half if is_source else half)
    return pressure // (CELL_PRESSURE // CELL_LEVELS) * WATER_DENSITY // max(liquid.density, 1)


@kernel
def transfer(grid: Grid, levels: Groups, source: int, sink: int, is_between_pockets: bool) -> None:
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
    behind, ahead, level = (
        levels.spot_pocket[source],
        levels.spot_pocket[sink],
        level_at(giver, depth),
    )
    if is_between_pockets:
        if behind == ahead:
            return
        level += pressure_levels(giver, ahead, False) - pressure_levels(giver, behind, True)
    if levels.spot_kind[sink] == Spot.BELOW:
        moved = pour_out(giver, depth, level, host)
    elif levels.spot_kind[sink] == Spot.ABOVE:
        moved = raise_surface(giver, depth, level, host)
        levels.spot_y[sink] -= int(moved)
    else:
        way = -1 if levels.spot_kind[sink] == Spot.LEFT else 1
        is_supported = not host.look(way, 1).is_empty
        moved = push_out(giver, depth, level, host, way, is_supported)
        levels.spot_x[sink] += way * int(moved and is_supported)
    if moved and is_between_pockets:
        add_air(grid, behind, -stiffness(grid, behind))
        add_air(grid, ahead, stiffness(grid, ahead))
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
def raise_surface(giver: Site, depth: int, level: int, host: Site) -> bool:
    host_depth = depth_under_lighter(host)
    head = level_at(host, host_depth) - CELL_LEVELS - level
    has_room = host.look(0, -host_depth - 1).is_empty and not any_moved_on(host, host_depth)
    if head < MARGIN_LEVELS or not has_room:
        return False
    make_room_above(host, host_depth)
    carry(giver, depth, host.look(0, -1), giver.again().cell.but(drift=0))
    return True


@kernel
def pour_out(giver: Site, depth: int, level: int, host: Site) -> bool:
    """Downwards, from a mouth that hangs."""
    head, end = (host.y + 1) * CELL_LEVELS - level, host.look(0, 1)
    if head < MARGIN_LEVELS:
        return False
    reach = TORRICELLI * math.sqrt(head / CELL_LEVELS)
    for _ in range(int(reach) + 1):
        if end.is_empty:
            speed = min(max(int(2 * reach) - 3, DROPPING_SPEED), MAX_SPEED)
            carry(giver, depth, end, giver.cell.but(speed=speed, drift=0))
            return True
        if not is_room(host.grid, end.cell):
            break
        end = end.look(0, 1)
    return False


@kernel
def push_out(giver: Site, depth: int, level: int, host: Site, way: int, is_supported: bool) -> bool:
    """Sideways: as a front along the ground, or as a jet where it leaves an edge."""
    end, head = host.look(way, 0), host.y * CELL_LEVELS - level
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
