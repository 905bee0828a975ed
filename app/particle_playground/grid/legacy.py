"""The old way of reading cells, for the kernels that have yet to be rewritten with `Site`."""

from ..kernel import kernel
from . import birth, bodies, levelling, liquids
from .cell import EMPTY, GRAINS, Cell
from .falling import DROPPING_SPEED
from .site import site, site_at
from .state import Grid, index
from .state import temperature_at as temperature
from .tiles import CHANGED, TILE, WARMED, tile_at
from .tiles import wake as touch

__all__ = [
    "CHANGED",
    "DROPPING_SPEED",
    "EMPTY",
    "GRAINS",
    "TILE",
    "WARMED",
    "Grid",
    "index",
    "temperature",
    "tile_at",
    "touch",
]

MATERIAL, ENCLOSED, KIND = Cell.material.mask, Cell.is_enclosed.mask, Cell.kind.mask
STAMPS, BURNING, SPEED, DRIFT = (
    each.mask for each in (Cell.stamp, Cell.is_burning, Cell.speed, Cell.drift)
)
SAME_BODY = KIND | SPEED
DRIFT_MAX, TILE_SHIFT = 7, 3


@kernel
def grain_of(cell: int) -> int:
    return Cell(cell).grain


@kernel
def timer_of(cell: int) -> int:
    return Cell(cell).memory


@kernel
def with_grain(cell: int, grain: int) -> int:
    return Cell(cell).but(grain=grain).bits


@kernel
def with_speed(cell: int, speed: int) -> int:
    return Cell(cell).but(speed=speed).bits


@kernel
def with_drift(cell: int, drift: int) -> int:
    return Cell(cell).but(drift=drift).bits


@kernel
def cell_at(grid: Grid, x: int, y: int) -> int:
    return grid.cells[index(grid, x, y)]


@kernel
def has(grid: Grid, cell: int, trait: int) -> bool:
    return grid.traits[cell & KIND] & trait != 0


@kernel
def phase_of(grid: Grid, cell: int) -> int:
    return grid.phase[cell & KIND]


@kernel
def put(grid: Grid, x: int, y: int, cell: int) -> None:
    site(grid, x, y).put(Cell(cell))


@kernel
def set_heat(grid: Grid, x: int, y: int, heat: int) -> None:
    site(grid, x, y).set_heat(heat)


@kernel
def become(grid: Grid, x: int, y: int, material: int) -> None:
    site(grid, x, y).become(material)


@kernel
def newborn(grid: Grid, material: int, roll: int) -> int:
    return birth.newborn(grid, material, roll).bits


@kernel
def runniness(grid: Grid, at: int) -> int:
    return liquids.runniness(site_at(grid, at))


@kernel
def column_top(grid: Grid, x: int, y: int) -> int:
    return y - bodies.depth_under_lighter(site(grid, x, y))


@kernel
def level_at(grid: Grid, x: int, y: int, top: int) -> int:
    return bodies.level_at(site(grid, x, y), y - top)


@kernel
def make_room_above(grid: Grid, x: int, y: int, top: int) -> None:
    levelling.make_room_above(site(grid, x, y), y - top)
