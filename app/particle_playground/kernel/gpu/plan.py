"""What a schedule is compiled to: all that a GPU needs to run it, without the compiler."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from ..state import I32, Field, State

PLANS = Path(__file__).with_name("plans.pickle")  # only a built site has it
GROUP = 64  # threads in a workgroup
DISPATCH_INTS = 64  # a uniform buffer is bound in steps of 256 bytes
LOOP, THREADS, CAPTURED = range(3)  # of a dispatch; the last is where its variables begin


class Store(IntEnum):
    """Where a field lies on the GPU. WGSL promises only a few buffers, so fields share them."""

    FIXED = 0  # arrays that are only read
    PLAIN = 1  # arrays of whole words, each of which only one turn touches
    COMMON = 2  # all else that is written, which takes atomics. Its first word is set by a fault.
    UNIFORM = 3  # numbers that are only read


class Region(NamedTuple):
    """A field of one of the schedule's states."""

    argument: int
    field: Field
    store: Store


class Dispatches(State):
    """What running a schedule's `listing` leaves: the loops that it would have run."""

    rows: I32
    count: int


class Plan(NamedTuple):
    listing: bytes  # WebAssembly, which takes the schedule's arguments and then `Dispatches`
    shaders: list[str]  # one for each loop
    teams: list[int]  # and how many threads share each of its turns
    regions: list[Region]
