"""Carries each particle along its path through the terrain, so that none can skip a wall."""

import math

from ..common.units import TICK_SECONDS
from ..kernel import inlined, kernel, rare
from .bouncing import CREEP_SPEED, strike
from .outside import drop, fly_clear, has_left
from .particle import NO_IMPACT, Particle, impact_at
from .pool import VITAL, Flag, Pool
from .slopes import Face, Vector, normal_of
from .styles import PLAIN_TRAIL
from .terrain import (
    REGION,
    AnyTerrain,
    Surface,
    SurfaceAt,
    Terrain,
    is_in_bounds,
    is_inside,
    is_open,
    surface_anywhere,
)

LIQUID_FRICTION = 2.0
LONGEST_STEP_CELLS = 0.999
CLEARANCE_CELLS = 0.001  # from a cell's edge, over which rounding to 32 bits could carry it
MOST_STEPS, LONGEST_CLIMB_CELLS = 8192.0, 64.0  # in a tick
SHIFT = 1.0  # cells added to a position, which is part of how every path is rounded


@kernel
def move_particles(
    pool: Pool, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain], bounce: float
) -> None:
    """p += v·dt. Most particles are in the open, where that is all there is to it."""
    for n in range(move_those_in_the_open(pool, terrain, surface_at)):
        particle = Particle(pool, pool.picked[n])
        is_usual = is_inside(terrain, particle.x, particle.y) and particle.has_sane_velocity
        if not is_usual and move_astray(particle, terrain):
            continue
        if lies_still(particle, terrain, surface_at):
            particle.set_velocity(0.0, 0.0)
        else:
            particle.set_impact(NO_IMPACT)
            move_cell_by_cell(particle, terrain, surface_at, bounce)


@kernel
def move_those_in_the_open(
    pool: Pool, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain]
) -> int:
    """List the others, and return how many they are. A loop of its own is much the quicker."""
    others = 0
    for i in range(pool.count):
        particle = Particle(pool, i)
        if particle.impact.happened or not move_in_the_open(particle, terrain, surface_at):
            pool.picked[others] = i
            others += 1
    return others


@kernel
def lies_still(particle: Particle, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain]) -> bool:
    """Whether it came to rest on a floor that is still there, and only its weight has moved it."""
    pull = particle.ay * (TICK_SECONDS * 1.001)  # with room for rounding
    if not (particle.vx == 0.0 and 0.0 < particle.vy <= pull):
        return False
    column, row = particle.impact.x, particle.impact.y - 1
    return (
        column <= particle.x < column + 1
        and row + 1 - 2 * CLEARANCE_CELLS <= particle.y < row + 1
        and surface_anywhere(terrain, surface_at, column, row) == Surface.CLEAR
        and surface_anywhere(terrain, surface_at, column, row + 1) >= Surface.LOOSE
        and not particle.has(VITAL)
    )


@rare
def move_astray(particle: Particle, terrain: Terrain) -> bool:
    """For one that is outside the world, or has no sane velocity. Returns whether that is all."""
    if not (is_in_bounds(terrain, particle.x, particle.y) and particle.has_sane_velocity):
        discard(particle)
    elif has_left(particle, terrain):
        drop(particle)
    elif fly_clear(particle, terrain):
        particle.set_impact(NO_IMPACT)
    else:
        return False
    return True


@rare
def discard(particle: Particle) -> None:
    """One that a script has put nowhere. It must not burst or light a fire where it is left."""
    particle.move_to(0.0, 0.0)
    particle.set_velocity(0.0, 0.0)
    particle.set_impact(NO_IMPACT)
    particle.expire()
    if not particle.has(Flag.CARGO):
        particle.pool.style[particle.i] = PLAIN_TRAIL


