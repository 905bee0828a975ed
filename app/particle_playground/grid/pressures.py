"""The pressure in a sealed pocket. Drawn tubes and pipes both feel it.

It is the sum of three parts: its air's, by Boyle's law; that of the steam in it; and that of the
vapour which a heated liquid gives off before it boils.
"""

from ..kernel import kernel
from .material import Phase, Trait
from .offsets import SIDES
from .pockets import Pockets, Space, sealed_run
from .properties import DEGREE, NEVER, has
from .site import Site, site
from .state import Grid, cell_at, index
from .tiles import tile_at

CELL_PRESSURE = 4096  # that under one cell of water. A cell is about a centimetre, so:
ATMOSPHERE = 1000 * CELL_PRESSURE
HIGHEST_PRESSURE = 4 * ATMOSPHERE
STEAM_PRESSURE = ATMOSPHERE // 2  # what a pocket that is all steam has more
HOT_FACE_HEAT = 20 * DEGREE  # by which a wall must outdo the liquid on it to count in full
FURNACE_CELLS, FURNACE_HEAT = 64, 300 * DEGREE  # how far off its heat may come from, and how hot
VAPOUR_PER_DEGREE, MOST_VAPOUR_PRESSURE = 8 * CELL_PRESSURE, 400 * CELL_PRESSURE
LEAST_BOIL, BOIL_PER_FACE = 20.0, 1.5  # cells/s
LEAST_VAPOUR = 1  # that a pipe leaves, to show that it is a boiler
WIDEST_BOILER = 256
RUNS_PER_SECOND = 30


@kernel
def pressure_in(grid: Grid, pocket: int) -> int:
    """Above that of the open air."""
    parts = grid.pocket_air[pocket] + grid.pocket_vapour[pocket] + grid.pocket_steam[pocket]
    return max(parts, -ATMOSPHERE)


@kernel
def stiffness(grid: Grid, pocket: int) -> int:
    """How much its pressure changes as a cell comes or goes."""
    if pocket < Space.FIRST_POCKET:
        return 0
    return (ATMOSPHERE + pressure_in(grid, pocket)) // grid.pocket_cells[pocket]


@kernel
def add_air(grid: Grid, pocket: int, pressure: int) -> None:
    if pocket >= Space.FIRST_POCKET:
        air = grid.pocket_air[pocket] + pressure
        grid.pocket_air[pocket] = min(max(air, -ATMOSPHERE), HIGHEST_PRESSURE)


@kernel
def relieve(grid: Grid, pocket: int, is_drawing: bool) -> None:
    """A pipe moves a cell out or in. Air can get past what is in it, so it squeezes only vapour."""
    pressure, step = pressure_in(grid, pocket), stiffness(grid, pocket)
    if is_drawing and pressure > 0:
        vapour = min(step, pressure, max(grid.pocket_vapour[pocket] - LEAST_VAPOUR, 0))
        grid.pocket_vapour[pocket] -= vapour
        add_air(grid, pocket, vapour - min(step, pressure))
    elif not is_drawing and grid.pocket_vapour[pocket]:
        grid.pocket_vapour[pocket] = min(grid.pocket_vapour[pocket] + step, HIGHEST_PRESSURE)
    elif not is_drawing and pressure < 0:
        add_air(grid, pocket, min(step, -pressure))


@kernel
def weigh_steam(grid: Grid, pockets: Pockets) -> None:
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        is_confined = grid.any_warm != 0 and not pockets.is_bubble[pocket]
        steam, n = 0, pockets.first_run[pocket] if is_confined else -1
        while n >= 0:
            y, start, stop = sealed_run(pockets, n)
            for at in range(index(grid, start, y), index(grid, stop, y)):
                steam += int(has(grid, cell_at(grid, at).kind, Trait.SWELLS))
            n = pockets.sealed_next[n]
        grid.pocket_steam[pocket] = STEAM_PRESSURE // grid.pocket_cells[pocket] * steam


