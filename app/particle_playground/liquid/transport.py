"""Moves the carried cells, only ever through air or gas, and along one axis at a time.

So amounts are exact and thin walls hold, whatever the solver says. There is a pass for each way, in
which those in front go first, so that a packed run moves as one.
"""

from typing import NamedTuple

from ..grid import offsets
from ..grid.currents import BLOCK, UNIT, Vector, block_at
from ..grid.masks import EVERY_CELL
from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.site import Site, site
from ..grid.squares import bit_of, column_of
from ..grid.state import Grid, inside
from ..grid.tiles import wake
from ..kernel import independent, inlined, kernel, rare
from .blocks import Block, Blocks
from .collisions import (
    is_hemmed_in,
    is_in_a_queue,
    meet_in_the_bulk,
    meet_in_the_open,
    press_on,
    squeeze_through,
)
from .region import is_joined

HALF = UNIT // 2


class Pass(NamedTuple):
    way: Offset
    flag: int  # in a block's `wants`


RIGHT, DOWN, LEFT, UP = (Pass(way, 1 << n) for n, way in enumerate(offsets.SIDES))


@kernel
def wanted_ways(lag: Vector) -> int:
    right, left = RIGHT.flag if lag.x >= HALF else 0, LEFT.flag if lag.x <= -HALF else 0
    down, up = DOWN.flag if lag.y >= HALF else 0, UP.flag if lag.y <= -HALF else 0
    return right | left | down | up


