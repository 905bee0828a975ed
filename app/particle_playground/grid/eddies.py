"""Eddies too small to see, which mix a warm liquid far faster than conduction could."""

from ..kernel import kernel
from .chances import Chance
from .offsets import side
from .properties import DEGREE
from .site import Site

EDDY_HEAT = 5 * DEGREE  # below it a liquid lies still, so a pond freezes a part at a time


@kernel
def mix(here: Site, reach: int) -> None:
    """Share heat with cooler liquid some way to one side, or above."""
    if here.heat < EDDY_HEAT or here.cell.is_burning:
        return
    way, far = side(2 + here.pick(3, Chance.EDDY_WAY)), here
    for _ in range(reach):
        if far.toward(way).kind != here.kind:
            break
        far = far.toward(way)
    # Latent heat is never pooled, or a whole pot would flash to steam at once.
    share = min((here.heat - far.heat) // 2, here.grid.hot_limit[here.kind] - far.heat)
    if share > 0:
        here.set_heat(here.heat - share)
        far.set_heat(far.heat + share)
