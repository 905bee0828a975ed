"""A plane of cells as the outlines in it, as older links have it.

An edge runs down the plane, through one cell of each row. From that cell to the next edge on its
right, the row has the edge's value. Left of the first edge, it is zero.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Edges(NamedTuple):
    values: NDArray[Any]
    gaps: NDArray[np.int32]  # from the top of one edge to that of the next, in reading order
    lengths: NDArray[np.int32]  # in rows
    steps: NDArray[np.int8]  # how far each edge moves to the right in each row after its first


def fill(edges: Edges, height: int, width: int) -> NDArray[Any]:
    edge = np.repeat(np.arange(len(edges.lengths)), edges.lengths)  # of each cell on one
    first = (np.cumsum(edges.lengths) - edges.lengths)[edge]
    depth = np.arange(len(edge)) - first
    moves = np.zeros(len(edge), np.int32)
    moves[depth > 0] = edges.steps
    moved = np.cumsum(moves)
    top_rows, top_columns = np.divmod(np.cumsum(edges.gaps, dtype=np.int64), width)
    ys, xs = top_rows[edge] + depth, top_columns[edge] + moved - moved[first]
    if min(ys.min(), xs.min()) < 0 or ys.max() >= height or xs.max() >= width:
        raise ValueError("an array's edges leave the world")
    plane = np.zeros((height, width), edges.values.dtype)
    last_edge = np.zeros((height, width), np.int32)
    plane[ys, xs], last_edge[ys, xs] = edges.values[edge], xs
    return plane[np.arange(height)[:, None], np.maximum.accumulate(last_edge, axis=1)]
