"""Pieces without their poses: each is made anew from its cells as they lie, and keeps its speed."""

import numpy as np

from ..common.parts import Arrays
from ..common.shapes import Shape
from ..grid.cell import Cell
from ..pieces.saved import SavedPieces
from ..simulation.simulation import Simulation
from .container import Named
from .pieces import RANGES
from .values import within

# What is kept, and the steps that it is rounded to. A turned ball is too ragged to be found round.
STEPS = {"vx": 1 / 32, "vy": 1 / 32, "spin": 1 / 1024, "radius": 1 / 4}


def write(saved: SavedPieces) -> Named:
    if saved.arrays:
        yield "cell.piece", saved.arrays["piece"]
        for name, step in STEPS.items():
            column = saved.arrays[name][1:].clip(*RANGES[name])
            yield f"piece.{name}", np.rint(column / step).astype(np.int32) * step


def loosen(simulation: Simulation, found: Arrays) -> None:
    kept = {
        name: within(f"piece's {name}", found[f"piece.{name}"], *RANGES[name]) for name in STEPS
    }
    if "cell.piece" not in found:
        return
    matter, pieces = simulation.matter, simulation.pieces
    plane = within("cell's piece", found["cell.piece"], 0, len(kept["spin"]))
    can_be_loose = np.asarray(matter.grid.strength)[Cell.kind.of(matter.cells)] > 0
    rows, columns = np.nonzero(plane * can_be_loose)
    numbers = plane[rows, columns]
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        ys, xs = rows[numbers == number], columns[numbers == number]
        window = np.s_[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        mask = (plane[window] == number) & can_be_loose[window]
        pieces.make(Shape(int(xs.min()), int(ys.min()), mask))
        if made := matter.piece[ys[0], xs[0]]:
            for name, column in kept.items():
                getattr(pieces.state, name)[made] = column[number - 1]
    pieces.restore(pieces.export())  # which fits each one's probes to its radius
