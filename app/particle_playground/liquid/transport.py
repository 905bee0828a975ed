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
from ..grid.state import Grid, inside
from ..grid.tiles import wake
from ..kernel import inlined, kernel, rare
from .blocks import Block, Blocks
from .region import is_joined

JAMMED_CELLS = 3  # of lag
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
    for turn in range(2):
        if turn == grid.tick % 2:
            make_pass(grid, blocks, RIGHT)
        else:
            make_pass(grid, blocks, LEFT)
    make_pass(grid, blocks, DOWN)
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
    grid, is_wet = here.grid, is_joined(blocks, here.at) and blocks.is_wet[here.at] != 0
    width, height, farthest = here.width, here.height, 0
    for row in range(height):
        y = here.top + leaders_first(row, height, way.dy)
        for column in range(width):
            mover = site(grid, here.left + leaders_first(column, width, way.dx), y)
            steps = (Vector(grid.lag[mover.at]).along(way) + UNIT // 2) // UNIT
            if steps > 0 and mover.cell.is_carried:
                farthest = max(farthest, advance(mover, way, steps, is_wet))
    if farthest:
        follow(here, blocks, way, farthest)


@kernel
def follow(here: Block, blocks: Blocks, way: Offset, cells: int) -> None:
    """Wake where a block's cells went, and have the passes that are to come look there too."""
    grid, ways = here.grid, blocks.wants[here.at] & (DOWN.flag | UP.flag) if way.dx else 0
    for n in range((cells + 2 * BLOCK - 1) // BLOCK):
        x, y = here.left + n * BLOCK * way.dx, here.top + n * BLOCK * way.dy
        if inside(grid, x, y):
            wake(grid, x, y)
            want(blocks, block_at(grid, x, y), y, ways)


@inlined
def advance(mover: Site, way: Offset, steps: int, is_wet: bool) -> int:
    """Returns how far it got."""
    grid, end, done = mover.grid, mover, 0
    for _ in range(steps):
        ahead = end.toward(way)
        if not ahead.is_empty and ahead.phase > Phase.GAS:
            break
        end, done = ahead, done + 1
    if done:
        lag = Vector(grid.lag[mover.at]).plus(way, -done * UNIT)
        grid.velocity[end.at], grid.lag[end.at] = grid.velocity[mover.at], lag.bits
        mover.trade(end, mover.cell, end.cell)
    if done == steps:
        return done
    if not is_wet:
        meet_in_the_open(end.again(), way, is_pressed=way.dy > 0 or (steps > 1 and not done))
    elif done:
        if steps > done + 1 and is_hemmed_in(end, way.dy, way.dx):
            squeeze_through(end.again(), way)
    elif not (steps > 1 and may_get_round(mover, way) and get_round(mover, way)):
        press_on(mover, mover.toward(way), way, is_jammed=steps >= JAMMED_CELLS)
    return done


@rare
def meet_in_the_open(mover: Site, way: Offset, is_pressed: bool) -> None:
    if not (is_pressed and step_aside(mover, way)):
        collide(mover, mover.toward(way), way)


@kernel
def may_get_round(mover: Site, way: Offset) -> bool:
    """With its own kind on both sides, which is usual, it cannot."""
    one, other = mover.look(way.dy, way.dx), mover.look(-way.dy, -way.dx)
    return (one.kind != mover.kind) | (other.kind != mover.kind)


@rare
def get_round(mover: Site, way: Offset) -> bool:
    return step_aside(mover, way) or squeeze_through(mover, way)


@kernel
def relocate(mover: Site, end: Site, lag: Vector) -> None:
    grid = mover.grid
    grid.velocity[end.at], grid.lag[end.at] = grid.velocity[mover.at], lag.bits
    mover.trade(end, mover.cell, end.cell)
    mover.stay_awake()
    end.stay_awake()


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


@rare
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
    return here.look(dx, dy).phase == Phase.SOLID or here.look(2 * dx, 2 * dy).phase == Phase.SOLID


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
        if way.dy < 0 and ahead.cell.is_carried:  # or a jam would run down a fountain
            mover.grid.velocity[ahead.at] = velocity_of(ahead).but(y=own.y).bits
