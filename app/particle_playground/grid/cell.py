"""A cell is one int. These are its parts, lowest bits first."""

from ..kernel import kernel

EMPTY = 0  # open air is all zeros
MATERIAL = 0x7F
ENCLOSED = 0x80  # inside a pipe or a sink, which the grid's rules take for a solid
KIND = MATERIAL | ENCLOSED  # what the property tables are indexed by

# Which tick last moved or made the cell. A change keeps its tile awake,
# and the next tick's visit wipes the stamp, so odd and even are all that need telling apart.
STAMP_EVEN, STAMP_ODD = 1 << 8, 1 << 9
STAMPS = STAMP_EVEN | STAMP_ODD
BURNING = 1 << 10

GRAIN_SHIFT, GRAINS = 11, 8  # picks a shade
TIMER_SHIFT, TIMER_MAX = 14, 255  # what is left of a life, a burn or a growth spurt
SPEED_SHIFT, SPEED_MAX = 22, 29  # 0 at rest, 1 sinking, or else 1 + extra quarter cells a tick
DRIFT_SHIFT, DRIFT_MAX = 27, 7  # sideways, in half cells a tick, signed

GRAIN = (GRAINS - 1) << GRAIN_SHIFT
TIMER = TIMER_MAX << TIMER_SHIFT
SPEED = 31 << SPEED_SHIFT
DRIFT = 15 << DRIFT_SHIFT

BEAT_TICKS = 4  # timers count beats


@kernel
def grain_of(cell: int) -> int:
    return (cell & GRAIN) >> GRAIN_SHIFT


@kernel
def with_grain(cell: int, grain: int) -> int:
    return cell & ~GRAIN | grain << GRAIN_SHIFT


@kernel
def timer_of(cell: int) -> int:
    return (cell & TIMER) >> TIMER_SHIFT


@kernel
def with_timer(cell: int, timer: int) -> int:
    return cell & ~TIMER | timer << TIMER_SHIFT


@kernel
def speed_of(cell: int) -> int:
    return (cell & SPEED) >> SPEED_SHIFT


@kernel
def with_speed(cell: int, speed: int) -> int:
    return cell & ~SPEED | speed << SPEED_SHIFT


@kernel
def drift_of(cell: int) -> int:
    return ((cell & DRIFT) >> DRIFT_SHIFT ^ 8) - 8


@kernel
def with_drift(cell: int, drift: int) -> int:
    return cell & ~DRIFT | (drift & 15) << DRIFT_SHIFT
