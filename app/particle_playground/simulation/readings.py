"""The air, as `world.air` shows it."""

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import read_only
from .simulation import Simulation


class AirReadings:
    """Read-only arrays [y, x], which are zero where there is neither air nor gas."""

    __slots__ = "_simulation", "_window"

    def __init__(self, simulation: Simulation, window: tuple[slice, slice] = np.s_[:, :]) -> None:
        self._simulation, self._window = simulation, window

    @property
    def vx(self) -> NDArray[np.float64]:
        """Cells a second, rightwards."""
        return read_only(self._simulation.air.wind(0, self._window))

    @property
    def vy(self) -> NDArray[np.float64]:
        """Cells a second, downwards."""
        return read_only(self._simulation.air.wind(1, self._window))

    @property
    def pressure(self) -> NDArray[np.float64]:
        """Above that of the open air, in cells of water."""
        sealed = self._simulation.matter.leveller.pressure(self._window)
        return read_only(self._simulation.air.wave(self._window) + sealed)
