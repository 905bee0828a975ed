"""The currents as plain data."""

from dataclasses import dataclass, replace
from typing import Self

from ..common.parts import Saved
from ..common.reframing import Reframing

PLANES = "velocity", "lag"


@dataclass(frozen=True, kw_only=True)
class SavedCurrents(Saved):
    """Its arrays, all optional, are the PLANES, and by block `astir_until`, `pressure`, `news`."""

    edited_at: int

    def reframed(self, frame: Reframing) -> Self:
        """Blocks do not survive a shift, but uneven liquid starts its current again."""
        planes = {name: frame.plane(self.arrays[name]) for name in PLANES if name in self.arrays}
        return replace(self, arrays=planes)

    def for_copying(self) -> Self:
        return replace(self, arrays={})