@inlined
def move_in_the_open(
    particle: Particle, terrain: AnyTerrain, surface_at: SurfaceAt[AnyTerrain]
) -> bool:
    """Make the whole move at once if it touches only open regions. Returns whether it did."""
    x, y = particle.x, particle.y
    dx, dy = particle.vx * TICK_SECONDS, particle.vy * TICK_SECONDS
    is_slow_enough = CREEP_SPEED * TICK_SECONDS < abs(dx) + abs(dy) < REGION - 1
    if not (is_slow_enough and is_inside(terrain, x, y)):
        return False
    particle.move_to(x + dx, y + dy)
    to_x, to_y = particle.x, particle.y  # as they are once rounded to 32 bits
    if is_inside(terrain, to_x, to_y) and is_open(terrain, surface_at, x, y, to_x, to_y):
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
    if surface_anywhere(terrain, surface_at, column, row) >= stops:
        escape(particle, terrain, surface_at, column, row)
        return
    if abs(vx) + abs(vy) <= CREEP_SPEED and particle.ax == 0.0 and particle.ay == 0.0:
        particle.set_velocity(0.0, 0.0)
        return
    steps, step_seconds = split_tick(max(abs(vx), abs(vy)))
    step = Vector(vx * step_seconds, vy * step_seconds)
    for left in range(steps - 1, -1, -1):
        dx, dy = step
        x, to = x + dx, cell_of(x + dx)
        if surface_anywhere(terrain, surface_at, to, row) < stops:
            column = to
        else:
            stop = edge_of(column, to)
            face, short = Face(to, row, column - to, 0), Vector(x - stop, 0.0)
            x = stop
            point = Vector(x - SHIFT, y - SHIFT)
            step = collide(particle, terrain, surface_at, face, point, short, step, left, bounce)
        y, to = y + dy, cell_of(y + dy)
        if surface_anywhere(terrain, surface_at, column, to) < stops:
            row = to
        else:
            stop = edge_of(row, to)
            face, short = Face(column, to, 0, row - to), Vector(0.0, y - stop)
            y = stop
            point = Vector(x - SHIFT, y - SHIFT)
            step = collide(particle, terrain, surface_at, face, point, short, step, left, bounce)
        if step.x == 0.0 and step.y == 0.0:
            break
    far_x, far_y = column + 1 - CLEARANCE_CELLS, row + 1 - CLEARANCE_CELLS
    particle.move_to(min(x - SHIFT, far_x), min(y - SHIFT, far_y))


@rare
def collide(
    particle: Particle,
    terrain: AnyTerrain,
    surface_at: SurfaceAt[AnyTerrain],
    face: Face,
    point: Vector,
    short: Vector,
    step: Vector,
    steps_left: int,
    bounce: float,
) -> Vector:
    """A step fell `short`, at a point on a face. Returns the step for the rest of the tick."""
    particle.set_impact(impact_at(face.x, max(face.y, -1)))  # a wall may go on above the top
    if face.up_y and particle.has(Flag.ROCKET):
        particle.expire()
    normal, springiness, friction = face.up, 0.0, LIQUID_FRICTION
    if surface_anywhere(terrain, surface_at, face.x, face.y) != Surface.LIQUID:
        normal = normal_of(terrain, surface_at, face, point)
        springiness = min(bounce * particle.pool.rebound[particle.style], 1.0)
        friction = particle.pool.friction[particle.style]
    inwards = min(step.dot(normal), 0.0)
    forgone = short.plus(normal, inwards * steps_left)
    kept = strike(particle, normal, forgone, springiness, friction)
    along = step.plus(normal, -inwards)
    return Vector(within_a_cell(along.x * kept), within_a_cell(along.y * kept))


@kernel
def edge_of(cell: int, neighbour: int) -> float:
    """The shifted position in a cell that is nearest to its neighbour."""
    return cell + SHIFT + (1.0 - CLEARANCE_CELLS if neighbour > cell else CLEARANCE_CELLS)


@kernel
def within_a_cell(cells: float) -> float:
    return min(max(cells, -LONGEST_STEP_CELLS), LONGEST_STEP_CELLS)


@kernel
def cell_of(shifted: float) -> int:
    return math.floor(shifted) - 1


@kernel
def split_tick(speed: float) -> tuple[int, float]:
    """Into steps that each cover less than a cell: how many, and the seconds of each."""
    cells = speed * TICK_SECONDS
    if cells <= LONGEST_STEP_CELLS:
        return 1, TICK_SECONDS
    steps = int(min(cells * 1.001, MOST_STEPS)) + 1
    return steps, TICK_SECONDS / max(float(steps), cells * 1.001)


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
            if y > 0 and surface_anywhere(terrain, surface_at, x, y) == Surface.SOLID:
                particle.move_to(particle.x, particle.y - 1.0)
                y -= 1
