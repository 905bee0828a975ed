"""What leaves a pipe fast goes on along it at that speed, as cells that a current carries."""

from typing import NamedTuple

from ..grid.cell import MAX_DRIFT
from ..grid.currents import BLOCK, UNIT, News, carry, limited, tell
from ..grid.material import Phase
from ..grid.site import Site, site_at
from ..grid.state import Grid
from ..kernel import kernel
from .cells import Parcel, trade
from .chances import MoveRoll
from .workspace import NOWHERE, Span, Workspace

SLOWEST_JET = 0.5  # cells a tick; anything slower only dribbles
SPARE_CELLS = 2 * BLOCK  # in a lane, beyond a tick's travel: the solver takes a pipe for a wall
STRAYING_COST = 8.0  # a place one cell outside the bore is as bad as one this much further on
# Shares of its speed that go sideways: outwards at its edge, and either way by chance. A jet must
# widen as it slows. An upright one also parts, as in two dimensions it would fall back on itself.
FAN, SCATTER, PARTING = 0.07, 0.012, 0.04
UPRIGHT = 0.1  # the most that it may lean


class Jet(NamedTuple):
    x: float  # the middle of the pipe's end
    y: float
    dx: float  # the way that it faces, one cell long
    dy: float
    bore: float
    speed: float  # in cells a tick

    def carries(self, grid: Grid, parcel: Parcel) -> bool:
        return self.speed >= SLOWEST_JET and grid.phase[parcel.cell.kind] > Phase.GAS

    @property
    def drift(self) -> int:
        """For a dribble."""
        drift = min(int(abs(self.dx) * self.speed * 2 + 0.5), MAX_DRIFT)
        return drift if self.dx > 0.0 else -drift

    @property
    def lane_steps(self) -> int:
        return int((self.speed + SPARE_CELLS) * (abs(self.dx) + abs(self.dy)))

    def along(self, here: Site) -> float:
        return (here.x - self.x) * self.dx + (here.y - self.y) * self.dy

    def across(self, here: Site) -> float:
        """How far to its right a place is."""
        return (here.y - self.y) * self.dx - (here.x - self.x) * self.dy


@kernel
def spurt(
    grid: Grid, work: Workspace, mouth: Span, jet: Jet, parcel: Parcel, luck: MoveRoll
) -> bool:
    """Put a parcel in the first free place of the jet. False if there is none, as under water."""
    best, least = NOWHERE, 0.0
    for slot in range(mouth.start, mouth.stop):
        at = free_in_lane(site_at(grid, work.slots[slot]), jet)
        if at != NOWHERE:
            here = site_at(grid, at)
            straying = max(abs(jet.across(here)) - jet.bore / 2, 0.0)
            cost = jet.along(here) + STRAYING_COST * straying + luck.swerve(at) / 4
            if best == NOWHERE or cost < least:
                best, least = at, cost
    if best != NOWHERE:
        trade(grid, best, parcel)
        set_off(site_at(grid, best), jet, luck)
    return best != NOWHERE


@kernel
def free_in_lane(start: Site, jet: Jet) -> int:
    """The first good place straight on from a cell of the mouth."""
    here = start
    for _ in range(jet.lane_steps):
        if is_in_the_way(here):
            break
        if here.is_empty and is_clear_of_pipe(here, jet):
            return here.at
        here = next_in_lane(here, start, jet)
    return NOWHERE


@kernel
def drive(grid: Grid, work: Workspace, mouth: Span, jet: Jet, luck: MoveRoll) -> None:
    """Bring what is carried in front of a mouth back up to speed, as more is coming behind it."""
    for slot in range(mouth.start, mouth.stop):
        start = site_at(grid, work.slots[slot])
        here = start
        for _ in range(jet.lane_steps):
            if is_in_the_way(here):
                break
            if here.cell.is_carried and is_clear_of_pipe(here, jet):
                set_off(here, jet, luck)
            here = next_in_lane(here, start, jet)


@kernel
def is_in_the_way(here: Site) -> bool:
    return here.phase > Phase.LIQUID and not here.cell.is_carried


@kernel
def next_in_lane(here: Site, start: Site, jet: Jet) -> Site:
    """No step cuts a corner, so a thin wall holds."""
    beside = here.look(1 if jet.dx > 0.0 else -1, 0)
    over_or_under = here.look(0, 1 if jet.dy > 0.0 else -1)
    lane = jet.across(start)
    is_nearer = abs(jet.across(beside) - lane) < abs(jet.across(over_or_under) - lane)
    return beside if is_nearer else over_or_under


@kernel
def is_clear_of_pipe(here: Site, jet: Jet) -> bool:
    """Whether a cell could leave here without running into the pipe's own lip, or landing on it."""
    ahead = here.look(int(jet.dx > 0.1) - int(jet.dx < -0.1), 0)
    over_or_under = here.look(0, -1 if jet.dy < -0.1 else 1)
    return not (ahead.cell.is_enclosed or over_or_under.cell.is_enclosed)


@kernel
def set_off(here: Site, jet: Jet, luck: MoveRoll) -> None:
    outwards = min(max(2 * jet.across(here) / jet.bore, -1.0), 1.0)
    swerve, speed = luck.swerve(-here.at), jet.speed * UNIT
    aside = FAN * outwards + SCATTER * swerve
    if jet.dy < 0.0 and abs(jet.dx) < UPRIGHT:
        aside += (PARTING if outwards + swerve / 100 > 0.0 else -PARTING) - jet.dx
    vx, vy = jet.dx - aside * jet.dy, jet.dy + aside * jet.dx
    carry(here, limited(int(vx * speed), int(vy * speed)))


@kernel
def stir_pool(here: Site, jet: Jet, luck: MoveRoll) -> None:
    """For a cell that has just been let out under a surface."""
    set_off(here, jet, luck)
    tell(here, News.STARTS)
