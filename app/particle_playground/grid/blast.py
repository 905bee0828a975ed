"""Explosions. They travel along rays, which any solid stops."""

from ..kernel import kernel
from .catalog import FIRE
from .cell import DRIFT, EMPTY, KIND, SPEED, STAMPS
from .ignition import ignite
from .material import Phase
from .state import (
    THROWN_INTS,
    Event,
    Grid,
    become,
    cell_at,
    dice,
    index,
    phase_of,
    put,
    report,
)

SAME_BANG_CELLS = 2  # explosive this close goes up at once; the rest is lit, and follows


@kernel
def throw(grid: Grid, x: int, y: int, away_x: int, away_y: int) -> None:
    """Hand a cell over to the particles. If they have no room for it, it stays."""
    if grid.thrown_count >= grid.throw_room:
        return
    here = index(grid, x, y)
    at = grid.thrown_count * THROWN_INTS
    grid.thrown[at] = x
    grid.thrown[at + 1] = y
    grid.thrown[at + 2] = away_x
    grid.thrown[at + 3] = away_y
    grid.thrown[at + 4] = grid.cells[here] & ~(STAMPS | SPEED | DRIFT)
    grid.thrown[at + 5] = grid.heat[here]
    grid.thrown_count += 1
    grid.heat[here] = 0
    put(grid, x, y, EMPTY)


@kernel
def strike(grid: Grid, x: int, y: int, away_x: int, away_y: int, near: bool) -> bool:
    """What a blast does to one cell. Returns whether the ray goes on."""
    cell = cell_at(grid, x, y)
    phase = phase_of(grid, cell)
    if grid.blast_cells[cell & KIND] and abs(away_x) + abs(away_y) <= SAME_BANG_CELLS:
        become(grid, x, y, FIRE)
    elif cell == EMPTY:
        if near or dice(grid, x, y, 12) & 3 == 0:
            become(grid, x, y, FIRE)
    else:
        ignite(grid, x, y)
        if Phase.LIQUID <= phase <= Phase.POWDER and not grid.blast_cells[cell & KIND]:
            throw(grid, x, y, away_x, away_y)
    return phase != Phase.SOLID


@kernel
def ray(grid: Grid, x: int, y: int, aim_x: int, aim_y: int, radius: int) -> None:
    """It steps across or down but never both, and so cannot slip between two corners."""
    across = 0
    down = 0
    for _ in range(2 * radius):
        if (2 * across + 1) * abs(aim_y) < (2 * down + 1) * abs(aim_x):
            across += 1
        else:
            down += 1
        distance_squared = across * across + down * down
        dx = across if aim_x > 0 else -across
        dy = down if aim_y > 0 else -down
        if distance_squared > radius * radius:
            return
        if not strike(grid, x + dx, y + dy, dx, dy, 4 * distance_squared <= radius * radius):
            return


@kernel
def explode(grid: Grid, x: int, y: int, radius: int) -> None:
    become(grid, x, y, FIRE)
    report(grid, Event.BLAST, x, y, radius)
    for along in range(-radius, radius):
        ray(grid, x, y, along, -radius, radius)
        ray(grid, x, y, radius, along, radius)
        ray(grid, x, y, -along, radius, radius)
        ray(grid, x, y, -radius, -along, radius)
