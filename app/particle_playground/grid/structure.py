"""What the grid's rules note for `pieces/`: solids that have gone, or that blasts have hit."""

from ..kernel import kernel, rare
from .catalog import WALL
from .offsets import AROUND, Offset
from .state import HIT_INTS, MAX_HITS, MAX_REMOVED, Grid, cell_at

CORNERS = 0b01010101  # of a ring of eight neighbours


@kernel
def note_removed(grid: Grid, at: int, may_part: bool) -> None:
    if grid.removed_count < MAX_REMOVED:
        grid.removed[grid.removed_count] = -at if may_part else at
        grid.removed_count += 1


@rare
def remove_solid(grid: Grid, at: int) -> None:
    """It can part a solid only if those round it do not all hang together without it."""
    if grid.piece[at] or not grid.is_breakable:
        grid.piece[at] = 0
        return
    ring = 0
    for way in AROUND:
        other = at + way.dy * grid.stride + way.dx
        kind = cell_at(grid, other).kind
        ring = ring << 1 | int((grid.strength[kind] > 0 or kind == WALL) and not grid.piece[other])
    ring |= turned(ring, 1) & turned(ring, 7) & CORNERS  # two sides touch across a corner
    arcs = ring & ~turned(ring, 1)
    note_removed(grid, at, may_part=arcs & arcs - 1 != 0)


@kernel
def turned(ring: int, steps: int) -> int:
    return (ring << steps | ring >> 8 - steps) & 0xFF


@kernel
def note_hit(grid: Grid, at: int, aim: Offset, power: int) -> None:
    is_due = grid.is_breakable != 0 or grid.piece[at] != 0
    if is_due and grid.strength[cell_at(grid, at).kind] and grid.hit_count < MAX_HITS:
        first = grid.hit_count * HIT_INTS
        grid.hits[first], grid.hits[first + 1], grid.hits[first + 2] = at, aim.dx, aim.dy
        grid.hits[first + 3] = power
        grid.hit_count += 1
