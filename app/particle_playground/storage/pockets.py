"""A file's arrays for sealed air: where each pocket lies, and its pressure."""

import numpy as np

from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.pockets import MOST_CELLS, Space
from ..grid.pressures import ATMOSPHERE, HIGHEST_PRESSURE
from .container import Expected, Named
from .values import within

COLUMNS = {
    "pocket.cells": (1, MOST_CELLS),
    "pocket.air": (-ATMOSPHERE, HIGHEST_PRESSURE),
    "pocket.vapour": (0, HIGHEST_PRESSURE),
    "pocket.steam": (0, ATMOSPHERE),
}


def count(arrays: Arrays) -> int:
    return len(arrays["pockets"]) - Space.FIRST_POCKET if "pockets" in arrays else 0


def expected(size: Size, pockets: int) -> Expected:
    return {"cell.pocket": ("u16", size[::-1])} | dict.fromkeys(COLUMNS, ("i32", (pockets,)))


def write(arrays: Arrays) -> Named:
    if "pocket" in arrays:
        yield "cell.pocket", arrays["pocket"]
        yield from zip(COLUMNS, arrays["pockets"][Space.FIRST_POCKET :].T.copy(), strict=True)


def read(found: Arrays) -> Arrays:
    rows = np.stack([within(name, found[name], *ends) for name, ends in COLUMNS.items()], axis=1)
    pockets = np.concatenate([np.zeros((Space.FIRST_POCKET, len(COLUMNS)), np.int32), rows])
    plane = within("cell's pocket", found["cell.pocket"], 0, len(pockets) - 1)
    return {"pocket": plane, "pockets": pockets} if plane.any() else {}
