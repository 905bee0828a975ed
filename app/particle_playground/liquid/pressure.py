"""Finds the pressures that keep every wet block's volume, and lets them push on the faces."""

from ..grid.currents import UNIT
from ..grid.masks import size_of
from ..grid.state import Grid
from ..kernel import kernel
from .airlocks import Airlocks, find_shores, press_back
from .blocks import EASE, FINENESS, FULL, MOST_PRESSURE, Blocks, Faces, rounded
from .region import is_joined

WATER_DENSITY, LIGHTEST, HEAVIEST = 1000, 300, 4000  # the range keeps the sums within 32 bits
SHARES = 2048
NEAREST_SURFACE = FULL // 10  # to a block's middle
SQUEEZE = UNIT // 20  # how fast gaps are closed. Much more, and waves are slowed.
SUCTION = FINENESS  # the weight of a layer of blocks. With more, liquid would hang from a ceiling.
SWEEPS, FIRST_SWEEPS = 12, 240
OVERSHOOT = 29  # of 16: successive over-relaxation


@kernel
def project(grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks) -> None:
    for n in range(blocks.region_size):
        measure_fill(blocks, blocks.region[n])
    for n in range(blocks.region_size):
        prepare_faces(blocks, across, blocks.region[n], 0)
        prepare_faces(blocks, down, blocks.region[n], blocks.gravity)
    blocks.red_count, blocks.black_count = 0, 0
    unknown = 0
    for n in range(blocks.region_size):
        at = blocks.region[n]
        if blocks.is_wet[at] and pose(blocks, across, down, at):
            unknown += int(blocks.pressure[at] == 0)
        else:
            blocks.pressure[at] = 0
    find_shores(grid, blocks, across, down, locks)
    press_back(blocks, locks)
    # The last tick's pressure is a good start, unless the liquid was calm then.
    is_new = 4 * unknown > 3 * (blocks.red_count + blocks.black_count)
    end = blocks.rows * blocks.stride
    for _ in range(FIRST_SWEEPS if is_new else SWEEPS):
        change = relax(blocks, 0, blocks.red_count) | relax(blocks, end - blocks.black_count, end)
        press_back(blocks, locks)
        if change < FINENESS:
            break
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
def pose(blocks: Blocks, across: Faces, down: Faces, at: int) -> bool:
    """Write a wet block's equation, unless it is shut in on every side."""
    total, outflow, is_inner = 0, 0, True
    for faces in (across, down):
        far = at + faces.step
        total += faces.opening[at] * faces.ease[at] + faces.opening[far] * faces.ease[far]
        outflow += faces.opening[far] * faces.velocity[far] - faces.opening[at] * faces.velocity[at]
        is_inner &= faces.opening[at] == 0 or blocks.is_wet[at - faces.step] != 0
        is_inner &= faces.opening[far] == 0 or blocks.is_wet[far] != 0
    if total == 0:
        return False
    blocks.is_inner[at] = int(is_inner)
    if is_inner:
        outflow += rounded(4 * SQUEEZE * (FULL - blocks.fill[at]), FULL)
    blocks.source[at] = rounded(-outflow * EASE * FINENESS, total)
    share = 4 * at
    for faces in (across, down):
        for face in (at, at + faces.step):
            blocks.shares[share] = rounded(faces.opening[face] * faces.ease[face] * SHARES, total)
            share += 1
    if (at + at // blocks.stride * (blocks.stride + 1)) % 2:
        blocks.wet[blocks.red_count] = at
        blocks.red_count += 1
    else:
        blocks.black_count += 1
        blocks.wet[blocks.rows * blocks.stride - blocks.black_count] = at
    return True


@kernel
def relax(blocks: Blocks, start: int, stop: int) -> int:
    """One colour's sweep. Returns about the largest change."""
    changes = 0
    for n in range(start, stop):
        at = blocks.wet[n]
        own, pull, share = blocks.pressure[at], 0, 4 * at
        for step in (-1, 1, -blocks.stride, blocks.stride):
            pull += blocks.shares[share] * (blocks.pressure[at + step] - own)
            share += 1
        change = rounded((rounded(pull, SHARES) + blocks.source[at]) * OVERSHOOT, 16)
        pressure = min(max(own + change, -blocks.gravity * SUCTION), MOST_PRESSURE)
        blocks.pressure[at] = pressure
        changes |= abs(pressure - own)
    return changes
