"""The pressure outside a pipe's mouth: from the liquid over it, and from a heated chamber."""

from ..chance import either_side
from ..grid.bodies import CELL_LEVELS
from ..grid.legacy import (
    BURNING,
    EMPTY,
    ENCLOSED,
    KIND,
    SAME_BODY,
    SPEED,
    Grid,
    cell_at,
    column_top,
    level_at,
    phase_of,
    temperature,
)
from ..grid.material import Phase
from ..grid.properties import DEGREE, NEVER
from ..kernel import kernel
from .cells import NOWHERE, Works, x_of, y_of

SEARCH_CELLS = 32768  # a space larger than this counts as open air
SWELL_CELLS = 48  # how far to each side a surface is averaged
FIRING_HEAT = 20 * DEGREE  # by which a wall must outdo what it touches to count as a hot face
FURNACE_CELLS, FURNACE_HEAT = 64, 300 * DEGREE  # how far off its heat may come from, and how hot
PRESSURE_PER_DEGREE, HIGHEST_PRESSURE = 8.0, 400.0  # in cells of water


@kernel
def neighbour(grid: Grid, n: int) -> int:
    """Steps down, left, right and up."""
    return grid.stride if n == 0 else -grid.stride if n == 3 else 2 * n - 3


@kernel
def sky_over(grid: Grid, at: int) -> int:
    """The first cell above, past any lighter liquid."""
    return cell_at(grid, x_of(grid, at), column_top(grid, x_of(grid, at), y_of(grid, at)) - 1)


@kernel
def visit(works: Works, at: int, count: int) -> int:
    if works.visited[at] == works.search or count == SEARCH_CELLS:
        return count
    works.visited[at] = works.search
    works.stack[count] = at
    return count + 1


@kernel
def find_surface(grid: Grid, works: Works, start: int, roll: int) -> int:
    """Climb through a liquid to a cell of it that has the air, or a gas, over it.

    With a roll it wanders as it climbs, so that a busy pipe does not dig a well.
    """
    if grid.cells[start] & SPEED:
        return start
    kind = grid.cells[start] & KIND
    works.search += 1
    count = visit(works, start, 0)
    wander = either_side(roll) * (roll >> 4 & 31)
    for _ in range(SEARCH_CELLS):
        if count == 0:
            break
        count -= 1
        at = works.stack[count]
        side = 1 if wander > 0 else -1
        first = side if wander and grid.cells[at + side] & SAME_BODY == kind else -grid.stride
        wander -= side if first == side else 0
        topmost = first != side and grid.cells[at - grid.stride] & SAME_BODY != kind
        if topmost and phase_of(grid, sky_over(grid, at)) <= Phase.GAS:
            return at
        for n in range(5):  # the last one pushed is tried first
            step = first if n == 4 else neighbour(grid, n)
            if grid.cells[at + step] & SAME_BODY == kind and (n == 4 or step != first):
                count = visit(works, at + step, count)
    return NOWHERE


@kernel
def swell(grid: Grid, surface: int) -> float:
    """How far the surface near a cell of it stands above that cell, on average."""
    kind = grid.cells[surface] & KIND
    columns = 1
    rise = 0
    for side in range(-1, 2, 2):
        for step in range(1, SWELL_CELLS):
            at = surface + side * step
            if grid.cells[at] & SAME_BODY == kind:
                rise += int(grid.cells[at - grid.stride] & SAME_BODY == kind)
            elif grid.cells[at] == EMPTY and grid.cells[at + grid.stride] & SAME_BODY == kind:
                rise -= 1
            else:
                break
            columns += 1
    return rise / columns


@kernel
def pressure_under(grid: Grid, surface: int, y: float) -> float:
    """In cells of water, at a height in the liquid whose surface this is."""
    x = x_of(grid, surface)
    top = y_of(grid, surface)
    level = level_at(grid, x, top, column_top(grid, x, top)) / CELL_LEVELS - swell(grid, surface)
    return (y + 0.5 - level) * grid.density[grid.cells[surface] & KIND] / 1000.0


@kernel
def is_fired(grid: Grid, at: int) -> bool:
    """Follow the heat back to its origin: a heater, a fire or lava, or nothing any more."""
    for _ in range(FURNACE_CELLS):
        cell = grid.cells[at]
        born_hot = grid.birth_heat[cell & KIND] != NEVER and grid.heat[at] > FURNACE_HEAT
        if grid.plate[at] or cell & BURNING or born_hot:
            return True
        hottest = at
        for n in range(4):
            if grid.heat[at + neighbour(grid, n)] > grid.heat[hottest]:
                hottest = at + neighbour(grid, n)
        if hottest == at:
            break
        at = hottest
    return False


@kernel
def chamber_pressure(grid: Grid, works: Works, start: int) -> float:
    """The pressure of the space around a cell, if it is closed and is being heated.

    It comes from the warmth of the whole space, and from the vapour made at its hottest wall.
    """
    works.search += 1
    works.firing = 0.0
    count = visit(works, start, 0)
    total = 0.0
    hottest = 0  # a corner of the border, which is at room temperature
    for size in range(SEARCH_CELLS):
        if count == 0:
            if hottest == 0 or not is_fired(grid, hottest):
                break
            degrees = max(total / size + grid.heat[hottest], 0.0) / DEGREE
            return min(degrees * PRESSURE_PER_DEGREE, HIGHEST_PRESSURE)
        count -= 1
        at = works.stack[count]
        if at < 2 * grid.stride:
            break
        total += temperature(grid, at)
        for n in range(4):
            beside = at + neighbour(grid, n)
            solid = phase_of(grid, grid.cells[beside]) == Phase.SOLID
            if (solid and not grid.cells[beside] & ENCLOSED) or grid.plate[beside]:
                hottest = beside if grid.heat[beside] > grid.heat[hottest] else hottest
                warmer = (grid.heat[beside] - grid.heat[at]) / FIRING_HEAT
                works.firing += min(max(warmer, 0.0), 1.0)
            if not solid:
                count = visit(works, beside, count)
    return 0.0
