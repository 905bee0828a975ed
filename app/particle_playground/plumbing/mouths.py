"""Matter passing in and out at an open end. A mouth is a run of slots."""

from ..chance import scramble
from ..grid.legacy import (
    DRIFT,
    DROPPING_SPEED,
    EMPTY,
    KIND,
    SPEED,
    Grid,
    column_top,
    has,
    make_room_above,
    phase_of,
    with_drift,
    with_speed,
)
from ..grid.material import Phase, Trait
from ..kernel import entry, kernel
from .cells import NOWHERE, Works, pour, pour_at, trade, x_of, y_of
from .pressure import find_surface, neighbour, pressure_under, sky_over, visit

SEALED = -1e9
JET_CELLS = 200  # that a mouth can push aside
SPEED_SPREAD = 5
POWDER_PRESSURE = 3.0  # in cells of water; a heap bears its own weight, however deep it is


@kernel
def first_loose(grid: Grid, works: Works, start: int, stop: int) -> int:
    """What a mouth would draw in: liquid or powder if it has any, else gas or air."""
    found = NOWHERE
    for slot in range(start, stop):
        phase = phase_of(grid, grid.cells[works.slots[slot]])
        if phase == Phase.LIQUID or phase == Phase.POWDER:
            return works.slots[slot]
        if phase <= Phase.GAS and found == NOWHERE:
            found = works.slots[slot]
    return found


@kernel
def first_open(grid: Grid, works: Works, start: int, stop: int) -> int:
    for slot in range(start, stop):
        if grid.cells[works.slots[slot]] == EMPTY:
            return works.slots[slot]
    return NOWHERE


@kernel
def draw_in(grid: Grid, works: Works, at: int) -> None:
    """Take a mouth's cell into an empty hand. A liquid closes up, so its surface loses a cell."""
    if phase_of(grid, grid.cells[at]) == Phase.LIQUID:
        surface = find_surface(grid, works, at, works.roll)
        if surface != NOWHERE and surface != at:
            trade(grid, works, surface)
    trade(grid, works, at)


@kernel
def outlet(grid: Grid, works: Works, start: int, stop: int) -> int:
    """The cell that something could be let out at, or NOWHERE."""
    at = first_open(grid, works, start, stop)
    if at != NOWHERE:
        return at
    at = first_loose(grid, works, start, stop)
    if at == NOWHERE:
        return NOWHERE
    can_rise = room_for(grid, works, at, 0) != NOWHERE
    if can_rise and not grid.cells[at] & (SPEED | DRIFT):  # it opens into a pool
        return at
    gap = gap_near(grid, works, start, stop)
    return at if can_rise and gap == NOWHERE else gap


@kernel
def gap_near(grid: Grid, works: Works, start: int, stop: int) -> int:
    """The nearest free cell beyond the fluid and the falling grains that crowd a mouth."""
    works.search += 1
    count = 0
    for slot in range(start, stop):
        count = visit(works, works.slots[slot], count)
    for n in range(JET_CELLS):
        if n == count:
            break
        at = works.stack[n]
        if grid.cells[at] == EMPTY:
            return at
        is_loose = grid.cells[at] & (SPEED | DRIFT) != 0 or has(grid, grid.cells[at], Trait.FLUFFY)
        if is_loose or phase_of(grid, grid.cells[at]) <= Phase.LIQUID:
            for side in range(4):
                count = visit(works, at + neighbour(grid, side), count)
    return NOWHERE


@entry
def spout(grid: Grid, works: Works, start: int, stop: int, material: int, wanted: int) -> int:
    """A source in the open. Gas and snow linger on it, so it pushes its way out through them."""
    made = pour(grid, works, start, stop, material, wanted)
    if phase_of(grid, material) == Phase.GAS or grid.lift[material & KIND]:
        for _ in range(wanted - made):
            at = gap_near(grid, works, start, stop)
            if at == NOWHERE:
                break
            pour_at(grid, at, material)
            made += 1
    return made


@kernel
def room_for(grid: Grid, works: Works, at: int, roll: int) -> int:
    """The top of a fluid that can rise by a cell, to make room at a place within it."""
    if phase_of(grid, grid.cells[at]) == Phase.LIQUID:
        at = find_surface(grid, works, at, roll)
    elif phase_of(grid, grid.cells[at]) != Phase.GAS:
        return NOWHERE
    return at if at != NOWHERE and sky_over(grid, at) == EMPTY else NOWHERE


@kernel
def let_out(grid: Grid, works: Works, at: int, drift: int) -> None:
    """Put what is in hand at an `outlet`. Whatever was there goes to the top of its liquid."""
    if works.hand == EMPTY:
        return
    if grid.cells[at] == EMPTY:
        if phase_of(grid, works.hand) > Phase.GAS:
            # Cells that set off at one speed would keep in step, and fall as a string of beads.
            speed = DROPPING_SPEED + scramble(works.roll ^ at) % SPEED_SPREAD
            works.hand = with_speed(with_drift(works.hand, drift), speed)
        trade(grid, works, at)
        return
    top = room_for(grid, works, at, works.roll)
    if top == NOWHERE:
        top = room_for(grid, works, at, 0)
    x = x_of(grid, top)
    y = y_of(grid, top)
    make_room_above(grid, x, y, column_top(grid, x, y))
    trade(grid, works, at)
    trade(grid, works, top - grid.stride)


@kernel
def pressure_at(grid: Grid, works: Works, at: int, y: float, chamber: float) -> float:
    """In cells of water, at a mouth's `first_loose` cell. SEALED if nothing can pass either way."""
    if phase_of(grid, grid.cells[at]) == Phase.POWDER:
        return chamber + POWDER_PRESSURE
    if phase_of(grid, grid.cells[at]) != Phase.LIQUID:
        return chamber
    surface = find_surface(grid, works, at, 0)
    if surface == NOWHERE:  # a vessel that is brim full gives way only to pressure
        return chamber if chamber > 0.0 else SEALED
    return chamber + max(pressure_under(grid, surface, y), 0.0)
