"""Asks for the pressures that keep each wet block's volume, and lets them push on the faces."""

from ..grid.currents import UNIT
from ..grid.masks import size_of
from ..grid.state import Grid
from ..kernel import kernel
from .airlocks import Airlocks, find_shores
from .blocks import EASE, FINENESS, FULL, Blocks, Faces, rounded
from .equations import FIRST_SWEEPS, SHARES, SWEEPS, Equations, slot_of, square_of
from .region import is_joined

WATER_DENSITY, LIGHTEST, HEAVIEST = 1000, 300, 4000  # the range keeps the sums within 32 bits
NEAREST_SURFACE = FULL // 10  # to a block's middle
SQUEEZE = UNIT // 20  # how fast gaps are closed. Much more, and waves are slowed.
SUCTION = FINENESS  # the weight of a layer of blocks. With more, liquid would hang from a ceiling.


@kernel
def pose(
    grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks, equations: Equations
) -> None:
    for n in range(blocks.region_size):
        measure_fill(blocks, blocks.region[n])
    for n in range(blocks.region_size):
        prepare_faces(blocks, across, blocks.region[n], 0)
        prepare_faces(blocks, down, blocks.region[n], blocks.gravity)
    posed, unknown, equations.span_count = 0, 0, 0
    for n in range(blocks.region_size):
        at = blocks.region[n]
        square = square_of(blocks, at)
        slot = slot_of(equations, square)
        if blocks.is_wet[at] and pose_block(blocks, across, down, equations, at, slot):
            equations.pressure[slot] = blocks.pressure[at]
            posed, unknown = posed + 1, unknown + int(blocks.pressure[at] == 0)
        else:
            equations.pressure[slot] = 0
        if blocks.is_wet[at] and not blocks.is_wet[at - 1]:
            add_span(blocks, equations, at, square)
    find_shores(grid, blocks, across, down, locks, equations)
    # The last tick's pressure is a good start, unless the liquid was calm then.
    equations.sweeps = FIRST_SWEEPS if 4 * unknown > 3 * posed else SWEEPS
    equations.least_pressure = -blocks.gravity * SUCTION
    for sweep in range(equations.sweeps + 1):
        equations.is_due[sweep] = int(sweep == 0)


@kernel
def add_span(blocks: Blocks, equations: Equations, first: int, square: int) -> None:
    length = 1
    while blocks.is_wet[first + length]:
        length += 1
    equations.spans[2 * equations.span_count] = square
    equations.spans[2 * equations.span_count + 1] = square + length
    equations.span_count += 1


@kernel
def push_on_faces(blocks: Blocks, across: Faces, down: Faces, equations: Equations) -> None:
    for n in range(blocks.region_size):
        at = blocks.region[n]
        blocks.pressure[at] = equations.pressure[slot_of(equations, square_of(blocks, at))]
    for n in range(blocks.region_size):
        for faces in (across, down):
            at = blocks.region[n]
            rise = blocks.pressure[at] - blocks.pressure[at - faces.step]
            faces.velocity[at] -= rounded(faces.ease[at] * rise, EASE * FINENESS)


@kernel
def measure_fill(blocks: Blocks, at: int) -> None:
    if blocks.count[at]:
        blocks.fill[at] = blocks.count[at] * FULL // size_of(blocks.members[at])
    blocks.is_wet[at] &= int(2 * blocks.fill[at] >= FULL)


@kernel
def prepare_faces(blocks: Blocks, faces: Faces, at: int, gravity: int) -> None:
    """A block's near face; and its far one, unless the next block will see to that."""
    if blocks.members[at]:
        prepare_face(blocks, faces, at, gravity)
        beyond = at + faces.step
        if not (is_joined(blocks, beyond) and blocks.members[beyond]):
            prepare_face(blocks, faces, beyond, gravity)


@kernel
def prepare_face(blocks: Blocks, faces: Faces, at: int, gravity: int) -> None:
    velocity = rounded(faces.velocity[at], faces.weight[at]) if faces.weight[at] else 0
    faces.before[at], faces.velocity[at] = velocity, velocity + gravity
    other = at - faces.step
    if not (blocks.is_wet[at] | blocks.is_wet[other]):
        return
    if faces.opening[at]:
        faces.ease[at] = ease_between(blocks, at, other)
    else:
        faces.velocity[at] = 0


@kernel
def ease_between(blocks: Blocks, one: int, other: int) -> int:
    """A surface lies between two blocks' middles, where their fills put it (ghost fluid)."""
    distance = FULL
    if not (blocks.is_wet[one] & blocks.is_wet[other]):
        distance = min(
            max(blocks.fill[one] + blocks.fill[other] - FULL // 2, NEAREST_SURFACE), FULL
        )
    ones, others = size_of(blocks.markers[one]), size_of(blocks.markers[other])
    density = (blocks.density[one] * ones + blocks.density[other] * others) // (ones + others)
    return EASE * FULL * WATER_DENSITY // (min(max(density, LIGHTEST), HEAVIEST) * distance)


@kernel
def pose_block(
    blocks: Blocks, across: Faces, down: Faces, equations: Equations, at: int, slot: int
) -> bool:
    """Write a wet block's equation. Returns False if it is shut in on every side."""
    total, outflow, is_inner = 0, 0, True
    for faces in (across, down):
        far = at + faces.step
        total += faces.opening[at] * faces.ease[at] + faces.opening[far] * faces.ease[far]
        outflow += faces.opening[far] * faces.velocity[far] - faces.opening[at] * faces.velocity[at]
        is_inner &= faces.opening[at] == 0 or blocks.is_wet[at - faces.step] != 0
        is_inner &= faces.opening[far] == 0 or blocks.is_wet[far] != 0
    equations.left_share[slot] = share_of(across, at, total)
    equations.right_share[slot] = share_of(across, at + 1, total)
    equations.upper_share[slot] = share_of(down, at, total)
    equations.lower_share[slot] = share_of(down, at + blocks.stride, total)
    if total == 0:
        equations.source[slot] = 0
        return False
    blocks.is_inner[at] = int(is_inner)
    if is_inner:
        outflow += rounded(4 * SQUEEZE * (FULL - blocks.fill[at]), FULL)
    equations.source[slot] = rounded(-outflow * EASE * FINENESS, total)
    return True


@kernel
def share_of(faces: Faces, at: int, total: int) -> int:
    return rounded(faces.opening[at] * faces.ease[at] * SHARES, max(total, 1))
