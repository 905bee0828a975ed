"""The cells' turns in a world that uses a GPU. The rules are the same; only the order differs."""

from collections.abc import Callable
from functools import partial

from ..kernel import entry, independent, kernel, schedule
from .cell import HELD
from .checkerboard import postpone, read_notes, visit_squares
from .falling import drop
from .material import Phase, Trait
from .notes import STRIP
from .site import Site, site
from .state import Grid
from .sweep import reaches_far, take_turn


@schedule
def sweep_squares(grid: Grid) -> None:
    """What falls freely goes first, by columns. In squares it would be torn apart at the seams."""
    for x in independent(grid.width if grid.has_gravity else 0, simd=False):
        for y in range(grid.height - 2, -1, -1):
            if only_drops(site(grid, x, y)):
                drop(site(grid, x, y))
    visit_squares(grid, take_near_turn, grid)


@kernel
def only_drops(here: Site) -> bool:
    cell = here.cell
    return (
        here.phase in (Phase.LIQUID, Phase.POWDER)
        and here.look(0, 1).is_empty
        and not (here.has_moved or cell.stamp == HELD or cell.is_carried or cell.drift)
        and not (cell.is_burning or here.has(Trait.AGES) or here.grid.rule[here.kind])
    )


@kernel
def take_near_turn(here: Site, grid: Grid) -> None:
    if reaches_far(here):
        postpone(here)
    else:
        take_turn(here, grid)


@entry
def take_postponed_turns(grid: Grid) -> None:
    read_notes(grid, take_turn, grid)


class Checkerboard:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        if not len(grid.notes):
            grid.allocate("notes", len(grid.cells) // STRIP + 1)
            grid.allocate("reports", len(grid.notes))
            grid.allocate("noted_rows", grid.height + 2)

    def give_turns(self, at_once: Callable[[], object], postponed: Callable[[], object]) -> None:
        self._grid.is_parallel = 1
        try:
            at_once()
        finally:
            self._grid.is_parallel = 0
        if self._grid.any_notes:
            postponed()

    def move_cells(self) -> None:
        grid, run = self._grid, self._grid.machine.run
        self.give_turns(partial(run, sweep_squares, grid), partial(run, take_postponed_turns, grid))
