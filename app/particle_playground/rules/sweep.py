"""Gives each awake cell of an own material its turn, before the built-in rules have theirs.

It is a module of its own, so a new rule never means compiling the grid's rules again.
"""

from ..grid.cell import BURNING, EMPTY, KIND
from ..grid.state import NEXT, NOW, TILE_SHIFT, Grid, cell_at, tile_at, touch
from ..grid.sweep import row_direction, stretch
from ..kernel import kernel
from .turn import Turn


@kernel
def apply_rule(grid: Grid, turn: Turn, kind: int) -> None:
    """`linking.link` puts the visitor's rules in this one's place."""


@kernel
def has_turn(grid: Grid, turn: Turn, cell: int) -> bool:
    return turn.rehearsals[cell & KIND] != 0 and not cell & (grid.stamp | BURNING)


@kernel
def begin(turn: Turn, x: int, y: int) -> None:
    turn.home_x = x
    turn.home_y = y
    turn.x = x
    turn.y = y
    turn.rolls = 0


@kernel
def is_drowsy(grid: Grid, x: int, y: int) -> bool:
    return grid.sleeps != 0 and not grid.awake[tile_at(grid, x, y)] & NEXT


@kernel
def rehearse(grid: Grid, turn: Turn, x: int, y: int, kind: int) -> None:
    """The cell rolled dice and did nothing. It may sleep only if no roll would do anything.

    So a pile of grains that each pick a side sleeps, and a spore that waits on a chance does not.
    """
    turn.rehearsing = 1
    outcomes = 1
    for script in range(turn.rehearsals[kind]):
        turn.script = script
        turn.outcomes = 1
        apply_rule(grid, turn, kind)
        outcomes = max(outcomes, turn.outcomes)
        if outcomes > turn.rehearsals[kind]:
            touch(grid, x, y)
        if script + 1 == outcomes or not is_drowsy(grid, x, y):
            break
    turn.rehearsing = 0


@kernel
def sweep(grid: Grid, turn: Turn) -> None:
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
            for _ in range(count):
                cell = cell_at(grid, x, y)
                if cell != EMPTY and has_turn(grid, turn, cell):
                    begin(turn, x, y)
                    apply_rule(grid, turn, cell & KIND)
                    if turn.rolls and is_drowsy(grid, x, y):
                        rehearse(grid, turn, x, y, cell & KIND)
                x += step
