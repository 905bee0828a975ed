"""The one thing that the built-in rules do for a creature. Its own rule is in rules/creatures/."""

from ..kernel import kernel
from .site import Site


@kernel
def notice(here: Site) -> bool:
    """Ask for the creatures' sweep in this tick. It must never sleep, or it could not ask."""
    here.grid.has_creatures = 1
    here.stay_awake()
    return False
