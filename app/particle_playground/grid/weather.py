"""Clouds, which hang in the air and rain, and lightning.

Both look farther than a tile. They may, as they never sleep, and wake whatever they change.
"""

from ..common.chance import CERTAIN, scramble
from ..kernel import kernel, rare
from .catalog import NUMBERS
from .cell import EMPTY, GRAINS
from .chances import Chance
from .charge import announce
from .chemistry import age, react
from .currents import UNIT
from .gases import sign
from .ignition import ignite
from .material import Phase
from .offsets import around
from .properties import heat_of
from .site import Site
from .state import EVENT_INTS, Event
from .wind import steady_wind, wind_at

WATER, LIGHTNING = NUMBERS["water"], NUMBERS["lightning"]

RAIN_ODDS = CERTAIN // 110  # in a tick, from each cell of a cloud's underside
BILLOW_ODDS = CERTAIN // 6
SCATTERING_WIND = UNIT // 3  # of the moving air, which tears a cloud up as it does any gas
WIDEST_CLOUD = 1024
THUNDERHEAD_CELLS, STRIKE_ONE_IN = 20, 24_000
DEPTH_PER_SHADE = 4

STRIKE_TICKS, BOLT_SPACING = 15, 40  # painted lightning strikes only so often, and so far apart
LONGEST_BOLT, FORK_ONE_IN, FORK_CELLS = 600, 22, 48
SENSING_CELLS, GOOD_CONDUCTOR, STRUCK_CELLS = 36, 100, 7
STRUCK_HEAT = heat_of(1200)


@rare
def hang(here: Site) -> bool:
    """The rule of a cloud. Each cell works out how much cloud lies over it, which shades it."""
    here.stay_awake()
    if react(here):
        return True
    below = here.look(0, 1)
    if below.kind != here.kind:
        if here.happens(RAIN_ODDS, Chance.RAIN):
            here.become(WATER)
            return True
        if here.cell.overcast >= THUNDERHEAD_CELLS and here.one_in(STRIKE_ONE_IN, Chance.STRIKE):
            strike(here)
    across, down = wind_at(here)
    if abs(across) + abs(down) > SCATTERING_WIND:
        return False
    overcast = min(overcast_at(here) + 1, GRAINS * DEPTH_PER_SHADE * 2)
    shade = (overcast + scramble(here.x // 2 | here.y // 2 << 12) % 4 - 2) // DEPTH_PER_SHADE
    here.put(here.cell.but(overcast=overcast, grain=GRAINS - 1 - min(max(shade, 0), GRAINS - 1)))
    if not sail(here.again()) and here.happens(BILLOW_ODDS, Chance.BILLOW):
        billow(here.again())
    return True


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


@rare
def flash(here: Site) -> bool:
    """The rule of lightning. A bolt fades where it is; what was painted waits to strike."""
    here.stay_awake()
    announce(here)
    if here.cell.heading:
        age(here)
    elif here.grid.tick % STRIKE_TICKS == 0:
        here.become(EMPTY)
        if not has_struck_near(here):
            strike(here)
    return True


@kernel
def has_struck_near(here: Site) -> bool:
    events = 0
    for n in range(here.grid.event_count):
        if here.grid.events[n * EVENT_INTS] == Event.THUNDER:
            events += int(abs(here.grid.events[n * EVENT_INTS + 1] - here.x) < BOLT_SPACING)
    return events > 0


@rare
def strike(start: Site) -> None:
    """The whole bolt is laid in one tick, in crooked legs that bend towards the nearest ground."""
    if not start.report(Event.THUNDER):
        return
    here, lean, leg, pull = start, 0, 0, 0
    for _ in range(LONGEST_BOLT):
        if leg == 0:
            leg, lean = 3 + here.pick(8, Chance.BOLT_LEG), here.pick(15, Chance.BOLT) - 7
        pull = pull_on(here)
        leg -= 1
        if here.one_in(FORK_ONE_IN, Chance.FORK) and not pull:
            fork(here)
        way = pull if pull else sign(lean)
        steps = (abs(lean) + here.pick(8, Chance.STRIKE)) // 8
        for _ in range(steps * 2 + here.pick(2, Chance.FORK) if pull else steps):
            beside = here.look(way, 0)
            if not is_ground(beside):
                here = beside
                light(here, 0)
            elif pull:
                scorch(beside)
                return
        here = here.look(0, 1)
        if is_ground(here):
            scorch(here)
            return
        light(here, 0)


@kernel
def is_ground(here: Site) -> bool:
    """Not so rain, or whatever else has air under it and is loose."""
    return here.is_solid or (here.phase > Phase.GAS and here.look(0, 1).phase > Phase.GAS)


@rare
def pull_on(here: Site) -> int:
    """The side on which the nearest thing stands, or 0. Metal seems half as far as it is."""
    nearest, pull = SENSING_CELLS, 0
    first = here.either_side(Chance.BOLT)
    for aim in range(9):  # straight down first, then ever flatter to each side
        way = first if aim % 2 else -first
        there, slope = here, (aim + 1) // 2
        for step in range(1, 2 * SENSING_CELLS):
            is_across = step * slope // 4 > (step - 1) * slope // 4
            there = there.look(way, 0) if is_across else there.look(0, 1)
            if is_ground(there):
                conductivity = here.grid.conductivity[there.kind]
                distance = step // 3 if conductivity > GOOD_CONDUCTOR else step
                if conductivity and distance < nearest:
                    nearest, pull = distance, way * int(slope > 0)
                break
    return pull


@rare
def fork(start: Site) -> None:
    """A fainter branch, which ends in the air."""
    here, way = start, start.either_side(Chance.FORK)
    for _ in range(FORK_CELLS // 3 + start.pick(FORK_CELLS, Chance.BOLT_LEG)):
        is_across = here.pick(16, Chance.BOLT) < 4 + scramble(here.y // 4 ^ start.x) % 9
        here = here.look(way, 0) if is_across else here.look(0, 1)
        if is_ground(here):
            return
        light(here, 2)


@rare
def light(here: Site, faded: int) -> None:
    ignite(here)
    if here.is_empty:
        here.become(LIGHTNING)
        cell = here.again().cell
        here.put(cell.but(heading=1, beats_left=cell.beats_left - faded))


@rare
def scorch(struck: Site) -> None:
    """It runs on into the ground as a root of heat, unless metal carries it off."""
    here = struck
    here.look(0, -1).report(Event.SHOWER)
    for _ in range(STRUCK_CELLS):
        if not 0 < here.grid.conductivity[here.kind] <= GOOD_CONDUCTOR or here.phase <= Phase.GAS:
            return
        here.set_heat(max(here.heat, STRUCK_HEAT))
        ignite(here)
        here.stay_awake()
        is_across = here.one_in(3, Chance.BOLT_LEG)
        here = here.look(here.either_side(Chance.BOLT), 0) if is_across else here.look(0, 1)
