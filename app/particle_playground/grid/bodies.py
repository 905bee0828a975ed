"""Finds each connected body of resting liquid, and the spots where it could lose or gain a cell.

A spot's level is its y in sixteenths of a cell, less the weight of any lighter liquid that
stands on it: the smaller the level, the harder it presses.
"""

from enum import IntEnum

from ..common.borders import bordered_place
from ..common.chance import either_side
from ..common.extents import extent
from ..kernel import I32, U8, State, independent, kernel
from .cell import EMPTY, HELD
from .currents import is_by_a_current
from .films import steps_to_brink
from .material import Phase
from .offsets import SIDES
from .pockets import Pockets, Space, is_room
from .site import Site, site
from .state import Grid, inside
from .tiles import TILE, is_awake, tile_at, tile_row

CELL_LEVELS = 16
NONE = -1
UNSEEN, QUEUED, WET = 0, 1, 2


class Spot(IntEnum):
    """The three kinds of source come first. `x` and `y` name the liquid cell that it belongs to."""

    TOP = 0
    LID = 1  # against a solid; it counts only where nothing in the body stands higher
    CREST = 2  # of a heavier liquid under this body
    ABOVE = 3
    LEFT = 4
    RIGHT = 5
    BELOW = 6
    TROUGH = 7  # of this body, on a heavier liquid
    LEFT_BRINK = 8  # these two are for `films`, and take no part in levelling
    RIGHT_BRINK = 9


class Mark(IntEnum):
    """What any cell of a run is."""

    HELD = 1
    BY_A_CURRENT = 2
    CALM = 4  # a free surface in the open air, with no current near


class Bodies(State):
    tiles: U8
    wet_rows: U8
    queue: I32  # of tiles
    queued: int
    run_below: I32  # by x: the run that the row below had there

    capacity: int
    run_count: int
    parent: I32  # runs are stretches of a row, joined into bodies as a union-find forest
    run_y: I32
    run_left: I32
    run_right: I32
    marks: U8

    spot_count: int
    spot_kind: U8
    spot_x: I32
    spot_y: I32
    spot_level: I32
    spot_pocket: I32  # the air that it faces, or NONE
    spot_run: I32
    spot_run_below: I32


@kernel
def find_bodies(grid: Grid, bodies: Bodies, pockets: Pockets, everywhere: bool) -> None:
    """Spots come out lowest first. `tiles` and `wet_rows` must be clear on entry."""
    find_wet_tiles(grid, bodies, pockets, everywhere)
    bodies.run_count, bodies.spot_count = 0, 0
    for y in range(grid.height - 1, -1, -1):
        if bodies.wet_rows[tile_row(y)] and bodies.run_count < bodies.capacity:
            trace_row(grid, bodies, y, either_side(grid.salt))


@kernel
def is_resting_liquid(here: Site) -> bool:
    return here.phase == Phase.LIQUID and here.cell.speed == 0


@kernel
def is_open(above: Site) -> bool:
    """Whether a surface under this cell is free to sink: a falling stream does not hold it up."""
    return above.phase <= (Phase.LIQUID if above.cell.speed else Phase.GAS)


@kernel
def root(bodies: Bodies, run: int) -> int:
    while bodies.parent[run] != run:
        parent = bodies.parent[run]
        bodies.parent[run] = bodies.parent[parent]
        run = parent
    return run


@kernel
def depth_under_lighter(here: Site) -> int:
    """How many cells of lighter liquid stand on a cell."""
    for depth in range(here.y):
        above = here.look(0, -depth - 1)
        if not is_resting_liquid(above) or above.density >= here.density:
            return depth
    return here.y


