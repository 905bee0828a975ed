"""A file's arrays for pieces: which cells each has, and how it is moving."""

import math

import numpy as np
from numpy.typing import NDArray

from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.currents import Vector
from ..pieces.saved import HOMES
from ..pieces.state import FASTEST, FASTEST_SPIN, LARGEST_PIECE, REST_TICKS, WHOLE_COLUMNS
from .container import Expected, Named
from .values import within

PLACE, ANGLE = (-2 * HOMES, 3 * HOMES), (-2 * math.tau, 2 * math.tau)
RANGES: dict[str, tuple[float, float]] = {
    "size": (0, LARGEST_PIECE),
    "calm": (0, REST_TICKS),
    **dict.fromkeys(("tired_until", "surroundings", "hinge"), (0, 2**31 - 1)),
    **dict.fromkeys(("left", "top", "right", "bottom"), (0, HOMES)),
    **dict.fromkeys(("x", "y", "rest_x", "rest_y", "haunt_x", "haunt_y"), PLACE),
    **dict.fromkeys(("angle", "rest_angle", "haunt_angle"), ANGLE),
    **dict.fromkeys(("vx", "vy"), (-4 * FASTEST, 4 * FASTEST)),
    "spin": (-2 * FASTEST_SPIN, 2 * FASTEST_SPIN),
    **dict.fromkeys(("pivot_x", "pivot_y", "middle_x", "middle_y", "radius"), (0, HOMES)),
    "mass": (1, 1e10),
    "inertia": (0.1, 1e18),
    "reach": (0.5, 2 * HOMES),
}


def count(arrays: Arrays) -> int:
    return len(arrays["size"]) - 1 if arrays else 0


def expected(size: Size, pieces: int) -> Expected:
    planes = {"cell.piece": "u16", "cell.home_x": "i16", "cell.home_y": "i16"}
    return {name: (kind, size[::-1]) for name, kind in planes.items() if pieces} | {
        f"piece.{name}": ("i32" if name in WHOLE_COLUMNS else "f64", (pieces,)) for name in RANGES
    }


def _places(shape: tuple[int, ...]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return np.arange(shape[0], dtype=np.int32)[:, None], np.arange(shape[1], dtype=np.int32)


def write(arrays: Arrays) -> Named:
    """Homes are kept as steps from a cell's place, which are the same all over an upright piece."""
    if arrays:
        yield "cell.piece", arrays["piece"]
        ys, xs = _places(arrays["piece"].shape)
        for axis, field, places in (("x", Vector.x, xs), ("y", Vector.y, ys)):
            steps = (field.of(arrays["home"]) - places) * (arrays["piece"] > 0)
            yield f"cell.home_{axis}", steps.astype(np.int16)
        for name, ends in RANGES.items():
            yield f"piece.{name}", arrays[name][1:].clip(*ends).astype(arrays[name].dtype)


def read(found: Arrays) -> Arrays:
    pieces = len(found["piece.size"])
    if not pieces:
        return {}
    arrays = {
        name: np.insert(within(f"piece's {name}", found[f"piece.{name}"], *ends), 0, 0)
        for name, ends in RANGES.items()
    }
    plane = within("cell's piece", found["cell.piece"], 0, pieces)
    ys, xs = _places(plane.shape)
    homes = {"x": found["cell.home_x"] + xs, "y": found["cell.home_y"] + ys}
    return arrays | {
        "piece": plane,
        "home": Vector.changed(np.zeros(plane.shape, np.int32), **homes),
    }
