"""Ellipses, and the outline of any shape."""

import math

import numpy as np

from ..common import checks, shapes
from ..common.shapes import Point, Shape, Size
from ..simulation.simulation import MAX_SIDE


def ellipse(size: Size, corner: Point, opposite: Point) -> Shape:
    """The filled ellipse that touches the four sides of a box. Both corners are in the box."""
    xs, ys = zip(checks.point("corner", corner), checks.point("opposite", opposite), strict=True)
    left, right, top, bottom = (math.floor(edge) for edge in (*sorted(xs), *sorted(ys)))
    width, height = right - left + 1, bottom - top + 1
    box = shapes.rectangle(size, left, top, width, height)
    rows, columns = np.ogrid[box.window]
    # The middle two rows and columns count as lying on an axis, so that a thin one keeps its ends.
    across, down = abs(columns - (left + right) / 2), abs(rows - (top + bottom) / 2)
    across, down = across * (across > 0.5) * 2 / width, down * (down > 0.5) * 2 / height
    return box.where(across**2 <= 1 - down**2)


def outline(shape: Shape, thickness: int = 1) -> Shape:
    """The cells of a shape within `thickness` of its outside. They touch side to side."""
    height, width = shape.mask.shape
    reach = min(checks.whole("thickness", thickness, 1, MAX_SIDE), height, width)
    columns = np.arange(width, dtype=np.int16)
    gap_before = np.maximum.accumulate(np.where(shape.mask, -1, columns), axis=1)
    gap_after = np.minimum.accumulate(np.where(shape.mask, width, columns)[:, ::-1], axis=1)
    clearance = np.zeros((height + 2 * reach, width), np.int16)  # along its row, to the outside
    clearance[reach : reach + height] = np.minimum(
        columns - gap_before, gap_after[:, ::-1] - columns
    )
    core = shape.mask.copy()
    for dy in range(-reach, reach + 1):
        chord = math.isqrt(reach * (reach + 1) - dy * dy)
        core &= clearance[reach + dy : reach + dy + height] > chord
    return shape.where(~core)
