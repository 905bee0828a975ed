"""The air as plain data."""

from dataclasses import dataclass, replace
from typing import Self

from ..common.parts import Saved
from ..common.reframing import Reframing


@dataclass(frozen=True, kw_only=True)
class SavedAir(Saved):
    """Its arrays, optional and by block, are `across`, `down`, `wave`, `airy` and `fumes`."""

    def reframed(self, frame: Reframing) -> Self:
        """Blocks do not survive a shift, so the air starts again from rest."""
        return replace(self, arrays={})