@kernel
def hot_faces(liquid: Site) -> tuple[float, Site]:
    """How many hot walls and heaters a cell has on it, and the hottest place there."""
    faces, hottest = float(liquid.grid.plate[liquid.at] != 0 and liquid.heat > 0), liquid
    for way in SIDES:
        other = liquid.toward(way)
        is_wall = other.phase == Phase.SOLID and not other.cell.is_enclosed
        if other.heat > liquid.heat and (is_wall or liquid.grid.plate[other.at]):
            faces += min((other.heat - liquid.heat) / HOT_FACE_HEAT, 1.0)
            hottest = other if other.heat > hottest.heat else hottest
    return faces, hottest


@kernel
def is_being_heated(here: Site) -> bool:
    """Follow the heat back to its origin: a heater, a fire or lava, or nothing any more."""
    for _ in range(FURNACE_CELLS):
        at_birth = here.grid.birth_heat[here.kind]  # steam, however hot now, is no furnace
        was_born_hot = at_birth != NEVER and min(at_birth, here.heat) > FURNACE_HEAT
        if here.grid.plate[here.at] or here.cell.is_burning or was_born_hot:
            return True
        hottest = here
        for way in SIDES:
            hottest = here.toward(way) if here.toward(way).heat > hottest.heat else hottest
        if hottest.at == here.at:
            break
        here = hottest
    return False


@kernel
def is_in_vessel(here: Site) -> bool:
    return here.phase <= Phase.LIQUID or here.cell.is_enclosed


@kernel
def heating_under(top: Site) -> tuple[float, Site]:
    """The `hot_faces` of a liquid, along a row and down from it. 0 if nothing heats them."""
    grid, total, hottest = top.grid, 0.0, site(top.grid, -1, -1)
    for way in (-1, 1):
        for across in range(int(way > 0), WIDEST_BOILER // 2):
            here = top.look(way * across, 0)
            if not is_in_vessel(here):
                break
            while is_in_vessel(here):
                is_wet = here.phase == Phase.LIQUID or here.has(Trait.SWELLS)
                if is_wet and grid.warm[tile_at(grid, here.x, here.y)]:
                    faces, wall = hot_faces(here)
                    total += faces
                    hottest = wall if faces > 0.0 and wall.heat > hottest.heat else hottest
                here = here.look(0, 1)
    return total if hottest.heat > 0 and is_being_heated(hottest) else 0.0, hottest


@kernel
def floor_of(grid: Grid, pockets: Pockets, pocket: int) -> Site:
    """The lowest liquid that a pocket lies on; or, with none, a corner of the world's border."""
    n = pockets.first_run[pocket]
    while n >= 0:
        y, start, stop = sealed_run(pockets, n)
        under = site(grid, (start + stop) // 2, y + 1)
        if under.phase == Phase.LIQUID and grid.pocket[under.at] != pocket:
            return under
        n = pockets.sealed_next[n]
    return site(grid, -1, -1)


@kernel
def boil_and_condense(grid: Grid, pockets: Pockets) -> None:
    """Vapour builds up to a pressure that its heat sets, and is gone as soon as the heat is."""
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        vapour, faces, wall = grid.pocket_vapour[pocket], 0.0, site(grid, -1, -1)
        if grid.any_warm and not pockets.is_bubble[pocket]:
            faces, wall = heating_under(floor_of(grid, pockets, pocket))
        if faces > 0.0:
            most = min(wall.heat // DEGREE * VAPOUR_PER_DEGREE, MOST_VAPOUR_PRESSURE)
            cells = (LEAST_BOIL + BOIL_PER_FACE * faces) / RUNS_PER_SECOND
            vapour += min(int(cells * stiffness(grid, pocket)), most - pressure_in(grid, pocket))
        else:
            vapour //= 2
        vapour = min(max(vapour, 0), HIGHEST_PRESSURE)
        if vapour != grid.pocket_vapour[pocket]:
            y, start, _ = sealed_run(pockets, pockets.first_run[pocket])
            site(grid, start, y).stay_awake()
        grid.pocket_vapour[pocket] = vapour
