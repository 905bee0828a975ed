"""Finds the solids that have been cut off, and frees those that are asked for.

Searches go downwards first, to where the ground usually is, and stop at any cell that an earlier
one found to be held. So a tick looks at each cell at most once, however much is burning.
"""

from ..grid.catalog import WALL
from ..grid.offsets import Offset
from ..grid.site import site
from ..grid.state import Grid, cell_at
from ..kernel import entry, kernel
from .forming import form
from .state import GROUND, LARGEST_PIECE, Pieces, new_mark

LOWEST_LAST = tuple(
    Offset(dx, dy)
    for dx, dy in ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (0, 1))
)
ANY_KIND, HELD = -1, -1


@kernel
def beside(grid: Grid, at: int, way: Offset) -> int:
    return at + way.dy * grid.stride + way.dx


@kernel
def is_fixed(grid: Grid, at: int) -> bool:
    """Whether it is a solid that could come loose, and has not."""
    return grid.strength[cell_at(grid, at).kind] > 0 and grid.piece[at] == GROUND


@kernel
def explore(
    grid: Grid, pieces: Pieces, start: int, mark: int, held: int, kind: int = ANY_KIND
) -> int:
    """Lists a solid's cells in `found`, and says how many; or says HELD, and marks them so.

    Of one kind, it is never held. With more than a piece can have, it always is.
    """
    size, waiting, is_held = 1, 1, False
    pieces.seen[start], pieces.found[0], pieces.queue[0] = mark, start, start
    while waiting and not is_held:
        waiting -= 1
        at = pieces.queue[waiting]
        for way in LOWEST_LAST:
            other = beside(grid, at, way)
            other_kind = cell_at(grid, other).kind
            if kind == ANY_KIND and (other_kind == WALL or pieces.seen[other] == held):
                is_held = True
            elif (
                pieces.seen[other] != mark
                and is_fixed(grid, other)
                and kind in (ANY_KIND, other_kind)
            ):
                pieces.seen[other], pieces.found[size], pieces.queue[waiting] = mark, other, other
                size, waiting = size + 1, waiting + 1
        is_held |= size > LARGEST_PIECE
    if not is_held:
        return size
    for nth in range(size):
        pieces.seen[pieces.found[nth]] = held
    return HELD


@kernel
def free_cut_off(grid: Grid, pieces: Pieces) -> None:
    """Where solids have gone side by side, that is one cut."""
    gone, followed, held = new_mark(pieces), new_mark(pieces), new_mark(pieces)
    for nth in range(grid.removed_count):
        pieces.seen[abs(grid.removed[nth])] = gone
    for nth in range(grid.removed_count):
        at = -grid.removed[nth]
        if at > 0 and pieces.seen[at] == gone:
            judge_cut(grid, pieces, follow_cut(grid, pieces, at, gone, followed), held)
    grid.removed_count = 0


@kernel
def follow_cut(grid: Grid, pieces: Pieces, start: int, gone: int, followed: int) -> int:
    """Lists its places in `cracked`, and says how many."""
    size, done = 1, 0
    pieces.cracked[0], pieces.seen[start] = start, followed
    while done < size:
        for way in LOWEST_LAST:
            other = beside(grid, pieces.cracked[done], way)
            if pieces.seen[other] == gone:
                pieces.cracked[size], pieces.seen[other], size = other, followed, size + 1
        done += 1
    return size


@kernel
def judge_cut(grid: Grid, pieces: Pieces, size: int, held: int) -> None:
    """Of the parts round a cut, the largest stays, unless one of them is held."""
    mark, largest, most, is_held = new_mark(pieces), 0, 0, False
    for nth in range(size):
        for way in LOWEST_LAST:
            at = beside(grid, pieces.cracked[nth], way)
            # What an earlier cut has just freed was held until this tick.
            is_held |= cell_at(grid, at).kind == WALL or pieces.seen[at] == held
            is_held |= grid.piece[at] != GROUND and pieces.seen[at] > held
            if is_fixed(grid, at) and pieces.seen[at] not in (mark, held):
                cells = explore(grid, pieces, at, mark, held)
                is_held |= cells == HELD
                largest, most = at if cells > most else largest, max(cells, most)
    staying = new_mark(pieces)
    if most and not is_held:
        explore(grid, pieces, largest, staying, held)
    for nth in range(size if most else 0):
        for way in LOWEST_LAST:
            at = beside(grid, pieces.cracked[nth], way)
            if is_fixed(grid, at) and pieces.seen[at] == mark:
                form(grid, pieces, explore(grid, pieces, at, new_mark(pieces), held))


@entry
def loosen(grid: Grid, pieces: Pieces, x: int, y: int) -> int:
    """The solid there, as far as it is of one material, with smaller ones that only it holds."""
    here = site(grid, x, y)
    if not is_fixed(grid, here.at):
        return grid.piece[here.at]
    held, own = new_mark(pieces), new_mark(pieces)
    size = explore(grid, pieces, here.at, own, held, here.kind)
    if size == HELD:
        return GROUND
    for nth in range(size):
        pieces.cracked[nth] = pieces.found[nth]
    total = size
    for nth in range(size):
        for way in LOWEST_LAST:
            at = beside(grid, pieces.cracked[nth], way)
            if is_fixed(grid, at) and pieces.seen[at] not in (own, held):
                total = attach(grid, pieces, at, own, held, size, total)
    for nth in range(total):
        pieces.found[nth] = pieces.cracked[nth]
    return form(grid, pieces, total, least=1)


@kernel
def attach(
    grid: Grid, pieces: Pieces, start: int, own: int, held: int, size: int, total: int
) -> int:
    """Adds a part to the list in `cracked`, if it is smaller than `size`. Returns the new total."""
    cells = explore(grid, pieces, start, own, held)
    fits = cells < size and total + cells <= LARGEST_PIECE
    for nth in range(cells):
        if fits:
            pieces.cracked[total + nth] = pieces.found[nth]
        else:
            pieces.seen[pieces.found[nth]] = held
    return total + max(cells, 0) if fits else total
