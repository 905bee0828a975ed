"""When a current starts: as liquid lands in bulk, or where a body stands well out of level."""

from ..kernel import kernel, rare
from .cell import SINKING_SPEED
from .currents import block_at
from .material import Phase
from .pressures import CELL_PRESSURE, pressure_in
from .site import Site

PATIENCE_TICKS = 240  # for which levelling has a body to itself, once a current has left it uneven
BULK_ROWS, BULK_CELLS = 6, 18  # of the five columns round it
STRANGER_CELLS = 4  # how much one of another kind among them counts against that
SLURRY_ROWS, SLURRY_REACH, SLURRY_GRAINS = 8, 7, 4
STRAINED = 4 * CELL_PRESSURE  # a pocket so far from the open air's pressure is holding liquid back


@kernel
def starts_by_landing(here: Site) -> bool:
    return here.grid.starts_currents != 0 and is_in_bulk(here) and not is_in_strained_air(here)


@kernel
def starts_by_slumping(top: Site) -> bool:
    """At the top of an uneven body."""
    return top.grid.starts_currents != 0 and not was_just_tried(top) and not is_slurry(top)


@rare
def is_in_bulk(here: Site) -> bool:
    """Whether enough of its kind is coming down behind it to make a wave. A shower makes none."""
    falling = 0
    for up in range(min(BULK_ROWS, here.y + 1)):
        for across in range(max(-2, -here.x), min(3, here.grid.width - here.x)):
            behind = here.look(across, -up).cell
            if behind.speed > SINKING_SPEED:
                falling += 1 if behind.material == here.cell.material else -STRANGER_CELLS
    return falling >= BULK_CELLS


@rare
def is_in_strained_air(here: Site) -> bool:
    """As in a bottle that glugs, which a current would simply drain."""
    air = here.look(0, -min(BULK_ROWS // 2, here.y))
    return abs(pressure_in(here.grid, here.grid.pocket[air.at])) > STRAINED


@kernel
def was_just_tried(here: Site) -> bool:
    """What a current could not even out, such as a narrow tube, is not tried again at once."""
    grid = here.grid
    calmed = grid.astir_until[block_at(grid, here.x, here.y)]
    return calmed > grid.edited_at and calmed + PATIENCE_TICKS > grid.tick


@kernel
def is_slurry(top: Site) -> bool:
    """Whether grains are sinking thickly under a surface. They damp it, so levelling will do."""
    grains = 0
    for down in range(min(SLURRY_ROWS, top.grid.height - top.y)):
        for across in range(
            max(-SLURRY_REACH, -top.x), min(SLURRY_REACH + 1, top.grid.width - top.x)
        ):
            there = top.look(across, down)
            grains += int(there.phase == Phase.POWDER and there.cell.speed != 0)
    return grains >= SLURRY_GRAINS
