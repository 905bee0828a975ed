"""Hands one machine's schedules to the GPU."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from types import FunctionType
from typing import Any

from .. import ir
from ..state import State
from ..statements import read_entry
from .device import Gpu
from .plan import DISPATCH_INTS, Dispatches, Plan
from .shaders import plan_schedule

MOST_DISPATCHES = 4096
Instantiate = Callable[[bytes], tuple[Callable[..., Any], object]]


@lru_cache(maxsize=16)  # every edit of a visitor's rule makes another
def plan_of(schedule: FunctionType | ir.Function) -> Plan:
    return plan_schedule(schedule if isinstance(schedule, ir.Function) else read_entry(schedule))


class Offloader:
    def __init__(self, gpu: Gpu, instantiate: Instantiate, dispatches: Dispatches) -> None:
        self.gpu = gpu
        self.taken = self.left = 0  # schedules that the GPU has run, and that it has not
        self._instantiate, self._dispatches = lru_cache(maxsize=16)(instantiate), dispatches
        self._rows = dispatches.allocate("rows", MOST_DISPATCHES, DISPATCH_INTS)

    def run(self, schedule: FunctionType | ir.Function, arguments: Sequence[object]) -> bool:
        """Returns whether it did. If not, nothing has changed, and the CPU should."""
        plan, dispatches = plan_of(schedule), self._dispatches
        list_loops, _ = self._instantiate(plan.listing)
        dispatches.count = 0
        list_loops(*(x.address if isinstance(x, State) else x for x in (*arguments, dispatches)))
        if not dispatches.count:
            return True
        has_run = self.gpu.run(plan, arguments, self._rows[: dispatches.count])
        self.taken += has_run
        self.left += not has_run
        return has_run
