"""Finds the pockets of air that are sealed off from the world's top edge, and any other open one.

Runs of free cells along the rows are joined as a union-find forest. A pocket takes the pressure of
those that lay where it lies, so painting, burning and running sand change only its size.
"""

from enum import IntEnum
from typing import NamedTuple

from ..common.edges import Edges
from ..common.extents import extent
from ..kernel import F64, I32, U8, U16, State, independent, kernel
from .cell import SINKING_SPEED, Cell
from .currents import BLOCK
from .material import Phase
from .squares import ROWS, bit_of
from .state import Grid, cell_at, index
from .tiles import TILE, is_awake, is_row_awake, tile_at

WORD = 16  # cells of a row in each item of `room`
MOST_POCKETS = 4096
LEAST_CELLS, MOST_CELLS = 8, 32768  # of a pocket; a larger space counts as open air


class Space(IntEnum):
    """What `grid.pocket` holds where there is no pocket."""

    OPEN = 0  # also where there is no air
    CRANNY = 1  # too small to hold anything back
    FIRST_POCKET = 2


class Pockets(State):
    room: U16  # a bit for each free cell
    words: int  # in a row
    is_stale: int  # whether `room` has to be read afresh
    near: U8  # the tiles round the pockets, as they are and as they last were

    capacity: int
    run_count: int
    run_y: I32
    run_start: I32
    run_stop: I32
    parent: I32
    size: I32  # of a root: its cells, and then its pocket

    sealed_count: int  # the runs that are not open, which last until the next search
    sealed_y: I32
    sealed_start: I32
    sealed_stop: I32
    sealed_in: I32
    sealed_next: I32  # in the same pocket; -1 after the last
    first_run: I32  # by pocket, like those below

    overlap: I32
    air_sum: F64
    vapour_sum: F64
    is_bubble: U8


class Run(NamedTuple):
    y: int
    start: int
    stop: int


@kernel
def sealed_run(pockets: Pockets, n: int) -> Run:
    return Run(pockets.sealed_y[n], pockets.sealed_start[n], pockets.sealed_stop[n])


@kernel
def is_room(grid: Grid, cell: Cell) -> bool:
    """What is falling does not part the air, or rain would cut it into thousands of pockets."""
    return (grid.phase[cell.kind] <= Phase.GAS) | (cell.speed > SINKING_SPEED) & (
        not cell.is_carried
    )


@kernel
def find_pockets(grid: Grid, pockets: Pockets) -> None:
    note_surroundings(grid, pockets)
    if read_room(grid, pockets):
        if not join_runs(grid, pockets):
            pockets.run_count = 0
        join_round_pipes(grid, pockets)
        number_pockets(grid, pockets)
        inherit(grid, pockets)
        relabel(grid, pockets)
        note_surroundings(grid, pockets)
    pockets.is_stale = 0


@kernel
def may_have_changed(grid: Grid, pockets: Pockets, tile: int) -> bool:
    return is_awake(grid, tile) | (pockets.is_stale != 0)


@kernel
def read_room(grid: Grid, pockets: Pockets) -> bool:
    """Returns whether it has changed."""
    changes = pockets.is_stale
    for top in range(0, grid.height, TILE):
        if not (is_row_awake(grid, top) or pockets.is_stale):
            continue
        first = tile_at(grid, 0, top)
        start, stop = extent(first, first + grid.tile_stride - 2, may_have_changed, grid, pockets)
        for tile in range(start, stop):
            if may_have_changed(grid, pockets, tile):
                for y in range(top, min(top + TILE, grid.height), BLOCK):
                    changes |= read_rows(grid, pockets, (tile - first) * TILE, y)
    return changes != 0


@kernel
def read_rows(grid: Grid, pockets: Pockets, left: int, top: int) -> int:
    """Four of a tile's, with a byte for each. Returns the bits that have changed."""
    corner, height, bits, changed = index(grid, left, top), min(BLOCK, grid.height - top), 0, 0
    for n in independent(min(TILE, grid.width - left)):
        column = 0
        for row in ROWS:
            cell = cell_at(grid, corner + min(row, height - 1) * grid.stride + n)
            column |= 1 << row * TILE if is_room(grid, cell) else 0
        bits |= column * bit_of(n % BLOCK) * (1 if n < BLOCK else 1 << BLOCK)
    for row in range(height):
        word = (top + row) * pockets.words + left // WORD
        changes = (pockets.room[word] >> left % WORD ^ bits >> row * TILE) & (1 << TILE) - 1
        pockets.room[word] ^= changes << left % WORD
        changed |= changes
    return changed


@kernel
def root(pockets: Pockets, run: int) -> int:
    while pockets.parent[run] != run:
        pockets.parent[run] = pockets.parent[pockets.parent[run]]
        run = pockets.parent[run]
    return run


@kernel
def join_runs(grid: Grid, pockets: Pockets) -> bool:
    """Returns False if there are too many. A root is the first run of its pocket."""
    pockets.run_count, above = 0, 0
    for y in range(grid.height):
        first = pockets.run_count
        if first + grid.width // 2 + 1 > pockets.capacity:
            return False
        list_runs(pockets, y)
        for run in range(first, pockets.run_count):
            while above < first and pockets.run_stop[above] <= pockets.run_start[run]:
                above += 1
            other, own = above, run  # its root, so far
            while other < first and pockets.run_start[other] < pockets.run_stop[run]:
                another = root(pockets, other)
                pockets.parent[max(own, another)] = min(own, another)
                other, own = other + 1, min(own, another)
        above = first
    return True


