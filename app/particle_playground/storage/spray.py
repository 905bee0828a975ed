"""Gathers moving liquid together. Its drops and gaps are noise, and cost more than all the rest."""

import numpy as np
from numpy.typing import NDArray

from ..grid.cell import EMPTY, Cell
from ..grid.material import Phase
from ..grid.matter import Matter

BLURS = 16


def gathered(matter: Matter, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """Takes a light scene's cells. Each liquid keeps its amount, and what is at rest its place."""
    cells, materials = cells.copy(), matter.materials_in()
    is_free = Cell.kind.of(matter.cells) == materials  # of pipes and sinks
    is_liquid = np.asarray(matter.grid.phase)[materials] == Phase.LIQUID
    is_moving = is_free & is_liquid & (cells == materials) & (Cell.speed.of(matter.cells) > 0)
    for liquid in np.flatnonzero(np.bincount(materials[is_moving])).tolist():
        wet, is_air = is_free & (cells == liquid), is_free & (cells == EMPTY)
        drops = wet & is_moving
        wetness = _blurred(wet, wet | is_air)
        places = np.flatnonzero((drops | is_air) & (wetness > 0))
        wettest = np.argsort(-wetness.flat[places], kind="stable")[: np.count_nonzero(drops)]
        cells[drops] = EMPTY
        cells.flat[places[wettest]] = liquid
    return cells


def _blurred(wet: NDArray[np.bool_], is_open: NDArray[np.bool_]) -> NDArray[np.float32]:
    """It spreads as heat does, and only between open cells, so that none passes a wall."""
    wetness = wet.astype(np.float32)
    for _ in range(BLURS):
        for plane, ways in ((wetness, is_open), (wetness.T, is_open.T)):
            flow = (plane[1:] - plane[:-1]) * (ways[1:] & ways[:-1]) / 4
            plane[:-1] += flow
            plane[1:] -= flow
    return wetness
