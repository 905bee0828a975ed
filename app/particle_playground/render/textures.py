"""Patterns for the solids. A cell's place gives it its shade; or, in a piece, its home."""

from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.chance import Dice

SHEET_WIDTH, SHEET_HEIGHT = 256, 128  # cells; a pattern repeats, without a seam
Field = NDArray[Any]


class Texture(IntEnum):
    GRAIN = 0
    LIQUID = 1
    MOLTEN = 2
    ROCK = 3
    FIBRE = 4
    SHEEN = 5
    BRICK = 6
    BRAID = 7
    VAPOUR = 8
    FLAME = 9
    CAST = 10
    STICKS = 11
    DRIPS = 12
    LATTICE = 13
    CLOUD = 14
    BOLT = 15
    FLAT = 16  # just its colours, with no light or shadow


# How much of the range of shades, out of 32, is left to a cell's own grain.
GRAININESS = {
    Texture.MOLTEN: 7, Texture.ROCK: 10, Texture.FIBRE: 6, Texture.SHEEN: 2, Texture.BRICK: 4,
    Texture.BRAID: 4, Texture.CAST: 8, Texture.STICKS: 2, Texture.DRIPS: 3, Texture.LATTICE: 16,
}  # fmt: skip


def _noise(dice: Dice, across: int, down: int) -> Field:
    """From 0 to 1, changing smoothly between so many random knots."""
    field = dice.uniform(across * down).astype(np.float32).reshape(across, down)
    for knots, cells in ((across, SHEET_WIDTH), (down, SHEET_HEIGHT)):
        places = np.arange(cells, dtype=np.float32) * (knots / cells)
        before, part = places.astype(np.intp), (places % 1)[:, None]
        part = part * part * (3 - 2 * part)
        field = (field[before] * (1 - part) + field[(before + 1) % knots] * part).T
    return field.T


def _pattern(texture: Texture) -> Field:
    """From 0 for the darkest shade to 1 for the lightest."""
    dice = Dice(texture)
    y, x = np.ogrid[:SHEET_HEIGHT, :SHEET_WIDTH]
    if texture == Texture.MOLTEN:  # bright seams between darker rafts
        return 1 - 4.2 * abs(0.7 * _noise(dice, 24, 18) + 0.3 * _noise(dice, 64, 40) - 0.5)
    if texture == Texture.ROCK:  # beds that each stand out at the top, and lie in the next's shade
        beds = y / 16 + 1.9 * _noise(dice, 6, 5) + 0.45 * _noise(dice, 26, 12)
        ledges = (0.5 - beds % 1) * _noise(dice, 12, 10)
        return 0.1 + 1.2 * ledges + 0.4 * _noise(dice, 10, 12) + 0.4 * _noise(dice, 64, 48)
    if texture == Texture.FIBRE:
        rings = (y / 4 + 2.2 * _noise(dice, 8, 10)) % 1
        return 0.45 * rings + 0.55 * _noise(dice, 20, 96)
    if texture == Texture.SHEEN:
        return np.asarray(_noise(dice, 1, 22)[(x + y) % SHEET_HEIGHT, 0])
    if texture == Texture.BRICK:
        along = x + (y & 4)
        bricks = dice.uniform(SHEET_WIDTH * SHEET_HEIGHT // 16).reshape(-1, SHEET_WIDTH // 4)
        return np.where((y % 4 == 0) | (along % 8 == 0), 0, 0.5 + bricks[y // 4, along // 8] / 2)
    if texture == Texture.CAST:  # the marks of the form's panels, and of the ties that held them
        is_seam = (y % 16 == 0) | (x % 32 == 0)
        is_tie = (y % 8 == 4) & (x % 16 == 8)
        return np.asarray(0.35 + 0.55 * _noise(dice, 22, 14) - 0.3 * is_seam - 0.6 * is_tie)
    if texture == Texture.STICKS:  # a bundle, bound with tape
        return np.where(y % 16 // 2 == 3, 1, np.array([0, 0.4, 0.66, 0.33])[x % 4])
    if texture == Texture.DRIPS:
        return 0.7 * _noise(dice, 90, 7) + 0.3 * _noise(dice, 24, 12)
    if texture == Texture.LATTICE:  # a field of small diamonds
        return np.asarray(1 - (abs(x % 8 - 4) + abs(y % 8 - 4)) % 4 / 3)
    return np.asarray((x + y) // 2 % 2)


@cache
def sheets() -> NDArray[np.uint8]:
    """A blank sheet, then one for each of `GRAININESS`. With a grain, a value stays under 256."""
    made = np.zeros((1 + len(GRAININESS), SHEET_HEIGHT, SHEET_WIDTH), np.uint8)
    for sheet, (texture, graininess) in zip(made[1:], GRAININESS.items(), strict=True):
        sheet[:] = _pattern(texture).clip(0, 1) * (255 - 7 * graininess)
    return made
