"""The cells' turns in a world that uses a GPU. The rules are the same; only the order differs."""

from ..kernel import entry, independent, kernel, schedule
from .cell import HELD
from .checkerboard import begin_square, end_square, postpone, read_notes, visit_squares
from .falling import drop
from .material import Phase, Trait
from .powders import pile
from .site import Site, site
from .state import Grid
from .sweep import reaches_far, take_turn


@schedule
def sweep_squares(grid: Grid) -> None:
    """A column falls as one only if its turns go from the bottom up, which squares cannot give.

    So what has air under it falls first, and what has been undermined at a seam falls last.
    """
    drop_columns(grid, is_last=False)
    visit_squares(grid, take_near_turn, grid)
    visit_squares(grid, slide_again, grid, backwards=True)
    drop_columns(grid, is_last=True)


@kernel
def drop_columns(grid: Grid, is_last: bool) -> None:
    for x in independent(grid.width if grid.has_gravity else 0, simd=False):
        is_falling = False
        for y in range(grid.height - 2, -1, -1):
            here = site(grid, x, y)
            is_falling = drops_straight(here) and (is_last or can_go_first(here, is_falling))
            if is_falling:
                begin_square(grid)
                drop(here)
                end_square(grid, x, y)


@kernel
def drops_straight(here: Site) -> bool:
    cell = here.cell
    return (
        here.phase in (Phase.LIQUID, Phase.POWDER)
        and here.look(0, 1).is_empty
        and not (here.has_moved or cell.stamp == HELD or cell.is_carried or cell.drift)
        and not (here.grid.rule[here.kind] or reaches_far(here))
    )


@kernel
def can_go_first(here: Site, follows: bool) -> bool:
    """Not into a mere hole in a heap, to which the grains beside it have the first claim."""
    is_free = follows or here.look(0, 2).is_empty
    return is_free and not (here.cell.is_burning or here.has(Trait.AGES))


@kernel
def take_near_turn(here: Site, grid: Grid) -> None:
    if reaches_far(here):
        postpone(here)
    else:
        take_turn(here, grid)


@kernel
def slide_again(here: Site, grid: Grid) -> None:
    """Its luck is the same as before, so only room that has been made since can move it."""
    below = here.look(0, 1)
    is_held_up = below.phase >= Phase.POWDER and below.cell.speed == 0 and not here.cell.is_carried
    if here.phase == Phase.POWDER and is_held_up and grid.has_gravity:
        pile(here)


@entry
def take_postponed_turns(grid: Grid) -> None:
    read_notes(grid, take_turn, grid)
