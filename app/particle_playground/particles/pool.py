"""The pool: one column of numbers for each property, with the live particles at the front."""

from enum import IntEnum

from ..kernel import F32, I32, U8, State, Table, entry, kernel

FLOAT_COLUMNS = (
    *("x", "y", "z", "vx", "vy", "vz", "ax", "ay"),
    *("age", "life", "size", "weight", "damping", "sway", "phase"),
)
INT_COLUMNS = ("style", "tint", "cargo", "cargo_heat", "struck")
COLUMN_COUNT = len(FLOAT_COLUMNS) + len(INT_COLUMNS)
RAMP_STEPS = 32
WHITE = 0xFFFFFF
STRUCK_SHIFT = 13
PLOT = 8  # cells a side


class Flag(IntEnum):
    """What is special about a style."""

    ADDS = 1
    IGNITES = 2
    LANDS = 4
    POPS = 8
    BURSTS = 16
    ROCKET = 32
    CARGO = 64
    SWAYS = 128
    TRAILS = 256
    SHINES = 512
    PLAIN_LIGHT = 1024  # a steady disc that adds, and does not grow


VITAL = Flag.ROCKET | Flag.CARGO  # never dropped to make room, and stopped only by solids


class Surface(IntEnum):
    CLEAR = 0
    LIQUID = 1
    LOOSE = 2
    SOLID = 3


class Plot(IntEnum):
    """What is known of a square of terrain in this tick."""

    UNSEEN = 0
    OPEN = 1
    CLUTTERED = 2


class Styles(State):
    """What the particles of one effect share, by style number."""

    flags: I32
    sprite: U8
    ramp: I32  # RAMP_STEPS colours each
    end_size: F32
    opacity: F32
    fade: F32
    flicker: F32
    spin: F32
    rebound: F32
    trail: F32
    landing: U8


class Pool(Styles):
    count: int
    capacity: int
    present: int  # the flags of every style that may be alive
    block: I32  # all the columns, end to end

    x: F32
    y: F32
    z: F32
    vx: F32
    vy: F32
    vz: F32
    ax: F32
    ay: F32
    age: F32
    life: F32
    size: F32
    weight: F32  # its share of gravity
    damping: F32  # what its own drag leaves of its speed in a tick
    sway: F32
    phase: F32  # a random number for life, from 0 to 1
    style: I32
    tint: I32
    cargo: I32  # a thrown cell
    cargo_heat: I32
    struck: I32  # the cell that it ran into in this tick, as x + 1 and y + 1; or 0

    bursting: I32  # the particles that die in this tick and have a child


class Terrain(State):
    """What particles know of the world: cells with a border one deep, and how each feels."""

    width: int
    height: int
    cells: I32
    surface: Table
    plots: U8
    plots_across: int
    zone: U8
    zone_x: Table
    zone_y: Table


@kernel
def flags_of(pool: Pool, i: int) -> int:
    return pool.flags[pool.style[i]]


@kernel
def expire(pool: Pool, i: int) -> None:
    pool.age[i] = pool.life[i]


@kernel
def multiply(first: int, second: int) -> int:
    red = (first & 255) * ((second & 255) + 1) >> 8
    green = (first >> 8 & 255) * ((second >> 8 & 255) + 1) >> 8
    blue = (first >> 16) * ((second >> 16) + 1) >> 8
    return red | green << 8 | blue << 16


@kernel
def share_lived(pool: Pool, i: int) -> float:
    return min(pool.age[i] / pool.life[i], 0.9999)


@kernel
def color_of(pool: Pool, i: int, lived: float) -> int:
    return multiply(pool.ramp[pool.style[i] * RAMP_STEPS + int(lived * RAMP_STEPS)], pool.tint[i])


@kernel
def radius_of(pool: Pool, i: int, lived: float) -> float:
    return pool.size[i] * (1.0 + (pool.end_size[pool.style[i]] - 1.0) * lived)


@kernel
def opacity_of(pool: Pool, i: int, lived: float) -> float:
    style = pool.style[i]
    return pool.opacity[style] * min((1.0 - lived) / (pool.fade[style] + 1e-6), 1.0)


@kernel
def remove(pool: Pool, i: int) -> None:
    """The last live particle takes this one's slot."""
    pool.count -= 1
    for column in range(COLUMN_COUNT):
        start = column * pool.capacity
        pool.block[start + i] = pool.block[start + pool.count]


@entry
def find_bursts(pool: Pool) -> int:
    found = 0
    for i in range(pool.count):
        if pool.age[i] >= pool.life[i] and flags_of(pool, i) & Flag.BURSTS:
            pool.bursting[found] = i
            found += 1
    return found


@entry
def remove_dead(pool: Pool) -> None:
    present = 0
    for i in range(pool.count - 1, -1, -1):
        flags = flags_of(pool, i)
        if pool.age[i] >= pool.life[i] and not flags & Flag.CARGO:
            remove(pool, i)
        else:
            present |= flags
    pool.present = present


@entry
def make_room(pool: Pool, wanted: int, urgently: bool) -> None:
    """Free slots at the expense of plain particles; and then, if it is urgent, of embers."""
    for attempt in range(2 if urgently else 1):
        keep = VITAL if attempt else VITAL | Flag.IGNITES | Flag.POPS
        for i in range(pool.count - 1, -1, -1):
            if pool.capacity - pool.count >= wanted:
                return
            if not flags_of(pool, i) & keep:
                remove(pool, i)
