"""Sealed air that a current presses on. It gives no way, so a bell stays dry as the sea rises.

Each such pocket is one more unknown of the solve: the pressure at which as much liquid leaves it as
comes in. It never sucks, or liquid would hang from a ceiling. Air that a wave or a jet has closed
over is no such pocket: it is free to rise, and the current breaks it up.
"""

import math

from ..grid.currents import BLOCK
from ..grid.masks import holds
from ..grid.pockets import Space
from ..grid.state import Grid
from ..kernel import F64, I32, State, kernel
from .blocks import EASE, FINENESS, MOST_PRESSURE, Blocks, Faces, block
from .equations import SHORE_WEIGHTS, Equations, slot_of, square_of

LEAST_CELLS = 96  # of a pocket; a smaller one is only a gap in the current
BUBBLE_ROOF = 0.5  # the share of its width that has liquid over it


class Airlocks(State):
    # By shore: a face with a wet block on one side, and a pocket on the other.
    capacity: int
    shore_count: int
    wet: I32
    dry: I32
    pocket: I32
    ease: I32

    # By pocket, summed over its shores.
    total_ease: F64
    inflow: F64
    roof: I32  # how many cells wide the liquid is that lies on top of it


@kernel
def pocket_of(grid: Grid, blocks: Blocks, at: int) -> int:
    here = block(grid, at)
    for n in range(BLOCK * BLOCK):
        if holds(blocks.members[at], n):
            pocket = grid.pocket[here.site(n).at]
            if pocket >= Space.FIRST_POCKET and grid.pocket_cells[pocket] >= LEAST_CELLS:
                return pocket
    return Space.OPEN


@kernel
def find_shores(
    grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks, equations: Equations
) -> None:
    locks.shore_count, any_large = 0, False
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        locks.total_ease[pocket], locks.inflow[pocket], locks.roof[pocket] = 0.0, 0.0, 0
        any_large |= grid.pocket_cells[pocket] >= LEAST_CELLS
    for n in range(blocks.region_size if any_large else 0):
        at = blocks.region[n]
        if blocks.is_wet[at] or not blocks.members[at]:
            continue
        pocket = pocket_of(grid, blocks, at)
        if pocket == Space.OPEN and down.opening[at] and not blocks.is_wet[at - blocks.stride]:
            pocket = pocket_of(grid, blocks, at - blocks.stride)  # it may only just have drained
        if pocket != Space.OPEN:
            for faces in (across, down):
                for way in (-1, 1):
                    add_shore(blocks, faces, locks, at, way, pocket)
            locks.roof[pocket] += down.opening[at] * int(blocks.is_wet[at - blocks.stride] != 0)
    equations.shore_count = 0
    for n in range(locks.shore_count):
        if not is_bubble(grid, locks, locks.pocket[n]):
            pose_shore(blocks, locks, equations, n)


@kernel
def is_bubble(grid: Grid, locks: Airlocks, pocket: int) -> bool:
    """Whether it has liquid over much of its width, taking that to be the root of its size."""
    return locks.roof[pocket] >= BUBBLE_ROOF * math.sqrt(grid.pocket_cells[pocket])


@kernel
def add_shore(
    blocks: Blocks, faces: Faces, locks: Airlocks, dry: int, way: int, pocket: int
) -> None:
    wet, n = dry + way * faces.step, locks.shore_count
    face = max(wet, dry)
    if faces.opening[face] and blocks.is_wet[wet] and n < locks.capacity:
        locks.wet[n], locks.dry[n], locks.pocket[n] = wet, dry, pocket
        locks.ease[n] = faces.opening[face] * faces.ease[face]
        locks.total_ease[pocket] += locks.ease[n]
        locks.inflow[pocket] -= way * faces.opening[face] * faces.velocity[face]
        locks.shore_count = n + 1


@kernel
def pose_shore(blocks: Blocks, locks: Airlocks, equations: Equations, shore: int) -> None:
    n, pocket = equations.shore_count, locks.pocket[shore]
    total = max(locks.total_ease[pocket], 1.0)
    excess, most = locks.inflow[pocket] * EASE * FINENESS / total, 2.0 * MOST_PRESSURE
    equations.wet[n] = slot_of(equations, square_of(blocks, locks.wet[shore]))
    equations.dry[n] = slot_of(equations, square_of(blocks, locks.dry[shore]))
    equations.pocket[n], equations.shore_count = pocket, n + 1
    equations.weight[n] = int(locks.ease[shore] / total * SHORE_WEIGHTS + 0.5)
    equations.excess[n] = math.floor(min(max(excess, -most), most) + 0.5)
    for sums in (2 * pocket, 2 * pocket + 1):
        equations.high_sum[sums], equations.low_sum[sums] = 0, 0
