"""The pool: one column of numbers for each property, with the live particles at the front."""

from enum import IntEnum

from ..kernel import F32, I32, U8, State

FLOAT_COLUMNS = (
    *("x", "y", "z", "vx", "vy", "vz", "ax", "ay"),
    *("age", "life", "size", "weight", "damping", "sway", "phase"),
)
INT_COLUMNS = ("style", "tint", "cargo", "cargo_heat", "struck", "id")
COLUMN_COUNT = len(FLOAT_COLUMNS) + len(INT_COLUMNS)
RAMP_STEPS = 32
WHITE = 0xFFFFFF
SHEET_SIDES = 50, 26, 14, 8  # the sizes at which the atlas holds a picture
SHEET_PIXELS = sum(side * side for side in SHEET_SIDES)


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
    FIGURED = 2048  # a star of some words or a picture


VITAL = Flag.ROCKET | Flag.CARGO  # never dropped to make room, and stopped only by solids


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
    friction: F32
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
    struck: I32  # an `Impact`: the cell that it ran into in this tick
    id: I32  # 0 until a script asks for it

    atlas: I32  # the pictures that are sprites; see atlas.py
    picked: I32  # scratch, for a pass that makes a list of particles
