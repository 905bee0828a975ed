"""How a powder that is held up makes a pile.

Left alone, grains would pile at 45 degrees. A material's `slip` alters that, by chances that belong
to places, so that a grain which stays once stays for good. Each CERTAIN of it lets a grain roll one
cell farther to reach a step down. A negative slip is the odds that it clings on the brink of one.
"""

from ..common.chance import CERTAIN
from ..kernel import kernel
from .cell import SLIDING_SPEED
from .chances import Chance
from .currents import UNIT
from .falling import can_displace, can_slide, downhill
from .material import Phase
from .site import Site
from .tiles import TILE
from .wind import least_lifting_wind, steady_wind

TUMBLE_STEPS = 3
LOAD_CELLS = 2
GALE, GALE_DRIFT = UNIT // 2, 2
SQUEEZE_ODDS = CERTAIN * 5 // 8  # any higher, and a hopper drains by its walls, not its middle


@kernel
def pile(here: Site) -> None:
    """A powder that is held up slides if it can, and otherwise comes to rest."""
    across = downhill(here)
    if across == 0:
        left, right = roll(here, here, -1), roll(here, here, 1)
        across = 0 if left and right else left + right
    elif clings(here, here, across):
        across = (
            -across if can_slide(here, here, -across) and not clings(here, here, -across) else 0
        )
    if across:
        tumble(here, across)
    else:
        rest(here)


@kernel
def rest(here: Site) -> None:
    if not (squeeze(here) or blow_away(here)) and here.cell.is_moving:
        here.put(here.cell.stopped)


@kernel
def blow_away(here: Site) -> bool:
    """A gale of the world's wind or a zone's never ends, so it blows grains along but not up."""
    above = here.look(0, -1)
    if not above.is_empty:
        return False
    wind = steady_wind(above)
    way = 1 if wind > 0 else -1
    if abs(wind) <= least_lifting_wind(here) + GALE or not here.look(way, 0).is_empty:
        return False
    here.stay_awake()
    if here.one_in(4, Chance.ERODE):
        here.move(way, 0, here.cell.but(drift=way * GALE_DRIFT))
        return True
    return False


@kernel
def roll(grain: Site, start: Site, way: int) -> int:
    """How far across it rolls from `start` to go a step down, or 0."""
    slip, across = grain.grid.slip[grain.kind], way
    while can_displace(grain, start.look(across, 0)) and start.is_lucky_place(slip):
        if can_slide(grain, start.look(across, 0), way):
            return across + way
        slip, across = slip - CERTAIN, across + way
    return 0


@kernel
def clings(grain: Site, start: Site, way: int) -> bool:
    """Only to other grains, so that a chute runs clean, and not over a drop of two."""
    slip = grain.grid.slip[grain.kind]
    return (
        slip < 0
        and start.look(0, 1).phase == Phase.POWDER
        and start.look(way, 2).phase >= Phase.POWDER
        and start.is_lucky_place(-slip)
    )


@kernel
def tumble(here: Site, across: int) -> None:
    """Take a step down a slope. In air a grain takes several, within a tile's reach."""
    way = 1 if across > 0 else -1
    end = here.look(across, 1)
    if not end.is_empty:
        here.move(across, 1, here.cell.stopped)
        return
    for _ in range(TUMBLE_STEPS):
        if end.look(0, 1).is_empty:
            end = end.look(0, 1)
            continue
        if not end.look(way, 0).is_empty:
            break
        step = way if end.look(way, 1).is_empty else roll(here, end, way)
        is_in_reach = abs(end.x + step - here.x) <= TILE
        if not (is_in_reach and end.look(step, 1).is_empty) or clings(here, end, way):
            break
        end = end.look(step, 1)
    speed = SLIDING_SPEED if end.look(0, 1).is_empty else 0
    here.move(end.x - here.x, end.y - here.y, here.cell.but(speed=speed, drift=0))


@kernel
def squeeze(here: Site) -> bool:
    """A grain under load is pushed into a gap beside it, so a steep face fails in depth."""
    way = int(here.look(1, 0).is_empty) - int(here.look(-1, 0).is_empty)
    if way == 0:
        return False
    for up in range(1, LOAD_CELLS + 1):
        if here.look(0, -up).phase != Phase.POWDER:
            return False
    if here.happens(SQUEEZE_ODDS, Chance.SQUEEZE):
        here.move(way, 0, here.cell.stopped)
    else:
        here.put(here.cell.stopped)
    return True
