"""What particles do to cells. With `exchange`, this is the only place that knows both."""

from .chance import scramble
from .grid.cell import Cell
from .grid.ignition import ignite, is_alight
from .grid.material import Phase, Trait
from .grid.offsets import UP, side
from .grid.site import Site, site
from .grid.state import Event, Grid, inside, report
from .kernel import entry, kernel
from .particles.balloons import covers
from .particles.pool import STRUCK_SHIFT, Flag, Pool, expire, flags_of, remove

BURROW_STEPS = 16
MEETS_CELLS = Flag.IGNITES | Flag.LANDS | Flag.POPS | Flag.CARGO


@kernel
def scorch(there: Site, pool: Pool, i: int) -> None:
    """A live ember lights the fuel that it meets, and hisses out in water."""
    if there.has(Trait.DOUSES):
        expire(pool, i)
        there.grid.hisses += 1
        report(there.grid, Event.HISS, int(pool.x[i]), int(pool.y[i]))
    else:
        ignite(there)


@kernel
def settle(here: Site, pool: Pool, i: int) -> bool:
    """Turn a thrown cell back into one. If its place is taken, it works its way to a free one."""
    is_overdue = pool.age[i] >= pool.life[i]
    falls_freely = here.phase <= Phase.GAS and here.look(0, 1).phase <= Phase.GAS
    if not is_overdue and (pool.vy[i] < 0.0 or falls_freely):
        return False
    roll = here.grid.salt ^ i
    for _ in range(BURROW_STEPS):
        if here.is_empty:
            here.put(Cell(pool.cargo[i]))
            if pool.cargo_heat[i] != here.heat:
                here.set_heat(pool.cargo_heat[i])
            return True
        roll = scramble(roll + 1)
        onward = here.toward(UP if roll % 8 >= 4 and not is_overdue else side(roll % 4))
        if onward.phase != Phase.SOLID:
            here = onward
    pool.x[i], pool.y[i], pool.vx[i], pool.vy[i] = here.x + 0.5, here.y + 0.5, 0.0, 0.0
    return False


@kernel
def touches_fire(grid: Grid, pool: Pool, balloon: int) -> bool:
    reach = int(pool.size[balloon]) + 1
    centre_x = int(pool.x[balloon])
    centre_y = int(pool.y[balloon] + pool.size[balloon])
    for y in range(centre_y - reach, centre_y + reach + 1):
        for x in range(centre_x - reach, centre_x + reach + 1):
            alight = inside(grid, x, y) and is_alight(site(grid, x, y))
            if alight and covers(pool, balloon, x + 0.5, y + 0.5, 0.5):
                return True
    return False


@entry
def meet_cells(grid: Grid, pool: Pool) -> None:
    for i in range(pool.count - 1, -1, -1):
        flags = flags_of(pool, i)
        if not flags & MEETS_CELLS:
            continue
        here = site(grid, int(pool.x[i]), int(pool.y[i]))
        if flags & Flag.CARGO:
            if settle(here, pool, i):
                remove(pool, i)
            continue
        struck = pool.struck[i]
        if flags & Flag.IGNITES:
            x, y = struck % (1 << STRUCK_SHIFT) - 1, (struck >> STRUCK_SHIFT) - 1
            scorch(site(grid, x, y) if struck else here, pool, i)
        if flags & Flag.LANDS and struck >> STRUCK_SHIFT > here.y + 1:
            expire(pool, i)
            if here.is_empty:
                here.become(pool.landing[pool.style[i]])
        if flags & Flag.POPS and grid.flames and touches_fire(grid, pool, i):
            expire(pool, i)
