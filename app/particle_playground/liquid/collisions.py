"""What becomes of a carried cell that something is in the way of."""

from ..common.chance import scramble
from ..common.edges import Edges
from ..grid import offsets
from ..grid.chances import Chance
from ..grid.currents import UNIT, Vector, velocity_of
from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.site import Site
from ..grid.state import inside
from ..kernel import kernel, rare

JAMMED_CELLS = 3  # of lag
WANDER_STEPS = 400
RUNNING = UNIT // 2  # the least pace down a slope: about that of a drop that is not carried


@rare
def meet_in_the_open(mover: Site, way: Offset, is_pressed: bool) -> None:
    if not (is_leaving(mover, way) or (is_pressed and step_aside(mover, way))):
        collide(mover, mover.toward(way), way)


@kernel
def is_leaving(mover: Site, way: Offset) -> bool:
    """By an open side or bottom. It keeps its speed, by which `let_out` takes those behind it."""
    is_open = mover.grid.edges == Edges.OPEN and way.dy >= 0
    return is_open and not inside(mover.grid, mover.x + way.dx, mover.y + way.dy)


@rare
def meet_in_the_bulk(mover: Site, way: Offset, steps: int) -> None:
    if (
        steps > 1
        and may_get_round(mover, way)
        and (step_aside(mover, way) or squeeze_through(mover, way))
    ):
        return
    grid, ahead = mover.grid, mover.toward(way)
    if ahead.cell.is_carried:
        press_on(mover, ahead, way, steps)
    elif steps >= JAMMED_CELLS:
        own, _ = shared(velocity_of(mover), velocity_of(ahead), way)
        grid.velocity[mover.at] = own.bits


@kernel
def may_get_round(mover: Site, way: Offset) -> bool:
    """With its own kind on both sides, it cannot."""
    one, other = mover.look(way.dy, way.dx), mover.look(-way.dy, -way.dx)
    return (one.kind != mover.kind) | (other.kind != mover.kind)


@kernel
def is_in_a_queue(mover: Site, way: Offset, steps: int) -> bool:
    """Behind a carried cell, with no gap to step aside into, as most cells are."""
    ahead = mover.toward(way)
    one, other = ahead.look(way.dy, way.dx).cell, ahead.look(-way.dy, -way.dx).cell
    return ahead.cell.is_carried & ((steps <= 1) | one.is_carried & other.is_carried)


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
def press_on(mover: Site, ahead: Site, way: Offset, steps: int) -> None:
    """In the bulk, pressure does the stopping. But a cell that is held up shares its lag with the
    one in front, or a fifth of a wave's flow would be lost; and one that is jammed, as beside a
    narrow hole, shares its speed too, or it would gain more for ever.
    """
    grid = mover.grid
    own, other = shared(Vector(grid.lag[mover.at]), Vector(grid.lag[ahead.at]), way)
    grid.lag[mover.at], grid.lag[ahead.at] = own.bits, other.bits
    if steps >= JAMMED_CELLS:
        own, other = shared(Vector(grid.velocity[mover.at]), Vector(grid.velocity[ahead.at]), way)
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
        if way.dy > 0 and ahead.is_solid:
            own = along_slope(mover, own)
        mover.grid.velocity[mover.at] = own.plus(way, pace - own.along(way)).bits
        if way.dy < 0 and ahead.cell.is_carried:  # or a jam would run down a fountain
            mover.grid.velocity[ahead.at] = velocity_of(ahead).but(y=own.y).bits


@kernel
def along_slope(mover: Site, own: Vector) -> Vector:
    """A slope is drawn as stairs, whose flat treads would only stop a fall. It should turn it."""
    for side in (-1, 1):
        if 2 <= mover.x < mover.grid.width - 2 and is_slope(mover, side):
            onward = (4 * own.x * side + 2 * own.y) // 5  # its part along a slope of one in two
            return own.but(x=side * max(onward, own.x * side, RUNNING))
    return own


@kernel
def is_slope(here: Site, side: int) -> bool:
    goes_down = not (here.look(2 * side, 1).is_solid or here.look(side, 0).is_solid)
    return goes_down and here.look(-2 * side, 0).is_solid
