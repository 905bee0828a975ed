"""A tick of the currents, as the phases before and after the solve."""

import math

from ..common.extents import extent
from ..grid.currents import BLOCK, News, block_at, carry, limited, velocity_of
from ..grid.masks import EVERY_CELL
from ..grid.material import Phase
from ..grid.site import site
from ..grid.state import Grid
from ..kernel import entry, independent, kernel
from .airlocks import Airlocks
from .blocks import Block, Blocks, Faces, keep_astir
from .equations import Equations
from .gather import gather
from .pressure import pose, push_on_faces
from .region import find_region, is_joined
from .scatter import fly, scatter
from .transport import transport, want


@entry
def prepare(
    grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks, equations: Equations
) -> None:
    find_region(grid, blocks)
    gather(grid, blocks, across, down)
    pose(grid, blocks, across, down, locks, equations)


@entry
def flow(grid: Grid, blocks: Blocks, across: Faces, down: Faces, equations: Equations) -> None:
    push_on_faces(blocks, across, down, equations)
    accelerate(grid, blocks, across, down)
    transport(grid, blocks)
    grid.any_news = 0


@kernel
def may_carry(grid: Grid, blocks: Blocks, at: int) -> bool:
    return is_joined(blocks, at) | (grid.news[at] != 0)


@kernel
def accelerate(grid: Grid, blocks: Blocks, across: Faces, down: Faces) -> None:
    """From the bottom up, so that a whole column can land in one tick."""
    for row in range(blocks.rows - 3, -1, -1):
        start = block_at(grid, 0, row * BLOCK)
        stop = start + blocks.stride - 2
        for at in independent(start, stop):
            blocks.pressure[at] *= int(is_joined(blocks, at))
        first, end = extent(start, stop, may_carry, grid, blocks)
        for at in range(first, end):
            here, news = Block(grid, at, (at - start) * BLOCK, row * BLOCK), grid.news[at]
            if is_joined(blocks, at):
                markers = blocks.markers[at]
                if markers:
                    want(blocks, at, here.top, scatter(here, blocks, across, down))
                if news & News.CARRIES and blocks.members[at] != EVERY_CELL:
                    want(blocks, at, here.top, fly(here, blocks, markers))
                grid.astir_until[at] = max(grid.astir_until[at], grid.tick)
            elif news & News.CARRIES:
                want(blocks, at, here.top, fly(here, blocks, 0))
            grid.news[at] = 0


@entry
def stir(
    grid: Grid, blocks: Blocks, x: float, y: float, radius: float, vx: float, vy: float
) -> None:
    """Liquid and grains in the middle of a disc take a velocity; towards its rim, less of it."""
    grid.edited_at = grid.tick
    for row in range(max(math.floor(y - radius), 0), min(math.floor(y + radius) + 1, grid.height)):
        for column in range(
            max(math.floor(x - radius), 0), min(math.floor(x + radius) + 1, grid.width)
        ):
            here, dx, dy = site(grid, column, row), column - math.floor(x), row - math.floor(y)
            share = min(2 - 2 * math.sqrt(dx * dx + dy * dy) / (radius + 0.5), 1.0)
            if share > 0 and here.phase in (Phase.LIQUID, Phase.POWDER):
                old = velocity_of(here)
                new_x, new_y = old.x + (vx - old.x) * share, old.y + (vy - old.y) * share
                carry(here, limited(int(new_x), int(new_y)))
                keep_astir(grid, blocks, block_at(grid, column, row))
