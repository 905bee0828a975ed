"""Takes the velocities of a block's cells onto its faces, the nearer face getting more."""

from ..common.chance import CERTAIN
from ..grid.currents import BLOCK, UNIT, Vector, block_at, carry, velocity_of
from ..grid.liquids import runniness
from ..grid.masks import holds
from ..grid.material import Phase
from ..grid.site import Site
from ..kernel import kernel
from .blocks import FULL, RUNNINESSES, Block, Blocks, Faces
from .region import is_joined

WEIGHTS = 2 * BLOCK  # that a cell shares between two faces
MOST_LAG = 3 * UNIT // 2  # a cell that is held up for longer forgets the rest


@kernel
def far_weight(place: int) -> int:
    """For the right or the lower face, from a cell's x or y."""
    return 2 * (place % BLOCK) + 1


@kernel
def remembered(lag: int) -> int:
    return min(max(lag, -MOST_LAG), MOST_LAG)


@kernel
def gather(here: Block, blocks: Blocks, across: Faces, down: Faces) -> None:
    markers = blocks.markers[here.at]
    cells, stayers, grains, density, runny = 0, 0, 0, 0, 0
    sum_x, far_x, weight_x, sum_y, far_y, weight_y = 0, 0, 0, 0, 0, 0
    for n in range(BLOCK * BLOCK):
        if not holds(markers, n):
            continue
        marker = here.site(n)
        velocity = velocity_of(marker)
        if not marker.cell.is_carried:
            carry(marker, velocity)
        cells += 1
        density += marker.density
        grains += int(marker.phase == Phase.POWDER)
        runny += runniness(marker)
        right, lower = far_weight(n), far_weight(n // BLOCK)
        sum_x, far_x, weight_x = sum_x + velocity.x, far_x + velocity.x * right, weight_x + right
        sum_y, far_y, weight_y = sum_y + velocity.y, far_y + velocity.y * lower, weight_y + lower
        due = due_block(marker, blocks, here.at)
        if due == here.at:
            stayers += 1
        else:
            blocks.count[due] += 1
    blocks.count[here.at] += stayers
    blocks.grit[here.at] = grains * FULL // cells
    blocks.density[here.at] = density // cells
    blocks.runniness[here.at] = runny // cells * RUNNINESSES // CERTAIN
    add_to_faces(across, here.at, sum_x, far_x, cells, weight_x)
    add_to_faces(down, here.at, sum_y, far_y, cells, weight_y)


@kernel
def add_to_faces(faces: Faces, at: int, total: int, far: int, cells: int, weight: int) -> None:
    faces.velocity[at] += total * WEIGHTS - far
    faces.weight[at] += cells * WEIGHTS - weight
    faces.velocity[at + faces.step] += far
    faces.weight[at + faces.step] += weight


@kernel
def due_block(marker: Site, blocks: Blocks, own: int) -> int:
    """A cell counts where it ought to be. Counted where it is, the surface lags and waves grow."""
    lag = Vector(marker.grid.lag[marker.at])
    x, y = marker.x + whole_cells(lag.x), marker.y + whole_cells(lag.y)
    due = block_at(marker.grid, x, y)
    if due == own or not is_joined(blocks, due):
        return own
    return due if holds(blocks.members[due], y % BLOCK * BLOCK + x % BLOCK) else own


@kernel
def whole_cells(lag: int) -> int:
    """Of what is remembered."""
    return (
        int(lag >= UNIT // 2)
        + int(lag >= MOST_LAG)
        - int(lag <= -UNIT // 2)
        - int(lag <= -MOST_LAG)
    )
