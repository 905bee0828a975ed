"""The pressures' equations, and the sweeps that solve them: red-black successive over-relaxation.

The blocks are coloured as a checkerboard, and each colour lies in its own half of the arrays. So
the blocks that a sweep changes are next to each other, and so are those that it reads.
"""

from ..kernel import I16, I32, State, independent, kernel, schedule
from .blocks import FINENESS, MOST_PRESSURE, Blocks, rounded

SHARES = 2048
SWEEPS, FIRST_SWEEPS = 12, 240
OVERSHOOT = 29  # of 16
DIGIT = 1024  # a pressure times a shore's weight would not fit in an int, but half its bits do
SHORE_WEIGHTS = DIGIT * DIGIT


class Equations(State):
    """A block's square is its number in reading order, in rows of an odd length."""

    row_squares: int
    half: int  # the slots that each colour has
    least_pressure: int
    sweeps: int
    is_due: I32  # by sweep: whether the one before it changed much

    spans: I32  # the blocks, as the squares at which their runs start and stop
    span_count: int

    # By slot. The shares are how much each neighbour's pressure counts.
    pressure: I32
    source: I32
    left_share: I16
    right_share: I16
    upper_share: I16
    lower_share: I16

    # By shore: a face with a wet block on one side, and a pocket of sealed air on the other.
    shore_count: int
    wet: I32  # slots
    dry: I32
    pocket: I32
    weight: I32  # a pocket's add up to SHORE_WEIGHTS
    excess: I32  # of the pocket's pressure over the mean of the liquid's

    # Two to a pocket, for even and odd sweeps: the digits of that mean.
    high_sum: I32
    low_sum: I32


@kernel
def square_of(blocks: Blocks, at: int) -> int:
    return at if blocks.stride % 2 else at + at // blocks.stride


@kernel
def slot_of(equations: Equations, square: int) -> int:
    return square // 2 + square % 2 * equations.half


@schedule
def solve(equations: Equations) -> None:
    for sweep in range(equations.sweeps):
        if equations.shore_count:
            press_back(equations, sweep)
        relax(equations, sweep, 1)
        relax(equations, sweep, 0)
    if equations.shore_count:
        press_back(equations, equations.sweeps)


@kernel
def relax(equations: Equations, sweep: int, colour: int) -> None:
    for n in independent(equations.span_count * equations.is_due[sweep]):
        start = (equations.spans[2 * n] + 1 - colour) // 2 + colour * equations.half
        stop = (equations.spans[2 * n + 1] + 1 - colour) // 2 + colour * equations.half
        to_the_left = -equations.half if colour else equations.half - 1
        for slot in independent(start, stop):
            if relax_block(equations, slot, slot + to_the_left) >= FINENESS:
                equations.is_due[sweep + 1] = 1


@kernel
def relax_block(equations: Equations, slot: int, left: int) -> int:
    """Returns how much its pressure changed."""
    own, row = equations.pressure[slot], equations.row_squares // 2
    pull = equations.left_share[slot] * (equations.pressure[left] - own)
    pull += equations.right_share[slot] * (equations.pressure[left + 1] - own)
    pull += equations.upper_share[slot] * (equations.pressure[left - row] - own)
    pull += equations.lower_share[slot] * (equations.pressure[left + 1 + row] - own)
    change = rounded((rounded(pull, SHARES) + equations.source[slot]) * OVERSHOOT, 16)
    pressure = min(max(own + change, equations.least_pressure), MOST_PRESSURE)
    equations.pressure[slot] = pressure
    return abs(pressure - own)


@kernel
def press_back(equations: Equations, sweep: int) -> None:
    """Give every pocket's shores the pressure that the liquid's now calls for."""
    last = max(sweep - 1, 0)
    for n in independent(equations.shore_count * equations.is_due[last], simd=False):
        pressure, sums = equations.pressure[equations.wet[n]], 2 * equations.pocket[n] + sweep % 2
        equations.high_sum[sums] += equations.weight[n] * (pressure // DIGIT)
        equations.low_sum[sums] += equations.weight[n] * (pressure % DIGIT)
    for n in independent(equations.shore_count * equations.is_due[last], simd=False):
        sums = 2 * equations.pocket[n] + sweep % 2
        mean = (equations.high_sum[sums] + equations.low_sum[sums] // DIGIT) // DIGIT
        equations.pressure[equations.dry[n]] = min(
            max(mean + equations.excess[n], 0), MOST_PRESSURE
        )
        equations.high_sum[sums ^ 1], equations.low_sum[sums ^ 1] = 0, 0
