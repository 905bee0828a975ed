"""A piece that stays put falls asleep, and wakes when anything round it changes."""

from ..common.chance import scramble
from ..grid.material import Phase
from ..grid.pockets import Space
from ..grid.pressures import CELL_PRESSURE, pressure_in
from ..grid.site import site
from ..grid.state import Grid
from ..grid.tiles import TILE, is_awake, tile_at
from ..kernel import kernel
from .boilers import is_boiler
from .contacts import WAKING_SPEED
from .state import REST_TICKS, Box, Piece, Vec
from .survey import within

STRAY_CELLS, STRAY_CELLS_AFLOAT = 0.2, 0.5
MARGIN = 2.0
HAUNT_CELLS, FIDGET_SPEED = 4.0, 0.8
FRESH_TICKS, WORN_TICKS, WORN_SHARE = 900, 3000, 0.25  # of its speed, that is left after a tick
WORN_STRAY_CELLS = 1.5


@kernel
def tire(grid: Grid, piece: Piece) -> float:
    """Forces change by whole cells, and can keep a piece fidgeting in one place. That dies away.

    Says how worn it is, from 0 to 1.
    """
    pieces, n = piece
    strayed = piece.position.minus(Vec(pieces.haunt_x[n], pieces.haunt_y[n])).length
    strayed += abs(pieces.angle[n] - pieces.haunt_angle[n]) * pieces.reach[n]
    if pieces.afloat[n] and not pieces.is_in_current[n]:  # where only its own bobbing drives it
        strayed = abs(pieces.y[n] - pieces.haunt_y[n])
    ticks = min(max(pieces.tired_until[n] - grid.tick, 0), WORN_TICKS)
    is_driven = pieces.motor[n] != 0.0 or pieces.held == n
    if strayed > HAUNT_CELLS or piece.velocity.length > FIDGET_SPEED or is_driven:
        pieces.haunt_x[n], pieces.haunt_y[n] = piece.position
        pieces.haunt_angle[n], ticks = pieces.angle[n], 0
    has_moved = pieces.calm[n] < REST_TICKS // 2  # and has not merely been woken
    has_moved |= ticks > FRESH_TICKS and piece.speed > WAKING_SPEED  # or two could wake each other
    pieces.tired_until[n] = (grid.tick + ticks + 6 * int(has_moved)) & 0x7FFFFFFF
    wear = max(ticks - FRESH_TICKS, 0) / (WORN_TICKS - FRESH_TICKS)
    piece.slow(1 - wear * wear * (1 - WORN_SHARE))
    return wear


@kernel
def count_calm(grid: Grid, piece: Piece) -> None:
    pieces, n = piece
    strayed = piece.position.minus(Vec(pieces.rest_x[n], pieces.rest_y[n])).length
    strayed += abs(pieces.angle[n] - pieces.rest_angle[n]) * pieces.reach[n]
    strayed -= STRAY_CELLS_AFLOAT if pieces.afloat[n] else STRAY_CELLS
    # A worn piece may stray further, but must not go to sleep as it sets off to fall or to rise.
    is_leaving = (pieces.y[n] - pieces.rest_y[n]) * (pieces.vy[n] - pieces.was_vy[n]) > 0.0
    pieces.calm[n] += int(strayed <= 0.0 or not is_leaving)
    if strayed > tire(grid, piece) * WORN_STRAY_CELLS or pieces.motor[n] != 0.0:
        pieces.rest_x[n], pieces.rest_y[n] = piece.position
        pieces.rest_angle[n], pieces.calm[n] = pieces.angle[n], 0
    if not piece.is_awake:
        piece.slow(0.0)
        pieces.surroundings[n] = hash_of_surroundings(grid, piece)


@kernel
def may_have_changed(grid: Grid, box: Box) -> bool:
    for top in range(box.top - box.top % TILE, box.bottom, TILE):
        for left in range(box.left - box.left % TILE, box.right, TILE):
            if is_awake(grid, tile_at(grid, left, top)):
                return True
    return False


@kernel
def surrounding_box(grid: Grid, piece: Piece) -> Box:
    return within(grid, piece.box(MARGIN))


@kernel
def hash_of_surroundings(grid: Grid, piece: Piece) -> int:
    """Of all that could bear on it. Smoke and rain do not."""
    box, total = surrounding_box(grid, piece), int(piece.pieces.gravity * 1e6)
    total += int(piece.is_braked)
    for y in range(box.top, box.bottom):
        for x in range(box.left, box.right):
            here = site(grid, x, y)
            if here.phase > Phase.GAS and (
                here.is_solid or here.cell.speed == 0 or here.cell.is_carried
            ):
                total = scramble(
                    total ^ x ^ y << 12 ^ here.phase << 24 ^ int(here.cell.is_carried) << 28
                )
            elif grid.pocket_count > Space.FIRST_POCKET and is_boiler(grid, grid.pocket[here.at]):
                total ^= scramble(
                    x
                    ^ y << 12
                    ^ pressure_in(grid, grid.pocket[here.at]) // (4 * CELL_PRESSURE) << 20
                )
    return total
