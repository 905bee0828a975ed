"""A strong wind picks up grains that lie open to it, and blows aside what is falling."""

from ..common.borders import bordered_place
from ..common.chance import CERTAIN
from ..grid.chances import Chance
from ..grid.currents import BLOCK, UNIT, carry, limited, velocity_of
from ..grid.masks import EVERY_CELL, holds
from ..grid.material import Phase
from ..grid.site import Site, site
from ..grid.state import Grid
from ..grid.tiles import wake
from ..grid.wind import least_lifting_wind, wind_at
from ..kernel import kernel, rare
from .state import Airs, shrunk, span

BREEZE = UNIT // 2  # slower air moves nothing that is denser than a gas


@kernel
def erode(grid: Grid, air: Airs) -> None:
    for n in range(air.span_count):
        start, stop = span(air, n)
        for at in range(start, stop):
            if air.has_gas[at]:
                rouse(grid, at)
            is_clear = grid.airy[at] & grid.airy[at + grid.block_stride] == EVERY_CELL
            if not is_clear and abs(grid.wind_across[at] + grid.wind_across[at + 1]) > 2 * BREEZE:
                scour(grid, at)


@kernel
def rouse(grid: Grid, at: int) -> None:
    """Gas that had come to rest must feel the wind."""
    across = grid.wind_across[at] | grid.wind_across[at + 1]
    if across | grid.wind_down[at] | grid.wind_down[at + grid.block_stride]:
        column, row = bordered_place(at, grid.block_stride)
        wake(grid, column * BLOCK, row * BLOCK)


@rare
def scour(grid: Grid, at: int) -> None:
    """What lies under each of a block's cells of air."""
    column, row = bordered_place(at, grid.block_stride)
    for n in range(BLOCK * BLOCK):
        if holds(grid.airy[at], n):
            above = site(grid, column * BLOCK + n % BLOCK, row * BLOCK + n // BLOCK)
            loose = above.look(0, 1)
            if above.phase <= Phase.GAS and loose.phase in (Phase.LIQUID, Phase.POWDER):
                wind, _ = wind_at(above)
                blow_on(loose, wind)


@kernel
def blow_on(loose: Site, wind: int) -> None:
    excess = abs(wind) - least_lifting_wind(loose)
    if loose.look(0, 1).phase <= Phase.GAS:
        if excess > -BREEZE and not (loose.grid.lift[loose.kind] and not loose.cell.is_carried):
            old = velocity_of(loose)
            carry(loose, limited(old.x + shrunk(wind - old.x, 4), old.y))
        return
    is_lying = loose.phase == Phase.POWDER and loose.cell.speed == 0
    if is_lying and loose.happens(excess * (CERTAIN // 8) // UNIT, Chance.ERODE):
        hop = abs(wind) // 8 + loose.pick(UNIT // 4, Chance.HOP) + UNIT // 8
        carry(loose, limited(shrunk(wind, 1), -hop))
