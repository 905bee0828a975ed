"""The cells' turns in a world that uses a GPU. The rules are the same; only the order differs."""

from ..kernel import entry, independent, kernel, schedule
from .cell import HELD
from .checkerboard import begin_square, end_square, postpone, read_notes, visit_squares
from .falling import drop
from .material import Phase, Trait
from .site import Site, site
from .state import Grid
from .sweep import reaches_far, take_turn


@schedule
def sweep_squares(grid: Grid) -> None:
    """What falls freely goes first, by columns. In squares it would be torn apart at the seams."""
    for x in independent(grid.width if grid.has_gravity else 0, simd=False):
        for y in range(grid.height - 2, -1, -1):
            if only_drops(site(grid, x, y)):
                begin_square(grid)
                drop(site(grid, x, y))
                end_square(grid, x, y)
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
