"""Writes a piece into the grid where it now is, and makes room for it.

Three shears turn it, and each maps cells one to one. So it leaves as many places as it covers, and
whatever it displaces has somewhere to go.
"""

import math
from typing import NamedTuple

from ..common.portable_math import cos, sin
from ..grid.cell import AIR, Cell
from ..grid.material import Phase
from ..grid.site import Site, site, site_at
from ..grid.state import Grid, inside
from ..kernel import kernel
from .displacing import Moves, close_up_behind, displace, put_down, take_gap
from .maps import map_of
from .state import GROUND, Piece, Vec, middle_of
from .surfaces import is_void

QUARTER = math.pi / 2
WHOLE = 1 << 16


class Shears(NamedTuple):
    home_x: int  # of the cell that it turns about
    home_y: int
    cosine: int  # of its whole quarter turns
    sine: int
    x: int  # where that cell is
    y: int
    across: int  # these four are in parts of WHOLE
    down: int
    past_x: int
    past_y: int

    def place_of(self, x: int, y: int) -> tuple[int, int]:
        x, y = x - self.home_x, y - self.home_y
        x, y = x * self.cosine - y * self.sine, x * self.sine + y * self.cosine
        x += (self.across * y + WHOLE // 2) // WHOLE
        y += (self.down * x + self.past_y) // WHOLE
        return self.x + x + (self.across * y + self.past_x) // WHOLE, self.y + y


@kernel
def shears_of(piece: Piece) -> Shears:
    """A tilt of under half a cell is left out, or a level crate would have steps in its sides."""
    angle = piece.pieces.angle[piece.n]
    quarters = math.floor(angle / QUARTER + 0.5)
    rest = angle - quarters * QUARTER
    if abs(rest) * piece.pieces.reach[piece.n] < 0.5:
        rest = 0.0
    cosine = (1 - quarters % 2) * (1 - quarters % 4)
    sine = quarters % 2 * (2 - quarters % 4)
    x, y = math.floor(piece.pivot.x), math.floor(piece.pivot.y)
    place, down = piece.place_of(middle_of(x, y)), 0.0 if rest == 0.0 else sin(rest)
    across, column, row = -down / (1 + cos(rest)), math.floor(place.x), math.floor(place.y)
    past = Vec(place.x - column + across * (row + 0.5 - place.y), place.y - row).times(float(WHOLE))
    slant = Vec(across, down).times(float(WHOLE))
    return Shears(
        x, y, cosine, sine, column, row, int(slant.x), int(slant.y), int(past.x), int(past.y)
    )


@kernel
def place(grid: Grid, moves: Moves, piece: Piece) -> None:
    if plan(grid, moves, piece):
        lift(grid, moves, piece)
        set_down(grid, moves, piece)
        displace(grid, moves, piece)
        close_up_behind(grid, moves, piece)


@kernel
def plan(grid: Grid, moves: Moves, piece: Piece) -> bool:
    """Lists its cells and where they are to go, 0 for onto a solid. Says if any can move."""
    pieces, shears, count, changes = piece.pieces, shears_of(piece), 0, False
    left, top, right, bottom = piece.homes
    for home_y in range(top, bottom):
        row = map_of(piece).slot(0, home_y)
        for home_x in range(left, right):
            if pieces.store[row + home_x]:
                x, y = shears.place_of(home_x, home_y)
                target = 0
                changes |= is_void(grid, x, y)
                if inside(grid, x, y):
                    there = site(grid, x, y)
                    if there.phase != Phase.SOLID or grid.piece[there.at] == piece.n:
                        target = there.at
                        changes |= target != pieces.store[row + home_x]
                moves.slot[count], moves.x[count], moves.y[count] = row + home_x, x, y
                moves.target[count], count = target, count + 1
    moves.count = count
    return changes


@kernel
def lift(grid: Grid, moves: Moves, piece: Piece) -> None:
    for nth in range(moves.count):
        at = piece.pieces.store[moves.slot[nth]]
        moves.source[nth], moves.cell[nth] = at, grid.cells[at]
        moves.heat[nth], moves.home[nth] = grid.heat[at], grid.home[at]
        grid.cells[at], grid.heat[at], grid.piece[at] = AIR.bits, 0, GROUND


@kernel
def set_down(grid: Grid, moves: Moves, piece: Piece) -> None:
    """A cell that would lie on a solid takes the nearest place that the piece has left."""
    moves.covered_count, moves.gap_count = 0, 0
    for nth in range(moves.count):
        if moves.target[nth]:
            there = site(grid, moves.x[nth], moves.y[nth])
            if not there.is_empty:
                n = moves.covered_count
                moves.covered[n], moves.covered_cell[n] = there.at, there.cell.bits
                moves.covered_heat[n], moves.covered_count = there.heat, n + 1
            occupy(there, moves, piece, nth)
    for nth in range(moves.count):
        if not grid.piece[moves.source[nth]]:
            moves.gaps[moves.gap_count], moves.gap_count = moves.source[nth], moves.gap_count + 1
            site_at(grid, moves.source[nth]).stay_awake()
    for nth in range(moves.count):
        if is_void(grid, moves.x[nth], moves.y[nth]):
            piece.pieces.store[moves.slot[nth]], piece.pieces.has_spilt = 0, 1
        elif not moves.target[nth]:
            occupy(take_gap(grid, moves, moves.x[nth], moves.y[nth]), moves, piece, nth)


@kernel
def occupy(there: Site, moves: Moves, piece: Piece, nth: int) -> None:
    put_down(there, Cell(moves.cell[nth]), moves.heat[nth])
    there.grid.piece[there.at], there.grid.home[there.at] = piece.n, moves.home[nth]
    piece.pieces.store[moves.slot[nth]] = there.at
