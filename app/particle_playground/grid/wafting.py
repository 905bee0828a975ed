"""How gases and snowflakes move: by their own lift, the wind, and a little wandering."""

from ..chance import CERTAIN, either_side, passes, scramble
from ..kernel import kernel
from .cell import (
    BEAT_TICKS,
    BURNING,
    EMPTY,
    KIND,
    drift_of,
    timer_of,
    with_drift,
    with_timer,
)
from .material import Phase, Trait
from .state import Grid, cell_at, dice, has, index, move, phase_of, put, touch

FULL_WIND = 200  # the wind, in cells/s², that carries a gas one cell every tick
WANDER_CHANCE = CERTAIN * 2 // 5
EDDY_SHIFT = 3  # log2 of an eddy's side
RESTLESS_BEATS = 90  # how long a lasting gas keeps wandering after it last rose


@kernel
def wind_x(grid: Grid, x: int, y: int) -> int:
    return (grid.wind + grid.zone_x[grid.zone[index(grid, x, y)]]) * (CERTAIN // FULL_WIND)


@kernel
def wind_y(grid: Grid, x: int, y: int) -> int:
    return grid.zone_y[grid.zone[index(grid, x, y)]] * (CERTAIN // FULL_WIND)


@kernel
def sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@kernel
def eddy(grid: Grid, x: int, y: int) -> int:
    """A side that a rising patch of air shares, and sways from. It gathers flames into tongues."""
    band = scramble((y + (grid.tick & 0xFFFF)) >> EDDY_SHIFT ^ grid.seed)
    patch = scramble((x + (band & 255)) >> EDDY_SHIFT ^ band)
    return either_side(((patch & 15) + (grid.tick & 15)) >> 2)


@kernel
def can_enter(grid: Grid, x: int, y: int, dy: int, cell: int) -> bool:
    """Air makes way, and so does a heavier gas for one that is rising."""
    other = cell_at(grid, x, y + dy)
    if other == EMPTY:
        return True
    heavier = grid.density[other & KIND] > grid.density[cell & KIND]
    return dy < 0 and heavier and phase_of(grid, other) == Phase.GAS and not other & grid.stamp


@kernel
def waft(grid: Grid, x: int, y: int, cell: int, wanders: bool) -> None:
    """Step up or down and then sideways, each by chance."""
    push_x = wind_x(grid, x, y)
    push_y = wind_y(grid, x, y) - grid.lift[cell & KIND]
    roll = dice(grid, x, y, 8)
    dy = sign(push_y)
    free = can_enter(grid, x, y, dy, cell)
    if not free or not passes(roll, abs(push_y)):
        dy = 0
    dx = 0
    if passes(dice(grid, x, y, 9), abs(push_x)):
        dx = sign(push_x)
    elif wanders and not free:  # under a ceiling it keeps to one way, and so spreads along it
        dx = drift_of(cell) if drift_of(cell) and roll & 60 else either_side(roll)
        cell = with_drift(cell, dx if cell_at(grid, x + dx, y) == EMPTY else -dx)
    elif wanders and (roll >> 2 & 0x3FFF) * 2 < WANDER_CHANCE:
        dx = eddy(grid, x, y) if has(grid, cell, Trait.FLAME) else either_side(roll)
    if cell_at(grid, x + dx, y + dy) != EMPTY:
        dx = 0
    if dx or dy:
        move(grid, x, y, x + dx, y + dy, cell)
    elif wanders:
        put(grid, x, y, cell)
    elif free or cell_at(grid, x + sign(push_x), y) == EMPTY:
        touch(grid, x, y)


@kernel
def rise(grid: Grid, x: int, y: int, cell: int) -> None:
    """A gas that lasts for ever must come to rest, so its timer counts its wandering down."""
    if has(grid, cell, Trait.AGES | Trait.COUNTS) or cell & BURNING:
        waft(grid, x, y, cell, True)
        return
    restless = timer_of(cell)
    if can_enter(grid, x, y, -1, cell) and wind_y(grid, x, y) < grid.lift[cell & KIND]:
        restless = RESTLESS_BEATS
    elif restless and grid.tick % BEAT_TICKS == 0:
        restless -= 1
    waft(grid, x, y, with_timer(cell, restless), timer_of(cell) > 0 or restless > 0)


@kernel
def flutter(grid: Grid, x: int, y: int, cell: int) -> bool:
    """A flake in the air, or one that an updraught lifts. False if it is lying on something."""
    lifted = wind_y(grid, x, y) < grid.lift[cell & KIND] and cell_at(grid, x, y - 1) == EMPTY
    if lifted or cell_at(grid, x, y + 1) == EMPTY:
        waft(grid, x, y, cell, True)
        return True
    return False
