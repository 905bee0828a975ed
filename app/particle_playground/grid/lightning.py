"""Lightning picks the nearest ground, and lays a crooked bolt to it in one tick.

It looks farther than a tile. It may, as it never sleeps, and wakes whatever it changes.
"""

import math

from ..common.chance import scramble
from ..kernel import kernel, rare
from .catalog import NUMBERS
from .cell import EMPTY
from .chances import Chance
from .charge import announce
from .chemistry import age
from .gases import sign
from .ignition import ignite
from .material import Phase, Trait
from .properties import heat_of
from .site import Site
from .state import EVENT_INTS, Event

LIGHTNING = NUMBERS["lightning"]

STRIKE_TICKS, BOLT_SPACING = 15, 40  # painted lightning strikes only so often, and so far apart
DEEP_CELLS = 6
REACH_CELLS = 120  # to each side
METAL_LURE_CELLS, WHIM_CELLS = 50, 8  # how much nearer metal seems, and anything may seem farther
FORK_ONE_IN, FORK_CELLS = 22, 48
STRUCK_CELLS, STRUCK_HEAT = 7, heat_of(1200)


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
    """It sways about the straight way in legs of a few cells, and less as it nears its target."""
    if not start.report(Event.THUNDER):
        return
    here, target = start, target_of(start)
    sway, lean, leg, height = 0, 0, 0, target.y - start.y
    for row in range(1, height + 1):
        if leg == 0:
            leg, lean = 2 + here.pick(8, Chance.BOLT_LEG), here.pick(25, Chance.BOLT) - 12
        left, leg = height - row, leg - 1
        sway = min(max(sway + lean, -6 * left), 6 * left)  # in eighths of a cell
        if here.one_in(FORK_ONE_IN, Chance.FORK) and left > FORK_CELLS // 2:
            fork(here)
        x = target.x - (target.x - start.x) * left // height + sway // 8
        x = min(max(x, 0), here.grid.width - 1)
        for across in range(abs(x - here.x), -1, -1):
            here = here.look(sign(x - here.x), 0) if across else here.look(0, 1)
            if is_ground(here):
                scorch(here)
                return
            light(here, 0)


@rare
def target_of(start: Site) -> Site:
    """The ground that seems nearest, of the highest in each column."""
    target, least = start, 1 << 30
    for way in (-1, 1):
        for across in range(REACH_CELLS):
            top = start.look(way * across, 0)
            if across and is_ground(top):
                break
            ground = top.look(0, 1)
            while not is_ground(ground):
                ground = ground.look(0, 1)
            down = ground.y - start.y
            distance = int(math.sqrt(across * across + down * down))
            distance += ground.pick(WHIM_CELLS, Chance.BOLT)
            distance -= METAL_LURE_CELLS if is_metal(ground) else 0
            if distance < least:
                target, least = ground, distance
    return target


@kernel
def is_metal(here: Site) -> bool:
    return here.has(Trait.CONDUCTS) and here.phase > Phase.LIQUID


@kernel
def is_ground(here: Site) -> bool:
    """A solid, or what lies on one or is deep. Rain is not, even where two drops meet."""
    for down in range(DEEP_CELLS):
        phase = here.look(0, down).phase
        if phase == Phase.SOLID or phase <= Phase.GAS:
            return phase == Phase.SOLID
    return True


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
    if here.look(0, -1).phase <= Phase.GAS:
        here.look(0, -1).report(Event.SHOWER)
    for _ in range(STRUCK_CELLS):
        if here.has(Trait.SOAKS):
            here.put(here.cell.but(dampness=0))
        ignite(here.again())
        if is_metal(here) or not here.grid.conductivity[here.kind] or here.phase <= Phase.GAS:
            return
        here.set_heat(max(here.heat, STRUCK_HEAT))
        here.stay_awake()
        is_across = here.one_in(3, Chance.BOLT_LEG)
        here = here.look(here.either_side(Chance.BOLT), 0) if is_across else here.look(0, 1)
