"""Moves the carried cells, only ever through air or gas, and along one axis at a time.

So amounts are exact and thin walls hold, whatever the solver says. There is a pass for each way, in
which those in front go first, so that a packed run moves as one.
"""

from typing import NamedTuple

from ..common.chance import scramble
from ..grid import offsets
from ..grid.chances import Chance
from ..grid.currents import BLOCK, UNIT, Vector, block_at, velocity_of
from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.site import Site, site
from ..grid.state import Grid
from ..kernel import kernel
from .blocks import Block, Blocks
from .gather import whole_cells
from .region import is_joined

JAMMED_CELLS = 2  # of lag
WANDER_STEPS = 400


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
            steps = whole_cells(lag.along(way))
            if steps > 0 and mover.cell.is_carried:
                advance(mover, blocks, way, steps, is_wet)


@kernel
def advance(mover: Site, blocks: Blocks, way: Offset, steps: int, is_wet: bool) -> None:
    done = 0
    while done < steps and mover.look(way.dx * (done + 1), way.dy * (done + 1)).phase <= Phase.GAS:
        done += 1
    if done < steps and not is_wet:
        collide(mover, mover.look(way.dx * (done + 1), way.dy * (done + 1)), way)
    if done:
        go(mover, blocks, way, done)
    elif steps > 1 and step_aside(mover, way):
        return
    elif is_wet and not (steps >= JAMMED_CELLS and squeeze_through(mover, way)):
        press_on(mover, mover.toward(way), way, is_jammed=steps > JAMMED_CELLS)


@kernel
def go(mover: Site, blocks: Blocks, way: Offset, steps: int) -> None:
    lag = Vector(mover.grid.lag[mover.at]).plus(way, -steps * UNIT)
    end = mover.look(way.dx * steps, way.dy * steps)
    relocate(mover, end, lag)
    if way.dx:
        want(blocks, block_at(end.grid, end.x, end.y), end.y, wanted_ways(lag.but(x=0)))


@kernel
def relocate(mover: Site, end: Site, lag: Vector) -> None:
    grid = mover.grid
    grid.velocity[end.at], grid.lag[end.at] = grid.velocity[mover.at], lag.bits
    mover.trade(end, mover.cell, end.cell)


@kernel
def step_aside(mover: Site, way: Offset) -> bool:
    """If it can get on from there. Otherwise a spike would stand where two flows part."""
    first = mover.either_side(Chance.STEP_ASIDE)
    for side in (first, -first):
        beside = mover.look(way.dy * side, way.dx * side)
        if beside.phase <= Phase.GAS and beside.toward(way).phase <= Phase.GAS:
            relocate(mover, beside, Vector(mover.grid.lag[mover.at]))
            return True
    return False


@kernel
def squeeze_through(mover: Site, way: Offset) -> bool:
    """Gaps seldom find their way to a narrow hole, so a cell that is jammed in one goes to a gap.

    It wanders onwards and upwards through its own kind, which is as if they had all moved up one.
    """
    if not (is_hemmed_in(mover, way.dy, way.dx) and is_hemmed_in(mover, -way.dy, -way.dx)):
        return False
    end, roll = mover.toward(way), mover.roll(Chance.SQUEEZE_THROUGH)
    if end.kind != mover.kind:
        return False
    for _ in range(WANDER_STEPS):
        roll = scramble(roll + 1)
        onward = end.toward(way if roll % 8 == 0 else offsets.side(min(roll // 8 % 8, 3)))
        if onward.phase <= Phase.GAS:
            mover.grid.velocity[mover.at] = velocity_of(end).bits
            relocate(mover, onward, Vector())
            return True
        if onward.kind == mover.kind and onward.at != mover.at:
            end = onward
    return False


@kernel
def is_hemmed_in(here: Site, dx: int, dy: int) -> bool:
    return here.look(dx, dy).phase > Phase.LIQUID or here.look(2 * dx, 2 * dy).phase > Phase.LIQUID


@kernel
def press_on(mover: Site, ahead: Site, way: Offset, is_jammed: bool) -> None:
    """In the bulk, pressure does the stopping. But a cell that is held up shares its lag with the
    one in front, or a fifth of a wave's flow would be lost; and one that is jammed, as beside a
    narrow hole, shares its speed too, or it would gain more for ever.
    """
    grid = mover.grid
    if ahead.cell.is_carried:
        own, other = shared(Vector(grid.lag[mover.at]), Vector(grid.lag[ahead.at]), way)
        grid.lag[mover.at], grid.lag[ahead.at] = own.bits, other.bits
    if is_jammed:
        own, other = shared(velocity_of(mover), velocity_of(ahead), way)
        grid.velocity[mover.at], grid.velocity[ahead.at] = own.bits, other.bits


@kernel
def shared(behind: Vector, ahead: Vector, way: Offset) -> tuple[Vector, Vector]:
    amount = max(behind.along(way) - ahead.along(way), 0) // 2
    return behind.plus(way, -amount), ahead.plus(way, amount)


@kernel
def collide(mover: Site, ahead: Site, way: Offset) -> None:
    """It takes the pace of what it has run into. Landing on the ground is left to `fly`."""
    if way.dy or ahead.phase > Phase.LIQUID:
        own, pace = velocity_of(mover), velocity_of(ahead).along(way)
        mover.grid.velocity[mover.at] = own.plus(way, pace - own.along(way)).bits
