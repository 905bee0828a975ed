"""Steam tears the walls of a sealed pocket, if its pressure is more than they can hold."""

import math

from ..grid.material import Phase
from ..grid.offsets import SIDES, Offset
from ..grid.pockets import Space
from ..grid.pressures import CELL_PRESSURE, pressure_in
from ..grid.site import Site, site
from ..grid.state import Event, Grid, index, inside, report_sound
from ..grid.structure import note_hit
from ..grid.tiles import TILE, tile_at, tile_row
from ..grid.wind import blast_air_at
from ..kernel import independent, kernel

BURSTING_CELLS, THICKEST_BOILER, BURST_TICKS = 30.0, 12, 8


@kernel
def has_boiler(grid: Grid) -> bool:
    found = False
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        found |= is_boiler(grid, pocket)
    return found


@kernel
def burst_boilers(grid: Grid) -> None:
    """Steam comes of heat, so the walls that it presses on are in warm tiles."""
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width if grid.warm_rows[tile_row(top)] else 0, TILE):
            if grid.warm[tile_at(grid, left, top)] and has_sealed_air(grid, left, top):
                for nth in range(TILE * TILE):
                    x, y = left + nth % TILE, top + nth // TILE
                    if inside(grid, x, y) and burst_at(site(grid, x, y)):
                        return


@kernel
def has_sealed_air(grid: Grid, left: int, top: int) -> bool:
    highest = 0
    for y in range(top, min(top + TILE, grid.height)):
        for x in independent(left, min(left + TILE, grid.width)):
            highest = max(highest, grid.pocket[index(grid, x, y)])
    return highest >= Space.FIRST_POCKET


@kernel
def is_boiler(grid: Grid, pocket: int) -> bool:
    return (
        pocket >= Space.FIRST_POCKET and grid.pocket_vapour[pocket] + grid.pocket_steam[pocket] > 0
    )


@kernel
def burst_at(inner: Site) -> bool:
    grid, pocket = inner.grid, inner.grid.pocket[inner.at]
    if not is_boiler(grid, pocket) or inner.phase > Phase.GAS:
        return False
    for way in SIDES:
        strength, outer = 0, inner.toward(way)
        for _ in range(THICKEST_BOILER):
            if grid.strength[outer.kind] and not grid.piece[outer.at]:
                strength, outer = strength + grid.strength[outer.kind], outer.toward(way)
        if strength and outer.phase <= Phase.GAS:
            excess = (
                pressure_in(grid, pocket) - pressure_in(grid, grid.pocket[outer.at])
            ) / CELL_PRESSURE
            if excess > BURSTING_CELLS * math.sqrt(strength):
                tear(inner, way, strength)
                return True
    return False


@kernel
def tear(inner: Site, way: Offset, strength: int) -> None:
    """The wall goes for some way to each side, as far as the steam can be followed along it."""
    report_sound(inner.grid, Event.BURST, inner.x)
    for side in (-1, 1):
        here = inner
        for along in range(TILE + TILE // 2):
            if here.phase > Phase.GAS:
                break
            blast_air_at(here)
            aim = Offset(16 * way.dx + along * side * way.dy, 16 * way.dy + along * side * way.dx)
            note_hit(here.grid, here.toward(way).at, aim, 2 * strength)
            here = here.look(side * way.dy, side * way.dx)
