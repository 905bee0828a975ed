"""Visits every awake cell once, from the bottom row up, and gives it its rules."""

from ..chance import either_side, scramble
from ..kernel import kernel
from .burning import burn, flame
from .cell import BURNING, EMPTY, KIND, STAMPS
from .chemistry import age, react
from .growth import bloom, climb, draw_sap, sprout
from .material import Phase, Trait
from .motion import drop, fall, flow, pile
from .properties import RULE_TRAITS
from .state import NOW, TILE, TILE_SHIFT, Grid, cell_at, has, index, phase_of, tile_at
from .wafting import flutter, rise


@kernel
def behave(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Everything but movement. Returns whether the cell's turn is over."""
    if cell & BURNING:
        burn(grid, x, y, cell)
        return not cell_at(grid, x, y) & BURNING
    if has(grid, cell, Trait.FLAME) and flame(grid, x, y):
        return True
    if has(grid, cell, Trait.AGES) and age(grid, x, y, cell):
        return True
    if has(grid, cell, Trait.REACTS) and react(grid, x, y, cell):
        return True
    if has(grid, cell, Trait.DRINKS):
        draw_sap(grid, x, y, cell)
    elif has(grid, cell, Trait.GROWS):
        climb(grid, x, y, cell)
    elif has(grid, cell, Trait.BLOOMS):
        bloom(grid, x, y, cell)
    return has(grid, cell, Trait.SPROUTS) and sprout(grid, x, y, cell)


@kernel
def sweep_span(grid: Grid, y: int, start: int, count: int, step: int) -> None:
    x = start - step
    for _ in range(count):
        x += step
        cell = cell_at(grid, x, y)
        if cell == EMPTY or cell & grid.stamp:
            continue
        cell &= ~STAMPS
        grid.cells[index(grid, x, y)] = cell
        if grid.traits[cell & KIND] & RULE_TRAITS | cell & BURNING:
            if behave(grid, x, y, cell):
                continue
            cell = cell_at(grid, x, y)
        phase = phase_of(grid, cell)
        if phase == Phase.SOLID:
            continue
        if phase == Phase.GAS:
            rise(grid, x, y, cell)
        elif has(grid, cell, Trait.FLUTTERS) and flutter(grid, x, y, cell):
            continue
        elif cell_at(grid, x, y + 1) == EMPTY:  # by far the commonest move, so it comes first
            drop(grid, x, y, cell)
        elif fall(grid, x, y, cell):
            continue
        elif phase == Phase.LIQUID:
            flow(grid, x, y, cell)
        else:
            pile(grid, x, y, cell)


@kernel
def row_direction(grid: Grid, y: int) -> int:
    """Left or right by chance: any fixed pattern would make things drift one way."""
    return either_side(scramble(grid.salt ^ y))


@kernel
def stretch(grid: Grid, x: int, y: int, step: int, awake: bool) -> int:
    """How many cells from here on lie in tiles that are awake, or else in ones that are asleep."""
    left = grid.width - x if step > 0 else x + 1
    if not grid.sleeps:
        return left if awake else 0
    tile = tile_at(grid, x, y)
    count = -((x if step > 0 else ~x) & TILE - 1)
    for _ in range((left - count + TILE - 1) >> TILE_SHIFT):
        if (grid.awake[tile] & NOW != 0) != awake:
            break
        tile += step
        count += TILE
    return min(max(count, 0), left)


@kernel
def sweep(grid: Grid) -> None:
    """A tile is asked whether it is awake only when its turn comes, as it may just have woken."""
    for y in range(grid.height - 1, -1, -1):
        if grid.sleeps and not grid.awake_rows[(y >> TILE_SHIFT) + 1] & NOW:
            continue
        step = row_direction(grid, y)
        x = 0 if step > 0 else grid.width - 1
        for _ in range(grid.width):
            x += step * stretch(grid, x, y, step, False)
            count = stretch(grid, x, y, step, True)
            if count == 0:
                break
            sweep_span(grid, y, x, count, step)
            x += step * count


@kernel
def turn_over(grid: Grid, tile_rows: int) -> None:
    """End a tick: what was due next is due now."""
    any_awake = 0
    for row in range(tile_rows):
        if grid.awake_rows[row]:
            grid.awake_rows[row] >>= 1
            for tile in range(row * grid.tile_stride, (row + 1) * grid.tile_stride):
                any_awake |= grid.awake[tile] >> 1
                grid.awake[tile] >>= 1
                grid.touched[tile] = 0
    grid.any_awake = any_awake
