"""The current as plain data."""

from dataclasses import dataclass, replace
from typing import Self

from ..common.parts import Saved
from ..common.reframing import Reframing
from ..grid.charge import Charge


@dataclass(frozen=True, kw_only=True)
class SavedCircuits(Saved):
    """If anything is powered, it has the plane `charge`, without which a latch would forget."""

    def reframed(self, frame: Reframing) -> Self:
        return replace(self, arrays={name: frame.plane(each) for name, each in self.arrays.items()})

    def without_pulses(self) -> Self:
        """With only what is live, which packs far better. The next tick finds the rest."""
        live = Charge.is_live.mask
        return replace(self, arrays={name: each & live for name, each in self.arrays.items()})
