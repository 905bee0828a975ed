"""Reactions between neighbours, and growing old."""

from ..chance import passes
from ..kernel import kernel
from .cell import BEAT_TICKS, EMPTY, KIND, SPEED, timer_of, with_timer
from .material import Phase, Trait
from .state import TILE, Grid, become, cell_at, dice, has, index, phase_of, put, touch


@kernel
def side_x(n: int) -> int:
    """The four sides in a circle, starting from the right."""
    return (1 - (n & 2)) * (~n & 1)


@kernel
def side_y(n: int) -> int:
    return side_x(n + 3)


@kernel
def reaction(grid: Grid, agent: int, other: int) -> int:
    return grid.reaction[(agent & KIND) << 8 | other & KIND]


@kernel
def above_solution(grid: Grid, x: int, y: int, cell: int) -> int:
    """A grain reaches up through a little brine, or the first to dissolve would shield the rest."""
    for above in range(y - 1, y - TILE, -1):
        other = cell_at(grid, x, above)
        if reaction(grid, cell, other):
            return above
        if not has(grid, other, Trait.DOUSES):
            break
    return y - 1


@kernel
def react(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Try the table of reactions on each side. Returns whether the cell changed.

    A falling liquid waits until it lands, so lava builds on the sea bed and not on the surface.
    """
    if cell & SPEED and phase_of(grid, cell) == Phase.LIQUID:
        return False
    for side in range(grid.salt & 3, (grid.salt & 3) + 4):
        other_x = x + side_x(side)
        other_y = y + side_y(side)
        if other_y < y and phase_of(grid, cell) == Phase.POWDER:
            other_y = above_solution(grid, x, y, cell)
        row = reaction(grid, cell, cell_at(grid, other_x, other_y))
        if row:
            touch(grid, x, y)
            if passes(dice(grid, x, y, 28 + (side & 3)), grid.reaction_chance[row]):
                become(grid, x, y, grid.agent_becomes[row])
                become(grid, other_x, other_y, grid.other_becomes[row])
                return True
    return False


@kernel
def age(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Count a life down. Returns whether it has ended."""
    kind = cell & KIND
    beats = timer_of(cell) - int(grid.tick % BEAT_TICKS == 0)
    if grid.heat[index(grid, x, y)] > grid.revival_heat[kind]:
        beats = grid.life_beats[kind]
    if beats > 0:
        put(grid, x, y, with_timer(cell, beats))
        return False
    leaves_remains = passes(dice(grid, x, y, 15), grid.remains_chance[kind])
    become(grid, x, y, grid.remains[kind] if leaves_remains else EMPTY)
    return True