@kernel
def join_round_pipes(grid: Grid, pockets: Pockets) -> None:
    """A pipe that dips through a boiler does not part its air, though it can be a vessel's wall."""
    for run in range(1, pockets.run_count):
        y, x = pockets.run_y[run], pockets.run_stop[run - 1]
        if pockets.run_y[run - 1] == y:
            while cell_at(grid, index(grid, x, y)).is_enclosed:
                x += 1
            one, other = root(pockets, run - 1), root(pockets, run)
            if x == pockets.run_start[run] and pockets.run_y[one] and pockets.run_y[other]:
                pockets.parent[max(one, other)] = min(one, other)


@kernel
def list_runs(pockets: Pockets, y: int) -> None:
    """A row's last word always ends with a cell that is not free."""
    is_free = 0
    for word in range(pockets.words):
        bits = pockets.room[y * pockets.words + word]
        edges = (bits ^ (bits << 1 | is_free)) & 0xFFFF
        while edges:
            x, run = word * WORD + place_of(edges & -edges), pockets.run_count
            if is_free:
                pockets.run_stop[run], pockets.run_count = x, run + 1
            else:
                pockets.run_y[run], pockets.run_start[run], pockets.parent[run] = y, x, run
            edges, is_free = edges & edges - 1, is_free ^ 1


@kernel
def place_of(bit: int) -> int:
    """In a word. Among scattered grains, testing each bit in turn is a branch guessed wrong."""
    high = 8 * int(bit & 0xFF00 != 0) + 4 * int(bit & 0xF0F0 != 0)
    return high + 2 * int(bit & 0xCCCC != 0) + int(bit & 0xAAAA != 0)


@kernel
def meets_an_edge(grid: Grid, pockets: Pockets, run: int) -> bool:
    is_at_a_side = pockets.run_start[run] == 0 or pockets.run_stop[run] == grid.width
    return is_at_a_side or pockets.run_y[run] == grid.height - 1


@kernel
def number_pockets(grid: Grid, pockets: Pockets) -> None:
    for run in range(pockets.run_count):
        pockets.size[run] = 0
        pockets.size[root(pockets, run)] += pockets.run_stop[run] - pockets.run_start[run]
        if grid.edges == Edges.OPEN and meets_an_edge(grid, pockets, run):
            pockets.size[root(pockets, run)] += MOST_CELLS
    grid.pocket_count = Space.FIRST_POCKET
    for run in range(pockets.run_count):
        if pockets.parent[run] != run:
            pockets.size[run] = pockets.size[root(pockets, run)]
        elif pockets.run_y[run] == 0 or pockets.size[run] > MOST_CELLS:
            pockets.size[run] = Space.OPEN
        elif pockets.size[run] < LEAST_CELLS or grid.pocket_count == MOST_POCKETS:
            pockets.size[run] = Space.CRANNY
        else:
            pocket = grid.pocket_count
            grid.pocket_cells[pocket], pockets.size[run] = pockets.size[run], pocket
            pockets.overlap[pocket], pockets.first_run[pocket] = 0, -1
            pockets.air_sum[pocket], pockets.vapour_sum[pocket] = 0.0, 0.0
            grid.pocket_count += 1


@kernel
def inherit(grid: Grid, pockets: Pockets) -> None:
    for run in range(pockets.run_count):
        pocket = pockets.size[run]
        if pocket >= Space.FIRST_POCKET:
            first = index(grid, 0, pockets.run_y[run])
            for at in range(first + pockets.run_start[run], first + pockets.run_stop[run]):
                old = grid.pocket[at]
                if old >= Space.FIRST_POCKET:
                    pockets.overlap[pocket] += 1
                    pockets.air_sum[pocket] += grid.pocket_air[old]
                    pockets.vapour_sum[pocket] += grid.pocket_vapour[old]
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        overlap = max(pockets.overlap[pocket], 1)
        grid.pocket_air[pocket] = int(pockets.air_sum[pocket] / overlap)
        grid.pocket_vapour[pocket] = int(pockets.vapour_sum[pocket] / overlap)


@kernel
def label(grid: Grid, run: Run, pocket: int) -> None:
    first = index(grid, 0, run.y)
    for at in range(first + run.start, first + run.stop):
        grid.pocket[at] = pocket


@kernel
def relabel(grid: Grid, pockets: Pockets) -> None:
    if pockets.is_stale:
        for y in range(grid.height):
            label(grid, Run(y, 0, grid.width), Space.OPEN)
    for n in range(pockets.sealed_count):
        label(grid, sealed_run(pockets, n), Space.OPEN)
    pockets.sealed_count = 0
    for run in range(pockets.run_count):
        n, pocket = pockets.sealed_count, pockets.size[run]
        if pocket != Space.OPEN:
            pockets.sealed_y[n], pockets.sealed_in[n] = pockets.run_y[run], pocket
            pockets.sealed_start[n] = pockets.run_start[run]
            pockets.sealed_stop[n] = pockets.run_stop[run]
            pockets.sealed_next[n], pockets.first_run[pocket] = pockets.first_run[pocket], n
            pockets.sealed_count += 1
            label(grid, sealed_run(pockets, n), pocket)


@kernel
def note_surroundings(grid: Grid, pockets: Pockets) -> None:
    """A hole at one end of a pocket matters to liquid that is asleep at the other."""
    for n in range(pockets.sealed_count):
        if pockets.sealed_in[n] >= Space.FIRST_POCKET:
            y, start, stop = sealed_run(pockets, n)
            for row in (y - 1, y + 1):
                for tile in range(tile_at(grid, start - 1, row), tile_at(grid, stop, row) + 1):
                    pockets.near[tile] = 1
            grid.any_near_pocket = 1
