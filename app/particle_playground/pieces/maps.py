"""A piece's map from homes to places, with the numbers that lead into it read once."""

from typing import NamedTuple

from ..kernel import kernel
from .state import Box, Piece, Pieces


class Map(NamedTuple):
    pieces: Pieces
    homes: Box
    origin: int  # the slot that the home at 0, 0 would have
    width: int

    def slot(self, x: int, y: int) -> int:
        """In the store, for a home in its box."""
        return self.origin + y * self.width + x

    def place_at(self, x: int, y: int) -> int:
        """0 if the piece has no such cell."""
        left, top, right, bottom = self.homes
        is_inside = (x - left | right - 1 - x | y - top | bottom - 1 - y) >= 0
        return self.pieces.store[self.slot(x, y)] if is_inside else 0

    def holds(self, x: int, y: int) -> bool:
        return self.place_at(x, y) != 0


@kernel
def map_of(piece: Piece) -> Map:
    pieces, n = piece
    corner = pieces.map_top[n] * pieces.map_width[n] + pieces.map_left[n]
    return Map(pieces, piece.homes, pieces.map_start[n] - corner, pieces.map_width[n])
