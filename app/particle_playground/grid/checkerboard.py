"""The order in which cells get their turns on a GPU: many squares at once, as on a checkerboard.

Squares of one colour are two tiles apart, and a rule reaches one. So they are independent.
"""

from collections.abc import Callable
from typing import TypeVar

from ..common.chance import either_side, scramble
from ..kernel import independent, kernel
from .notes import STRIP, Notes, Report, leave_note
from .site import Site, site
from .state import Grid, index, report
from .structure import note_removed
from .tiles import TILE, is_awake, tile_at
from .traversal import visit_span

SQUARE = 2 * TILE
PERIOD = 2 * SQUARE
Extra = TypeVar("Extra")


@kernel
def visit_squares(grid: Grid, visit: Callable[[Site, Extra], None], extra: Extra) -> None:
    """The board shifts by chance in each tick, so that its seams leave no mark."""
    across, down, luck = grid.width // PERIOD + 2, grid.height // PERIOD + 2, scramble(~grid.salt)
    for color in range(4):
        left = (luck % 4 * TILE + color % 2 * SQUARE) % PERIOD - PERIOD
        top = (luck // 4 % 4 * TILE + color // 2 * SQUARE) % PERIOD - PERIOD
        for n in independent(across * down, simd=False):
            visit_square(grid, left + n % across * PERIOD, top + n // across * PERIOD, visit, extra)


@kernel
def visit_square(
    grid: Grid, left: int, top: int, visit: Callable[[Site, Extra], None], extra: Extra
) -> None:
    for y in range(min(top + SQUARE, grid.height) - 1, max(top, 0) - 1, -1):
        step = either_side(scramble(grid.salt ^ y))
        for n in range(SQUARE // TILE):
            x = left + (n * TILE if step > 0 else SQUARE - TILE - n * TILE)
            if 0 <= x < grid.width and (is_awake(grid, tile_at(grid, x, y)) or not grid.sleeps):
                count = min(TILE, grid.width - x)
                visit_span(
                    site(grid, x if step > 0 else x + count - 1, y), count, step, visit, extra
                )


@kernel
def postpone(here: Site) -> None:
    leave_note(here.grid, here.at, Notes().but(postponed=1))


@kernel
def read_notes(grid: Grid, visit: Callable[[Site, Extra], None], extra: Extra) -> None:
    """Hand on what the squares have left, and give postponed cells their turns, bottom row first."""
    for y in range(grid.height - 1, -1, -1):
        if not grid.noted_rows[y + 1]:
            continue
        grid.noted_rows[y + 1] = 0
        step = either_side(scramble(grid.salt ^ y))
        for n in range(grid.width):
            x = n if step > 0 else grid.width - 1 - n
            at = index(grid, x, y)
            if grid.notes[at // STRIP] | grid.reports[at // STRIP] and read_note(site(grid, x, y)):
                visit_span(site(grid, x, y), 1, step, visit, extra)
    grid.any_notes = 0


@kernel
def read_note(here: Site) -> bool:
    """Returns whether the cell's turn was postponed."""
    grid, strip, place = here.grid, here.at // STRIP, here.at % STRIP
    told = Report(grid.reports[strip])
    if told.is_there and told.place == place:
        grid.reports[strip] = 0
        report(grid, told.event, here.x, here.y, told.material, told.size)
    own = Notes().but(postponed=1, removed=1, parting=1).bits
    note = Notes(grid.notes[strip] >> place & own)
    grid.notes[strip] &= ~(own << place)
    if note.removed:
        note_removed(grid, here.at, may_part=note.parting != 0)
    return note.postponed != 0
