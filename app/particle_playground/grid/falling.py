"""How powders and liquids fall, sink and slide. A diagonal step needs room beside it."""

from ..common.chance import CERTAIN
from ..kernel import kernel, rare
from .cell import DROPPING_SPEED, MAX_SPEED, SINKING_SPEED, SLIDING_SPEED
from .chances import Chance
from .currents import UNIT, News, carry, limited, push, tell, velocity_of
from .material import Phase
from .properties import IMMOVABLE
from .site import Site
from .starting import starts_by_landing
from .state import Event

SINK_ODDS = CERTAIN * 5 // 8
SPLASH_SPEED, SPRAY_CELLS = 6, 4


@kernel
def can_displace(mover: Site, other: Site) -> bool:
    return other.grid.resistance[other.kind] < mover.density and not other.has_moved


@kernel
def glide(start: Site, drift: int, rounding: int) -> int:
    """How far across a drifting cell gets in this tick. `rounding` is 0 or 1."""
    way = 1 if drift > 0 else -1
    across = 0
    for _ in range((abs(drift) + rounding) // 2):
        if not start.look(across + way, 0).is_empty:
            break
        across += way
    return across


@kernel
def drop(here: Site) -> None:
    """Fall through air. All cells round their speed alike in a tick, so a block stays whole."""
    speed = min(max(here.cell.speed, DROPPING_SPEED) + here.grid.pull, MAX_SPEED)
    down = 1
    for _ in range((speed - 1 + here.grid.tick % 4) // 4):
        ahead = here.look(0, down + 1)
        if not ahead.is_empty and ahead.phase > Phase.GAS:
            break
        down += 1
    across = 0
    if here.cell.drift:
        across = glide(here.look(0, down), here.cell.drift, here.pick(2, Chance.GLIDE))
    here.move(across, down, here.cell.but(speed=speed))


@kernel
def splash(here: Site, below: Site) -> None:
    """A clump always throws up spray, and a drop does now and then."""
    way, start = here.either_side(Chance.SPLASH_SIDE), here
    if here.look(0, -1).kind == here.look(-1, -1).kind == here.look(1, -1).kind == here.kind:
        start = beside_clump(here)
        if not start.is_empty:
            return
    elif not (here.one_in(4, Chance.SPLASH) and here.look(way, 0).is_empty):
        return
    start.report(Event.SPLASH, material=below.cell.material, size=here.cell.speed)


@rare
def beside_clump(here: Site) -> Site:
    """Air a little way off, where spray will clear the clump's overhang. Else gives `here`."""
    for way in (-1, 1):
        if 0 <= here.x + way * SPRAY_CELLS < here.grid.width:
            there = here.look(way * SPRAY_CELLS, 0)
            if there.is_empty and there.look(0, 1).phase == Phase.LIQUID:
                return there
    return here


@kernel
def queue(here: Site, below: Site) -> None:
    """A powder slows to the pace of what is ahead. A liquid keeps its speed, and may go round."""
    speed = max(here.cell.speed, DROPPING_SPEED)
    if here.phase != Phase.LIQUID:
        here.put(here.cell.but(speed=min(speed, below.cell.speed)))
        return
    way = here.either_side(Chance.OVERTAKE)  # which keeps a sheet of liquid from standing up
    is_clear = here.look(way, 0).is_empty & here.look(way, 1).is_empty
    if is_clear and here.happens(here.grid.runniness[here.kind], Chance.OVERTAKE):
        here.move(way, 1, here.cell.but(speed=max(speed, SLIDING_SPEED)))
    else:
        here.put(here.cell.but(speed=speed))


@kernel
def fall(here: Site) -> bool:
    """Drop, sink, or queue behind something that is falling. False once the cell is held up."""
    cell, below = here.cell, here.look(0, 1)
    sinks = can_displace(here, below)
    if below.phase <= Phase.GAS and (sinks or cell.speed > SINKING_SPEED):
        drop(here)
        return True
    # A liquid runs off what is only sinking, or it would be left standing as a tower.
    slowest = DROPPING_SPEED if here.phase == Phase.LIQUID else SINKING_SPEED
    if below.cell.speed >= slowest and not sinks:
        queue(here, below)
        return True
    if cell.speed >= SPLASH_SPEED and below.phase == Phase.LIQUID:
        splash(here, below)
    if (
        cell.speed >= SPLASH_SPEED
        and Phase.LIQUID in (here.phase, below.phase)
        and starts_by_landing(here)
    ):
        push(here, 0, 0)
        return True
    if not sinks:
        return False
    if here.happens(SINK_ODDS, Chance.SINK):
        here.move(0, 1, cell.but(speed=SINKING_SPEED, drift=0))
    else:
        here.put(cell.but(speed=SINKING_SPEED))
    return True


@kernel
def ride(here: Site) -> None:
    """The turn of a cell that a current carries. It still sinks, and a grain still settles."""
    here.stay_awake()
    tell(here, News.CARRIES)
    below = here.look(0, 1)
    is_among_its_own = below.cell.is_carried and below.kind == here.kind
    if not is_among_its_own and not below.is_empty and here.grid.has_gravity:
        sort_out(here, below)


@rare
def sort_out(here: Site, below: Site) -> None:
    if here.phase == Phase.POWDER and float_up(here):
        return
    if below.phase == Phase.LIQUID:
        sink_if_heavier(here, below)
    elif here.phase == Phase.POWDER and below.phase > Phase.LIQUID and below.cell.speed == 0:
        skid(here)


@kernel
def sink_if_heavier(here: Site, below: Site) -> None:
    is_heavier = (below.phase == Phase.LIQUID) & can_displace(here, below)
    if is_heavier and here.happens(SINK_ODDS, Chance.SINK):
        here.move(0, 1, here.cell)


@kernel
def float_up(here: Site) -> bool:
    """A grain rises through a denser liquid that covers it. Returns whether there is such."""
    above = here.look(0, -1)
    if above.phase != Phase.LIQUID or above.density <= here.density:
        return False
    if above.look(0, -1).phase != Phase.LIQUID and here.look(0, 1).phase != Phase.LIQUID:
        return False  # a mere film does not soak into a heap
    here.stay_awake()
    odds = min(here.grid.runniness[above.kind], SINK_ODDS)
    if not above.has_moved and here.happens(odds, Chance.FLOAT):
        here.move(0, -1, here.cell)
    return True


@kernel
def hover(here: Site) -> None:
    """With no gravity, a cell stays where it is."""
    if here.cell.is_moving:
        here.put(here.cell.stopped)


@kernel
def skid(here: Site) -> None:
    """A carried grain that is on the ground soon stops, unless it is being lifted."""
    velocity = velocity_of(here)
    if velocity.y < -UNIT // 4:
        return
    if abs(velocity.x) < UNIT // 2:
        here.put(here.cell.stopped)
    else:
        carry(here, limited(int(velocity.x * 0.8), velocity.y))


@kernel
def can_slide(mover: Site, start: Site, way: int) -> bool:
    """From `start`, one step across and down."""
    return (
        can_displace(mover, start.look(way, 1))
        and start.grid.resistance[start.look(way, 0).kind] < IMMOVABLE
    )


@kernel
def downhill(here: Site) -> int:
    """The side to slide down, or 0."""
    left, right = can_slide(here, here, -1), can_slide(here, here, 1)
    if left and right:
        return here.either_side(Chance.SLIDE)
    return int(right) - int(left)
