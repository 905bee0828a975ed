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
    gone, held = new_mark(pieces), new_mark(pieces)
    for nth in range(grid.removed_count):
        pieces.seen[abs(grid.removed[nth])] = gone
    for nth in range(grid.removed_count):
        at = -grid.removed[nth]
        if at > 0 and pieces.seen[at] == gone and not is_fixed(grid, at):
            judge_whole(grid, pieces, at, gone, held)
    grid.removed_count = 0


@kernel
def follow_cuts(grid: Grid, pieces: Pieces, at: int, gone: int, mark: int) -> None:
    """Adds to `cracked` the places round one that have just lost their solid."""
    for way in LOWEST_LAST:
        other = beside(grid, at, way)
        if pieces.seen[other] == gone and not is_fixed(grid, other):
            pieces.cracked[pieces.cracked_count], pieces.seen[other] = other, mark
            pieces.cracked_count += 1


@kernel
def judge_whole(grid: Grid, pieces: Pieces, start: int, gone: int, held: int) -> None:
    """Of the parts that were one until this tick's cuts, the largest stays, unless one is held."""
    mark, largest, most, is_held, done = new_mark(pieces), 0, 0, False, 0
    pieces.cracked[0], pieces.seen[start], pieces.cracked_count = start, mark, 1
    while done < pieces.cracked_count:
        cut, done = pieces.cracked[done], done + 1
        follow_cuts(grid, pieces, cut, gone, mark)
        for way in LOWEST_LAST:
            at = beside(grid, cut, way)
            is_held |= cell_at(grid, at).kind == WALL or pieces.seen[at] == held
            if is_fixed(grid, at) and pieces.seen[at] not in (mark, held):
                cells = explore(grid, pieces, at, mark, held)
                for nth in range(cells):
                    follow_cuts(grid, pieces, pieces.found[nth], gone, mark)
                is_held |= cells == HELD
                largest, most = at if cells > most else largest, max(cells, most)
    if most and not is_held:
        explore(grid, pieces, largest, new_mark(pieces), held)
    for nth in range(pieces.cracked_count if most else 0):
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
