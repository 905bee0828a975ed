"""Tells whether code that could do anything, such as a script, has changed a world."""

import pickle
import zlib

import numpy as np

from ..simulation.snapshot import take
from ..world import World


def checksum(world: World) -> int:
    """It reads every cell, so it is too dear for a pointer event."""
    snapshot = take(world.simulation)
    total = zlib.crc32(pickle.dumps(snapshot.with_arrays({})))
    for array in snapshot.arrays.values():
        total = zlib.crc32(np.ascontiguousarray(array).data, total)
    return total
