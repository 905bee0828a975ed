"""The grid as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..common.edges import Edges
from ..common.parts import Saved
from ..common.reframing import Reframing
from .catalog import NUMBERS
from .cell import CARRIED, EMPTY, Cell
from .zones import Push

PLANES = "cells", "heat", "zone"
CLONER = NUMBERS["cloner"]


class UnknownMaterialError(ValueError):
    """The scene is sound, but is made of something that this world does not have."""


@dataclass(frozen=True, kw_only=True)
class SavedGrid(Saved):
    """Its arrays are the PLANES, and `awake` and `warm` by tile; without those, all tiles are.

    If any air is sealed in, there is the plane `pocket` too, and the table `pockets`.
    """

    materials: list[str]  # what the numbers in its cells mean
    pushes: dict[int, Push]
    edges: Edges

    def reframed(self, frame: Reframing) -> Self:
        planes = {name: frame.plane(self.arrays[name]) for name in PLANES}
        kept = set(np.unique(planes["zone"][planes["zone"] > 0]).tolist())
        if "pocket" in self.arrays:
            planes["pocket"] = frame.plane(self.arrays["pocket"])
            planes["pockets"] = self.arrays["pockets"]
        pushes = {
            number: Push.towards(frame.degrees(push.direction), push.strength)
            for number, push in self.pushes.items()
            if number in kept
        }
        return replace(self, arrays=planes, pushes=pushes)


def uncarried(cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """For cells that go on without their velocities: those that a current carried are at rest."""
    speeds = Cell.speed.of(cells)
    return Cell.changed(cells, speed=speeds * (speeds != CARRIED))


def numbers_in(cells: NDArray[np.int32]) -> set[int]:
    """The materials that these cells are of, and those that any cloner among them makes."""
    materials = Cell.material.of(cells).ravel()
    samples = Cell.sample.of(cells.ravel()[materials == CLONER])
    return {*np.flatnonzero(np.bincount(materials)).tolist(), *samples.tolist()}


def renumbered(
    cells: NDArray[np.int32], names: Sequence[str], numbers: Mapping[str, int], cloner: int = CLONER
) -> NDArray[np.int32]:
    """Cells whose materials are numbered as they come in `names`, with other `numbers`.

    `cloner` is the built-in cloner's among those, as an own material may have its name.
    """
    wanted = [numbers.get(name, -1) for name in names]
    if wanted == list(range(len(names))):
        return cells
    old = Cell.material.of(cells)
    new = np.array(wanted, np.int32)[old]
    if (new < 0).any():
        raise UnknownMaterialError(f"there is no material named {names[old[new < 0][0]]!r:.40}")
    cells = Cell.changed(cells, material=new)
    cloners = new == cloner  # each remembers a number, or forgets one that is unknown
    samples = np.array([max(number, EMPTY) for number in wanted] + [EMPTY], np.int32)
    sample = samples.take(Cell.sample.of(cells[cloners]), mode="clip")
    cells[cloners] = Cell.changed(cells[cloners], sample=sample)
    return cells
