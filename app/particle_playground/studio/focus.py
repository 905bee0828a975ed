"""Finds where a visitor's scene has most to see, for a screen that cannot show all of it."""

import math

import numpy as np
from numpy.typing import NDArray

from ..grid.catalog import NUMBERS
from ..world import World

BACKDROP = [NUMBERS[name] for name in ("empty", "stone", "wall", "soil", "plant", "snow")]
BACKDROP_WEIGHT = 0.05
MIDDLE_SHARE = 0.17  # scenes are composed round the middle: this far off, things count a third
MOST_SAMPLES = 640  # along a side
SEEN_SHARE = 0.3  # of a wide world, on an upright phone


def focus(world: World) -> tuple[float, float]:
    """Where outlines are thickest, in shares of the width and height. Landscape counts little."""
    step = math.ceil(max(world.size) / MOST_SAMPLES)
    cells = world.matter.materials_in(np.s_[::step, ::step])
    weights = np.where(np.isin(cells, BACKDROP), BACKDROP_WEIGHT, 1)
    here, beside, below = np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1]
    outlines = sum(
        (cells[here] != cells[there]) * np.maximum(weights[here], weights[there])
        for there in (beside, below)
    )
    from_middle = np.linspace(-0.5, 0.5, cells.shape[1] - 1) / MIDDLE_SHARE
    columns = np.sum(outlines, axis=0) * np.exp(-(from_middle**2))
    rows = np.sum(outlines, axis=1)
    return _busiest(columns), max(_busiest(rows), 0.5)  # what is high up will come down


def _busiest(amounts: NDArray[np.float64]) -> float:
    """The middle of the stretch that holds most. What is near its middle counts for more."""
    if not amounts.any():
        return 0.5
    reach = round(SEEN_SHARE * len(amounts) / 2)
    window = 1 - (np.arange(-reach, reach + 1) / (reach + 1)) ** 2
    return (int(np.convolve(amounts, window, "same").argmax()) + 1) / (len(amounts) + 1)
