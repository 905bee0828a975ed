"""Makes a rulebook's rules ready to run on a grid, compiled or not."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ..grid.catalog import MATERIALS
from ..grid.state import Grid
from ..kernel import ir
from ..kernel.interpreter import interpret
from . import outbursts
from .calls import Uses
from .expressions import MAX_STEPS
from .functions import Rule
from .linking import sweep_with
from .senses import rouse
from .sweep import sweep, sweep_squares, sweep_stacks, take_postponed_turns
from .turn import Turn
from .walker import walk

MAX_REHEARSALS, REHEARSAL_STEPS = 64, 2 * MAX_STEPS

Sweep = Callable[[bool], None]  # it is told whether the air is moving


def sweeper(
    grid: Grid, turn: Turn, rules: Sequence[Rule], joined: ir.Function, for_gpu: ir.Function | None
) -> Sweep:
    """`joined` is the rules as one function, and `for_gpu` those that do not need the CPU."""
    uses = Uses()
    for number, rule in enumerate(rules, len(MATERIALS)):
        uses.add(rule.uses)
        rehearsals = min(REHEARSAL_STEPS // max(rule.steps, 1), MAX_REHEARSALS)
        turn.rehearsals[number] = rehearsals if rule.tree.body else 0
        turn.needs_cpu[number] = rule.uses.needs_cpu

    @cache
    def bound(sweeping: Callable[..., None], tree: ir.Function) -> Callable[[], object]:
        if grid.machine.compiled:
            return grid.machine.load(sweep_with(tree, sweeping), grid, turn)
        return partial(interpret, sweeping, (grid, turn, partial(walk, tree)))

    in_rows = bound(sweep, joined)
    if uses.looks_back and not len(turn.before):
        turn.allocate("before", len(grid.cells))
    if not len(turn.blasts):
        turn.allocate("blasts", outbursts.MAX_BLASTS, outbursts.BLAST_INTS)
        turn.allocate("emissions", outbursts.MAX_EMISSIONS, outbursts.EMISSION_INTS)

    def give_turns(is_air_moving: bool) -> None:
        for_warmth = uses.feels_warmth and grid.any_warm != 0
        for_wind = uses.feels_wind and is_air_moving
        if for_warmth or for_wind:
            grid.machine.run(rouse, grid, for_warmth, for_wind)
        if grid.sleeps and not grid.any_awake:
            return
        if uses.looks_back:
            turn.before[:] = grid.cells
        if grid.is_checkered and for_gpu:
            bound(sweep_stacks if uses.moves else sweep_squares, for_gpu)()
            bound(take_postponed_turns, joined)()
        else:
            in_rows()
        if turn.blast_count:
            grid.machine.run(outbursts.set_off_blasts, grid, turn)

    return give_turns
