"""What particles do to cells. With `exchange`, this is the only place that knows both."""

from .chance import scramble
from .grid.cell import EMPTY
from .grid.chemistry import side_x, side_y
from .grid.ignition import ignite, is_alight
from .grid.material import Phase, Trait
from .grid.state import (
    Event,
    Grid,
    become,
    cell_at,
    has,
    index,
    inside,
    phase_of,
    put,
    report,
    set_heat,
)
from .kernel import kernel
from .particles.balloons import covers
from .particles.pool import STRUCK_SHIFT, Flag, Pool, expire, flags_of, remove

BURROW_STEPS = 16
MEETS_CELLS = Flag.IGNITES | Flag.LANDS | Flag.POPS | Flag.CARGO
UP = 3  # as `side_x` and `side_y` count


@kernel
def scorch(grid: Grid, pool: Pool, i: int, x: int, y: int) -> None:
    """A live ember lights the fuel that it meets, and hisses out in water."""
    cell = cell_at(grid, x, y)
    if has(grid, cell, Trait.DOUSES):
        expire(pool, i)
        grid.hisses += 1
        report(grid, Event.HISS, int(pool.x[i]), int(pool.y[i]), 0)
    elif cell != EMPTY:
        ignite(grid, x, y)


@kernel
def settle(grid: Grid, pool: Pool, i: int) -> bool:
    """Turn a thrown cell back into one. If its place is taken, it works its way to a free one."""
    x = int(pool.x[i])
    y = int(pool.y[i])
    overdue = pool.age[i] >= pool.life[i]
    airborne = phase_of(grid, cell_at(grid, x, y)) <= Phase.GAS
    falling_freely = airborne and phase_of(grid, cell_at(grid, x, y + 1)) <= Phase.GAS
    if not overdue and (pool.vy[i] < 0.0 or falling_freely):
        return False
    roll = grid.salt ^ i
    for _ in range(BURROW_STEPS):
        if cell_at(grid, x, y) == EMPTY:
            put(grid, x, y, pool.cargo[i])
            if pool.cargo_heat[i] != grid.heat[index(grid, x, y)]:
                set_heat(grid, x, y, pool.cargo_heat[i])
            return True
        roll = scramble(roll + 1)
        side = UP if roll & 4 and not overdue else roll & 3
        if phase_of(grid, cell_at(grid, x + side_x(side), y + side_y(side))) != Phase.SOLID:
            x += side_x(side)
            y += side_y(side)
    pool.x[i] = x + 0.5
    pool.y[i] = y + 0.5
    pool.vx[i] = 0.0
    pool.vy[i] = 0.0
    return False


@kernel
def touches_fire(grid: Grid, pool: Pool, balloon: int) -> bool:
    reach = int(pool.size[balloon]) + 1
    centre_x = int(pool.x[balloon])
    centre_y = int(pool.y[balloon] + pool.size[balloon])
    for y in range(centre_y - reach, centre_y + reach + 1):
        for x in range(centre_x - reach, centre_x + reach + 1):
            alight = inside(grid, x, y) and is_alight(cell_at(grid, x, y))
            if alight and covers(pool, balloon, x + 0.5, y + 0.5, 0.5):
                return True
    return False


@kernel
def meet_cells(grid: Grid, pool: Pool) -> None:
    for i in range(pool.count - 1, -1, -1):
        flags = flags_of(pool, i)
        if not flags & MEETS_CELLS:
            continue
        if flags & Flag.CARGO:
            if settle(grid, pool, i):
                remove(pool, i)
            continue
        x = int(pool.x[i])
        y = int(pool.y[i])
        struck = pool.struck[i]
        if flags & Flag.IGNITES:
            if struck:
                scorch(
                    grid, pool, i, struck % (1 << STRUCK_SHIFT) - 1, (struck >> STRUCK_SHIFT) - 1
                )
            else:
                scorch(grid, pool, i, x, y)
        if flags & Flag.LANDS and struck >> STRUCK_SHIFT > y + 1:
            expire(pool, i)
            if cell_at(grid, x, y) == EMPTY:
                become(grid, x, y, pool.landing[pool.style[i]])
        if flags & Flag.POPS and grid.flames and touches_fire(grid, pool, i):
            expire(pool, i)
