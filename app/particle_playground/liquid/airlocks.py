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
    push: F64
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
def find_shores(grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks) -> None:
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
    leave_out_bubbles(grid, locks)


@kernel
def leave_out_bubbles(grid: Grid, locks: Airlocks) -> None:
    """Those with liquid over much of their width, taking that to be the root of their size."""
    kept = 0
    for n in range(locks.shore_count):
        pocket = locks.pocket[n]
        if locks.roof[pocket] < BUBBLE_ROOF * math.sqrt(grid.pocket_cells[pocket]):
            locks.wet[kept], locks.dry[kept] = locks.wet[n], locks.dry[n]
            locks.pocket[kept], locks.ease[kept] = pocket, locks.ease[n]
            kept += 1
    locks.shore_count = kept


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
def press_back(blocks: Blocks, locks: Airlocks) -> None:
    """Give every pocket's shores the pressure that the liquid's now calls for."""
    for n in range(locks.shore_count):
        locks.push[locks.pocket[n]] = locks.inflow[locks.pocket[n]] * EASE * FINENESS
    for n in range(locks.shore_count):
        locks.push[locks.pocket[n]] += float(locks.ease[n]) * blocks.pressure[locks.wet[n]]
    for n in range(locks.shore_count):
        pressure = locks.push[locks.pocket[n]] / max(locks.total_ease[locks.pocket[n]], 1.0)
        blocks.pressure[locks.dry[n]] = int(min(max(pressure, 0.0), float(MOST_PRESSURE)))
