"""A file's arrays for air in motion."""

import numpy as np

from ..air.state import FASTEST_WIND, MOST_WAVE
from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.currents import BLOCK
from ..grid.masks import EVERY_CELL
from .container import TYPES, Expected, Named
from .currents import blocks_of
from .values import within

# By their names in memory: the name in a file, the type, and the range.
ARRAYS = {
    "across": ("block.wind_x", "i16", (-FASTEST_WIND, FASTEST_WIND)),
    "down": ("block.wind_y", "i16", (-FASTEST_WIND, FASTEST_WIND)),
    "wave": ("block.wave", "i32", (-MOST_WAVE, MOST_WAVE)),
    "airy": ("block.air", "u16", (0, EVERY_CELL)),
    "fumes": ("block.fumes", "u8", (0, 255)),
}


def expected(size: Size) -> Expected:
    return {name: (kind, blocks_of(size)) for name, kind, _ in ARRAYS.values()}


def write(arrays: Arrays) -> Named:
    for key, array in arrays.items():
        name, kind, _ = ARRAYS[key]
        yield name, array.astype(TYPES[kind])


def read(found: Arrays, size: Size) -> Arrays:
    arrays = {key: within(name, found[name], *ends) for key, (name, _, ends) in ARRAYS.items()}
    if not any(array.any() for array in arrays.values()):
        return {}
    airy = arrays["airy"] = arrays["airy"].copy()  # the rules trust that no air is beyond the edge
    airy[:, -1] &= np.uint16(0x1111 * (0xF >> -size[0] % BLOCK))
    airy[-1] &= np.uint16(EVERY_CELL >> BLOCK * (-size[1] % BLOCK))
    return arrays
