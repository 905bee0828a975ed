"""Reactions between neighbours, and growing old."""

from ..chance import passes
from ..kernel import kernel
from .cell import BEAT_TICKS, EMPTY, KIND, timer_of, with_timer
from .state import Grid, become, cell_at, dice, index, put, touch


@kernel
def side_x(n: int) -> int:
    """The four sides in a circle, starting from the right."""
    return (1 - (n & 2)) * (~n & 1)


@kernel
def side_y(n: int) -> int:
    return side_x(n + 3)


@kernel
def react(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Try the table of reactions on each side. Returns whether the cell changed."""
    for side in range(grid.salt & 3, (grid.salt & 3) + 4):
        other_x = x + side_x(side)
        other_y = y + side_y(side)
        row = grid.reaction[(cell & KIND) << 8 | cell_at(grid, other_x, other_y) & KIND]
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
