"""Matter passing in and out at a mouth, which is the cells just outside a pipe's open end."""

from ..grid.cell import DROPPING_SPEED
from ..grid.material import Phase, Trait
from ..grid.offsets import LEFT, RIGHT, UP
from ..grid.pockets import Space
from ..grid.pressures import heating_under
from ..grid.properties import has
from ..grid.site import Site, site_at
from ..grid.state import Grid, cell_at
from ..grid.transfers import make_room_above
from ..kernel import kernel
from .cells import LOWEST_FIRST, NOTHING, Parcel, beside, phase_at, trade
from .chances import STRAIGHT_UP, MoveRoll
from .jets import Jet, set_off, stir_pool
from .surfaces import (
    depth_afloat,
    find_surface,
    is_falling,
    is_in_pool,
    past_gap,
    pressure_under,
    sky_over,
    two_surfaces,
    under_spray,
)
from .workspace import NOWHERE, Span, Workspace, begin_search, reach

SEALED = -1e9
JET_CELLS = 200  # that a mouth can push aside
SPEED_SPREAD = 5
FOAM_CELLS = 10  # what stands higher over a pool is a jet, which a mouth leaves alone
SWELLING_PRESSURE = 200.0
POWDER_PRESSURE = 3.0  # in cells of water; a heap bears its own weight, however deep it is


@kernel
def intake(grid: Grid, work: Workspace, mouth: Span) -> int:
    """The place that a mouth would draw from: liquid or powder if it has any, else gas or air."""
    drip, air = NOWHERE, NOWHERE
    for slot in range(mouth.start, mouth.stop):
        at = work.slots[slot]
        phase = phase_at(grid, at)
        if phase == Phase.LIQUID and is_falling(cell_at(grid, at)):
            drip = at if drip == NOWHERE else drip
        elif phase in (Phase.LIQUID, Phase.POWDER):
            return at
        elif phase <= Phase.GAS and air == NOWHERE:
            air = at
    pool = NOWHERE if air == NOWHERE else pool_round(grid, air)
    if pool != NOWHERE:
        return pool
    return air if drip == NOWHERE else drip


@kernel
def pool_round(grid: Grid, air: int) -> int:
    """If some air is only a gap, with a current on both sides of it, a place in that current."""
    left, right = past_gap(grid, air, LEFT), past_gap(grid, air, RIGHT)
    for at in (left, right):
        if phase_at(grid, at) != Phase.LIQUID or not cell_at(grid, at).is_carried:
            return NOWHERE
        above = beside(grid, at, UP)
        if phase_at(grid, above) == Phase.SOLID:  # as the world's edge is, with nothing beyond it
            return NOWHERE
        if phase_at(grid, past_gap(grid, above, UP)) != Phase.LIQUID:
            return NOWHERE  # it is the trough between two ripples
    return left if grid.tick % 2 else right


@kernel
def draw_in(grid: Grid, work: Workspace, at: int, luck: MoveRoll) -> Parcel:
    """Take the cell at an `intake`. A liquid closes up, so a surface over it loses a cell."""
    replacement = NOTHING
    if phase_at(grid, at) == Phase.LIQUID:
        surface, _ = two_surfaces(grid, work, at, luck)
        if surface not in (NOWHERE, at) and surface // grid.stride <= at // grid.stride:
            pool = under_spray(grid, surface, at)
            is_jet = pool != at and pool - surface > FOAM_CELLS * grid.stride
            replacement = skim(site_at(grid, pool if is_jet else surface))
    return trade(grid, at, replacement)


@kernel
def skim(surface: Site) -> Parcel:
    """Take a cell, and let the lighter liquid that stood on it down."""
    depth, taken = depth_afloat(surface), trade(surface.grid, surface.at, NOTHING)
    for up in range(1, depth + 1):
        lighter = surface.look(0, -up)
        if not lighter.is_empty:
            lighter.move(0, 1, lighter.cell)
    return taken


@kernel
def pressure_at(grid: Grid, work: Workspace, at: int, y: float) -> tuple[float, int]:
    """The weight of what lies on an `intake`, in cells of water, and the pocket of air over that.

    SEALED if nothing can pass either way.
    """
    if phase_at(grid, at) == Phase.POWDER:
        while phase_at(grid, at) == Phase.POWDER:
            at = beside(grid, at, UP)
        return POWDER_PRESSURE, grid.pocket[at]
    if phase_at(grid, at) != Phase.LIQUID:
        return 0.0, grid.pocket[at]
    surface = find_surface(grid, work, at, STRAIGHT_UP)
    if grid.any_warm and is_swelling(site_at(grid, at if surface == NOWHERE else surface)):
        return SWELLING_PRESSURE, int(Space.OPEN)
    if surface == NOWHERE:
        return SEALED, int(Space.OPEN)
    pool, pocket = (
        site_at(grid, under_spray(grid, surface, at)),
        pocket_over(site_at(grid, surface)),
    )
    return max(pressure_under(pool, y), 0.0) if is_in_pool(grid, pool.at) else 0.0, pocket


