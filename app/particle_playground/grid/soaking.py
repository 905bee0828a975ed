"""Solid fuel takes up water, passes it inwards, and dries. While it is damp it cannot burn.

Dampness is a mark that water leaves, and uses none of it up. A smothering gas leaves it too.
"""

from ..kernel import kernel
from .cell import MAX_DAMPNESS
from .material import Trait
from .offsets import SIDES
from .properties import heat_of
from .site import Site

SOAKING_TICKS, DRYING_TICKS = 2, 96  # for each step of dampness
DRYING_HEAT, DRIED_HEAT = heat_of(100), heat_of(80)  # a step of dampness boils off, and cools it


@kernel
def is_damp(here: Site) -> bool:
    return here.cell.dampness > 0 and here.has(Trait.SOAKS)


@kernel
def dampness_offered(here: Site) -> int:
    """The most where it touches water, and a step less with each cell inwards."""
    most, quenches = 0, Trait.DOUSES if here.has(Trait.AIRLESS) else Trait.QUENCHES
    for way in SIDES:
        other = here.toward(way)
        if other.has(quenches):
            most = MAX_DAMPNESS
        elif is_damp(other):
            most = max(most, other.cell.dampness - 1)
    return most


@kernel
def soak(here: Site) -> None:
    if here.grid.tick % SOAKING_TICKS:
        return
    dampness, offered = here.cell.dampness, dampness_offered(here)
    if dampness > 0 and here.heat > DRYING_HEAT:
        here.put(here.cell.but(dampness=dampness - 1))
        here.set_heat(DRIED_HEAT)
    elif dampness < offered:
        here.put(here.cell.but(dampness=dampness + 1))
    elif dampness > offered:
        here.put(here.cell.but(dampness=dampness - int(here.grid.tick % DRYING_TICKS == 0)))
