"""The air's own memory. The wind itself is kept with the grid, whose rules read it."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from ..grid.currents import UNIT
from ..grid.state import Grid
from ..kernel import I32, U8, State, independent, kernel

FASTEST_WIND = 4 * UNIT  # a block a tick, beyond which a step would be unstable
MOST_WAVE = 64 * UNIT


class Work(IntEnum):
    NONE = 0
    STALE = 1  # it was worked on before the world was saved
    SURVEYED = 2


class Airs(State):
    """Arrays by block or by tile have a border one deep."""

    wave: I32  # pressure, as the speed of the wind in a wave that has it
    push: I32  # the same, with a little of how fast it is rising, which damps short waves
    # What the curl at each block's top left corner adds to the wind through the faces round it.
    turn_over: I32
    turn_under: I32
    turn_before: I32
    turn_after: I32
    open_across: U8  # cells, of each block's left face
    open_down: U8  # and of its top face
    lift: I32  # the speed that its air gains upwards in a tick, at the usual gravity
    swell: I32  # the pressure that it gains in a tick
    has_gas: U8
    gravity: int  # 256 is the usual

    lively: U8  # tiles with any wind or wave
    lively_rows: U8
    any_lively: int
    worked: U8  # a `Work` for each tile
    worked_rows: U8
    any_worked: int

    spans: I32  # the blocks to work on, as starts and stops along their rows
    span_count: int


class Span(NamedTuple):
    start: int
    stop: int


@kernel
def span(air: Airs, n: int) -> Span:
    return Span(air.spans[2 * n], air.spans[2 * n + 1])


@kernel
def at_every_block(grid: Grid, air: Airs, stencil: Callable[[Grid, Airs, int], None]) -> None:
    for n in independent(air.span_count):
        start, stop = span(air, n)
        for at in independent(start, stop):
            stencil(grid, air, at)


@kernel
def shrunk(amount: int, shift: int) -> int:
    """Divided by a power of two, towards zero: so no side is favoured, and small things end."""
    return amount + (amount >> 31 & (1 << shift) - 1) >> shift


@kernel
def clipped(amount: int, most: int) -> int:
    return min(max(amount, -most), most)
