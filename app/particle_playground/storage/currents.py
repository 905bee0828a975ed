"""A file's arrays for liquid in motion: each carried cell's velocity, and what the solver keeps."""

import math

import numpy as np

from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.currents import BLOCK, FASTEST, News, Vector
from ..liquid.blocks import MOST_PRESSURE
from .container import Expected, Named
from .values import within

LAST_TICK = 2**31 - 1  # that the grid counts to
LONGEST_ASTIR_TICKS = 600
VECTORS = {"velocity": (-FASTEST, FASTEST), "lag": (-(2**15), 2**15 - 1)}


def _block_ranges(tick: int) -> dict[str, tuple[int, int]]:
    latest = min(tick + LONGEST_ASTIR_TICKS, LAST_TICK)
    return {
        "astir_until": (0, latest),
        "pressure": (-MOST_PRESSURE, MOST_PRESSURE),
        "news": (0, sum(News)),
    }


def blocks_of(size: Size) -> tuple[int, int]:
    return math.ceil(size[1] / BLOCK), math.ceil(size[0] / BLOCK)


def expected(size: Size) -> Expected:
    plane, blocks = (size[1], size[0]), blocks_of(size)
    return {
        **{f"cell.{name}_{axis}": ("i16", plane) for name in VECTORS for axis in "xy"},
        **{f"block.{name}": ("i32", blocks) for name in _block_ranges(0)},
    }


def write(arrays: Arrays, tick: int) -> Named:
    for name, ends in VECTORS.items():
        if name in arrays:
            yield f"cell.{name}_x", Vector.x.of(arrays[name]).clip(*ends).astype(np.int16)
            yield f"cell.{name}_y", Vector.y.of(arrays[name]).clip(*ends).astype(np.int16)
    for name, ends in _block_ranges(tick).items():
        if name in arrays:
            yield f"block.{name}", arrays[name].clip(*ends).astype(np.int32)


def read(found: Arrays, tick: int) -> Arrays:
    arrays = {
        name: within(f"block's {name}", found[f"block.{name}"], *ends)
        for name, ends in _block_ranges(tick).items()
    }
    for name, ends in VECTORS.items():
        x, y = (within(name, found[f"cell.{name}_{axis}"], *ends) for axis in "xy")
        if x.any() or y.any():
            zeros = np.zeros(x.shape, np.int32)
            arrays[name] = Vector.changed(zeros, x=x.astype(np.int32), y=y.astype(np.int32))
    return arrays
