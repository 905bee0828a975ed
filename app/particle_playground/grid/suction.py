"""Liquid that air pressure holds where it is: over a bottle's mouth, or under a bell.

Such a cell is marked as held. It does not fall, and to a current it is a wall. Only levelling
moves it, which knows the pressures.
"""

from ..common.chance import scramble
from ..kernel import kernel
from .cell import DROPPING_SPEED, HELD
from .chances import Chance
from .currents import is_by_a_current
from .falling import can_displace
from .liquids import convect
from .material import Phase
from .offsets import AROUND, DOWN, side
from .pockets import LEAST_CELLS, Space, is_room
from .site import Site

NECK_CELLS, SPILL_STEPS = 48, 96


@kernel
def hold(here: Site) -> None:
    if here.phase == Phase.LIQUID and here.cell.speed == 0:
        here.grid.cells[here.at] = here.cell.but(stamp=HELD, drift=0).bits


@kernel
def hold_round(here: Site) -> None:
    """All that could fall into a place; or else what is there."""
    hold(here)
    if is_room(here.grid, here.cell):
        for way in AROUND:
            hold(here.toward(way))


@kernel
def hang(here: Site) -> None:
    """The turn of a held cell. It still sinks through lighter liquid and small bubbles."""
    below = here.look(0, 1)
    if can_displace(here, below) and (below.phase == Phase.LIQUID or is_small_bubble(below)):
        here.move(0, 1, here.cell)
    elif here.heat != here.look(0, -1).heat and here.look(0, -1).phase == Phase.LIQUID:
        convect(here)


@kernel
def is_small_bubble(here: Site) -> bool:
    """The gaps in a current are not, or a stirred pool would let air into a bottle."""
    if here.is_empty and is_by_a_current(here):
        return False
    for _ in range(LEAST_CELLS - 1):
        if here.phase > Phase.GAS:
            return True
        if here.grid.pocket[here.at] != Space.CRANNY:
            break
        here = here.look(0, 1)
    return False


@kernel
def clearance(here: Site, dx: int, dy: int, most: int) -> int:
    """How many cells of the same liquid lie that way."""
    for n in range(most):
        if here.look(dx * (n + 1), dy * (n + 1)).cell.kind_at_rest != here.kind:
            return n
    return most


@kernel
def next_up(here: Site) -> Site:
    """The next cell of its liquid, past any earlier bubble; or else the same place."""
    above = here.look(0, -1)
    for _ in range(NECK_CELLS // 2):
        if above.phase <= Phase.GAS:
            above = above.look(0, -1)
    return above if above.cell.kind_at_rest == here.kind else here


@kernel
def place_for_bubble(mouth: Site, radius: int) -> tuple[Site, int]:
    """Climb from a mouth to the first place with room for one; or else to the roomiest."""
    here, best, most = mouth, mouth, -1
    for _ in range(NECK_CELLS):
        left, right = clearance(here, -1, 0, radius + 2), clearance(here, 1, 0, radius + 2)
        above, below = clearance(here, 0, -1, radius + 2), clearance(here, 0, 1, radius + 4)
        room = max(min(left, right, above, below - 2) - 2, 0)
        if room > most or most == 0:
            best, most = here, room
        way = int(right > left + 1) - int(left > right + 1)
        onward = next_up(here.look(way, 0))
        if room == radius or onward.at == here.at:
            break
        here = onward
    return best, most


@kernel
def glug(mouth: Site, air: Site, radius: int) -> None:
    """A gulp of air goes in at a mouth as a bubble, and as much liquid comes out."""
    centre, room = place_for_bubble(mouth, radius)
    for dy in range(-room, room + 1):
        middle = centre.look(0, dy)
        if middle.cell.kind_at_rest != mouth.kind:
            continue
        left, right = clearance(middle, -1, 0, room), clearance(middle, 1, 0, room)
        for dx in range(-left, right + 1):
            if dx * dx + dy * dy <= room * (room + 1):
                spill(middle.look(dx, 0), air.again())
                hold_round(middle.look(dx, 0))


@kernel
def spill(liquid: Site, air: Site) -> None:
    """To a free place that it could have reached from `air`."""
    roll = liquid.roll(Chance.GLUG)
    for _ in range(SPILL_STEPS):
        if air.phase <= Phase.GAS:
            falling = liquid.cell.stopped.but(speed=DROPPING_SPEED)
            liquid.move(air.x - liquid.x, air.y - liquid.y, falling)
            return
        roll = scramble(roll + 1)
        onward = air.toward(DOWN if roll % 8 >= 4 else side(roll % 4))
        if is_room(air.grid, onward.cell):
            air = onward
