"""What a new cell starts out with."""

from ..common.chance import scramble
from ..kernel import entry, kernel
from .cell import AIR, EMPTY, MAX_MEMORY, Cell
from .chances import BirthRoll
from .material import Trait
from .properties import has
from .state import Grid

LUCKS = 256
VARIANTS = 64  # of a freshly painted cell, in grain and lifetime


@kernel
def varied(grid: Grid, kind: int, beats: int, luck: int) -> int:
    """A time, give or take a third unless the material is STEADY. `luck` is below LUCKS."""
    if has(grid, kind, Trait.STEADY):
        return beats
    return min((beats * (171 + luck * 2 // 3) + 128) // LUCKS, MAX_MEMORY)


@kernel
def newborn(grid: Grid, material: int, roll: int) -> Cell:
    if material == EMPTY:
        return AIR
    luck = BirthRoll(roll)
    beats = varied(grid, material, grid.life_beats[material], luck.lifespan)
    return AIR.but(material=material, grain=luck.grain, beats_left=beats)


@entry
def list_variants(grid: Grid, material: int) -> None:
    for nth in range(VARIANTS):
        grid.variants[nth] = newborn(grid, material, scramble(nth + 1)).bits
