"""Blasts and particles, which reach farther than a rule may, and cost more than its steps.

So a turn only asks for them, and a tick has room for only so many. The blasts go off when every
rule has had its turn, and `simulation/exchange.py` makes the particles.
"""

from typing import NamedTuple

from ..grid import blast
from ..grid.catalog import FIRE, WALL
from ..grid.cell import EMPTY
from ..grid.material import Phase
from ..grid.offsets import side
from ..grid.site import Site, site
from ..grid.state import Grid
from ..kernel import cpu_only, entry, kernel
from .numbers import clamped, nearest_step, offset_of
from .turn import Turn, for_real, own_site

MAX_RADIUS, MAX_BLASTS, BLAST_INTS = 64, 64, 3
BLAST_AREA = 4 * MAX_RADIUS * MAX_RADIUS  # the most that a tick's radii, squared, add up to
SAME_BLAST_SHARE = 4  # a cell within a quarter of a blast's radius is part of its charge
MAX_EMISSIONS, MAX_PARTICLES, MAX_SPEED = 1024, 100, 600
AS_USUAL = -1  # for a speed or a colour: the effect's own
# The particles' presets, which this layer cannot import.
EFFECTS = (
    *("sparks", "fountain", "explosion", "muzzle flash", "flame", "smoke", "rain", "snow"),
    *("leaves", "spell", "confetti", "stars", "balloons"),
)


class Emission(NamedTuple):
    """A row of `Turn.emissions`."""

    x: int
    y: int
    effect: int  # its place in EFFECTS
    particles: int
    aim_x: int  # both are 0 for the effect's own direction
    aim_y: int
    speed: int
    color: int
    lands_as: int  # EMPTY for nothing


EMISSION_INTS = len(Emission._fields)


@cpu_only
@kernel
def explode(grid: Grid, turn: Turn, cells: float) -> bool:
    """The cell turns to flame. If the tick has no room for its blast, it stays as it is."""
    if not cells >= 1 or not for_real(grid, turn):
        return False
    here, radius = own_site(grid, turn), int(min(cells, float(MAX_RADIUS)))
    here.stay_awake()
    if not is_in_a_blast(here, turn, radius):
        if turn.blast_count == MAX_BLASTS or turn.blast_area + radius * radius > BLAST_AREA:
            return False
        at = turn.blast_count * BLAST_INTS
        turn.blasts[at], turn.blasts[at + 1], turn.blasts[at + 2] = here.x, here.y, radius
        turn.blast_count += 1
        turn.blast_area += radius * radius
    here.become(FIRE)
    return True


@kernel
def is_in_a_blast(here: Site, turn: Turn, radius: int) -> bool:
    """One that is at least as large. So a lump makes a few blasts, and not one for each cell."""
    for at in range(0, turn.blast_count * BLAST_INTS, BLAST_INTS):
        distance = max(abs(turn.blasts[at] - here.x), abs(turn.blasts[at + 1] - here.y))
        if turn.blasts[at + 2] >= max(radius, distance * SAME_BLAST_SHARE):
            return True
    return False


@entry
def set_off_blasts(grid: Grid, turn: Turn) -> None:
    for at in range(0, turn.blast_count * BLAST_INTS, BLAST_INTS):
        blast.explode(site(grid, turn.blasts[at], turn.blasts[at + 1]), turn.blasts[at + 2])
    turn.blast_count, turn.blast_area = 0, 0


@kernel
def outlet(here: Site, way: int) -> Site:
    """Where particles leave a cell: on the side that they are aimed at, or else at any open one."""
    dx, dy = offset_of(way)
    ahead = here.toward(nearest_step(float(dx), float(dy)))
    if here.phase <= Phase.GAS:
        return here
    if ahead.phase <= Phase.GAS and here.reaches(nearest_step(float(dx), float(dy))):
        return ahead
    for n in range(-1, 3):
        if here.toward(side(n)).phase <= Phase.GAS:
            return here.toward(side(n))
    return here


@cpu_only
@kernel
def emit(
    grid: Grid,
    turn: Turn,
    effect: int,
    count: float,
    way: int,
    speed: float,
    color: int,
    lands_as: int,
) -> bool:
    """A buried cell emits nothing, and so may sleep."""
    here = own_site(grid, turn)
    start = outlet(here, way)
    if not count >= 1 or start.phase > Phase.GAS or not for_real(grid, turn):
        return False
    here.stay_awake()
    if turn.emission_count == MAX_EMISSIONS:
        return False
    aim, at = offset_of(way), turn.emission_count * EMISSION_INTS
    particles = int(min(count, float(MAX_PARTICLES)))
    pace = int(clamped(speed, float(AS_USUAL), float(MAX_SPEED)))
    landing = EMPTY if lands_as == WALL else lands_as
    for number in (start.x, start.y, effect, particles, aim.dx, aim.dy, pace, color, landing):
        turn.emissions[at] = number
        at += 1
    turn.emission_count += 1
    return True
