"""A tick of the air as a list of phases, and the ways to set it going."""

import math

from ..grid.currents import BLOCK, block_at
from ..grid.masks import holds, largest_part, opening_across, opening_down
from ..grid.site import site_at
from ..grid.state import Grid, inside
from ..grid.tiles import tile_at, tile_row, wake
from ..grid.wind import place_in_block
from ..kernel import I32, State, entry, kernel, schedule
from .erosion import erode
from .region import connect, find_region, note_lively, room_in
from .state import FASTEST_WIND, Airs, Work, clipped
from .swirl import swirl
from .waves import spread_waves

STALL = 0.5  # of its speed: more crosswind weakens it, or it would spin an eddy ever faster
FAN_SHARE = 0.8  # of the way to its speed that a fan brings its air in a tick


class Blades(State):
    places: I32  # of every fan, end to end, as indices into the grid's arrays


@entry
def prepare(grid: Grid, air: Airs) -> None:
    find_region(grid, air)


@schedule
def move_air(grid: Grid, air: Airs) -> None:
    swirl(grid, air)
    spread_waves(grid, air)


@entry
def blow(grid: Grid, air: Airs) -> None:
    erode(grid, air)
    note_lively(grid, air)
    grid.any_gassy = 0


@entry
def feel_blasts(grid: Grid, air: Airs) -> None:
    find_region(grid, air)
    note_lively(grid, air)
    grid.any_gassy = 0


@entry
def resume(grid: Grid, air: Airs) -> None:
    """Work out, from the wind and the masks of a saved world, all that follows from them."""
    for top in range(0, grid.height, BLOCK):
        for left in range(0, grid.width, BLOCK):
            at = block_at(grid, left, top)
            connect(grid, air, at)
            if grid.airy[at]:
                air.worked[tile_at(grid, left, top)] = Work.STALE
                air.worked_rows[tile_row(top)], air.any_worked = 1, 1
            if grid.wind_across[at] | grid.wind_down[at] | air.wave[at] | grid.fumes[at]:
                enlivened(grid, air, left, top)


@entry
def stir_air(
    grid: Grid, air: Airs, x: float, y: float, radius: float, vx: float, vy: float
) -> None:
    """Air in the middle of a disc takes a velocity; towards its rim, less of it."""
    reach = radius + BLOCK / 2
    for top in range(first_block(y - reach), min(math.floor(y + reach), grid.height), BLOCK):
        for left in range(first_block(x - reach), min(math.floor(x + reach), grid.width), BLOCK):
            dx, dy = left + BLOCK / 2 - x, top + BLOCK / 2 - y
            share = min(2 - 2 * math.sqrt(dx * dx + dy * dy) / (reach + 1), 1.0)
            members = members_at(grid, left, top)
            if share > 0 and is_within(members, x - left, y - top, radius):
                urge(grid, air, left, top, members, vx, vy, share)
                wake(grid, left, top)
    note_lively(grid, air)


@kernel
def first_block(place: float) -> int:
    return math.floor(min(max(place, 0.0), 1e6)) // BLOCK * BLOCK


@kernel
def is_within(members: int, x: float, y: float, radius: float) -> bool:
    """Whether a disc, placed from a block's corner, holds any of its air."""
    found = False
    for n in range(BLOCK * BLOCK):
        dx, dy = n % BLOCK - math.floor(x), n // BLOCK - math.floor(y)
        found |= holds(members, n) and dx * dx + dy * dy <= radius * radius
    return found


@entry
def run_fan(
    grid: Grid, air: Airs, blades: Blades, start: int, stop: int, vx: float, vy: float
) -> None:
    """Its places are in the order of their blocks."""
    last, members, blowing = -1, 0, 0
    for n in range(start, stop):
        here = site_at(grid, blades.places[n])
        left, top = here.x - here.x % BLOCK, here.y - here.y % BLOCK
        if block_at(grid, left, top) != last:
            last, members, blowing = block_at(grid, left, top), members_at(grid, left, top), 0
        if not blowing and holds(members, place_in_block(here.x, here.y)):
            # It pushes only along itself. To hold the air straight would pin an eddy to its tip.
            across = (grid.wind_across[last] + grid.wind_across[last + 1]) / 2
            down = (grid.wind_down[last] + grid.wind_down[last + grid.block_stride]) / 2
            lack = 1 - (across * vx + down * vy) / (vx * vx + vy * vy + 1)
            cross = (across * vy - down * vx) / (vx * vx + vy * vy + 1)
            lack = min(max(lack - max(abs(cross) - STALL, 0.0), 0.0), 1.0)
            urge(grid, air, left, top, members, across + vx * lack, down + vy * lack, FAN_SHARE)
            blowing = 1


@kernel
def members_at(grid: Grid, left: int, top: int) -> int:
    """Of a block that may not have been surveyed, or may lie outside the world."""
    if not inside(grid, left, top):
        return 0
    room, _ = room_in(grid, left, top)
    return largest_part(room)


@kernel
def urge(
    grid: Grid, air: Airs, left: int, top: int, members: int, vx: float, vy: float, share: float
) -> None:
    """Bring the wind through a block's open faces some of the way to a velocity."""
    for far in (0, 1):
        x, y = left + far * BLOCK, top + far * BLOCK
        beside = members_at(grid, left + (2 * far - 1) * BLOCK, top)
        if opening_across(members, beside) if far else opening_across(beside, members):
            at = enlivened(grid, air, x, top)
            grid.wind_across[at] = urged(grid.wind_across[at], vx, share)
        beside = members_at(grid, left, top + (2 * far - 1) * BLOCK)
        if opening_down(members, beside) if far else opening_down(beside, members):
            at = enlivened(grid, air, left, y)
            grid.wind_down[at] = urged(grid.wind_down[at], vy, share)


@kernel
def urged(speed: int, wanted: float, share: float) -> int:
    return clipped(speed + int((wanted - speed) * share), FASTEST_WIND)


@kernel
def enlivened(grid: Grid, air: Airs, x: int, y: int) -> int:
    """Returns the block."""
    air.lively[tile_at(grid, x, y)], air.lively_rows[tile_row(y)], air.any_lively = 1, 1, 1
    return block_at(grid, x, y)
