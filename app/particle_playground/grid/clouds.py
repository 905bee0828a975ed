"""Clouds, which hang in the air, sail on the wind and rain.

A cloud looks farther than a tile. It may, as it never sleeps, and wakes whatever it changes.
"""

from ..common.chance import CERTAIN, scramble
from ..kernel import kernel, rare
from .catalog import NUMBERS
from .cell import GRAINS
from .chances import Chance
from .chemistry import react
from .currents import UNIT
from .gases import sign
from .lightning import strike
from .offsets import SIDES, around
from .site import Site
from .wind import steady_wind, wind_at

WATER = NUMBERS["water"]

RAIN_ODDS = CERTAIN // 110  # in a tick, from each cell of a cloud's underside
BILLOW_ODDS = CERTAIN // 6
SCATTERING_WIND = UNIT // 3  # of the moving air, which tears a cloud up as it does any gas
WIDEST_CLOUD = 1024
THUNDERHEAD_CELLS, STRIKE_ONE_IN = 20, 24_000
DEPTH_PER_SHADE = 4


@rare
def hang(here: Site) -> bool:
    """The rule of a cloud. Deep inside one there is nothing to do but be shaded."""
    here.stay_awake()
    if is_inside(here):
        if here.grid.tick % 2:
            shade(here)
        return True
    if react(here):
        return True
    if here.look(0, 1).kind != here.kind:
        if here.happens(RAIN_ODDS, Chance.RAIN):
            here.become(WATER)
            return True
        if here.cell.overcast >= THUNDERHEAD_CELLS and here.one_in(STRIKE_ONE_IN, Chance.STRIKE):
            strike(here)
    across, down = wind_at(here)
    if abs(across) + abs(down) > SCATTERING_WIND:
        return False
    shade(here)
    if not sail(here.again()) and here.happens(BILLOW_ODDS, Chance.BILLOW):
        billow(here.again())
    return True


@kernel
def is_inside(here: Site) -> bool:
    others = 0
    for way in SIDES:
        others |= here.toward(way).kind ^ here.kind
    return others == 0


@kernel
def shade(here: Site) -> None:
    """Each cell works out how much cloud lies over it, from the cells above."""
    overcast = min(overcast_at(here) + 1, GRAINS * DEPTH_PER_SHADE * 2)
    dark = (overcast + scramble(here.x // 2 | here.y // 2 << 12) % 4 - 2) // DEPTH_PER_SHADE
    here.put(here.cell.but(overcast=overcast, grain=GRAINS - 1 - min(max(dark, 0), GRAINS - 1)))


@kernel
def overcast_at(here: Site) -> int:
    total = 2
    for dx in (-1, 0, 0, 1):
        above = here.look(dx, -1)
        total += above.cell.overcast if above.kind == here.kind else 0
    return total // 4


@kernel
def sail(here: Site) -> bool:
    """The last cell of each row goes to its front, all in one tick, so a cloud keeps its shape."""
    wind, tick = steady_wind(here) // 2, here.grid.tick % UNIT
    way, pace = sign(wind), min(abs(wind), UNIT)
    if (tick + 1) * pace // UNIT == tick * pace // UNIT or here.look(-way, 0).kind == here.kind:
        return False
    ahead = way
    while abs(ahead) < WIDEST_CLOUD and here.look(ahead, 0).kind == here.kind:
        ahead += way
    if not here.look(ahead, 0).is_empty:
        return False
    here.move(ahead, 0, here.cell)
    for behind in range(1, abs(ahead)):  # or the next would go too, as it is now the last
        here.look(way * behind, 0).put_done(here.look(way * behind, 0).cell)
    return True


@kernel
def billow(here: Site) -> None:
    """It steps to where it has no less company, which keeps a cloud whole and its edge alive."""
    way = around(here.pick(8, Chance.BILLOW_WAY))
    there = here.toward(way)
    if (
        there.is_empty
        and here.reaches(way)
        and company(there, here.kind) > company(here, here.kind)
    ):
        here.move(way.dx, way.dy, here.cell)


@rare
def company(here: Site, kind: int) -> int:
    count = 0
    for n in range(8):
        count += int(here.toward(around(n)).kind == kind)
    return count