@kernel
def level_at(here: Site, depth: int) -> int:
    weight = 0
    for up in range(1, depth + 1):
        weight += here.look(0, -up).density
    return here.y * CELL_LEVELS - (weight * CELL_LEVELS // here.density if weight else 0)


@kernel
def holds_liquid(grid: Grid, left: int, top: int) -> bool:
    for y in range(top, min(top + TILE, grid.height)):
        found = False
        for x in independent(left, min(left + TILE, grid.width)):
            here = site(grid, x, y)
            found |= here.cell.speed == 0 and not here.is_empty and is_resting_liquid(here)
        if found:
            return True
    return False


@kernel
def enqueue(grid: Grid, bodies: Bodies, left: int, top: int) -> None:
    tile = tile_at(grid, left, top)
    if inside(grid, left, top) and bodies.tiles[tile] == UNSEEN:
        bodies.tiles[tile] = QUEUED
        bodies.queue[bodies.queued] = tile
        bodies.queued += 1


@kernel
def is_unsettled(grid: Grid, pockets: Pockets, tile: int) -> bool:
    return is_awake(grid, tile) | (pockets.near[tile] != 0)


@kernel
def find_wet_tiles(grid: Grid, bodies: Bodies, pockets: Pockets, everywhere: bool) -> None:
    """Flood out from the awake tiles and the pockets: a body that touches none is level already."""
    bodies.queued = 0
    for top in range(0, grid.height, TILE):
        if grid.awake_rows[tile_row(top)] or everywhere or grid.any_near_pocket:
            first = tile_at(grid, 0, top)
            start, stop = first, first + grid.tile_stride - 2
            if not everywhere:
                start, stop = extent(start, stop, is_unsettled, grid, pockets)
            for tile in range(start, stop):
                if everywhere or is_unsettled(grid, pockets, tile):
                    enqueue(grid, bodies, (tile - first) * TILE, top)
                    pockets.near[tile] = 0
    grid.any_near_pocket = 0
    while bodies.queued:
        bodies.queued -= 1
        tile = bodies.queue[bodies.queued]
        column, row = bordered_place(tile, grid.tile_stride)
        if holds_liquid(grid, column * TILE, row * TILE):
            bodies.tiles[tile] = WET
            bodies.wet_rows[tile_row(row * TILE)] = 1
            for way in SIDES:
                enqueue(grid, bodies, (column + way.dx) * TILE, (row + way.dy) * TILE)


@kernel
def add_spot(bodies: Bodies, kind: Spot, here: Site, level: int, pocket: int = NONE) -> None:
    spot = bodies.spot_count
    if spot < bodies.capacity:
        bodies.spot_count = spot + 1
        bodies.spot_kind[spot] = kind
        bodies.spot_x[spot], bodies.spot_y[spot] = here.x, here.y
        bodies.spot_level[spot], bodies.spot_pocket[spot] = level, pocket
        bodies.spot_run[spot] = bodies.run_count - 1
        bodies.spot_run_below[spot] = bodies.run_below[here.x]


@kernel
def pocket_at(air: Site) -> int:
    return air.grid.pocket[air.at] if is_room(air.grid, air.cell) else NONE


@kernel
def begin_run(bodies: Bodies, here: Site) -> None:
    run = bodies.run_count
    bodies.parent[run], bodies.marks[run], bodies.run_count = run, 0, run + 1
    bodies.run_y[run], bodies.run_left[run], bodies.run_right[run] = here.y, here.x, here.x


@kernel
def note_side(bodies: Bodies, here: Site, way: int, kind: Spot, brink: Spot) -> None:
    if here.look(way, 0).is_empty:
        pocket = pocket_at(here.look(way, 0))
        add_spot(bodies, kind, here, here.y * CELL_LEVELS, pocket)
        if steps_to_brink(here, way):
            add_spot(bodies, brink, here, here.y * CELL_LEVELS, pocket)


@kernel
def note_edges(bodies: Bodies, here: Site) -> None:
    depth = depth_under_lighter(here)
    sky, below = here.look(0, -depth - 1), here.look(0, 1)
    if is_open(sky):
        level = level_at(here, depth)
        add_spot(bodies, Spot.TOP, here, level, pocket_at(sky))
        if sky.is_empty:
            add_spot(bodies, Spot.ABOVE, here, level - CELL_LEVELS, pocket_at(sky))
    elif sky.phase == Phase.SOLID:
        add_spot(bodies, Spot.LID, here, level_at(here, depth), Space.OPEN if sky.y < 0 else NONE)
    note_side(bodies, here, -1, Spot.LEFT, Spot.LEFT_BRINK)
    note_side(bodies, here, 1, Spot.RIGHT, Spot.RIGHT_BRINK)
    if is_room(here.grid, below.cell):
        add_spot(bodies, Spot.BELOW, here, (here.y + 1) * CELL_LEVELS, pocket_at(below))
    if is_by_a_current(here):
        bodies.marks[bodies.run_count - 1] |= Mark.BY_A_CURRENT
    elif sky.is_empty and pocket_at(sky) == Space.OPEN and here.cell.stamp != HELD:
        bodies.marks[bodies.run_count - 1] |= Mark.CALM
    if is_resting_liquid(below) and below.density > here.density:
        add_spot(bodies, Spot.CREST, below, below.y * CELL_LEVELS)
        add_spot(bodies, Spot.TROUGH, here, here.y * CELL_LEVELS)


@kernel
def is_inner(bodies: Bodies, corner: Site, step: int, kind: int, joined: int) -> bool:
    """Whether a tile's stretch of a row only lengthens a run, as most of a lake does."""
    others = 0
    for n in independent(TILE):
        here = corner.look(n, 0)
        for other in (here, here.look(step, 0), here.look(0, -1), here.look(0, 1)):
            others |= other.cell.kind_at_rest ^ kind
        others |= bodies.run_below[here.x] ^ joined | int(here.cell.stamp == HELD)
    return others == 0


@kernel
def trace_row(grid: Grid, bodies: Bodies, y: int, step: int) -> None:
    previous, joined, is_deep = EMPTY, NONE, False
    last_tile = (grid.width - 1) // TILE * TILE
    for along in range(0, grid.width, TILE):
        left = along if step > 0 else last_tile - along
        if bodies.tiles[tile_at(grid, left, y)] != WET:
            previous, is_deep = EMPTY, False
            continue
        count = min(TILE, grid.width - left)
        if (
            is_deep
            and count == TILE
            and is_inner(bodies, site(grid, left, y), step, previous, joined)
        ):
            for x in independent(left, left + TILE):
                bodies.run_below[x] = bodies.run_count - 1
            continue
        first = left if step > 0 else left + count - 1
        for n in range(count):
            here = site(grid, first + n * step, y)
            kind = here.cell.kind_at_rest
            starts, previous, is_deep = kind != previous, kind, False
            if not is_resting_liquid(here):
                continue
            if starts:
                if bodies.run_count == bodies.capacity:
                    return
                begin_run(bodies, here)
                joined = NONE
            run = bodies.run_count - 1
            is_on_own_kind = here.look(0, 1).cell.kind_at_rest == kind
            if is_on_own_kind and bodies.run_below[here.x] != joined:
                joined = bodies.run_below[here.x]
                bodies.parent[root(bodies, run)] = root(bodies, joined)
            above, ahead = here.look(0, -1).cell, here.look(step, 0).cell
            is_edge = (above.kind_at_rest != kind) | (ahead.kind_at_rest != kind)
            is_deep = is_on_own_kind and not (starts or is_edge)
            if not is_deep:
                note_edges(bodies, here)
                bodies.run_left[run] = min(bodies.run_left[run], here.x)
                bodies.run_right[run] = max(bodies.run_right[run], here.x)
            if here.cell.stamp == HELD:
                bodies.marks[run] |= Mark.HELD
            bodies.run_below[here.x] = run
