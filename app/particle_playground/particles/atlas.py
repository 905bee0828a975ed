"""The pictures that live particles are drawn with, each at several sizes."""

import numpy as np

from ..common import pictures
from .pool import SHEET_PIXELS, SHEET_SIDES, Pool

MOST_PICTURES = 64


class Atlas:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._slots: dict[str, int] = {}

    @property
    def is_full(self) -> bool:
        return len(self._slots) >= MOST_PICTURES

    def keep_only(self, used: set[str]) -> None:
        self._slots = {picture: n for picture, n in self._slots.items() if picture in used}

    def slot(self, picture: str) -> int | None:
        """None if there is no room for another."""
        if picture not in self._slots and not self.is_full:
            if len(self._pool.atlas) < SHEET_PIXELS:
                self._pool.allocate("atlas", MOST_PICTURES, SHEET_PIXELS)
            slot = self._slots[picture] = min({*range(MOST_PICTURES)} - {*self._slots.values()})
            np.asarray(self._pool.atlas).reshape(MOST_PICTURES, -1)[slot] = _sheet(picture)
        return self._slots.get(picture)


def _sheet(picture: str) -> np.ndarray:
    """Each size is a square with a clear border one pixel wide, and has premultiplied alpha."""
    whole, squares = pictures.decode(picture), []
    for side in SHEET_SIDES:
        pixels = pictures.scaled(whole, (side - 2) / max(whole.shape[:2])).astype(np.int32)
        pixels[..., :3] = pixels[..., :3] * pixels[..., 3:] // 255
        square = np.zeros((side, side, 4), np.uint8)
        top, left = ((side - each) // 2 for each in pixels.shape[:2])
        square[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels
        squares.append(square.view(np.int32).ravel())
    return np.concatenate(squares)
