"""Gives each awake cell of an own material its turn, before the built-in rules have theirs.

It is a module of its own, so a new rule never means compiling the grid's rules again.
"""

from collections.abc import Callable

from ..grid.checkerboard import postpone, read_notes, visit_squares, visit_stacks
from ..grid.site import Site
from ..grid.state import Grid
from ..grid.tiles import is_drowsy
from ..grid.traversal import visit_awake_cells
from ..kernel import kernel, schedule
from .turn import Turn

Rules = Callable[[Grid, Turn, int], None]  # follows the rule of one kind of cell


@kernel
def sweep(grid: Grid, turn: Turn, rules: Rules) -> None:
    visit_awake_cells(grid, take_turn, (turn, rules))


@schedule
def sweep_squares(grid: Grid, turn: Turn, rules: Rules) -> None:
    visit_squares(grid, take_near_turn, (turn, rules))


@schedule
def sweep_stacks(grid: Grid, turn: Turn, rules: Rules) -> None:
    visit_stacks(grid, take_near_turn, (turn, rules))


@kernel
def take_near_turn(here: Site, own: tuple[Turn, Rules]) -> None:
    turn, _ = own
    if turn.needs_cpu[here.kind]:
        postpone(here)
    else:
        take_turn(here, own)


@kernel
def take_postponed_turns(grid: Grid, turn: Turn, rules: Rules) -> None:
    read_notes(grid, take_turn, (turn, rules))


@kernel
def take_turn(here: Site, own: tuple[Turn, Rules]) -> None:
    turn, rules = own
    if turn.rehearsals[here.kind] and not here.cell.is_burning:
        turn.home_x, turn.home_y, turn.x, turn.y, turn.rolls = here.x, here.y, here.x, here.y, 0
        turn.rehearsing = 0
        rules(here.grid, turn, here.kind)
        if turn.rolls and may_sleep(here):
            rehearse(here, turn, rules)


@kernel
def may_sleep(here: Site) -> bool:
    return is_drowsy(here.grid, here.x, here.y)


@kernel
def rehearse(here: Site, turn: Turn, rules: Rules) -> None:
    """The cell rolled dice and did nothing. It may sleep only if no roll would do anything.

    So a pile of grains that each pick a side sleeps, and a spore that waits on a chance does not.
    """
    turn.rehearsing = 1
    outcomes = 1
    for script in range(turn.rehearsals[here.kind]):
        turn.script, turn.outcomes = script, 1
        rules(here.grid, turn, here.kind)
        outcomes = max(outcomes, turn.outcomes)
        if outcomes > turn.rehearsals[here.kind]:
            here.stay_awake()
        if script + 1 == outcomes or not may_sleep(here):
            break
