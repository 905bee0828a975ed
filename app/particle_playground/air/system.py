"""The air from the outside: its memory, a tick, fans, stirring, reading and saving."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_places
from ..common.forces import Forces
from ..common.parts import Part
from ..common.portable_math import cos, sin
from ..common.shapes import Point
from ..common.units import TICKS_PER_SECOND
from ..grid.cell import Cell
from ..grid.currents import BLOCK, UNIT
from ..grid.material import Phase
from ..grid.matter import Matter
from ..grid.wind import WAVE_PER_CELL
from ..kernel import Machine
from .saved import SavedAir
from .solver import Blades, blow, feel_blasts, move_air, prepare, resume, run_fan, stir_air
from .state import FASTEST_WIND, Airs

SPEED = TICKS_PER_SECOND / UNIT  # cells a second, for each unit of wind
BY_TILE = "lively", "worked"
SAVED = "across", "down", "wave", "airy", "fumes"


class Draught(NamedTuple):
    """What a fan does."""

    cells: Collection[int]
    direction: float
    speed: float


class Air(Part[SavedAir]):
    def __init__(self, machine: Machine, matter: Matter) -> None:
        self._matter, grid = matter, matter.grid
        self.state = air = Airs(machine)
        self._blades = Blades(machine)
        self._fans: list[tuple[int, int, float, float]] = []
        for name, field in air.fields.items():
            if name.endswith("_rows"):
                air.allocate(name, len(matter.awake))
            elif field.is_array:
                air.allocate(name, *(matter.awake.shape if name in BY_TILE else matter.blocks))
        arrays = grid.wind_across, grid.wind_down, air.wave, grid.airy, grid.fumes
        self._bordered = {
            name: np.asarray(array).reshape(matter.blocks)
            for name, array in zip(SAVED, arrays, strict=True)
        }

    @property
    def is_moving(self) -> bool:
        return bool(self.state.any_lively)

    def set_fans(self, fans: Sequence[Draught]) -> None:
        grid, self._fans = self._matter.grid, []
        count = sum(len(fan.cells) for fan in fans)
        if count > len(self._blades.places):
            self._blades.allocate("places", 2 * count)
        start = 0
        for cells, direction, speed in fans:
            places = np.sort(np.fromiter(cells, np.int32, len(cells)))
            xs, ys = bordered_places(places, grid.stride)
            stop, angle = start + len(cells), math.radians(direction)
            np.asarray(self._blades.places)[start:stop] = places[
                np.lexsort((xs // BLOCK, ys // BLOCK))
            ]
            self._fans.append(
                (start, stop, speed * cos(angle) / SPEED, -speed * sin(angle) / SPEED)
            )
            start = stop

    def blow(self, gravity: float) -> None:
        grid, air, run = self._matter.grid, self.state, self._matter.run
        for fan in self._fans:
            run(run_fan, grid, air, self._blades, *fan)
        if air.any_lively or air.any_worked or grid.any_warm or grid.any_gassy:
            air.gravity = round(256 * min(max(gravity / Forces.gravity, 0), 2))
            run(prepare, grid, air)
            if air.span_count:
                run(move_air, grid, air)
            run(blow, grid, air)

    def stir(self, centre: Point, radius: float, velocity: Point) -> None:
        """In cells a second."""
        vx, vy = (min(max(part / SPEED, -FASTEST_WIND), FASTEST_WIND) for part in velocity)
        self._matter.run(stir_air, self._matter.grid, self.state, *centre, radius, vx, vy)

    def feel_blasts(self) -> None:
        """For one between ticks, which would else be lost to a save."""
        self._matter.run(feel_blasts, self._matter.grid, self.state)

    def calm(self) -> None:
        for name in ("across", "down", "wave", "fumes"):
            self._bordered[name].fill(0)
        self.feel_blasts()

    def wind(self, axis: int, window: tuple[slice, slice]) -> NDArray[np.float64]:
        """In cells a second: rightwards for axis 0, and downwards for 1."""
        ys, xs = self._places(window)
        faces = self._bordered["down" if axis else "across"]
        near = faces[ys // BLOCK + 1, xs // BLOCK + 1]
        far = faces[ys // BLOCK + 1 + axis, xs // BLOCK + 2 - axis]
        share = ((ys if axis else xs) % BLOCK + 0.5) / BLOCK
        return np.asarray((near + (far - near) * share) * SPEED * self._is_member(ys, xs))

    def wave(self, window: tuple[slice, slice]) -> NDArray[np.float64]:
        """In cells of water."""
        ys, xs = self._places(window)
        wave = self._bordered["wave"][ys // BLOCK + 1, xs // BLOCK + 1]
        return np.asarray(wave / WAVE_PER_CELL * self._is_member(ys, xs))

    def _places(self, window: tuple[slice, slice]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        height, width = self._matter.cells.shape
        return np.arange(height)[window[0], None], np.arange(width)[None, window[1]]

    def _is_member(self, ys: NDArray[np.intp], xs: NDArray[np.intp]) -> NDArray[np.intp]:
        airy = self._bordered["airy"][ys // BLOCK + 1, xs // BLOCK + 1]
        phases = np.asarray(self._matter.grid.phase)[Cell.kind.of(self._matter.cells[ys, xs])]
        is_member = (airy == 0) | (airy >> ys % BLOCK * BLOCK + xs % BLOCK & 1)  # 0: just stirred
        return np.asarray(is_member & (phases <= Phase.GAS))

    def export(self) -> SavedAir:
        arrays = {name: array[1:-1, 1:-1] for name, array in self._bordered.items()}
        return SavedAir(arrays=arrays if self.is_moving or self.state.any_worked else {})

    def restore(self, saved: SavedAir) -> None:
        for name, array in saved.arrays.items():
            self._bordered[name][1:-1, 1:-1] = array
        if saved.arrays:
            self._matter.run(resume, self._matter.grid, self.state)
