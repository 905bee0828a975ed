"""What a rule can feel of the physics round its cell: warmth, wind, current and strength.

A rule sleeps until a cell near it changes. Warmth and wind can change while no cell does, so a
world whose rules feel them is `rouse`d before their turns.
"""

import math

from ..common.units import TICKS_PER_SECOND
from ..grid.catalog import WALL
from ..grid.charge import charge_at
from ..grid.currents import BLOCK, UNIT, block_at
from ..grid.material import MAX_STRENGTH, ROOM_CELSIUS, Phase
from ..grid.offsets import AROUND, Offset, side
from ..grid.properties import DEGREE
from ..grid.site import Site
from ..grid.state import Grid
from ..grid.tiles import TILE, tile_at, tile_row, wake_around
from ..grid.wind import FULL_WIND, steady_wind, wind_at
from ..kernel import entry, kernel
from .numbers import nearest_step, way_of
from .turn import Turn, locate, own_site, seen

SPEED = TICKS_PER_SECOND / UNIT  # cells a second, for each unit of wind
CALM = 1.0  # cells a second; less wind has no direction


@kernel
def temperature_at(grid: Grid, turn: Turn, way: int) -> float:
    there = locate(grid, turn, way)
    return (0 if seen(there.cell) == WALL else there.temperature) / DEGREE + ROOM_CELSIUS


@kernel
def strength_at(grid: Grid, turn: Turn, way: int) -> float:
    """A solid with no structure is one that nothing breaks."""
    there = locate(grid, turn, way)
    given = grid.strength[there.kind]
    return float(MAX_STRENGTH if there.is_solid and not given else given)


@kernel
def strength(grid: Grid, turn: Turn) -> float:
    return strength_at(grid, turn, 0)


@kernel
def powered(grid: Grid, turn: Turn) -> bool:
    """An own material conducts nothing, so this is whether current flows next to it."""
    here = own_site(grid, turn)
    is_live = False
    for way in AROUND:
        is_live |= charge_at(here.toward(way)).is_live and here.reaches(way)
    return is_live


@kernel
def wind_in(here: Site) -> tuple[float, float]:
    """In cells a second: the moving air, the world's wind and the zones together."""
    if here.phase > Phase.GAS:
        return 0.0, 0.0
    across, down = wind_at(here)
    down += here.grid.zone_y[here.grid.zone[here.at]] * UNIT // FULL_WIND
    return (across + steady_wind(here)) * SPEED, down * SPEED


@kernel
def wind_on(here: Site) -> tuple[float, float]:
    """No air is inside a grain or a solid, which feels the strongest wind at its sides."""
    across, down = wind_in(here)
    if here.phase > Phase.GAS:
        for n in range(4):
            x, y = wind_in(here.toward(side(n)))
            if x * x + y * y > across * across + down * down:
                across, down = x, y
    return across, down


@kernel
def wind_x(grid: Grid, turn: Turn) -> float:
    across, _ = wind_on(own_site(grid, turn))
    return across


@kernel
def wind_y(grid: Grid, turn: Turn) -> float:
    _, down = wind_on(own_site(grid, turn))
    return down


@kernel
def wind_speed(grid: Grid, turn: Turn) -> float:
    across, down = wind_on(own_site(grid, turn))
    return math.sqrt(across * across + down * down)


@kernel
def wind(grid: Grid, turn: Turn) -> int:
    across, down = wind_on(own_site(grid, turn))
    is_calm = across * across + down * down < CALM * CALM
    return way_of(Offset(0, 0) if is_calm else nearest_step(across, down))


@entry
def rouse(grid: Grid, for_warmth: bool, for_wind: bool) -> None:
    for top in range(0, grid.height, TILE):
        if for_wind or grid.warm_rows[tile_row(top)]:
            for left in range(0, grid.width, TILE):
                tile = tile_at(grid, left, top)
                if (for_warmth and grid.warm[tile] != 0) or (
                    for_wind and is_windy(grid, left, top)
                ):
                    wake_around(grid, tile, top, shows=False)


@kernel
def is_windy(grid: Grid, left: int, top: int) -> bool:
    """Of a tile."""
    found = 0
    for y in range(top, min(top + TILE, grid.height), BLOCK):
        for x in range(left, min(left + TILE, grid.width), BLOCK):
            at = block_at(grid, x, y)
            found |= grid.wind_across[at] | grid.wind_down[at]
    return found != 0
