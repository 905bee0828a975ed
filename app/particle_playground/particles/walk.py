"""Carries each particle along its path through the terrain, so that none can skip a wall."""

from ..kernel import kernel
from ..units import TICK_SECONDS
from .pool import STRUCK_SHIFT, VITAL, Flag, Pool, Surface, Terrain, expire, flags_of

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
    return terrain.surface[terrain.cells[row * (terrain.width + 2) + column] & 255]


@kernel
def is_inside(terrain: Terrain, x: float, y: float) -> bool:
    return 0.0 <= x < terrain.width and 0.0 <= y < terrain.height


@kernel
def feel_zones(pool: Pool, terrain: Terrain) -> None:
    for i in range(pool.count):
        if is_inside(terrain, pool.x[i], pool.y[i]):
            zone = terrain.zone[place_of(terrain, pool.x[i], pool.y[i])]
            pool.ax[i] += terrain.zone_x[zone]
            pool.ay[i] += terrain.zone_y[zone]


@kernel
def rebound(speed: float, push: float, bounce: float) -> float:
    back = -speed * bounce
    return back if abs(back) > REST_SPEED + abs(push) * TICK_SECONDS else 0.0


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
def walk(pool: Pool, terrain: Terrain, bounce: float) -> None:
    """p += v·dt, in steps of at most one cell that go across and then down, never diagonally."""
    for i in range(pool.count):
        x = pool.x[i] + 1.0
        y = pool.y[i] + 1.0
        vx = pool.vx[i]
        vy = pool.vy[i]
        pool.struck[i] = 0
        if not (is_inside(terrain, x - 1.0, y - 1.0) and abs(vx) + abs(vy) < FASTEST):
            pool.x[i] = 0.0  # only a script can have put it there
            pool.y[i] = 0.0
            pool.vx[i] = 0.0
            pool.vy[i] = 0.0
            expire(pool, i)
            continue
        column = int(x)
        row = int(y)
        flags = flags_of(pool, i)
        stops = Surface.SOLID if flags & VITAL else Surface.LIQUID
        if surface_at(terrain, column, row) >= stops:
            escape(pool, terrain, i, column, row)
            continue
        if abs(vx) + abs(vy) < CREEP_SPEED and pool.ax[i] == 0.0 and pool.ay[i] == 0.0:
            pool.vx[i] = 0.0
            pool.vy[i] = 0.0
            continue
        farthest = max(abs(vx), abs(vy)) * TICK_SECONDS
        steps = int(min(farthest, 8192.0)) + 1
        stride = TICK_SECONDS / max(float(steps), farthest * 1.0001)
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
                pool.vx[i] = rebound(pool.vx[i], pool.ax[i], springiness(pool, i, surface, bounce))
                dx = 0.0
            to = int(y + dy)
            surface = surface_at(terrain, column, to)
            if surface < stops:
                y += dy
                row = to
            else:
                pool.struck[i] = column | to << STRUCK_SHIFT
                pool.vy[i] = rebound(vy, pool.ay[i], springiness(pool, i, surface, bounce))
                pool.vx[i] = skid(pool.vx[i])
                dy = 0.0
                if pool.vx[i] == 0.0:
                    dx = 0.0
            if dx == 0.0 and dy == 0.0:
                break
        # Held short of the cell's far edge, over which rounding to 32 bits could carry it.
        pool.x[i] = min(x - 1.0, column - 0.001)
        pool.y[i] = min(y - 1.0, row - 0.001)
        if flags & Flag.ROCKET and pool.struck[i] and dy == 0.0:
            expire(pool, i)