@kernel
def is_swelling(here: Site) -> bool:
    """Whether a vessel is brim full and heated. It drives liquid out until it has a pocket."""
    while here.look(0, -1).cell.is_enclosed and here.look(1, 0).phase == Phase.LIQUID:
        here = here.look(1, 0)
    while here.look(0, -1).phase <= Phase.LIQUID:
        here = here.look(0, -1)
        if here.phase <= Phase.GAS and here.grid.pocket[here.at] != Space.CRANNY:
            return False
    faces, _ = heating_under(here)
    return faces > 0.0 and here.grid.pocket[here.at] < Space.FIRST_POCKET


@kernel
def pocket_over(surface: Site) -> int:
    """The highest that lies straight above it, past any gaps, bubbles and spray."""
    grid, here, pocket = surface.grid, surface, int(Space.OPEN)
    while grid.pocket_count > Space.FIRST_POCKET and here.phase <= Phase.LIQUID:
        if here.phase <= Phase.GAS and grid.pocket[here.at] != Space.CRANNY:
            pocket = grid.pocket[here.at]
        here = here.look(0, -1)
    return pocket


@kernel
def outlet(grid: Grid, work: Workspace, mouth: Span) -> int:
    """The place that something could be let out at, or NOWHERE."""
    for slot in range(mouth.start, mouth.stop):
        if cell_at(grid, work.slots[slot]).is_empty:
            return work.slots[slot]
    at = intake(grid, work, mouth)
    if at == NOWHERE:
        return NOWHERE
    can_rise = top_that_can_rise(grid, work, at, STRAIGHT_UP) != NOWHERE
    if can_rise and is_under_surface(grid, at):
        return at
    gap = gap_near(grid, work, mouth)
    return at if can_rise and gap == NOWHERE else gap


@kernel
def is_under_surface(grid: Grid, at: int) -> bool:
    """Rather than in what is pouring past, or out."""
    cell = cell_at(grid, at)
    return is_in_pool(grid, at) if cell.is_carried else not cell.is_moving


@kernel
def top_that_can_rise(grid: Grid, work: Workspace, at: int, luck: MoveRoll) -> int:
    """Where a fluid could gain a cell, to make room at a place within it; or NOWHERE."""
    top = NOWHERE
    if phase_at(grid, at) == Phase.LIQUID:
        _, top = two_surfaces(grid, work, at, luck)
    elif phase_at(grid, at) == Phase.GAS:
        top = at
    return top if top != NOWHERE and sky_over(grid, top).is_empty else NOWHERE


@kernel
def gap_near(grid: Grid, work: Workspace, mouth: Span) -> int:
    """The nearest free cell beyond the fluid and the falling grains that crowd a mouth."""
    begin_search(work)
    for slot in range(mouth.start, mouth.stop):
        reach(work, work.slots[slot])
    searched = 0
    while searched < min(work.frontier_size, JET_CELLS):
        at = work.frontier[searched]
        searched += 1
        cell = cell_at(grid, at)
        if cell.is_empty:
            return at
        is_fluid = phase_at(grid, at) <= Phase.LIQUID
        is_sliding = cell.is_moving and phase_at(grid, at) == Phase.POWDER
        if is_fluid or is_sliding or has(grid, cell.kind, Trait.FLUFFY):
            for way in LOWEST_FIRST:
                reach(work, beside(grid, at, way))
    return NOWHERE


@kernel
def let_out(grid: Grid, work: Workspace, at: int, parcel: Parcel, jet: Jet, luck: MoveRoll) -> None:
    """Put a parcel at an `outlet`. Whatever was there goes to the top of its fluid."""
    if parcel.cell.is_empty:
        return
    if cell_at(grid, at).is_empty:
        trade(grid, at, thrown(grid, at, parcel, jet.drift, luck))
        if jet.carries(grid, parcel):
            set_off(site_at(grid, at), jet, luck)
        return
    top = top_that_can_rise(grid, work, at, luck)
    if top == NOWHERE:
        top = top_that_can_rise(grid, work, at, STRAIGHT_UP)
    surface = site_at(grid, top)
    make_room_above(surface, depth_afloat(surface))
    displaced = trade(grid, at, parcel)
    trade(grid, beside(grid, top, UP), displaced)
    if jet.carries(grid, parcel):
        stir_pool(site_at(grid, at), jet, luck)


@kernel
def thrown(grid: Grid, at: int, parcel: Parcel, drift: int, luck: MoveRoll) -> Parcel:
    """Cells that set off at one speed would keep in step, and fall as a string of beads."""
    if grid.phase[parcel.cell.kind] <= Phase.GAS:
        return parcel
    speed = DROPPING_SPEED + luck.extra_speed(at, SPEED_SPREAD)
    return Parcel(parcel.cell.but(speed=speed, drift=drift), parcel.heat)
