"""Carries each particle along its path through the terrain, so that none can skip a wall."""

from ..common.units import TICK_SECONDS
from ..kernel import kernel
from .particle import NO_IMPACT, Particle, impact_at
from .pool import VITAL, Flag, Pool
from .terrain import REGION, AnyTerrain, Region, Surface, SurfaceAt, is_inside, region_at

REST_SPEED = 7.0  # cells/s; a slower rebound is no rebound
GRIP_SPEED = 2.5  # cells/s that the ground takes off a sliding particle in each tick
SKID = 0.85  # what a bounce leaves of the speed along the surface
CREEP_SPEED = 0.05
MOST_STEPS, LONGEST_CLIMB_CELLS = 8192.0, 64.0  # in a tick
SHIFT = 1.0  # cells added to a position, so that `int` rounds it down even just outside the world


@kernel
def move_particles(
    pool: Pool, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], bounce: float
) -> None:
    """p += v·dt. Most particles are in the open, where that is all there is to it."""
    for i in range(pool.count):
        particle = Particle(pool, i)
        particle.set_impact(NO_IMPACT)
        if not (is_inside(terrain, particle.x, particle.y) and particle.has_sane_velocity):
            particle.move_to(0.0, 0.0)  # only a script can have put it there
            particle.set_velocity(0.0, 0.0)
            particle.expire()
        elif not move_in_the_open(particle, terrain, surface_at):
            move_cell_by_cell(particle, terrain, surface_at, bounce)


@kernel
def move_in_the_open(
    particle: Particle, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain]
) -> bool:
    """Make the whole move at once if it touches only open regions. Returns whether it did."""
    x, y = particle.x, particle.y
    dx, dy = particle.vx * TICK_SECONDS, particle.vy * TICK_SECONDS
    if region_at(terrain, surface_at, x, y) != Region.OPEN:
        return False
    if not CREEP_SPEED * TICK_SECONDS < abs(dx) + abs(dy) < REGION - 1:
        return False
    particle.move_to(x + dx, y + dy)
    to_x, to_y = particle.x, particle.y  # as they are once rounded to 32 bits
    if is_inside(terrain, to_x, to_y):
        passed = region_at(terrain, surface_at, to_x, y) | region_at(terrain, surface_at, x, to_y)
        if passed | region_at(terrain, surface_at, to_x, to_y) == Region.OPEN:
            return True
    particle.move_to(x, y)
    return False


@kernel
def move_cell_by_cell(
    particle: Particle, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], bounce: float
) -> None:
    """Move in steps of at most one cell that go across and then down, never diagonally."""
    x, y, vx, vy = particle.x + SHIFT, particle.y + SHIFT, particle.vx, particle.vy
    column, row = cell_of(x), cell_of(y)
    stops = Surface.SOLID if particle.has(VITAL) else Surface.LIQUID
    if surface_at(terrain, column, row) >= stops:
        escape(particle, terrain, surface_at, column, row)
        return
    if abs(vx) + abs(vy) <= CREEP_SPEED and particle.ax == 0.0 and particle.ay == 0.0:
        particle.set_velocity(0.0, 0.0)
        return
    steps, step_seconds = split_tick(max(abs(vx), abs(vy)))
    dx, dy = vx * step_seconds, vy * step_seconds
    for _ in range(steps):
        to = cell_of(x + dx)
        surface = surface_at(terrain, to, row)
        if surface < stops:
            x, column = x + dx, to
        else:
            particle.set_impact(impact_at(to, row))
            vx, dx = rebound(vx, particle.ax, springiness(particle, surface, bounce)), 0.0
        to = cell_of(y + dy)
        surface = surface_at(terrain, column, to)
        if surface < stops:
            y, row = y + dy, to
        else:
            particle.set_impact(impact_at(column, to))
            vy, dy = rebound(vy, particle.ay, springiness(particle, surface, bounce)), 0.0
            vx = skid(vx)
            if vx == 0.0:
                dx = 0.0
        if dx == 0.0 and dy == 0.0:
            break
    # Held short of the cell's far edge, over which rounding to 32 bits could carry it.
    particle.move_to(min(x - SHIFT, column + 1 - 0.001), min(y - SHIFT, row + 1 - 0.001))
    particle.set_velocity(vx, vy)
    if dy == 0.0 and particle.has(Flag.ROCKET) and particle.impact.happened:
        particle.expire()


@kernel
def cell_of(shifted: float) -> int:
    return int(shifted) - 1


@kernel
def split_tick(speed: float) -> tuple[int, float]:
    """Into steps that each cover less than a cell: how many, and the seconds of each."""
    cells = speed * TICK_SECONDS
    if cells <= 0.999:
        return 1, TICK_SECONDS
    steps = int(min(cells * 1.001, MOST_STEPS)) + 1
    return steps, TICK_SECONDS / max(float(steps), cells * 1.001)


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
def springiness(particle: Particle, surface: int, bounce: float) -> float:
    if surface == Surface.LIQUID:
        return 0.0
    return min(bounce * particle.pool.rebound[particle.style], 1.0)


@kernel
def escape(
    particle: Particle, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], x: int, y: int
) -> None:
    """Something has been put where the particle is. A rocket or a thrown cell climbs out."""
    if not particle.has(VITAL):
        particle.set_impact(impact_at(x, y))
        particle.expire()
    elif y == 0:
        particle.set_impact(impact_at(x, y))
    else:
        for _ in range(int(min(abs(particle.vy) * TICK_SECONDS, LONGEST_CLIMB_CELLS)) + 1):
            if y > 0 and surface_at(terrain, x, y) == Surface.SOLID:
                particle.move_to(particle.x, particle.y - 1.0)
                y -= 1
