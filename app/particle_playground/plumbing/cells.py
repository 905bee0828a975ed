"""The plumbing's work on cells. Places are flat indices into the grid."""

from ..chance import either_side, scramble
from ..grid.legacy import (
    BURNING,
    DRIFT,
    EMPTY,
    ENCLOSED,
    KIND,
    MATERIAL,
    SPEED,
    STAMPS,
    Grid,
    become,
    phase_of,
    put,
    set_heat,
)
from ..grid.material import Phase
from ..kernel import I32, State, entry, kernel

NOWHERE = -1
SCATTER = 7919  # a prime, so that steps of it reach every place of a source in a jumbled order
PASSING = ENCLOSED | STAMPS | SPEED | DRIFT | BURNING  # what a cell leaves behind when it is moved


class Works(State):
    slots: I32  # the cells of every segment, junction, mouth and loose fixture, end to end
    visited: I32
    search: int  # numbers the searches, so that `visited` never needs clearing
    stack: I32
    firing: float  # how many hot faces the last chamber to be searched has

    hand: int  # a cell on its way from one place to the next
    hand_heat: int
    roll: int  # the chance that goes with it


@kernel
def x_of(grid: Grid, at: int) -> int:
    return at % grid.stride - 1


@kernel
def y_of(grid: Grid, at: int) -> int:
    return at // grid.stride - 1


@kernel
def trade(grid: Grid, works: Works, at: int) -> None:
    """Swap what is in hand for what is at a place."""
    cell = grid.cells[at]
    heat = grid.heat[at]
    if cell & ~ENCLOSED != works.hand:
        put(grid, x_of(grid, at), y_of(grid, at), works.hand | cell & ENCLOSED)
    if heat != works.hand_heat:
        set_heat(grid, x_of(grid, at), y_of(grid, at), works.hand_heat)
    works.hand = cell & ~PASSING
    works.hand_heat = heat


@kernel
def pour_at(grid: Grid, at: int, material: int) -> None:
    grid.heat[at] = 0
    become(grid, x_of(grid, at), y_of(grid, at), material)


@kernel
def widen(grid: Grid, at: int, side: int, material: int, wanted: int) -> int:
    """Pour along a row, as far as it is free. Returns how many cells that made."""
    for made in range(wanted):
        at += side
        if grid.cells[at] != EMPTY:
            return made
        pour_at(grid, at, material)
    return wanted


@kernel
def pour(grid: Grid, works: Works, start: int, stop: int, material: int, wanted: int) -> int:
    """Make cells in a source's free places, and beside them if they are too few. Says how many."""
    made = 0
    last = NOWHERE
    roll = scramble(grid.salt ^ works.slots[start])
    first = roll % (stop - start)
    for n in range(stop - start):
        at = works.slots[start + (first + n * SCATTER) % (stop - start)]
        if made < wanted and grid.cells[at] == EMPTY:
            pour_at(grid, at, material)
            made += 1
            last = at
    if last != NOWHERE:
        side = either_side(roll)
        made += widen(grid, last, side, material, (wanted - made) // 2)
        made += widen(grid, last, -side, material, wanted - made)
    return made


@entry
def drain(grid: Grid, works: Works, start: int, stop: int) -> int:
    """Remove the loose cells in a run of slots. Returns how many."""
    removed = 0
    for slot in range(start, stop):
        at = works.slots[slot]
        if Phase.GAS <= phase_of(grid, grid.cells[at] & MATERIAL) <= Phase.POWDER:
            grid.heat[at] = 0
            put(grid, x_of(grid, at), y_of(grid, at), grid.cells[at] & ENCLOSED)
            removed += 1
    return removed


@entry
def hold(grid: Grid, works: Works, start: int, stop: int, heat: int) -> None:
    for slot in range(start, stop):
        at = works.slots[slot]
        if grid.conductivity[grid.cells[at] & KIND]:
            set_heat(grid, x_of(grid, at), y_of(grid, at), heat)
