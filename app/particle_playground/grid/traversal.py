"""The order in which cells get their turns: the awake ones, row by row from the bottom up."""

from collections.abc import Callable
from typing import TypeVar

from ..common.chance import either_side, scramble
from ..kernel import kernel
from .site import Site, site
from .state import Grid
from .tiles import TILE, is_awake, is_row_awake, tile_at

Extra = TypeVar("Extra")


@kernel
def stretch(grid: Grid, x: int, y: int, step: int, awake: bool) -> int:
    """How many cells from here on lie in tiles that are awake, or else in ones that are asleep."""
    to_edge = grid.width - x if step > 0 else x + 1
    if not grid.sleeps:
        return to_edge if awake else 0
    tile = tile_at(grid, x, y)
    count = -(x % TILE) if step > 0 else x % TILE + 1 - TILE
    while count < to_edge and is_awake(grid, tile) == awake:
        tile += step
        count += TILE
    return min(max(count, 0), to_edge)


@kernel
def visit_span(
    here: Site, count: int, step: int, visit: Callable[[Site, Extra], None], extra: Extra
) -> None:
    for _ in range(count):
        if not here.is_empty and not here.has_moved:
            visit(here, extra)
        here = here.look(step, 0)


@kernel
def no_shortcut(_: Grid, x: int, __: int, stop: int, step: int) -> tuple[int, int]:
    return x, (stop - x) * step


@kernel
def visit_awake_cells(
    grid: Grid,
    visit: Callable[[Site, Extra], None],
    extra: Extra,
    shortcut: Callable[[Grid, int, int, int, int], tuple[int, int]] = no_shortcut,
) -> None:
    """A tile is asked whether it is awake only when its turn comes, as it may just have woken."""
    for y in range(grid.height - 1, -1, -1):
        if grid.sleeps and not is_row_awake(grid, y):
            continue
        # Left or right by chance: any fixed pattern would make things drift one way.
        step = either_side(scramble(grid.salt ^ y))
        x = 0 if step > 0 else grid.width - 1
        while 0 <= x < grid.width:
            x += step * stretch(grid, x, y, step, awake=False)
            stop = x + step * stretch(grid, x, y, step, awake=True)
            while x != stop:
                x, count = shortcut(grid, x, y, stop, step)
                visit_span(site(grid, x, y), count, step, visit, extra)
                x += step * count
