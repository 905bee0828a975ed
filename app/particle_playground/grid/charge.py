"""What a cell knows of electricity, and the rules of what is powered. `circuits/` moves current."""

from ..kernel import Bits, Flag, Packed, kernel
from .ignition import ignite
from .offsets import AROUND
from .site import Site
from .state import Event
from .tiles import LIVE, WIRED, tile_at

BRIGHTEST = 8  # a lamp takes this many ticks to light or fade, so that none can strobe


class Charge(Packed):
    """Of a place. Where there is no current, it is all zeros."""

    distance = Bits(0, 4)  # from where the current comes from; it wraps round
    is_live = Flag(4)
    is_fresh = Flag(5)  # the current arrived in this tick
    is_reached = Flag(6)  # only while the current is being traced


DEAD = Charge()
PULSE_CELLS = Charge.distance.highest + 1


@kernel
def charge_at(here: Site) -> Charge:
    """A world that has never had a circuit has no memory for charges."""
    is_near = here.grid.wired[tile_at(here.grid, here.x, here.y)] & LIVE
    return Charge(here.grid.charge[here.at]) if is_near else DEAD


@kernel
def announce(here: Site) -> bool:
    """The circuits look only in tiles where something electric has had a turn."""
    here.grid.wired[tile_at(here.grid, here.x, here.y)] |= WIRED
    here.grid.any_wired = 1
    return True


@kernel
def shine(here: Site) -> bool:
    change = 1 if charge_at(here).is_live else -1
    brightness = min(max(here.cell.brightness + change, 0), BRIGHTEST)
    if brightness != here.cell.brightness:
        here.put(here.cell.but(brightness=brightness))
    return announce(here)


@kernel
def kindle(here: Site) -> bool:
    """An igniter makes no heat, so it sleeps once it has nothing left to light."""
    charge = charge_at(here)
    if charge.is_fresh and here.look(0, -1).is_empty:
        here.report(Event.SPARK)
    if charge.is_live:
        for way in AROUND:
            if here.reaches(way):
                ignite(here.toward(way))
    return announce(here)
