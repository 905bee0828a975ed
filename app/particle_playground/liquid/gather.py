"""Takes the velocities of a block's cells onto its faces, the nearer face getting more."""

from ..common.borders import bordered_place
from ..common.chance import CERTAIN
from ..grid.cell import KINDS
from ..grid.currents import BLOCK, UNIT, Vector, carry, velocity_of
from ..grid.liquids import runniness
from ..grid.masks import EVERY_CELL, first_of, holds, size_of
from ..grid.material import Phase
from ..grid.squares import ROWS, bit_of
from ..grid.state import Grid, cell_at
from ..kernel import Bits, Packed, independent, inlined, kernel, rare
from .blocks import FULL, RUNNINESSES, Block, Blocks, Faces, span
from .region import is_joined

WEIGHTS = 2 * BLOCK  # that a cell shares between two faces
MOST_LAG = 3 * UNIT // 2  # a cell that is held up for longer forgets the rest


class Makeup(Packed):
    """Of one cell; or, as their bits can be added, of all those in a block."""

    density = Bits(0, 21)
    grains = Bits(21, 5)
    thinning = Bits(26, 5)  # cells whose runniness depends on their heat


@kernel
def far_weight(place: int) -> int:
    """For the right or the lower face, from a cell's x or y."""
    return 2 * (place % BLOCK) + 1


@kernel
def remembered(lag: int) -> int:
    return min(max(lag, -MOST_LAG), MOST_LAG)


@kernel
def gather(grid: Grid, blocks: Blocks, across: Faces, down: Faces) -> None:
    for kind in independent(KINDS):
        is_grain, thins = grid.phase[kind] == Phase.POWDER, grid.thins[kind] != 0
        makeup = Makeup().but(density=grid.density[kind], grains=int(is_grain), thinning=int(thins))
        blocks.makeup[kind] = makeup.bits
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        for at in independent(start, stop):
            blocks.count[at] = 0
            for faces in (across, down):
                for face in (at, at + faces.step):
                    faces.velocity[face], faces.weight[face] = 0, 0
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        column, row = bordered_place(start, blocks.stride)
        for at in range(start, stop):
            if blocks.markers[at]:
                here = Block(grid, at, (column + at - start) * BLOCK, row * BLOCK)
                weigh(here, blocks)
                take_velocities(here, blocks, across, down)
                count_where_due(here, blocks)


@inlined
def weigh(here: Block, blocks: Blocks) -> None:
    """See what its markers are made of, and have them all carried."""
    grid, markers, total, runny, newcomers = here.grid, blocks.markers[here.at], 0, 0, 0
    for column in independent(BLOCK):
        for row in ROWS:
            cell, own = (
                cell_at(grid, here.cell_index(column, row)),
                markers & bit_of(column) << row * BLOCK,
            )
            makeup, odds = blocks.makeup[cell.kind], grid.runniness[cell.kind]
            total += makeup if own else 0
            runny += odds if own else 0
            newcomers |= 0 if cell.is_carried else own
    while newcomers:
        newcomer = here.site(first_of(newcomers))
        carry(newcomer, velocity_of(newcomer))
        newcomers &= newcomers - 1
    if Makeup(total).thinning:
        runny = 0
        for n in range(BLOCK * BLOCK):
            runny += runniness(here.site(n)) if holds(markers, n) else 0
    cells = size_of(markers)
    blocks.grit[here.at] = Makeup(total).grains * FULL // cells
    blocks.density[here.at] = Makeup(total).density // cells
    blocks.runniness[here.at] = runny // cells * RUNNINESSES // CERTAIN


@inlined
def take_velocities(here: Block, blocks: Blocks, across: Faces, down: Faces) -> None:
    markers = blocks.markers[here.at]
    sum_x, far_x, weight_x, sum_y, far_y, weight_y = 0, 0, 0, 0, 0, 0
    for column in independent(BLOCK):
        cells, column_x = 0, 0
        for row in ROWS:
            is_marker = markers & bit_of(column) << row * BLOCK != 0
            bits = here.grid.velocity[here.cell_index(column, row)]
            velocity = Vector(bits if is_marker else 0)
            cells, column_x = cells + int(is_marker), column_x + velocity.x
            sum_y += velocity.y
            far_y += velocity.y * far_weight(row)
            weight_y += far_weight(row) if is_marker else 0
        sum_x += column_x
        far_x += column_x * far_weight(column)
        weight_x += cells * far_weight(column)
    add_to_faces(across, here.at, sum_x, far_x, size_of(markers), weight_x)
    add_to_faces(down, here.at, sum_y, far_y, size_of(markers), weight_y)


@kernel
def add_to_faces(faces: Faces, at: int, total: int, far: int, cells: int, weight: int) -> None:
    faces.velocity[at] += total * WEIGHTS - far
    faces.weight[at] += cells * WEIGHTS - weight
    faces.velocity[at + faces.step] += far
    faces.weight[at + faces.step] += weight


@inlined
def count_where_due(here: Block, blocks: Blocks) -> None:
    """A cell counts where it ought to be. Counted where it is, the surface lags and waves grow."""
    markers, left, right, up, down = blocks.markers[here.at], 0, 0, 0, 0
    for column in independent(BLOCK):
        for row in ROWS:
            lag, bit = (
                Vector(here.grid.lag[here.cell_index(column, row)]),
                bit_of(column) << row * BLOCK,
            )
            x, y = column + whole_cells(lag.x), row + whole_cells(lag.y)
            left |= bit if x < 0 else 0
            right |= bit if x >= BLOCK else 0
            up |= bit if y < 0 else 0
            down |= bit if y >= BLOCK else 0
    for dy in (-1, 0, 1):
        in_row = markers & going(dy, up, down)
        if in_row:
            for dx in (-1, 0, 1):
                cells = in_row & going(dx, left, right)
                if cells:
                    count_in(here, blocks, cells, here.at + dy * blocks.stride + dx)


@kernel
def going(way: int, back: int, onward: int) -> int:
    return back if way < 0 else onward if way > 0 else ~(back | onward)


@inlined
def count_in(here: Block, blocks: Blocks, cells: int, due: int) -> None:
    if due == here.at or not is_joined(blocks, due):
        blocks.count[here.at] += size_of(cells)
    elif blocks.members[due] == EVERY_CELL:
        blocks.count[due] += size_of(cells)
    else:
        count_by_a_wall(here, blocks, cells, due)


@rare
def count_by_a_wall(here: Block, blocks: Blocks, cells: int, due: int) -> None:
    while cells:
        marker = here.site(first_of(cells))
        lag = Vector(here.grid.lag[marker.at])
        x, y = marker.x + whole_cells(lag.x), marker.y + whole_cells(lag.y)
        has_room = holds(blocks.members[due], y % BLOCK * BLOCK + x % BLOCK)
        blocks.count[due if has_room else here.at] += 1
        cells &= cells - 1


@kernel
def whole_cells(lag: int) -> int:
    """Of what is remembered. A half is rounded away from zero."""
    return (remembered(lag) + UNIT // 2 + (lag >> 31)) // UNIT
