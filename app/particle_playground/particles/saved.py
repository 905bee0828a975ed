"""The live particles as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ..common.edges import Edges
from ..common.parts import Saved
from ..common.reframing import Reframing
from .styles import Style
from .terrain import lie_in_bounds


@dataclass(frozen=True, kw_only=True)
class SavedParticles(Saved):
    """Its arrays are the pool's columns."""

    styles: dict[int, Style]
    dice_used: int
    last_id: int
    edges: Edges  # of their world, which say how far outside it they may be

    def only(self, chosen: Any) -> Self:
        """Those that an index or a mask picks."""
        return replace(self, arrays={name: column[chosen] for name, column in self.arrays.items()})

    def reframed(self, frame: Reframing) -> Self:
        x, y = frame.point(self.arrays["x"], self.arrays["y"])
        kept = lie_in_bounds(x, y, frame.size, self.edges)
        return replace(self, arrays=self.arrays | {"x": x, "y": y}).only(kept)

    def for_copying(self) -> Self:
        return self.only(slice(0))
