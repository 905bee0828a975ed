"""One look round a piece in each tick, which spares it the work for whatever is not there."""

from ..grid.currents import BLOCK, block_at
from ..grid.material import Phase
from ..grid.state import Grid, cell_at, index, inside
from ..kernel import independent, kernel
from .state import FASTEST, Box, Piece

MARGIN = 3.0
BEYOND = 1 << 20
EVERYWHERE = Box(-BEYOND, -BEYOND, BEYOND, BEYOND)


@kernel
def within(grid: Grid, box: Box, border: int = 0) -> Box:
    right, bottom = min(box.right, grid.width + border), min(box.bottom, grid.height + border)
    return Box(max(box.left, -border), max(box.top, -border), right, bottom)


@kernel
def survey(grid: Grid, piece: Piece) -> None:
    """Finds the box round the fixed solids and powder that it might reach, and any loose matter."""
    pieces, n = piece
    pieces.surveyed[n] = 2 * FASTEST if pieces.held == n else piece.speed + 1
    box = within(grid, piece.box(pieces.surveyed[n] + MARGIN), border=1)
    left, top, right, bottom = BEYOND, BEYOND, -BEYOND, -BEYOND
    has_loose, has_current = False, False
    for y in range(box.top, box.bottom):
        row = index(grid, 0, y)
        for x in independent(box.left, box.right):
            cell = cell_at(grid, row + x)
            if (not cell.is_empty) & (grid.piece[row + x] == 0):
                phase = grid.phase[cell.kind]
                has_loose |= (phase > Phase.GAS) & (phase < Phase.SOLID)
                has_current |= (phase == Phase.LIQUID) & cell.is_carried
                if phase >= Phase.POWDER:
                    left = min(left, x)
                    top = min(top, y)
                    right = max(right, x + 1)
                    bottom = max(bottom, y + 1)
    pieces.is_in_current[n] = int(has_current)
    is_astray = not inside(grid, int(piece.middle.x), int(piece.middle.y))
    pieces.ground_left[n] = -BEYOND if is_astray or left < 0 else left
    pieces.ground_top[n] = -BEYOND if is_astray or top < 0 else top
    pieces.ground_right[n] = BEYOND if is_astray or right > grid.width else right
    pieces.ground_bottom[n] = BEYOND if is_astray or bottom > grid.height else bottom
    pieces.is_among_loose[n] = int(has_loose)


@kernel
def ground_near(piece: Piece) -> Box:
    pieces, n = piece
    left, top = pieces.ground_left[n], pieces.ground_top[n]
    return Box(left, top, pieces.ground_right[n], pieces.ground_bottom[n])


@kernel
def strongest_wave(grid: Grid, piece: Piece) -> int:
    box, most = within(grid, piece.box(MARGIN)), 0
    for y in range(box.top - box.top % BLOCK, box.bottom, BLOCK):
        for at in range(block_at(grid, box.left, y), block_at(grid, box.right - 1, y) + 1):
            most = max(most, abs(piece.pieces.waves[at]))
    return most
