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
from .tiles import TILE, is_awake, mark_tile_warm, tile_at, tile_bit, wake_around
from .traversal import visit_span

SQUARE = 2 * TILE
PERIOD = 2 * SQUARE
Extra = TypeVar("Extra")


@kernel
def visit_squares(
    grid: Grid, visit: Callable[[Site, Extra], None], extra: Extra, backwards: bool = False
) -> None:
    """The board shifts by chance in each tick, so that its seams leave no mark."""
    across, down, luck = grid.width // PERIOD + 2, grid.height // PERIOD + 2, scramble(~grid.salt)
    for nth in range(4):
        color = 3 - nth if backwards else nth
        left = (luck % 4 * TILE + color % 2 * SQUARE) % PERIOD - PERIOD
        top = (luck // 4 % 4 * TILE + color // 2 * SQUARE) % PERIOD - PERIOD
        for n in independent(across * down, simd=False):
            visit_square(grid, left + n % across * PERIOD, top + n // across * PERIOD, visit, extra)


@kernel
def visit_stacks(grid: Grid, visit: Callable[[Site, Extra], None], extra: Extra) -> None:
    """Fewer threads, each of which goes up a whole stack of squares. So what falls is not torn."""
    luck = scramble(~grid.salt)
    for color in range(2):
        left = (luck % 4 * TILE + color * SQUARE) % PERIOD - PERIOD
        for n in independent(grid.width // PERIOD + 2, simd=False):
            for top in range(grid.height // SQUARE * SQUARE, -1, -SQUARE):
                visit_square(grid, left + n * PERIOD, top, visit, extra)


@kernel
def visit_square(
    grid: Grid, left: int, top: int, visit: Callable[[Site, Extra], None], extra: Extra
) -> None:
    begin_square(grid)
    for y in range(min(top + SQUARE, grid.height) - 1, max(top, 0) - 1, -1):
        step = either_side(scramble(grid.salt ^ y))
        for n in range(SQUARE // TILE):
            x = left + (n * TILE if step > 0 else SQUARE - TILE - n * TILE)
            if not 0 <= x < grid.width:
                continue
            if is_awake(grid, tile_at(grid, x, y)) or grid.woken or not grid.sleeps:
                count = min(TILE, grid.width - x)
                first = site(grid, x if step > 0 else x + count - 1, y)
                visit_span(first, count, step, visit, extra)
    end_square(grid, left, top)


@kernel
def begin_square(grid: Grid) -> None:
    grid.woken, grid.warmed = 0, 0


@kernel
def end_square(grid: Grid, left: int, top: int) -> None:
    """Tiles are told only here. A GPU inlines every call, so each is dear to compile."""
    for n in range(16 if grid.woken | grid.warmed else 0):
        x, y = left + (n % 4 - 1) * TILE, top + (n // 4 - 1) * TILE
        if grid.woken & tile_bit(x, y):
            wake_around(grid, tile_at(grid, x, y), y, shows=True)
        if grid.warmed & tile_bit(x, y):
            mark_tile_warm(grid, x, y)


@kernel
def postpone(here: Site) -> None:
    leave_note(here.grid, here.at, Notes().but(postponed=1))


@kernel
def read_notes(grid: Grid, visit: Callable[[Site, Extra], None], extra: Extra) -> None:
    """Hand on what the squares have left, and give postponed cells their turns, from the bottom."""
    for y in range(grid.height - 1, -1, -1):
        first, found = index(grid, 0, y), 0
        for strip in independent(first // STRIP, (first + grid.width) // STRIP + 1):
            found |= grid.notes[strip] | grid.reports[strip]
        step = either_side(scramble(grid.salt ^ y))
        for n in range(grid.width if found else 0):
            here = site(grid, n if step > 0 else grid.width - 1 - n, y)
            if grid.notes[here.at // STRIP] | grid.reports[here.at // STRIP] and read_note(here):
                visit_span(here, 1, step, visit, extra)


@kernel
def read_note(here: Site) -> bool:
    """Returns whether the cell's turn was postponed."""
    grid, strip, place = here.grid, here.at // STRIP, here.at % STRIP
    told = Report(grid.reports[strip])
    if told.is_there and told.place == place:
        grid.reports[strip] = 0
        report(grid, told.event, here.x, here.y, told.material, told.size)
    own = Notes().but(postponed=1, removed=1).bits
    note = Notes(grid.notes[strip] >> place & own)
    grid.notes[strip] &= ~(own << place)
    if note.removed:
        if grid.is_breakable and not grid.piece[here.at]:  # its neighbours are not as they were
            note_removed(grid, here.at, may_part=True)
        grid.piece[here.at] = 0
    return note.postponed != 0
