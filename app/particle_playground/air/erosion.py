"""What the air does to cells: it picks up grains, blows aside what falls, and draws up fumes."""

from ..common.borders import bordered_place
from ..common.chance import CERTAIN
from ..common.extents import extent
from ..grid.catalog import SMOKE
from ..grid.chances import Chance
from ..grid.currents import BLOCK, UNIT, Vector, carry, limited, velocity_of
from ..grid.masks import EVERY_CELL, holds
from ..grid.material import Phase
from ..grid.site import Site, site
from ..grid.state import Grid
from ..grid.tiles import wake
from ..grid.wind import least_lifting_wind
from ..kernel import kernel, rare
from .state import Airs, shrunk, span

DROP_STEADINESS = UNIT * 3 // 2  # it takes a gale to turn a hose, and not just a fire's draught
SCOURING_BLOCKS = 4  # how far up it looks for the wind
FUME_ONE_IN = 4
BREEZE = UNIT // 2  # slower air moves nothing that is denser than a gas


@kernel
def erode(grid: Grid, air: Airs) -> None:
    for n in range(air.span_count):
        start, stop = span(air, n)
        start, stop = extent(start, stop, may_move_cells, grid, air)
        for at in range(start, stop):
            if air.has_gas[at]:
                rouse(grid, at)
            if grid.fumes[at]:
                fume(grid, at)
            if is_by_matter(grid, at):
                wind = wind_over(grid, air, at)
                if abs(wind.x) > BREEZE:
                    scour(grid, at, wind)


@kernel
def may_move_cells(grid: Grid, air: Airs, at: int) -> bool:
    return (air.has_gas[at] | grid.fumes[at] != 0) | is_by_matter(grid, at)


@kernel
def is_by_matter(grid: Grid, at: int) -> bool:
    own = grid.airy[at]
    return (own != 0) & (own & grid.airy[at + grid.block_stride] != EVERY_CELL)


@kernel
def wind_over(grid: Grid, air: Airs, at: int) -> Vector:
    """Blocks make steps of a slope, in which the air is slow. The wind a little above is truer.

    It climbs no more steeply than a slope, or a fire's plume would hold up what is thrown on it.
    """
    across, down = 0, 0
    for _ in range(SCOURING_BLOCKS):
        wind = grid.wind_across[at] + grid.wind_across[at + 1]
        across = wind if abs(wind) > abs(across) else across
        down = min(down, grid.wind_down[at] + grid.wind_down[at + grid.block_stride])
        if not air.open_down[at]:
            break
        at -= grid.block_stride
    return limited(shrunk(across, 1), shrunk(max(down, -abs(across)), 1))


@kernel
def rouse(grid: Grid, at: int) -> None:
    """Gas that had come to rest must feel the wind."""
    across = grid.wind_across[at] | grid.wind_across[at + 1]
    if across | grid.wind_down[at] | grid.wind_down[at + grid.block_stride]:
        column, row = bordered_place(at, grid.block_stride)
        wake(grid, column * BLOCK, row * BLOCK)


@rare
def fume(grid: Grid, at: int) -> None:
    grid.fumes[at] -= 1
    column, row = bordered_place(at, grid.block_stride)
    for n in range(BLOCK * BLOCK):
        if holds(grid.airy[at], n):
            here = site(grid, column * BLOCK + n % BLOCK, row * BLOCK + n // BLOCK)
            if here.is_empty and here.one_in(FUME_ONE_IN, Chance.FUME):
                here.become(SMOKE)


@rare
def scour(grid: Grid, at: int, wind: Vector) -> None:
    """What lies under each of a block's cells of air."""
    column, row = bordered_place(at, grid.block_stride)
    for n in range(BLOCK * BLOCK):
        if holds(grid.airy[at], n):
            above = site(grid, column * BLOCK + n % BLOCK, row * BLOCK + n // BLOCK)
            loose = above.look(0, 1)
            if above.phase <= Phase.GAS and loose.phase in (Phase.LIQUID, Phase.POWDER):
                blow_on(loose, wind)


@kernel
def blow_on(loose: Site, wind: Vector) -> None:
    excess = abs(wind.x) - wind.y // 2 - least_lifting_wind(loose)
    if loose.look(0, 1).phase <= Phase.GAS:
        excess -= DROP_STEADINESS * int(loose.phase == Phase.LIQUID)
        if excess > -BREEZE and not (loose.grid.lift[loose.kind] and not loose.cell.is_carried):
            old = velocity_of(loose)
            is_borne = loose.phase == Phase.POWDER and wind.y < min(old.y, -BREEZE)
            raised = shrunk(wind.y - old.y, 4) if is_borne else 0
            carry(loose, limited(old.x + shrunk(wind.x - old.x, 4), old.y + raised))
        return
    is_lying = loose.phase == Phase.POWDER and loose.cell.speed == 0
    if is_lying and loose.happens(excess * (CERTAIN // 8) // UNIT, Chance.ERODE):
        hop(loose, wind.x)


@kernel
def hop(grain: Site, wind: int) -> None:
    """It starts clear of its neighbours, which would take all its speed, and leaps up a slope."""
    is_uphill = grain.look(1 if wind > 0 else -1, 0).phase > Phase.GAS
    up = 2 if is_uphill and grain.look(0, -2).phase <= Phase.GAS else 1
    grain.move(0, -up, grain.cell)
    rise = abs(wind) // (3 if is_uphill else 8) + grain.pick(UNIT // 4, Chance.HOP)
    carry(grain.look(0, -up), limited(shrunk(wind, 1), -rise))
