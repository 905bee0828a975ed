"""Carries each particle along its path through the terrain, so that none can skip a wall."""

from ..kernel import entry, kernel
from ..units import TICK_SECONDS
from .pool import PLOT, STRUCK_SHIFT, VITAL, Flag, Plot, Pool, Surface, Terrain, expire, flags_of

REST_SPEED = 7.0  # cells/s; a slower rebound is no rebound
GRIP_SPEED = 2.5  # cells/s that the ground takes off a sliding particle in each tick
SKID = 0.85  # what a bounce leaves of the speed along the surface
CREEP_SPEED = 0.05
FASTEST = 1e12


@kernel
def place_of(terrain: Terrain, x: float, y: float) -> int:
    return (int(y) + 1) * (terrain.width + 2) + int(x) + 1


@kernel
def surface_at(terrain: Terrain, column: int, row: int) -> int:
    """Columns and rows count from the border, so they are one more than x and y."""
    return terrain.surface[terrain.cells[row * (terrain.width + 2) + column] & 511]


@kernel
def is_inside(terrain: Terrain, x: float, y: float) -> bool:
    return 0.0 <= x < terrain.width and 0.0 <= y < terrain.height


@kernel
def is_sound(pool: Pool, i: int) -> bool:
    """A script may have written anything into a velocity, even NaN."""
    return abs(pool.vx[i]) + abs(pool.vy[i]) < FASTEST


@entry
def feel_zones(pool: Pool, terrain: Terrain) -> None:
    for i in range(pool.count):
        if is_inside(terrain, pool.x[i], pool.y[i]):
            zone = terrain.zone[place_of(terrain, pool.x[i], pool.y[i])]
            pool.ax[i] += terrain.zone_x[zone]
            pool.ay[i] += terrain.zone_y[zone]


@kernel
def rebound(speed: float, push: float, bounce: float) -> float:
    """The speed that the push added in this tick is not given back, or it would never settle."""
    back = -(speed - push * TICK_SECONDS) * bounce
    return back if back * speed < 0.0 and abs(back) > REST_SPEED else 0.0


@kernel
def skid(speed: float) -> float:
    slower = max(abs(speed) * SKID - GRIP_SPEED, 0.0)
    return slower if speed > 0.0 else -slower


@kernel
def springiness(pool: Pool, i: int, surface: int, bounce: float) -> float:
    return 0.0 if surface == Surface.LIQUID else min(bounce * pool.rebound[pool.style[i]], 1.0)


@kernel
def escape(pool: Pool, terrain: Terrain, i: int, column: int, row: int) -> None:
    """Something has been put where the particle is. A rocket or a thrown cell climbs out."""
    pool.struck[i] = column | row << STRUCK_SHIFT
    if not flags_of(pool, i) & VITAL:
        expire(pool, i)
    elif row > 1:
        pool.struck[i] = 0
        for _ in range(int(min(abs(pool.vy[i]) * TICK_SECONDS, 64.0)) + 1):
            if row > 1 and surface_at(terrain, column, row) == Surface.SOLID:
                pool.y[i] -= 1.0
                row -= 1


@kernel
def survey(terrain: Terrain, column: int, row: int) -> int:
    """Find out whether anything on a plot could stop a particle, and note it for this tick."""
    found = 0
    for y in range(row * PLOT, min(row * PLOT + PLOT, terrain.height)):
        for x in range(column * PLOT, min(column * PLOT + PLOT, terrain.width)):
            found |= surface_at(terrain, x + 1, y + 1)
    plot = Plot.CLUTTERED if found else Plot.OPEN
    terrain.plots[row * terrain.plots_across + column] = plot
    return plot


@kernel
def plot_at(terrain: Terrain, column: int, row: int) -> int:
    known = terrain.plots[row * terrain.plots_across + column]
    return known if known else survey(terrain, column, row)


@entry
def walk(pool: Pool, terrain: Terrain, bounce: float) -> None:
    """p += v·dt. Most particles are in the open, where that is all there is to it."""
    for i in range(pool.count):
        x = pool.x[i]
        y = pool.y[i]
        dx = pool.vx[i] * TICK_SECONDS
        dy = pool.vy[i] * TICK_SECONDS
        pool.struck[i] = 0
        if not (is_inside(terrain, x, y) and is_sound(pool, i)):
            pool.x[i] = 0.0  # only a script can have put it there
            pool.y[i] = 0.0
            pool.vx[i] = 0.0
            pool.vy[i] = 0.0
            expire(pool, i)
            continue
        column = int(x) // PLOT
        row = int(y) // PLOT
        plots = plot_at(terrain, column, row)
        if plots == Plot.OPEN and CREEP_SPEED * TICK_SECONDS < abs(dx) + abs(dy) < PLOT - 1:
            pool.x[i] = x + dx
            pool.y[i] = y + dy
            if is_inside(terrain, pool.x[i], pool.y[i]):  # as they are once rounded to 32 bits
                to_column = int(pool.x[i]) // PLOT
                to_row = int(pool.y[i]) // PLOT
                plots = plot_at(terrain, to_column, row) | plot_at(terrain, column, to_row)
                if plots | plot_at(terrain, to_column, to_row) == Plot.OPEN:
                    continue
            pool.x[i] = x
            pool.y[i] = y
        pick_way(pool, terrain, i, bounce)


@kernel
def pick_way(pool: Pool, terrain: Terrain, i: int, bounce: float) -> None:
    """Move in steps of at most one cell that go across and then down, never diagonally."""
    x = pool.x[i] + 1.0
    y = pool.y[i] + 1.0
    vx = pool.vx[i]
    vy = pool.vy[i]
    column = int(x)
    row = int(y)
    flags = flags_of(pool, i)
    stops = Surface.SOLID if flags & VITAL else Surface.LIQUID
    if surface_at(terrain, column, row) >= stops:
        escape(pool, terrain, i, column, row)
        return
    if abs(vx) + abs(vy) <= CREEP_SPEED and pool.ax[i] == 0.0 and pool.ay[i] == 0.0:
        pool.vx[i] = 0.0
        pool.vy[i] = 0.0
        return
    farthest = max(abs(vx), abs(vy)) * TICK_SECONDS
    steps = 1
    stride = TICK_SECONDS
    if farthest > 0.999:
        steps = int(min(farthest * 1.001, 8192.0)) + 1
        stride = TICK_SECONDS / max(float(steps), farthest * 1.001)
    dx = vx * stride
    dy = vy * stride
    for _ in range(steps):
        to = int(x + dx)
        surface = surface_at(terrain, to, row)
        if surface < stops:
            x += dx
            column = to
        else:
            pool.struck[i] = to | row << STRUCK_SHIFT
            vx = rebound(vx, pool.ax[i], springiness(pool, i, surface, bounce))
            dx = 0.0
        to = int(y + dy)
        surface = surface_at(terrain, column, to)
        if surface < stops:
            y += dy
            row = to
        else:
            pool.struck[i] = column | to << STRUCK_SHIFT
            vy = rebound(vy, pool.ay[i], springiness(pool, i, surface, bounce))
            vx = skid(vx)
            dy = 0.0
            if vx == 0.0:
                dx = 0.0
        if dx == 0.0 and dy == 0.0:
            break
    # Held short of the cell's far edge, over which rounding to 32 bits could carry it.
    pool.x[i] = min(x - 1.0, column - 0.001)
    pool.y[i] = min(y - 1.0, row - 0.001)
    pool.vx[i] = vx
    pool.vy[i] = vy
    if flags & Flag.ROCKET and pool.struck[i] and dy == 0.0:
        expire(pool, i)
