"""Finds the blocks to solve: those that are astir, all the liquid joined to them, and its shore.

It depends on nothing but what is saved, so sleeping makes no difference to it.
"""

from ..common.edges import Edges
from ..common.extents import extent
from ..grid.cell import HELD, Cell
from ..grid.currents import BLOCK, News
from ..grid.masks import (
    EVERY_CELL,
    LEFT_COLUMN,
    TOP_ROW,
    largest_part,
    meeting_across,
    meeting_down,
    size_of,
)
from ..grid.material import Phase
from ..grid.squares import both, cells_where
from ..grid.state import Grid, index
from ..kernel import inlined, kernel
from .blocks import Blocks, block, keep_astir


@kernel
def find_region(grid: Grid, blocks: Blocks) -> None:
    blocks.serial += 1
    blocks.region_size, blocks.span_count = 0, 0
    for row in range(1, blocks.rows - 1):
        join_the_astir(grid, blocks, row * blocks.stride, (row + 1) * blocks.stride)
    done = 0
    while done < blocks.region_size:
        look_round(grid, blocks, blocks.region[done])
        done += 1
    for n in range(blocks.region_size):
        if not is_joined(blocks, blocks.region[n] - 1):
            add_span(blocks, blocks.region[n])


@kernel
def is_astir(grid: Grid, _: Blocks, at: int) -> bool:
    return (grid.news[at] & News.STARTS != 0) | (grid.astir_until[at] > grid.tick)


@kernel
def join_the_astir(grid: Grid, blocks: Blocks, start: int, stop: int) -> None:
    first, end = extent(start, stop, is_astir, grid, blocks)
    for at in range(first, end):
        if grid.news[at] & News.STARTS:
            keep_astir(grid, blocks, at)
        if grid.astir_until[at] > grid.tick:
            survey(grid, blocks, at)
            join(blocks, at)


@kernel
def add_span(blocks: Blocks, start: int) -> None:
    stop = start + 1
    while is_joined(blocks, stop):
        stop += 1
    blocks.spans[2 * blocks.span_count], blocks.spans[2 * blocks.span_count + 1] = start, stop
    blocks.span_count += 1


@kernel
def is_joined(blocks: Blocks, at: int) -> bool:
    return blocks.joined[at] == blocks.serial


@kernel
def is_dense(blocks: Blocks, at: int) -> bool:
    return 4 * size_of(blocks.markers[at]) > 3 * size_of(blocks.members[at])


@kernel
def is_bulk(blocks: Blocks, at: int) -> bool:
    """Whether it is part of a body of liquid, and so draws its neighbours in. Rain is not."""
    if is_dense(blocks, at):
        return True
    if 3 * size_of(blocks.markers[at]) <= size_of(blocks.members[at]):
        return False
    found = blocks.pressure[at] > 0
    for step in (-1, 1, -blocks.stride, blocks.stride):
        found |= is_dense(blocks, at + step)
    return found


@kernel
def reaches_an_edge(grid: Grid, blocks: Blocks, at: int) -> bool:
    """A side or the bottom, with no wall or floor in between."""
    here, rim = block(grid, at), 0
    if here.left == 0:
        rim |= LEFT_COLUMN
    if here.left + BLOCK >= grid.width:
        rim |= LEFT_COLUMN << here.width - 1
    if here.top + BLOCK >= grid.height:
        rim |= TOP_ROW << (here.height - 1) * BLOCK
    return blocks.members[at] & rim != 0


@kernel
def is_drained(grid: Grid, blocks: Blocks, at: int) -> bool:
    """To the liquid, a sink or an open edge is as open as the air."""
    if grid.edges == Edges.OPEN and reaches_an_edge(grid, blocks, at):
        return True
    if blocks.markers[at] == blocks.members[at]:
        return False
    here, found = block(grid, at), 0
    for row in range(here.height):
        first = index(grid, here.left, here.top + row)
        for cell in range(first, first + here.width):
            found |= grid.drained[cell]
    return found != 0


@kernel
def join(blocks: Blocks, at: int) -> None:
    if not is_joined(blocks, at):
        blocks.joined[at] = blocks.serial
        blocks.region[blocks.region_size] = at
        blocks.region_size += 1


@inlined
def look_round(grid: Grid, blocks: Blocks, at: int) -> None:
    own = blocks.members[at]
    if not own:
        return
    left, right, above, below = at - 1, at + 1, at - blocks.stride, at + blocks.stride
    for neighbour in (left, right, above, below):
        if blocks.surveyed[neighbour] != blocks.serial:
            survey(grid, blocks, neighbour)
    opens_left = meeting_across(blocks.members[left], own) != 0
    opens_right = meeting_across(own, blocks.members[right]) != 0
    if blocks.markers[at] == EVERY_CELL or is_bulk(blocks, at):
        blocks.is_wet[at] = int(not is_drained(grid, blocks, at))  # unless its fill says otherwise
        if opens_left:
            join(blocks, left)
        if opens_right:
            join(blocks, right)
        if meeting_down(blocks.members[above], own):
            join(blocks, above)
        if meeting_down(own, blocks.members[below]):
            join(blocks, below)
    elif blocks.markers[at] and grid.astir_until[at] > grid.tick:  # as in a hole in a tank's side
        if opens_left and is_dense(blocks, left):
            join(blocks, left)
        if opens_right and is_dense(blocks, right):
            join(blocks, right)


@kernel
def is_room_or_marker(grid: Grid, cell: Cell, _: int) -> int:
    """Held liquid and still grains count as solid."""
    phase = grid.phase[cell.kind]
    is_free_liquid = (phase == Phase.LIQUID) & (cell.stamp != HELD)
    is_marker = is_free_liquid | (phase == Phase.POWDER) & (cell.speed != 0)
    return both(is_marker | (phase <= Phase.GAS), is_marker)


@kernel
def survey(grid: Grid, blocks: Blocks, at: int) -> None:
    here, room, markers = block(grid, at), 0, 0
    if here.width > 0 and here.height > 0:
        room, markers = cells_where(grid, here.left, here.top, is_room_or_marker, 0)
    members = largest_part(room, blocks.members[at])
    blocks.members[at], blocks.markers[at] = members, markers & members
    blocks.surveyed[at], blocks.is_wet[at] = blocks.serial, 0
