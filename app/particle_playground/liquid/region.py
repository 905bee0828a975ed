"""Finds the blocks to solve: those that are astir, all the liquid joined to them, and its shore.

It depends on nothing but what is saved, so sleeping makes no difference to it.
"""

from ..grid.cell import HELD
from ..grid.currents import BLOCK, News
from ..grid.masks import largest_part, opening_across, opening_down, size_of
from ..grid.material import Phase
from ..grid.state import Grid, cell_at, index
from ..kernel import kernel
from .blocks import Blocks, Faces, block, keep_astir


@kernel
def find_region(grid: Grid, blocks: Blocks, across: Faces, down: Faces) -> None:
    blocks.serial += 1
    blocks.region_size = 0
    for at in range(blocks.stride, (blocks.rows - 1) * blocks.stride):
        if grid.news[at] & News.STARTS:
            keep_astir(grid, blocks, at)
        if grid.astir_until[at] > grid.tick:
            survey(grid, blocks, across, down, at)
            join(blocks, at)
    done = 0
    while done < blocks.region_size:
        look_round(grid, blocks, across, down, blocks.region[done])
        done += 1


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
def is_drained(grid: Grid, blocks: Blocks, at: int) -> bool:
    """To the liquid, a sink is as open as the air."""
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


@kernel
def look_round(grid: Grid, blocks: Blocks, across: Faces, down: Faces, at: int) -> None:
    if not blocks.members[at]:
        return
    left, right, above, below = at - 1, at + 1, at - blocks.stride, at + blocks.stride
    for neighbour in (left, right, above, below):
        if blocks.surveyed[neighbour] != blocks.serial:
            survey(grid, blocks, across, down, neighbour)
    own = blocks.members[at]
    across.opening[at] = opening_across(blocks.members[left], own)
    across.opening[right] = opening_across(own, blocks.members[right])
    down.opening[at] = opening_down(blocks.members[above], own)
    down.opening[below] = opening_down(own, blocks.members[below])
    if is_bulk(blocks, at):
        blocks.is_wet[at] = int(not is_drained(grid, blocks, at))  # unless its fill says otherwise
        for faces in (across, down):
            if faces.opening[at]:
                join(blocks, at - faces.step)
            if faces.opening[at + faces.step]:
                join(blocks, at + faces.step)
    elif blocks.markers[at] and grid.astir_until[at] > grid.tick:  # as in a hole in a tank's side
        if across.opening[at] and is_dense(blocks, left):
            join(blocks, left)
        if across.opening[right] and is_dense(blocks, right):
            join(blocks, right)


@kernel
def survey(grid: Grid, blocks: Blocks, across: Faces, down: Faces, at: int) -> None:
    """See what is in a block, and wipe its sums. Held liquid and still grains count as solid."""
    here, room, markers = block(grid, at), 0, 0
    for row in range(here.height):
        first = index(grid, here.left, here.top + row)
        for column in range(here.width):
            cell, bit = cell_at(grid, first + column), 1 << row * BLOCK + column
            phase = grid.phase[cell.kind]
            is_free_liquid = (phase == Phase.LIQUID) & (cell.stamp != HELD)
            is_marker = is_free_liquid | (phase == Phase.POWDER) & (cell.speed != 0)
            markers |= bit * int(is_marker)
            room |= bit * int(is_marker | (phase <= Phase.GAS))
    blocks.surveyed[at] = blocks.serial
    blocks.members[at] = largest_part(room)
    blocks.markers[at] = markers & blocks.members[at]
    blocks.count[at], blocks.fill[at], blocks.is_wet[at] = 0, 0, 0
    blocks.density[at], blocks.runniness[at], blocks.is_inner[at] = 0, 0, 0
    for faces in (across, down):
        faces.opening[at], faces.velocity[at], faces.weight[at], faces.ease[at] = 0, 0, 0, 0
