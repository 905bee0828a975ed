"""Hands one machine's schedules to the GPU."""

import pickle
import time
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from types import FunctionType
from typing import TYPE_CHECKING, Any

from ..program import full_name
from ..state import State
from .device import Gpu
from .plan import DISPATCH_INTS, PLANS, Dispatches, Plan

if TYPE_CHECKING:
    from ..ir import Function

MOST_DISPATCHES = 4096
Instantiate = Callable[[bytes], tuple[Callable[..., Any], object]]


@lru_cache(maxsize=16)  # every edit of a visitor's rule makes another
def plan_of(schedule: "FunctionType | Function") -> Plan:
    if isinstance(schedule, FunctionType) and full_name(schedule) in _stored():
        return _stored()[full_name(schedule)]
    from ..statements import read_entry
    from .shaders import plan_schedule

    return plan_schedule(read_entry(schedule) if isinstance(schedule, FunctionType) else schedule)


@cache
def _stored() -> dict[str, Plan]:
    return pickle.loads(PLANS.read_bytes()) if PLANS.exists() else {}


class Offloader:
    def __init__(self, gpu: Gpu, instantiate: Instantiate, dispatches: Dispatches) -> None:
        self.gpu = gpu
        self.taken = self.left = 0  # schedules that the GPU has run, and that it has not
        self.seconds = 0.0  # spent in sending, waiting and fetching
        self._instantiate, self._dispatches = lru_cache(maxsize=16)(instantiate), dispatches
        self._rows = dispatches.allocate("rows", MOST_DISPATCHES, DISPATCH_INTS)

    def run(self, schedule: "FunctionType | Function", arguments: Sequence[object]) -> bool:
        """Returns whether it did. If not, nothing has changed, and the CPU should."""
        plan, dispatches = plan_of(schedule), self._dispatches
        list_loops, _ = self._instantiate(plan.listing)
        dispatches.count = 0
        list_loops(*(x.address if isinstance(x, State) else x for x in (*arguments, dispatches)))
        if not dispatches.count:
            return True
        started = time.perf_counter()
        has_run = self.gpu.run(plan, arguments, self._rows[: dispatches.count])
        self.seconds += time.perf_counter() - started
        self.taken += has_run
        self.left += not has_run
        return has_run
