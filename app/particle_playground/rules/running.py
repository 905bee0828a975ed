"""Makes a rulebook's rules ready to run on a grid, compiled or not."""

from collections.abc import Callable, Sequence
from functools import partial

from ..grid.catalog import MATERIALS
from ..grid.state import Grid
from ..kernel import ir
from ..kernel.interpreter import interpreted
from .expressions import MAX_STEPS
from .statements import Rule
from .sweep import sweep
from .turn import Turn
from .walker import walk

MAX_REHEARSALS, REHEARSAL_STEPS = 64, 2 * MAX_STEPS


def sweeper(
    grid: Grid, turn: Turn, rules: Sequence[Rule], joined: ir.Function, tree: ir.Function
) -> Callable[[], object]:
    """`joined` is the rules as one function, and `tree` is the sweep that calls it."""
    for number, rule in enumerate(rules, len(MATERIALS)):
        rehearsals = min(REHEARSAL_STEPS // max(rule.steps, 1), MAX_REHEARSALS)
        turn.rehearsals[number] = rehearsals if rule.tree.body else 0
    if grid.machine.compiled:
        run = grid.machine.load(tree, grid, turn)
    else:
        run = partial(interpreted(sweep), grid, turn, partial(walk, joined))
    if not any(rule.looks_back for rule in rules):
        return run
    if not len(turn.before):
        turn.allocate("before", len(grid.cells))

    def look_back_and_run() -> None:
        turn.before[:] = grid.cells
        run()

    return look_back_and_run
