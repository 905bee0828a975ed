"""Moves the carried cells, only ever through air or gas, and along one axis at a time.

So amounts are exact and thin walls hold, whatever the solver says. There is a pass for each way, in
which those in front go first, so that a packed run moves as one.
"""

from typing import NamedTuple

from ..grid import offsets
from ..grid.chances import Chance
from ..grid.currents import BLOCK, UNIT, Vector, block_at
from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.site import Site, site
from ..grid.state import Grid
from ..kernel import kernel
from .blocks import Block, Blocks
from .gather import whole_cells
from .region import is_joined


class Pass(NamedTuple):
    way: Offset
    flag: int  # in a block's `wants`


RIGHT, DOWN, LEFT, UP = (Pass(way, 1 << n) for n, way in enumerate(offsets.SIDES))


@kernel
def wanted_ways(lag: Vector) -> int:
    sideways = RIGHT.flag * int(lag.x >= UNIT // 2) | LEFT.flag * int(lag.x <= -UNIT // 2)
    return sideways | DOWN.flag * int(lag.y >= UNIT // 2) | UP.flag * int(lag.y <= -UNIT // 2)


@kernel
def want(blocks: Blocks, at: int, y: int, ways: int) -> None:
    blocks.wants[at] |= ways
    blocks.row_wants[y // BLOCK] |= ways


@kernel
def transport(grid: Grid, blocks: Blocks) -> None:
    """The two sides take turns to go first, so that neither is favoured."""
    for one in (RIGHT, LEFT) if grid.tick % 2 else (LEFT, RIGHT):
        make_pass(grid, blocks, one)
    for other in (DOWN, UP):
        make_pass(grid, blocks, other)


@kernel
def leaders_first(n: int, count: int, way: int) -> int:
    return count - 1 - n if way > 0 else n


@kernel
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


@kernel
def move_block(here: Block, blocks: Blocks, way: Offset) -> None:
    grid, is_wet = here.grid, is_joined(blocks, here.at) and blocks.is_wet[here.at] != 0
    width, height = here.width, here.height
    for row in range(height):
        y = here.top + leaders_first(row, height, way.dy)
        for column in range(width):
            mover = site(grid, here.left + leaders_first(column, width, way.dx), y)
            lag = Vector(grid.lag[mover.at])
            steps = whole_cells(lag.x * way.dx + lag.y * way.dy)
            if steps > 0 and mover.cell.is_carried:
                advance(mover, blocks, way, steps, is_wet)


@kernel
def advance(mover: Site, blocks: Blocks, way: Offset, steps: int, is_wet: bool) -> None:
    grid, end = mover.grid, mover
    for _ in range(steps):
        ahead = end.toward(way)
        if ahead.phase > Phase.GAS:
            if not is_wet:  # where there is pressure, that does the stopping
                collide(mover, ahead, way)
            elif end.at == mover.at and ahead.cell.is_carried:
                nudge(mover, ahead, way)
            break
        end = ahead
    lag = Vector(grid.lag[mover.at])
    if end.at != mover.at:
        lag = lag.but(x=lag.x - (end.x - mover.x) * UNIT, y=lag.y - (end.y - mover.y) * UNIT)
    elif steps > 1:
        end = way_round(mover, way)
    if end.at == mover.at:
        return
    grid.velocity[end.at], grid.lag[end.at] = grid.velocity[mover.at], lag.bits
    mover.trade(end, mover.cell, end.cell)
    if way.dx:
        want(blocks, block_at(grid, end.x, end.y), end.y, wanted_ways(lag.but(x=0)))


@kernel
def way_round(mover: Site, way: Offset) -> Site:
    """A cell that is held up steps aside if it can get on from there, or a spike would stand."""
    first = mover.either_side(Chance.STEP_ASIDE)
    for side in (first, -first):
        beside = mover.look(way.dy * side, way.dx * side)
        if beside.phase <= Phase.GAS and beside.toward(way).phase <= Phase.GAS:
            return beside
    return mover


@kernel
def nudge(mover: Site, ahead: Site, way: Offset) -> None:
    """A cell that is held up shares its lag with the one in front. Else a fifth of a flow is lost."""
    grid = mover.grid
    own, other = Vector(grid.lag[mover.at]), Vector(grid.lag[ahead.at])
    amount = ((own.x - other.x) * way.dx + (own.y - other.y) * way.dy) // 2
    if amount > 0:
        dx, dy = amount * way.dx, amount * way.dy
        grid.lag[mover.at] = own.but(x=own.x - dx, y=own.y - dy).bits
        grid.lag[ahead.at] = other.but(x=other.x + dx, y=other.y + dy).bits


@kernel
def collide(mover: Site, ahead: Site, way: Offset) -> None:
    """It takes the pace of what it has run into. Landing on the ground is left to `fly`."""
    grid = mover.grid
    own = Vector(grid.velocity[mover.at])
    other = Vector(grid.velocity[ahead.at] if ahead.cell.is_carried else 0)
    if way.dx and ahead.phase > Phase.LIQUID:
        grid.velocity[mover.at] = own.but(x=other.x).bits
    elif way.dy:
        grid.velocity[mover.at] = own.but(y=other.y).bits
