"""How a pool bears a piece up."""

import math

from ..grid.material import Phase
from ..grid.site import Site, site
from ..grid.state import Grid, index
from ..kernel import kernel
from .loads import Load, Surroundings
from .state import Box, Piece, Vec, middle_of
from .survey import within

LOOK_CELLS, DRY_ROWS = 4, 6
STILL_SPEED, RIPPLE_DAMPING = 0.06, 0.5
WALLED = -1


@kernel
def liquid_beside(edge: Site, way: int) -> int:
    """The density of the pool that lies that way, or 0; WALLED if a solid hides that."""
    wet, density = 0, 0
    for step in range(1, LOOK_CELLS + 1):
        there = edge.look(way * step, 0)
        if there.phase > Phase.LIQUID:
            return density if 2 * wet >= step else WALLED * int(step == 1)
        if there.phase == Phase.LIQUID and (there.cell.speed == 0 or there.cell.is_carried):
            wet, density = wet + 1, there.density
    return density if wet >= LOOK_CELLS - 1 else 0


@kernel
def find_wet_rows(grid: Grid, around: Surroundings, piece: Piece, box: Box) -> int:
    """Says how many rows it has. Liquid above a stretch of dry ones is a stream, and no pool."""
    rows, credit = 0, DRY_ROWS
    for y in range(box.bottom - 1, box.top - 1, -1):
        first, last, row = box.left, box.right - 1, index(grid, 0, y)
        while first <= last and grid.piece[row + first] != piece.n:
            first += 1
        while last > first and grid.piece[row + last] != piece.n:
            last -= 1
        around.is_wet[y] = 0
        rows += int(first <= last)
        if first > last or credit < 0:
            continue
        left, right = liquid_beside(site(grid, first, y), -1), liquid_beside(site(grid, last, y), 1)
        around.first[y], around.last[y] = first, last
        around.left[y] = max(right if left == WALLED else left, 0)
        around.right[y] = max(left if right == WALLED else right, 0)
        around.is_wet[y] = int(max(left, right) > 0)
        credit += 1 if around.is_wet[y] else -int(left == 0 and right == 0)
    return rows


@kernel
def float_up(grid: Grid, around: Surroundings, piece: Piece, load: Load) -> Load:
    """Archimedes, row by row. All between a row's ends counts that is not liquid, as in a hull."""
    pieces, n = piece
    box, gravity = within(grid, piece.box(1.5)), max(pieces.gravity, 0.0)
    left_head, right_head, waterline, wet_rows = 0, 0, 0, 0
    rows = find_wet_rows(grid, around, piece, box)
    for y in range(box.top, box.bottom):
        if not around.is_wet[y]:
            continue
        first, last, left, right = around.first[y], around.last[y], around.left[y], around.right[y]
        wet_rows += 1
        waterline = last + 1 - first if wet_rows == 1 else waterline
        left_head, right_head = left_head + left, right_head + right
        arm = middle_of(first, y).minus(piece.position)
        load = load.plus(Vec(gravity * (left_head - right_head), 0.0), arm)
        for x in range(first, last + 1):
            if site(grid, x, y).phase != Phase.LIQUID:
                density = left + (right - left) * (x - first + 0.5) / (last + 1 - first)
                load = load.plus(Vec(0.0, -gravity * density), Vec(arm.x + x - first, arm.y))
    pieces.afloat[n] = wet_rows
    if not 0 < wet_rows < rows:
        return load
    weight = gravity * max(left_head, right_head) / wet_rows
    if piece.speed < STILL_SPEED:
        load = steadied(load, weight, waterline, wet_rows)
    return radiate(piece, load, weight * waterline)


@kernel
def radiate(piece: Piece, load: Load, stiffness: float) -> Load:
    """Bobbing and rocking spend themselves on ripples, which are too fine for the currents."""
    pieces, n = piece
    rate = min(RIPPLE_DAMPING * math.sqrt(stiffness / pieces.mass[n]), 0.5)
    rate *= STILL_SPEED / max(STILL_SPEED, abs(pieces.vy[n]) / 4)  # a plunge has its own drag
    heave = Vec(0.0, -rate * pieces.mass[n] * pieces.vy[n])
    rocking = 0.0 if pieces.hinge[n] else rate * pieces.inertia[n] * pieces.spin[n]
    return Load(load.force.plus(heave), load.torque - rocking)


@kernel
def steadied(load: Load, weight: float, waterline: int, draught: int) -> Load:
    """A level is known only to within a cell, and to chase the rest is to bob for ever."""
    x = beyond(load.force.x, weight * (draught + 1))
    y = beyond(load.force.y, weight * waterline * 0.6)
    return Load(
        Vec(x, y),
        beyond(load.torque, weight * (waterline * waterline / 14 + draught * draught / 6)),
    )


@kernel
def beyond(amount: float, slack: float) -> float:
    return amount - min(max(amount, -slack), slack)
