"""Finds each connected body of resting liquid, and the spots where it could lose or gain a cell.

A spot's level is its y in sixteenths of a cell, less the weight of any lighter liquid that
stands on it: the smaller the level, the harder it presses.
"""

from enum import IntEnum

from ..chance import either_side
from ..kernel import I32, U8, State, kernel
from .cell import EMPTY, KIND, SPEED
from .material import Phase
from .state import NOW, TILE, TILE_SHIFT, Grid, cell_at, phase_of, tile_at

CELL_LEVELS = 16
NONE = -1
SAME_BODY = KIND | SPEED
UNSEEN, QUEUED, WET = 0, 1, 2


class Spot(IntEnum):
    """The three kinds of source come first. `x` and `y` name the liquid cell that it belongs to."""

    TOP = 0
    LID = 1  # against a solid; it counts only where nothing in the body stands higher
    CREST = 2  # of a heavier liquid under this body
    ABOVE = 3
    LEFT = 4
    RIGHT = 5
    TROUGH = 6  # of this body, on a heavier liquid


class Bodies(State):
    tiles: U8
    wet_rows: U8
    queue: I32
    run_below: I32  # by x: the run that the row below had there

    capacity: int
    run_count: int
    parent: I32  # runs are stretches of a row, joined into bodies as a union-find forest

    spot_count: int
    spot_kind: U8
    spot_x: I32
    spot_y: I32
    spot_level: I32
    spot_run: I32
    spot_other: I32  # the run of the heavier liquid; later, the next spot in a list


@kernel
def is_resting_liquid(grid: Grid, cell: int) -> bool:
    return phase_of(grid, cell) == Phase.LIQUID and not cell & SPEED


@kernel
def is_open(grid: Grid, above: int) -> bool:
    """Whether a surface under this cell is free to sink: a falling stream does not hold it up."""
    return phase_of(grid, above) <= Phase.GAS + int(above & SPEED != 0)


@kernel
def root(bodies: Bodies, run: int) -> int:
    for _ in range(bodies.capacity):
        parent = bodies.parent[run]
        if parent == run:
            break
        bodies.parent[run] = bodies.parent[parent]
        run = parent
    return run


@kernel
def column_top(grid: Grid, x: int, y: int) -> int:
    """The highest y of the lighter liquid that stands on a cell, or its own y."""
    density = grid.density[cell_at(grid, x, y) & KIND]
    for top in range(y, 0, -1):
        above = cell_at(grid, x, top - 1)
        if not is_resting_liquid(grid, above) or grid.density[above & KIND] >= density:
            return top
    return 0


@kernel
def level_at(grid: Grid, x: int, y: int, top: int) -> int:
    weight = 0
    for above in range(top, y):
        weight += grid.density[cell_at(grid, x, above) & KIND]
    if weight == 0:
        return y * CELL_LEVELS
    return y * CELL_LEVELS - weight * CELL_LEVELS // grid.density[cell_at(grid, x, y) & KIND]


@kernel
def holds_liquid(grid: Grid, left: int, top: int) -> bool:
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            if is_resting_liquid(grid, cell_at(grid, x, y)):
                return True
    return False


@kernel
def enqueue(grid: Grid, bodies: Bodies, left: int, top: int, count: int) -> int:
    if 0 <= left < grid.width and 0 <= top < grid.height:
        tile = tile_at(grid, left, top)
        if bodies.tiles[tile] == UNSEEN:
            bodies.tiles[tile] = QUEUED
            bodies.queue[count] = left | top << 16
            return count + 1
    return count


@kernel
def find_wet_tiles(grid: Grid, bodies: Bodies, everywhere: bool) -> None:
    """Flood out from the awake tiles: a body that none of them touches is level already."""
    count = 0
    for top in range(0, grid.height, TILE):
        if grid.awake_rows[(top >> TILE_SHIFT) + 1] or everywhere:
            for left in range(0, grid.width, TILE):
                if grid.awake[tile_at(grid, left, top)] & NOW or everywhere:
                    count = enqueue(grid, bodies, left, top, count)
    for n in range(grid.width * grid.height):
        if n == count:
            break
        left = bodies.queue[n] & 0xFFFF
        top = bodies.queue[n] >> 16
        if holds_liquid(grid, left, top):
            bodies.tiles[tile_at(grid, left, top)] = WET
            bodies.wet_rows[top >> TILE_SHIFT] = 1
            for step in range(-TILE, TILE + 1, 2 * TILE):
                count = enqueue(grid, bodies, left + step, top, count)
                count = enqueue(grid, bodies, left, top + step, count)


