"""How a powder that is held up makes a pile."""

from ..common.chance import CERTAIN
from ..kernel import kernel
from .cell import SLIDING_SPEED
from .chances import Chance
from .currents import UNIT
from .falling import can_displace, can_slide, downhill
from .material import Phase
from .site import Site
from .wind import least_lifting_wind, steady_wind

TUMBLE_STEPS = 3  # each of up to two cells, which keeps it within a tile
LOAD_CELLS = 2
GALE, GALE_DRIFT = UNIT // 2, 2
SQUEEZE_ODDS = CERTAIN * 5 // 8  # any higher, and a hopper drains by its walls, not its middle
ROLL_ODDS = CERTAIN * 3 // 8  # of places where a grain rolls two across; sets the angle of repose


@kernel
def pile(here: Site) -> None:
    """A powder that is held up slides if it can, and otherwise comes to rest."""
    across = downhill(here)
    if across == 0:
        across = 2 * (int(can_roll(here, here, 1)) - int(can_roll(here, here, -1)))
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
def can_roll(grain: Site, start: Site, way: int) -> bool:
    """From `start`, two steps across and one down. A grain that stays once stays for good."""
    beside = start.look(way, 0)
    return (
        can_displace(grain, beside)
        and can_slide(grain, beside, way)
        and start.is_lucky_place(ROLL_ODDS)
    )


@kernel
def tumble(here: Site, across: int) -> None:
    """Take a step down a slope. In air a grain takes several."""
    way = 1 if across > 0 else -1
    end = here.look(across, 1)
    if not end.is_empty:
        here.move(across, 1, here.cell.stopped)
        return
    for _ in range(TUMBLE_STEPS):
        if end.look(0, 1).is_empty:
            end = end.look(0, 1)
        elif not end.look(way, 0).is_empty:
            break
        elif end.look(way, 1).is_empty:
            end = end.look(way, 1)
        elif can_roll(here, end, way) and end.look(2 * way, 1).is_empty:
            end = end.look(2 * way, 1)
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
