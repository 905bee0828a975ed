"""How a liquid that is held up runs along the ground, and stirs when it is warm."""

from ..common.chance import CERTAIN
from ..kernel import kernel
from .cell import MAX_DRIFT, SLIDING_DRIFT, SLIDING_SPEED
from .chances import Chance
from .eddies import mix
from .falling import downhill, glide
from .properties import DEGREE
from .site import Site
from .tiles import TILE

CLIFF_HASTE = 3  # even a thick liquid cannot stand sheer
CONVECTION_HEAT = DEGREE  # the least difference that lifts a liquid
LIVELY_HEAT = 25 * DEGREE  # above it, liquid skitters on the surface; and surely, once
SKITTER_RANGE = 512 * DEGREE  # it is this much hotter again
THINNING_HEAT = 15 * DEGREE  # each step of this much adds honey's cold runniness once more


@kernel
def flow(here: Site) -> None:
    """A liquid that is held up runs downhill, then on along the ground until it slows."""
    way = downhill(here)
    if way or here.cell.is_moving:
        run(here, way)
    elif here.heat != here.look(0, -1).heat:
        convect(here)


@kernel
def runniness(here: Site) -> int:
    odds = here.grid.runniness[here.kind]
    if here.grid.thins[here.kind]:
        eighths = min(max(8 + here.heat * 8 // THINNING_HEAT, 2), 256)
        return min(odds * eighths // 8, CERTAIN)
    return odds


@kernel
def is_cliff(here: Site, across: int) -> bool:
    """Liquid clings to a steep face of its own kind, where it would leap from a ledge."""
    return here.look(0, 1).kind == here.kind and here.look(across, 2).is_empty


@kernel
def is_in_a_stream(here: Site, way: int) -> bool:
    """Whether what is in its way along the ground is running on too, so that it need not stop.

    A film is no stream: it would run apart into drops.
    """
    ahead = here.look(way, 0)
    is_on_bed = here.look(0, 1).is_solid and here.look(0, -1).kind == here.kind
    return is_on_bed and ahead.kind == here.kind and ahead.cell.drift * way > 0


@kernel
def run(here: Site, downhill_way: int) -> None:
    runny, drift = runniness(here), here.cell.drift
    if drift == 0 and here.cell.speed > SLIDING_SPEED and here.look(0, -1).is_empty:
        # Landing turns some of its speed sideways.
        sideways = min(here.cell.speed // 2 + 2, MAX_DRIFT) * runny // CERTAIN
        drift = here.either_side(Chance.RUN) * sideways
    cell = here.cell.stopped
    clings = downhill_way != 0 and is_cliff(here, downhill_way)
    if downhill_way and here.happens(runny * CLIFF_HASTE if clings else runny, Chance.RUN):
        drift = downhill_way * max(drift * downhill_way, SLIDING_DRIFT * runny // CERTAIN)
        cell = cell.but(speed=SLIDING_SPEED) if clings else cell.but(drift=drift)
        here.move(downhill_way, 1, cell)
        return
    across = glide(here, drift, here.pick(2, Chance.RUN))
    way = 1 if drift > 0 else -1
    if across == 0:
        here.put(cell.but(drift=drift) if is_in_a_stream(here, way) else cell)
    elif is_cliff(here, across):
        here.move(way, 0, cell)
    else:
        here.move(across, 0, cell.but(drift=drift - way if here.one_in(8, Chance.SLOW) else drift))


@kernel
def convect(here: Site) -> None:
    """Warm liquid rises through cooler liquid of its kind, and skitters on the surface."""
    here.stay_awake()
    if not here.happens(runniness(here) // 2, Chance.CONVECT):
        return
    if here.one_in(3, Chance.EDDY):
        mix(here, (TILE - 1) * runniness(here) // CERTAIN)
    if here.heat > here.grid.hot_limit[here.kind]:  # a bubble forms where it lies
        return
    above, way = here.look(0, -1), here.either_side(Chance.CONVECT)
    if above.is_empty:
        if 4 * here.pick(SKITTER_RANGE // 4, Chance.CONVECT) < here.heat - LIVELY_HEAT:
            here.put(here.cell.but(drift=3 * way))
    elif above.kind == here.kind:
        across = way * here.pick(2, Chance.CONVECT)
        other = here.look(across, -1)
        is_cooler = other.heat + CONVECTION_HEAT < here.heat
        if is_cooler and other.cell.kind_at_rest == here.kind and not other.has_moved:
            here.move(across, -1, here.cell)
