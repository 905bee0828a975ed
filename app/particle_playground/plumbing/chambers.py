"""A closed space that is being heated drives its contents up a pipe, as a moka pot does."""

from typing import NamedTuple

from ..grid.material import Phase
from ..grid.properties import DEGREE, NEVER
from ..grid.state import Grid, cell_at, index, temperature_at
from ..kernel import kernel
from .cells import LOWEST_FIRST, beside, phase_at
from .workspace import SEARCH_CELLS, Workspace, begin_search, reach, take_latest

HOT_FACE_HEAT = 20 * DEGREE  # by which a wall must outdo what it touches to count in full
FURNACE_CELLS, FURNACE_HEAT = 64, 300 * DEGREE  # how far off its heat may come from, and how hot
PRESSURE_PER_DEGREE, HIGHEST_PRESSURE = 8.0, 400.0  # in cells of water
LEAST_BOIL, BOIL_PER_FACE = 20.0, 1.5  # cells/s
COLD_CORNER = 0  # a place on the border, which is always at room temperature


class Chamber(NamedTuple):
    pressure: float  # in cells of water
    boil_rate: float  # how many cells a second it can drive out


NO_CHAMBER = Chamber(0.0, 0.0)


@kernel
def chamber_around(grid: Grid, work: Workspace, start: int) -> Chamber:
    """Flood the space around a cell. If it is vast or reaches the world's top, it is open air.

    Its pressure comes from the warmth of the whole, and from the vapour made at its hottest wall.
    """
    size, warmth, hot_faces, hottest = 0, 0.0, 0.0, COLD_CORNER
    second_row = index(grid, 0, 1)
    begin_search(work)
    reach(work, start)
    while work.frontier_size:
        at = take_latest(work)
        size += 1
        if at < second_row or size == SEARCH_CELLS:
            return NO_CHAMBER
        warmth += temperature_at(grid, at)
        for way in LOWEST_FIRST:
            other = beside(grid, at, way)
            is_solid = phase_at(grid, other) == Phase.SOLID
            is_wall = is_solid and not cell_at(grid, other).is_enclosed
            if is_wall or grid.plate[other]:
                hottest = hotter(grid, hottest, other)
                hot_faces += min(max((grid.heat[other] - grid.heat[at]) / HOT_FACE_HEAT, 0.0), 1.0)
            if not is_solid:
                reach(work, other)
    if hottest == COLD_CORNER or not is_being_heated(grid, hottest):
        return NO_CHAMBER
    degrees = max(warmth / size + grid.heat[hottest], 0.0) / DEGREE
    pressure = min(degrees * PRESSURE_PER_DEGREE, HIGHEST_PRESSURE)
    return Chamber(pressure, LEAST_BOIL + BOIL_PER_FACE * hot_faces)


@kernel
def hotter(grid: Grid, one: int, other: int) -> int:
    """Of two places. The first wins a tie."""
    return other if grid.heat[other] > grid.heat[one] else one


@kernel
def is_being_heated(grid: Grid, at: int) -> bool:
    """Follow the heat back to its origin: a heater, a fire or lava, or nothing any more."""
    for _ in range(FURNACE_CELLS):
        cell = cell_at(grid, at)
        was_born_hot = grid.birth_heat[cell.kind] != NEVER and grid.heat[at] > FURNACE_HEAT
        if grid.plate[at] or cell.is_burning or was_born_hot:
            return True
        hottest = at
        for way in LOWEST_FIRST:
            hottest = hotter(grid, hottest, beside(grid, at, way))
        if hottest == at:
            break
        at = hottest
    return False
