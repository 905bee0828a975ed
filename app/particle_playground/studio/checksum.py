"""Tells whether code that could do anything, such as a script, has changed a world."""

import pickle
import zlib
from dataclasses import replace

import numpy as np

from ..keeping.snapshot import take
from ..world import World


def checksum(world: World) -> int:
    """It reads every cell, so it is too dear for a pointer event."""
    snapshot = take(world)
    total = zlib.crc32(pickle.dumps(replace(snapshot, planes={}, tiles={}, columns={})))
    for array in (*snapshot.planes.values(), *snapshot.columns.values()):
        total = zlib.crc32(np.ascontiguousarray(array).data, total)
    return total
