"""Gives the carried cells their new velocities, and adds those to how far they have to go."""

from typing import NamedTuple

from ..grid.currents import BLOCK, UNIT, Vector, land, limited
from ..grid.masks import holds
from ..grid.material import Phase
from ..grid.squares import ROWS, bit_of
from ..grid.state import Grid
from ..kernel import independent, inlined, kernel
from .blocks import FINENESS, FULL, Block, Blocks, Faces, keep_astir, rounded
from .gather import WEIGHTS, far_weight, remembered
from .transport import wanted_ways

FLIP = 230  # of 256: how much of its own way a cell of water keeps; the rest is its block's (PIC)
FRICTION, MOST_FRICTION = 12, 4  # 4096ths of its speed, and velocity: the most lost in a tick
GRAIN_FRICTION, MOST_GRAIN_DRAG = UNIT * 3 // 5, UNIT // 6  # the first is Coulomb's coefficient
FAST = UNIT // 14  # a current with no face so fast is about to fall calm
CHOPPY = UNIT // 3  # the same at a surface, which is never quite still
LIVELY_TICKS, WEARYING_TICKS = 600, 480
SLOW = UNIT // 8  # a lone cell that rises no faster than this may land


class Change(NamedTuple):
    """What the solve did along one axis of a block, in 256ths."""

    flip: int
    near: int
    far: int

    def apply(self, velocity: int, place: int) -> int:
        weight = far_weight(place)
        mixed = self.near * (WEIGHTS - weight) + self.far * weight
        return rounded(self.flip * WEIGHTS * velocity + mixed, 256 * WEIGHTS)


@kernel
def change_along(faces: Faces, at: int, flip: int) -> Change:
    near, far = at, at + faces.step
    return Change(
        flip,
        256 * faces.velocity[near] - flip * faces.before[near],
        256 * faces.velocity[far] - flip * faces.before[far],
    )


@inlined
def scatter(here: Block, blocks: Blocks, across: Faces, down: Faces) -> int:
    """For a block's markers. Returns the ways in which they are due to move."""
    at, markers, ways = here.at, blocks.markers[here.at], 0
    speed = (
        abs(across.velocity[at] + across.velocity[at + 1])
        + abs(down.velocity[at] + down.velocity[at + blocks.stride])
    ) // 2
    load, weariness = load_on(blocks, at), weariness_of(here.grid)
    least = (FAST if blocks.is_inner[at] else CHOPPY) + FAST * weariness // FULL
    weariness = min(weariness, FULL)
    if blocks.is_wet[at] and load and speed > least:
        keep_astir(here.grid, blocks, at)
    keep = UNIT - drag_on(blocks, at, speed, weariness) * load // FULL
    flip = FLIP * min(blocks.runniness[at], 128) // 128
    sideways, downwards = change_along(across, at, flip), change_along(down, at, flip)
    for column in independent(BLOCK):
        for row in ROWS:
            if markers & bit_of(column) << row * BLOCK:
                marker = here.cell_index(column, row)
                old = Vector(here.grid.velocity[marker])
                vx, vy = sideways.apply(old.x, column), downwards.apply(old.y, row)
                new = limited(rounded(vx * keep, UNIT), rounded(vy * keep, UNIT))
                ways |= speed_on(here.grid, marker, new)
    return ways


@kernel
def weariness_of(grid: Grid) -> int:
    """Of FULL. A wide lake would rock for a minute, so in a world left alone, waves die sooner.

    It goes on to thrice that, for gaps that rise along a thin wall can keep a pool simmering.
    """
    return (
        min(max(grid.tick - grid.edited_at - LIVELY_TICKS, 0), 3 * WEARYING_TICKS)
        * FULL
        // WEARYING_TICKS
    )


@kernel
def load_on(blocks: Blocks, at: int) -> int:
    """Of FULL: whether it bears weight. The ground cannot hold back what is falling freely."""
    if blocks.gravity == 0:
        return FULL
    half_a_layer = blocks.gravity * FINENESS // 2
    pressure = max(blocks.pressure[at], blocks.pressure[at + blocks.stride], 0)
    return min(pressure, half_a_layer) * FULL // half_a_layer


@kernel
def drag_on(blocks: Blocks, at: int, speed: int, weariness: int) -> int:
    """4096ths of its speed that it loses in a tick: to the bed, to its grains, and by viscosity."""
    bed = min(FRICTION, MOST_FRICTION * UNIT // max(speed, 1))
    bed += bed * 3 * weariness // FULL
    grains = blocks.gravity * blocks.grit[at] // FULL * GRAIN_FRICTION // max(speed, 1)
    return min(bed + min(grains, MOST_GRAIN_DRAG) + blocks.drag[blocks.runniness[at]], UNIT)


@kernel
def fly(here: Block, blocks: Blocks, markers: int) -> int:
    """For its carried cells that are no markers: drops, spray, and a current that has ended."""
    ways = 0
    for row in range(here.height - 1, -1, -1):
        for n in range(row * BLOCK, row * BLOCK + here.width):
            drop = here.site(n)
            if not drop.cell.is_carried or holds(markers, n):
                continue
            old, below = Vector(here.grid.velocity[drop.at]), drop.look(0, 1)
            if blocks.gravity:
                lands = below.phase > Phase.GAS and not below.cell.is_carried and old.y > -SLOW
                velocity = limited(old.x, old.y + blocks.gravity)
            else:
                lands = abs(old.x) + abs(old.y) < FAST
                velocity = limited(rounded(old.x * 63, 64), rounded(old.y * 63, 64))
            if lands:
                land(drop)
            else:
                ways |= speed_on(here.grid, drop.at, velocity)
    return ways


@kernel
def speed_on(grid: Grid, at: int, velocity: Vector) -> int:
    old = Vector(grid.lag[at])
    lag = Vector().but(x=remembered(old.x) + velocity.x, y=remembered(old.y) + velocity.y)
    grid.velocity[at], grid.lag[at] = velocity.bits, lag.bits
    return wanted_ways(lag)