@kernel
def add_spot(bodies: Bodies, kind: int, x: int, y: int, level: int) -> None:
    spot = bodies.spot_count
    if spot < bodies.capacity:
        bodies.spot_count = spot + 1
        bodies.spot_kind[spot] = kind
        bodies.spot_x[spot] = x
        bodies.spot_y[spot] = y
        bodies.spot_level[spot] = level
        bodies.spot_run[spot] = bodies.run_count - 1
        bodies.spot_other[spot] = bodies.run_below[x]


@kernel
def note_edges(grid: Grid, bodies: Bodies, x: int, y: int, cell: int) -> None:
    top = column_top(grid, x, y)
    sky = cell_at(grid, x, top - 1)
    if is_open(grid, sky):
        level = level_at(grid, x, y, top)
        add_spot(bodies, Spot.TOP, x, y, level)
        if sky == EMPTY:
            add_spot(bodies, Spot.ABOVE, x, y, level - CELL_LEVELS)
    elif phase_of(grid, sky) == Phase.SOLID:
        add_spot(bodies, Spot.LID, x, y, level_at(grid, x, y, top))
    if cell_at(grid, x - 1, y) == EMPTY:
        add_spot(bodies, Spot.LEFT, x, y, y * CELL_LEVELS)
    if cell_at(grid, x + 1, y) == EMPTY:
        add_spot(bodies, Spot.RIGHT, x, y, y * CELL_LEVELS)
    below = cell_at(grid, x, y + 1)
    if is_resting_liquid(grid, below) and grid.density[below & KIND] > grid.density[cell & KIND]:
        add_spot(bodies, Spot.CREST, x, y + 1, (y + 1) * CELL_LEVELS)
        add_spot(bodies, Spot.TROUGH, x, y, y * CELL_LEVELS)


@kernel
def trace_row(grid: Grid, bodies: Bodies, y: int, step: int) -> None:
    previous = EMPTY
    joined = NONE
    last_tile = (grid.width - 1) & -TILE
    for along in range(0, grid.width, TILE):
        left = along if step > 0 else last_tile - along
        if bodies.tiles[tile_at(grid, left, y)] != WET:
            previous = EMPTY
            continue
        count = min(TILE, grid.width - left)
        x = (left if step > 0 else left + count - 1) - step
        for _ in range(count):
            x += step
            cell = cell_at(grid, x, y) & SAME_BODY
            starts = cell != previous
            previous = cell
            if not is_resting_liquid(grid, cell):
                continue
            if starts:
                if bodies.run_count == bodies.capacity:
                    return
                bodies.parent[bodies.run_count] = bodies.run_count
                bodies.run_count += 1
                joined = NONE
            run = bodies.run_count - 1
            below = cell_at(grid, x, y + 1) & SAME_BODY
            if below == cell and bodies.run_below[x] != joined:
                joined = bodies.run_below[x]
                bodies.parent[root(bodies, run)] = root(bodies, joined)
            around = cell_at(grid, x, y - 1) ^ cell | cell_at(grid, x + step, y) ^ cell
            if starts or below != cell or around & SAME_BODY:
                note_edges(grid, bodies, x, y, cell)
            bodies.run_below[x] = run


@kernel
def find_bodies(grid: Grid, bodies: Bodies, everywhere: bool) -> None:
    """Spots come out lowest first. `tiles` and `wet_rows` must be clear on entry."""
    find_wet_tiles(grid, bodies, everywhere)
    bodies.run_count = 0
    bodies.spot_count = 0
    for y in range(grid.height - 1, -1, -1):
        if bodies.wet_rows[y >> TILE_SHIFT] and bodies.run_count < bodies.capacity:
            trace_row(grid, bodies, y, either_side(grid.salt))
