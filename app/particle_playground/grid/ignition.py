"""Catching fire."""

from ..kernel import kernel
from .birth import LUCKS, varied
from .catalog import FIRE, FLAMELET
from .chances import Chance
from .site import Site
from .soaking import is_damp


@kernel
def can_ignite(here: Site) -> bool:
    return here.grid.flammability[here.kind] > 0 and not (here.cell.is_burning or is_damp(here))


@kernel
def ignite(here: Site) -> None:
    """Fuel keeps its material while it burns, so wood stays put and oil still flows."""
    if can_ignite(here):
        usual = here.grid.burn_beats[here.kind]
        beats = varied(here.grid, here.kind, usual, here.pick(LUCKS, Chance.BURN_TIME))
        here.put_done(here.cell.but(is_burning=True, beats_left=beats))


@kernel
def spend(here: Site, otherwise: int) -> None:
    """Burnt fuel leaves its ashes by chance, and otherwise a flame or nothing."""
    leaves_ashes = here.happens(here.grid.ashes_odds[here.kind], Chance.ASHES)
    here.become(here.grid.ashes[here.kind] if leaves_ashes else otherwise)


@kernel
def is_alight(here: Site) -> bool:
    return here.cell.is_burning or here.kind in (FIRE, FLAMELET)
