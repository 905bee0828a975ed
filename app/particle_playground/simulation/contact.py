"""Where particles meet cells. With `exchange`, this is the only place that knows both."""

from ..common.borders import bordered_index
from ..common.chance import scramble
from ..common.units import TICKS_PER_SECOND
from ..grid.cell import Cell
from ..grid.currents import UNIT
from ..grid.ignition import ignite, is_alight
from ..grid.material import Phase, Trait
from ..grid.offsets import UP, side
from ..grid.site import Site, site
from ..grid.state import Event, Grid, inside, report
from ..grid.wind import wind_at
from ..kernel import I32, Machine, Table, entry, kernel, rare
from ..particles.balloons import covers
from ..particles.collisions import move_particles
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from ..particles.terrain import Terrain, is_inside

LEAST_GRIP = 0.6  # a second: what the wind has on a particle with no drag, such as a spark
BURROW_STEPS = 16
MEETS_CELLS = Flag.IGNITES | Flag.LANDS | Flag.POPS | Flag.CARGO


class GridTerrain(Terrain):
    """The grid, as particles feel it."""

    cells: I32
    stride: int
    surface: Table  # of each kind of cell

    def __init__(self, machine: Machine, grid: Grid) -> None:
        super().__init__(machine, grid.width, grid.height)
        self._grid, self.stride = grid, grid.stride
        self.attach("cells", grid.cells)

    def blow(self, pool: Pool) -> None:
        self.machine.run(feel_wind, self._grid, self, pool)

    def move(self, pool: Pool, bounce: float) -> None:
        self.machine.run(move_among_cells, pool, self, bounce)


@kernel
def surface_at(terrain: GridTerrain, x: int, y: int) -> int:
    return terrain.surface[Cell(terrain.cells[bordered_index(x, y, terrain.stride)]).kind]


@entry
def move_among_cells(pool: Pool, terrain: GridTerrain, bounce: float) -> None:
    move_particles(pool, terrain, surface_at, bounce)


@entry
def feel_wind(grid: Grid, terrain: Terrain, pool: Pool) -> None:
    for i in range(pool.count):
        x, y = pool.x[i], pool.y[i]
        if is_inside(terrain, x, y):
            here = site(grid, int(x), int(y))
            zone = grid.zone[here.at]
            across, down = wind_at(here)
            pool.ax[i] += grid.zone_x[zone]
            pool.ay[i] += grid.zone_y[zone]
            if across | down and not Particle(pool, i).has(Flag.ROCKET | Flag.CARGO):
                # Its own drag brings it to the air's speed, rather than to rest.
                grip = (1.0 - pool.damping[i]) * TICKS_PER_SECOND + LEAST_GRIP
                pool.ax[i] += across * grip * (TICKS_PER_SECOND / UNIT)
                pool.ay[i] += down * grip * (TICKS_PER_SECOND / UNIT)


@entry
def meet_cells(grid: Grid, pool: Pool) -> None:
    for i in range(pool.count - 1, -1, -1):
        particle = Particle(pool, i)
        if not particle.has(MEETS_CELLS):
            continue
        if not (0.0 <= particle.x < grid.width and 0.0 <= particle.y < grid.height):
            meet_from_outside(particle, grid)
            continue
        here, impact = site(grid, int(particle.x), int(particle.y)), particle.impact
        if particle.has(Flag.CARGO):
            settle(particle, here)
            continue
        if particle.has(Flag.IGNITES):
            scorch(particle, site(grid, impact.x, impact.y) if impact.happened else here)
        if impact.y > here.y and particle.has(Flag.LANDS):
            land(particle, here)
        if grid.flames and particle.has(Flag.POPS) and touches_fire(particle, grid):
            particle.expire()


@rare
def meet_from_outside(particle: Particle, grid: Grid) -> None:
    impact = particle.impact
    if particle.has(Flag.CARGO):
        if particle.y < 0.0 and (particle.has_expired or particle.vx == particle.vy == 0.0):
            come_down(particle, grid)
    elif particle.has(Flag.IGNITES) and impact.happened and inside(grid, impact.x, impact.y):
        scorch(particle, site(grid, impact.x, impact.y))


@kernel
def come_down(debris: Particle, grid: Grid) -> None:
    """A thrown cell that would stay above the top enters by the nearest gap in the top row."""
    column = min(max(int(debris.x), 0), grid.width - 1)
    for away in range(grid.width):
        for x in (column - away, column + away):
            if inside(grid, x, 0) and not site(grid, x, 0).is_solid:
                debris.move_to(x + 0.5, 0.5)
                debris.set_velocity(0.0, 0.0)
                debris.expire()
                settle(debris, site(grid, x, 0))
                return


@kernel
def scorch(ember: Particle, there: Site) -> None:
    """A live ember lights the fuel that it meets, and hisses out in water."""
    if there.has(Trait.DOUSES):
        ember.expire()
        there.grid.hisses += 1
        report(there.grid, Event.HISS, int(ember.x), int(ember.y))
    else:
        ignite(there)


@kernel
def land(particle: Particle, here: Site) -> None:
    particle.expire()
    if here.is_empty:
        here.become(particle.pool.landing[particle.style])


@kernel
def settle(debris: Particle, here: Site) -> None:
    """Turn a thrown cell back into one. If its place is taken, it works its way to a free one."""
    pool, i = debris
    is_overdue = debris.has_expired
    falls_freely = here.phase <= Phase.GAS and here.look(0, 1).phase <= Phase.GAS
    if not is_overdue and (debris.vy < 0.0 or falls_freely):
        return
    roll = here.grid.salt ^ i
    for _ in range(BURROW_STEPS):
        if here.is_empty:
            here.put(Cell(pool.cargo[i]))
            if pool.cargo_heat[i] != here.heat:
                here.set_heat(pool.cargo_heat[i])
            debris.remove()
            return
        roll = scramble(roll + 1)
        onward = here.toward(UP if roll % 8 >= 4 and not is_overdue else side(roll % 4))
        if onward.phase != Phase.SOLID:
            here = onward
    debris.move_to(here.x + 0.5, here.y + 0.5)
    debris.set_velocity(0.0, 0.0)


@kernel
def touches_fire(balloon: Particle, grid: Grid) -> bool:
    reach = int(balloon.size) + 1
    centre_x, centre_y = int(balloon.x), int(balloon.y + balloon.size)
    for y in range(centre_y - reach, centre_y + reach + 1):
        for x in range(centre_x - reach, centre_x + reach + 1):
            alight = inside(grid, x, y) and is_alight(site(grid, x, y))
            if alight and covers(balloon, x + 0.5, y + 0.5, margin=0.5):
                return True
    return False
