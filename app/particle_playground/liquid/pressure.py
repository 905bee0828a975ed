"""Asks for the pressures that keep each wet block's volume, and lets them push on the faces."""

from ..grid.currents import UNIT
from ..grid.masks import opening_across, opening_down, size_of
from ..grid.state import Grid
from ..grid.transfers import WATER_DENSITY
from ..kernel import independent, kernel
from .airlocks import Airlocks, find_shores
from .blocks import EASE, FINENESS, FULL, Blocks, Faces, rounded, span
from .equations import FIRST_SWEEPS, SHARES, SWEEPS, Equations, slot_of, square_of
from .region import is_joined

LIGHTEST, HEAVIEST = 300, 4000  # the range keeps the sums within 32 bits
NEAREST_SURFACE = FULL // 10  # to a block's middle
SQUEEZE = UNIT // 20  # how fast gaps are closed. Much more, and waves are slowed.
SUCTION = FINENESS  # the weight of a layer of blocks. With more, liquid would hang from a ceiling.


@kernel
def pose(
    grid: Grid, blocks: Blocks, across: Faces, down: Faces, locks: Airlocks, equations: Equations
) -> None:
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        for at in independent(start, stop):
            measure_fill(blocks, at)
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        prepare_faces(blocks, across, down, start, stop)
    posed, unknown = 0, 0
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        shift = square_of(blocks, start) - start
        equations.spans[2 * n], equations.spans[2 * n + 1] = start + shift, stop + shift
        for at in independent(start, stop):
            slot = slot_of(equations, at + shift)
            is_posed = pose_block(blocks, across, down, equations, at, slot)
            pressure = blocks.pressure[at]
            equations.pressure[slot] = pressure if is_posed else 0
            posed += int(is_posed)
            unknown += int(is_posed & (pressure == 0))
    equations.span_count = blocks.span_count if posed else 0
    find_shores(grid, blocks, across, down, locks, equations)
    # The last tick's pressure is a good start, unless the liquid was calm then.
    equations.sweeps = FIRST_SWEEPS if 4 * unknown > 3 * posed else SWEEPS
    equations.least_pressure = -blocks.gravity * SUCTION
    for sweep in range(equations.sweeps + 1):
        equations.is_due[sweep] = int(sweep == 0)


@kernel
def push_on_faces(blocks: Blocks, across: Faces, down: Faces, equations: Equations) -> None:
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        shift = square_of(blocks, start) - start
        for at in independent(start, stop):
            blocks.pressure[at] = equations.pressure[slot_of(equations, at + shift)]
    for n in range(blocks.span_count):
        start, stop = span(blocks, n)
        for at in independent(start, stop):
            for faces in (across, down):
                rise = blocks.pressure[at] - blocks.pressure[at - faces.step]
                faces.velocity[at] -= rounded(faces.ease[at] * rise, EASE * FINENESS)


@kernel
def measure_fill(blocks: Blocks, at: int) -> None:
    fill = blocks.count[at] * FULL // max(size_of(blocks.members[at]), 1)
    blocks.fill[at] = fill
    blocks.is_wet[at] &= int(2 * fill >= FULL)


@kernel
def prepare_faces(blocks: Blocks, across: Faces, down: Faces, start: int, stop: int) -> None:
    """Those of a span; but not the ones under it that the next row will see to."""
    for at in independent(start, stop + 1):
        prepare_face(
            blocks, across, at, opening_across(blocks.members[at - 1], blocks.members[at]), 0
        )
    for at in independent(start, stop):
        prepare_top_face(blocks, down, at)
        if not is_joined(blocks, at + down.step):
            prepare_top_face(blocks, down, at + down.step)


@kernel
def prepare_top_face(blocks: Blocks, down: Faces, at: int) -> None:
    opening = opening_down(blocks.members[at - down.step], blocks.members[at])
    prepare_face(blocks, down, at, opening, blocks.gravity)


@kernel
def prepare_face(blocks: Blocks, faces: Faces, at: int, opening: int, gravity: int) -> None:
    other = at - faces.step
    velocity = rounded(faces.velocity[at], max(faces.weight[at], 1))
    is_wet = blocks.is_wet[at] | blocks.is_wet[other] != 0
    faces.opening[at], faces.before[at] = opening, velocity
    faces.velocity[at] = 0 if is_wet & (opening == 0) else velocity + gravity
    faces.ease[at] = ease_between(blocks, at, other) if is_wet & (opening != 0) else 0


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
    """Returns False if it is dry, or shut in on every side. Then its pressure stays as it is."""
    total, outflow, is_inner = 0, 0, True
    for faces in (across, down):
        far = at + faces.step
        total += faces.opening[at] * faces.ease[at] + faces.opening[far] * faces.ease[far]
        outflow += faces.opening[far] * faces.velocity[far] - faces.opening[at] * faces.velocity[at]
        is_inner &= (faces.opening[at] == 0) | (blocks.is_wet[at - faces.step] != 0)
        is_inner &= (faces.opening[far] == 0) | (blocks.is_wet[far] != 0)
    is_posed = (blocks.is_wet[at] != 0) & (total != 0)
    blocks.is_inner[at] = int(is_inner & is_posed)
    squeeze, total = rounded(4 * SQUEEZE * (FULL - blocks.fill[at]), FULL), max(total, 1)
    outflow, shares = outflow + (squeeze if is_inner else 0), SHARES if is_posed else 0
    equations.source[slot] = rounded(-outflow * EASE * FINENESS, total) * int(is_posed)
    equations.left_share[slot] = share_of(across, at, shares, total)
    equations.right_share[slot] = share_of(across, at + 1, shares, total)
    equations.upper_share[slot] = share_of(down, at, shares, total)
    equations.lower_share[slot] = share_of(down, at + blocks.stride, shares, total)
    return is_posed


@kernel
def share_of(faces: Faces, at: int, shares: int, total: int) -> int:
    return rounded(faces.opening[at] * faces.ease[at] * shares, total)
