"""The cloner, which learns one material and then makes it without end."""

from ..common.chance import CERTAIN
from ..kernel import rare
from .cell import EMPTY, GRAINS
from .chances import Chance
from .chemistry import first_side
from .material import Phase
from .offsets import side
from .site import Site

CLONE_ODDS = CERTAIN // 12  # in a tick, for each free side


@rare
def clone(here: Site) -> bool:
    """The rule of a cloner. Its grain shows whether it has learnt."""
    sample = here.cell.sample
    if not Phase.GAS <= here.grid.phase[sample] <= Phase.POWDER:
        sample = sample_beside(here)
    cell = here.cell.but(sample=sample, grain=GRAINS - 1 if sample else 0)
    if cell != here.cell:
        here.put_done(cell)
    elif sample:
        for n in range(4):
            other = here.toward(side(n))
            if other.is_empty:
                here.stay_awake()
                if here.happens(CLONE_ODDS, Chance.CLONE.nth(n)):
                    other.become(sample)
    return True


@rare
def sample_beside(here: Site) -> int:
    """What another cloner has learnt comes first, so that one block makes one thing."""
    found, first = EMPTY, first_side(here)
    for n in range(first, first + 4):
        other = here.toward(side(n))
        if other.kind == here.kind and other.cell.sample and not other.has_moved:
            return other.cell.sample
        if Phase.GAS <= other.phase <= Phase.POWDER:
            found = other.kind
    return found
