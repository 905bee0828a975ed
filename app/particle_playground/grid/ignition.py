"""Catching fire, and the water that puts it out boiling away."""

from ..kernel import kernel
from .birth import LUCKS, varied
from .catalog import FIRE
from .chances import Chance
from .site import Site


@kernel
def can_ignite(here: Site) -> bool:
    return here.grid.flammability[here.kind] > 0 and not here.cell.is_burning


@kernel
def ignite(here: Site) -> None:
    """Fuel keeps its material while it burns, so wood stays put and oil still flows."""
    if can_ignite(here):
        usual = here.grid.burn_beats[here.kind]
        beats = varied(here.grid, here.kind, usual, here.pick(LUCKS, Chance.BURN_TIME))
        here.put_done(here.cell.but(is_burning=True, beats_left=beats))


@kernel
def is_alight(here: Site) -> bool:
    return here.cell.is_burning or here.kind == FIRE


@kernel
def when_hot(here: Site) -> int:
    """The material that heat turns it into."""
    if here.one_in(2, Chance.PRODUCT):
        return here.grid.hot_into[here.kind]
    return here.grid.hot_or_into[here.kind]


@kernel
def when_cold(here: Site) -> int:
    if here.one_in(2, Chance.PRODUCT):
        return here.grid.cold_into[here.kind]
    return here.grid.cold_or_into[here.kind]


@kernel
def boil(here: Site) -> None:
    here.become(when_hot(here))
