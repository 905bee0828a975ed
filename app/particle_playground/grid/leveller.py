"""Levelling and the sealed air from the outside: their memory, a tick, and saving."""

import math

import numpy as np
from numpy.typing import NDArray

from ..common.parts import Arrays
from ..kernel import Machine, State
from .bubbles import MOST_EDGE, Edges
from .levelling import LEVELLING_TICKS, Levels, level
from .pockets import MOST_POCKETS, WORD, Pockets, Space
from .pressures import ATMOSPHERE, CELL_PRESSURE
from .state import Grid

LEAST_RUNS = 1 << 17  # that there is room for; large worlds get one in eight cells
POCKET_TABLES = "pocket_cells", "pocket_air", "pocket_vapour", "pocket_steam"
BY_GROUP = (
    *("pocket", "sibling", "air_top", "surface_top", "surface_bottom", "width", "floor", "mouths"),
    *(
        "mouth",
        "hole_top",
        "highest",
        "lowest",
        "partner",
        "level_sum",
        "members",
        "sources",
        "sinks",
    ),
)
BY_POCKET = "first_run", "overlap", "air_sum", "vapour_sum", "is_bubble"


class Leveller:
    def __init__(self, machine: Machine, grid: Grid) -> None:
        self._run, self._grid = machine.run, grid
        self._levels, self._pockets = levels, pockets = Levels(machine), Pockets(machine)
        self._edges = Edges(machine)
        cells, tiles = grid.width * grid.height, len(grid.awake)
        levels.capacity = max(min(6 * cells, LEAST_RUNS), cells // 8)
        pockets.capacity = max(min(cells + grid.width + 2, LEAST_RUNS // 2), cells // 16)
        pockets.words, pockets.is_stale = math.ceil((grid.width + 1) / WORD), 1
        sizes = {"run_below": grid.width} | dict.fromkeys(("tiles", "wet_rows", "queue"), tiles)
        _allocate(levels, sizes, levels.capacity)
        most = min(MOST_POCKETS, cells + Space.FIRST_POCKET)
        sizes = {"room": pockets.words * grid.height, "near": tiles} | dict.fromkeys(
            BY_POCKET, most
        )
        _allocate(pockets, sizes, pockets.capacity)
        _allocate(self._edges, {}, MOST_EDGE)
        self.pocket = grid.allocate("pocket", grid.height + 2, grid.stride)[1:-1, 1:-1]
        self._tables = [grid.allocate(name, MOST_POCKETS) for name in POCKET_TABLES]

    def level(self) -> None:
        grid = self._grid
        if grid.tick % LEVELLING_TICKS != 1 and grid.tick > grid.edited_at + 1:
            return
        if not grid.has_gravity:
            self._pockets.is_stale = 1
            return
        # With too much to track, a sleepless grid must leave out just what a sleeping one does.
        for everywhere in (True, False) if self._pockets.is_stale or not grid.sleeps else (False,):
            for flags in (self._levels.tiles, self._levels.wet_rows):
                np.asarray(flags).fill(0)
            if self._run(level, grid, self._levels, self._pockets, self._edges, everywhere):
                break

    def forget_pockets(self) -> None:
        self._pockets.is_stale = 1

    def pressure(self, window: tuple[slice, slice]) -> NDArray[np.float64]:
        """In cells of water."""
        _, air, vapour, steam = self._tables
        return np.asarray(
            (air + vapour + steam).clip(-ATMOSPHERE)[self.pocket[window]] / CELL_PRESSURE
        )

    def export(self) -> Arrays:
        if not (self._pockets.sealed_count or (self._pockets.is_stale and self.pocket.any())):
            return {}
        count = max(self._grid.pocket_count, Space.FIRST_POCKET)
        return {
            "pocket": self.pocket,
            "pockets": np.stack([row[:count] for row in self._tables], 1),
        }

    def restore(self, arrays: Arrays) -> None:
        if "pocket" in arrays:
            self.pocket[:] = arrays["pocket"]
            self._grid.pocket_count = len(arrays["pockets"])
            for table, column in zip(self._tables, arrays["pockets"].T, strict=True):
                table[: len(column)] = column


def _allocate(state: State, sizes: dict[str, int], usual: int) -> None:
    for name, field in state.fields.items():
        if name in sizes:
            state.allocate(name, sizes[name])
        elif field.is_array:  # these are half of a world's memory, and mostly never used
            state.reserve(name, usual * (2 if name in BY_GROUP else 1))
