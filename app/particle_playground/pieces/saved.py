"""The pieces as plain data."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..common.parts import Arrays, Saved
from ..common.reframing import Reframing
from ..grid.currents import Vector
from .state import REAL_COLUMNS, REST_TICKS, WHOLE_COLUMNS

COLUMNS = WHOLE_COLUMNS + REAL_COLUMNS
HOMES = 4096  # no world is wider


@dataclass(frozen=True, kw_only=True)
class SavedPieces(Saved):
    """If there are any, its arrays are the planes `piece` and `home`, and the COLUMNS."""

    is_breakable: bool

    def reframed(self, frame: Reframing) -> Self:
        """Those that are cut are weighed again in their next tick, and hinges find theirs again."""
        if not self.arrays:
            return self
        new = {name: self.arrays[name].copy() for name in COLUMNS}
        new |= {name: frame.plane(self.arrays[name]) for name in ("piece", "home")}
        if not new["piece"].any():
            return replace(self, arrays={})
        _trim(new)
        origin = np.array(frame.point(0.5, 0.5))
        right, down = (
            np.array(frame.point(1.5, 0.5)) - origin,
            np.array(frame.point(0.5, 1.5)) - origin,
        )
        new["x"], new["y"] = (
            origin[:, None] + np.outer(right, new["x"] - 0.5) + np.outer(down, new["y"] - 0.5)
        )
        new["vx"], new["vy"] = np.outer(right, new["vx"]) + np.outer(down, new["vy"])
        if right[0] < 0:  # a mirror
            new["home"] = Vector.changed(new["home"], x=HOMES - 1 - Vector.x.of(new["home"]))
            new["left"], new["right"] = HOMES - new["right"], HOMES - new["left"]
            new |= {name: HOMES - new[name] for name in ("pivot_x", "middle_x")}
            new |= {name: -new[name] for name in ("angle", "spin")}
        elif right[1]:
            new["angle"] = (new["angle"] + math.pi / 2 + math.pi) % math.tau - math.pi
        new["mass"] += new["hinge"] > 0  # so that it is not found whole
        new["hinge"].fill(0)
        new["tired_until"].fill(0)
        new["calm"] = new["calm"].clip(0, REST_TICKS // 2)
        return replace(self, arrays=new)


def _trim(arrays: Arrays) -> None:
    """Fits each cut piece's box to what is left of it, which a small world has room to map."""
    is_piece = arrays["piece"] > 0
    numbers, homes = arrays["piece"][is_piece], arrays["home"][is_piece]
    sizes = np.bincount(numbers, minlength=len(arrays["size"]))
    for n in np.flatnonzero((sizes > 0) & (sizes < arrays["size"])):
        xs, ys = Vector.x.of(homes[numbers == n]), Vector.y.of(homes[numbers == n])
        arrays["left"][n], arrays["right"][n] = xs.min(), xs.max() + 1
        arrays["top"][n], arrays["bottom"][n] = ys.min(), ys.max() + 1
        arrays["mass"][n] += 1  # so that it is not found whole
    arrays["size"][:] = sizes