@kernel
def want(blocks: Blocks, at: int, y: int, ways: int) -> None:
    blocks.wants[at] |= ways
    blocks.row_wants[y // BLOCK] |= ways


@kernel
def transport(grid: Grid, blocks: Blocks) -> None:
    """The two sides take turns to go first, so that neither is favoured."""
    for turn in range(2):
        if turn == grid.tick % 2:
            pass_right(grid, blocks)
        else:
            pass_left(grid, blocks)
    pass_down(grid, blocks)
    pass_up(grid, blocks)


# Each has a copy of `make_pass` with its way as a constant, which a loop over the ways would not
# give. And each is a function of its own, as a browser compiles a very long one less well.


@rare
def pass_right(grid: Grid, blocks: Blocks) -> None:
    make_pass(grid, blocks, RIGHT)


@rare
def pass_left(grid: Grid, blocks: Blocks) -> None:
    make_pass(grid, blocks, LEFT)


@rare
def pass_down(grid: Grid, blocks: Blocks) -> None:
    make_pass(grid, blocks, DOWN)


@rare
def pass_up(grid: Grid, blocks: Blocks) -> None:
    make_pass(grid, blocks, UP)


@kernel
def leaders_first(n: int, count: int, way: int) -> int:
    return count - 1 - n if way > 0 else n


@inlined
def make_pass(grid: Grid, blocks: Blocks, this: Pass) -> None:
    rows, columns = blocks.rows - 2, blocks.stride - 2
    for nth_row in range(rows):
        row = leaders_first(nth_row, rows, this.way.dy)
        if not blocks.row_wants[row] & this.flag:
            continue
        blocks.row_wants[row] &= ~this.flag
        for nth_column in range(columns):
            left, top = leaders_first(nth_column, columns, this.way.dx) * BLOCK, row * BLOCK
            at = block_at(grid, left, top)
            if blocks.wants[at] & this.flag:
                blocks.wants[at] &= ~this.flag
                move_block(Block(grid, at, left, top), blocks, this.way)


@inlined
def move_block(here: Block, blocks: Blocks, way: Offset) -> None:
    is_wet = is_joined(blocks, here.at) and blocks.is_wet[here.at] != 0
    if not (is_wet and blocks.members[here.at] == EVERY_CELL):
        farthest = move_at_an_edge(here, way, is_wet)
    elif way.dx:
        farthest = move_sideways(here, way)
    else:
        farthest = move_up_or_down(here, way)
    if farthest:
        follow(here, blocks, way, farthest)


@kernel
def steps_due(mover: Site, way: Offset) -> int:
    lag = Vector(mover.grid.lag[mover.at]).along(way)
    return (lag + HALF) // UNIT & -int(mover.cell.is_carried)


@inlined
def move_at_an_edge(here: Block, way: Offset, is_wet: bool) -> int:
    """By a solid, or in the open. Like the next two, it returns the farthest that a cell got."""
    width, height, farthest = here.width, here.height, 0
    for row in range(height):
        y = here.top + leaders_first(row, height, way.dy)
        for column in range(width):
            mover = site(here.grid, here.left + leaders_first(column, width, way.dx), y)
            steps = steps_due(mover, way)
            if steps > 0:
                farthest = max(farthest, advance(mover, way, steps, is_wet))
    return farthest


@inlined
def move_sideways(here: Block, way: Offset) -> int:
    farthest = 0
    for y in range(here.top, here.top + BLOCK):
        mover = site(here.grid, here.left + leaders_first(0, BLOCK, way.dx), y)
        for _ in range(BLOCK):
            steps = steps_due(mover, way)
            if steps > 0:
                if mover.toward(way).cell.is_carried and is_in_a_queue(mover, way, steps):
                    press_on(mover, mover.toward(way), way, steps)
                else:
                    farthest = max(farthest, advance(mover, way, steps, is_wet=True))
            mover = mover.look(-way.dx, 0)
    return farthest


@inlined
def move_up_or_down(here: Block, way: Offset) -> int:
    """Now no cell of a row is behind another, so all that queue or go one cell do so at once."""
    farthest = 0
    for row in range(BLOCK):
        y, gone, others = here.top + leaders_first(row, BLOCK, way.dy), 0, 0
        for column in independent(BLOCK):
            mover = site(here.grid, here.left + column, y)
            steps, ahead = steps_due(mover, way), mover.toward(way)
            if (steps > 0) & ahead.is_empty and goes_just_one(ahead, way, steps):
                shift(mover, ahead, way, 1)
                gone |= bit_of(column)
        for column in independent(BLOCK):
            mover = site(here.grid, here.left + column, y)
            steps = steps_due(mover, way)
            queues = is_in_a_queue(mover, way, steps)
            if (steps > 0) & queues:
                press_on(mover, mover.toward(way), way, steps)
            others |= 0 if mover.cell.is_carried & (queues | (steps <= 0)) else bit_of(column)
        farthest, others = max(farthest, int(gone != 0)), others & ~gone
        while others:
            mover = site(here.grid, here.left + column_of(others & -others), y)
            steps, others = steps_due(mover, way), others & others - 1
            if steps > 0:
                farthest = max(farthest, advance(mover, way, steps, is_wet=True))
    return farthest


@kernel
def follow(here: Block, blocks: Blocks, way: Offset, cells: int) -> None:
    """Wake where a block's cells went, and have the passes that are to come look there too."""
    grid, ways = here.grid, blocks.wants[here.at] & (DOWN.flag | UP.flag) if way.dx else 0
    for n in range((cells + 2 * BLOCK - 1) // BLOCK):
        x, y = here.left + n * BLOCK * way.dx, here.top + n * BLOCK * way.dy
        if inside(grid, x, y):
            wake(grid, x, y)
            if way.dx and n:
                want(blocks, block_at(grid, x, y), y, ways)


@kernel
def goes_just_one(gap: Site, way: Offset, steps: int) -> bool:
    """And has nothing more to do there, as `advance` would find."""
    return (steps == 1) | (steps == 2) & gap.toward(way).cell.is_carried


@kernel
def shift(mover: Site, end: Site, way: Offset, cells: int) -> None:
    grid = mover.grid
    lag = Vector(grid.lag[mover.at]).plus(way, -cells * UNIT)
    grid.velocity[end.at], grid.lag[end.at] = grid.velocity[mover.at], lag.bits
    mover.trade(end, mover.cell, end.cell)


@inlined
def advance(mover: Site, way: Offset, steps: int, is_wet: bool) -> int:
    """Returns how far it got."""
    end, done = mover, 0
    for _ in range(steps):
        ahead = end.toward(way)
        if not ahead.is_empty and (ahead.cell.is_carried or ahead.phase > Phase.GAS):
            break
        end, done = ahead, done + 1
    if done:
        shift(mover, end, way, done)
    if done == steps:
        return done
    if not is_wet:
        meet_in_the_open(end.again(), way, is_pressed=way.dy > 0 or (steps > 1 and not done))
    elif done:
        if steps > done + 1 and is_hemmed_in(end, way.dy, way.dx):
            squeeze_through(end.again(), way)
    else:
        meet_in_the_bulk(mover, way, steps)
    return done
