"""A hinge pins the piece that lies on it, which then has its pivot there."""

from ..grid.currents import Vector
from ..grid.site import site_at
from ..grid.state import Grid
from ..kernel import kernel
from .maps import map_of
from .shapes import move_pivot, weigh
from .state import Piece, Pieces, Vec, middle_of

HINGE_FRICTION = 0.998  # of its spin that is left after a tick


@kernel
def use_hinges(grid: Grid, pieces: Pieces) -> None:
    for n in range(1, pieces.end):
        pieces.motor[n] = 0.0
        if pieces.hinge[n] and not is_still_pinned(Piece(pieces, n)):
            pieces.hinge[n] = 0
            weigh(grid, Piece(pieces, n))
            Piece(pieces, n).wake()
    for nth in range(pieces.hinge_count):
        at = pieces.hinges[nth]
        piece = Piece(pieces, grid.piece[at])
        if piece.n and not pieces.hinge[piece.n] and not is_taken(pieces, at):
            pin(grid, piece, at)
        for n in range(1, pieces.end):
            if pieces.hinge[n] == at:
                pieces.motor[n] = pieces.hinge_spins[nth]
                pieces.spin[n] *= HINGE_FRICTION
                if pieces.motor[n] != 0.0:
                    Piece(pieces, n).wake()


@kernel
def is_taken(pieces: Pieces, at: int) -> bool:
    found = False
    for n in range(1, pieces.end):
        found |= pieces.hinge[n] == at
    return found


@kernel
def is_still_pinned(piece: Piece) -> bool:
    """Its hinge may have been erased, or its middle burnt out."""
    pieces, found = piece.pieces, False
    for nth in range(pieces.hinge_count):
        found |= pieces.hinges[nth] == pieces.hinge[piece.n]
    return found and map_of(piece).holds(int(piece.pivot.x), int(piece.pivot.y))


@kernel
def pin(grid: Grid, piece: Piece, at: int) -> None:
    pieces, here, home = piece.pieces, site_at(grid, at), Vector(grid.home[at])
    move_pivot(piece, middle_of(home.x, home.y))
    pieces.x[piece.n], pieces.y[piece.n] = middle_of(here.x, here.y)
    pieces.hinge[piece.n] = at
    piece.set_velocity(Vec(0.0, 0.0), pieces.spin[piece.n])
    weigh(grid, piece)
    piece.wake()
