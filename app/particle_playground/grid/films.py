"""A film of liquid one cell deep has no head to drive it, yet it must run off where it can.

A brink is a free place on the film's own row, from which a cell would slide down or be taken by
a sink. Cells come to it from the film's far end, so that none is left stranded.
"""

from ..kernel import kernel
from .chances import Chance
from .falling import can_displace, can_slide, downhill
from .liquids import runniness
from .site import Site

GAP_CELLS = 5  # of dry floor that a film can cross; less than a tile, so that sleep hides nothing


@kernel
def is_floor(liquid: Site, here: Site) -> bool:
    """Whether a place is free, and would hold the liquid up."""
    return here.is_empty and not can_displace(liquid, here.look(0, 1))


@kernel
def steps_to_brink(end: Site, way: int) -> int:
    """From one end of a film; or 0 if there is none within reach."""
    for steps in range(1, GAP_CELLS + 1):
        there = end.look(way * steps, 0)
        if not is_floor(end, there):
            break
        if end.grid.drained[there.at] or can_slide(end, there, way):
            return steps
    return 0


@kernel
def far_end(end: Site, way: int) -> Site:
    """The last cell of a film, going that way. It stops short of any deeper liquid."""
    last, there = end, end.look(way, 0)
    while abs(there.x - last.x) <= GAP_CELLS + 1:
        if there.cell.kind_at_rest == end.kind and there.look(0, -1).kind != end.kind:
            last = there
        elif not is_floor(end, there):
            break
        there = there.look(way, 0)
    return last


@kernel
def run_off(end: Site, way: int) -> None:
    """Move one cell of a film to the brink that lies that way from one of its ends."""
    end.stay_awake()
    steps = steps_to_brink(end, way)
    if steps and end.happens(runniness(end), Chance.RUN_OFF):
        giver = far_end(end, -way)
        if not (giver.has_moved or downhill(giver)):
            giver.move(end.x + way * steps - giver.x, 0, giver.cell.stopped)
